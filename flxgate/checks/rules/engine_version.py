"""A package that was saved by a newer editor than the team's."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.names.earlier import Earlier
from flxgate.project.config import CONFIG_FILE, ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    index, project = evidence.index, evidence.index.project
    if project.engine is None:
        return
    major, minor = project.engine
    setting = (
        f"`engine` in {CONFIG_FILE}" if project.config.settings.engine else f"EngineAssociation in {project.descriptor}"
    )
    for path, survey in index.surveys.items():
        if survey.engine > 100 * major + minor and path not in index.catalogue.unjudged:
            needed = f"{survey.engine // 100}.{survey.engine % 100}"
            message = (
                f"It needs Unreal {needed}, so the project's {major}.{minor} cannot open it. "
                f"Restore it and redo the work in {major}.{minor} or, if the team is upgrading, raise {setting}."
            )
            yield Finding(path, message, subject=needed)


def effect(change: Earlier) -> Effect:
    now, before = change.now.index.project.engine, change.before.index.project.engine
    is_lowered = now and (before is None or now < before)
    return Effect(Reach.EVERYTHING, "sets or lowers the engine's version") if is_lowered else Effect()


RULE = Rule(
    "engine-version",
    ERROR,
    why="A package was saved by a newer editor than the project's, so teammates cannot open it.",
    mend="Restore it and redo the work in the project's editor, or raise the project's version.",
    check=check,
    effect=effect,
    is_blamed=True,
)
