"""Decides which files are sources, and which are dumps of an asset that has another source."""

from flxgate.analysis.catalogue import Catalogue
from flxgate.analysis.results import BLUEPRINT, DATA, SELECTION, Job, Survey
from flxgate.project.layout import file_stem
from flxgate.unreal.paths import object_name


def list_jobs(catalogue: Catalogue, room_classes: dict[str, bool]) -> list[Job]:
    project, surveys = catalogue.project, catalogue.surveys
    classes = {survey.class_path for survey in surveys.values()}
    room_paths = {path for path in classes if room_classes.get(object_name(path).lower())}
    jobs = []
    selections: dict[str, list[str]] = {}
    for path, survey in surveys.items():
        if survey.kind == SELECTION:
            selections.setdefault(selection_source(path, project.folder), []).append(path)
        elif survey.kind in (BLUEPRINT, DATA) or survey.class_path in room_paths:
            original = _package_of(path, survey, catalogue) if survey.name else ""
            jobs.append(Job(path, survey.name or file_stem(path), (path,), original))

    for source, files in selections.items():
        name = source.split("/")[-2] if source.endswith("/") else file_stem(source)
        if original := _blueprint_named(name, files[0], catalogue):
            jobs += [Job(path, name, (path,), original) for path in files]
        else:
            # A neighbour that cannot be read may be one more graph, so it holds the whole Blueprint up.
            unread = [p for p in project.dumps if p not in surveys and selection_source(p, project.folder) == source]
            jobs.append(Job(source, name, tuple(sorted(files + unread))))
    return sorted(jobs)


def selection_source(path: str, project_folder: str) -> str:
    """Its folder names the Blueprint. The project's own folder can be called anything, so it does not."""
    folder = path[: path.rfind("/") + 1]
    return path if folder == project_folder else folder


def _package_of(dump: str, survey: Survey, catalogue: Catalogue) -> str:
    return _best(catalogue.by_name.get(survey.name.lower(), []), dump, survey.kind, catalogue)


def _blueprint_named(name: str, dump: str, catalogue: Catalogue) -> str:
    packages, dumps = (named.get(name.lower(), []) for named in (catalogue.by_name, catalogue.dumps_by_name))
    return _best(packages, dump, BLUEPRINT, catalogue) or _best(dumps, dump, BLUEPRINT, catalogue)


def _best(namesakes: list[str], dump: str, kind: str, catalogue: Catalogue) -> str:
    """A dump keeps the path that its asset had when it was made, so the name alone may have to do."""
    surveys = catalogue.surveys
    survey = surveys[dump]
    candidates = [
        path
        for path in namesakes
        if path not in surveys or surveys[path].kind == kind or surveys[path].class_path == survey.class_path
    ]
    exact = catalogue.resolve(survey.package, dump) if survey.package else None
    return exact if exact and exact in candidates else catalogue.nearest(candidates, dump) or ""
