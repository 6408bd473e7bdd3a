"""Sets assets against a team's policies."""

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from flxgate.names.ancestry import typed_name
from flxgate.names.references import References
from flxgate.phrases import size_in_words
from flxgate.policies.facts import AssetFacts
from flxgate.project.config import Patterns
from flxgate.project.paths import file_stem
from flxgate.project.policy import SIZES, Policy
from flxgate.shipping.loads import map_of_external
from flxgate.text.identifiers import unspaced
from flxgate.unreal.symbols import NO_SITE, How, Site

_RUNS_A_NODE = (How.CALL, How.IMPLEMENT)


class Breach(NamedTuple):
    """One way in which an asset breaks a policy, or may."""

    policy: Policy
    path: str
    fault: str
    """It follows a node's name, or the word `It`."""
    subject: str
    site: Site = NO_SITE
    amounts: tuple[tuple[str, float], ...] = ()
    """The facts that are past their limits, with their values."""
    is_certain: bool = True


class Policing:
    """One version of a project, and today's policies. Their patterns start at `folder`."""

    def __init__(self, facts: AssetFacts, references: References, folder: str) -> None:
        self._facts = facts
        self._references = references
        self._index = facts.resolver.index
        self._folder = folder
        self._patterns: dict[tuple[str, ...], Patterns] = {}

    def in_place(self, policy: Policy, paths: Collection[str]) -> list[str]:
        """Those that its paths select."""
        wanted, unwanted = self._matcher(policy.paths), self._matcher(policy.exceptions)
        return [path for path in paths if (not wanted or wanted.match(path)) and not unwanted.match(path)]

    def selected(self, policy: Policy, paths: Collection[str]) -> list[str]:
        read = (path for path in paths if path in self._index.surveys and not self._index.is_redirector(path))
        classes = {word for name in policy.classes for word in (typed_name(name), name.lower().removesuffix("_c"))}
        return self.in_place(policy, [path for path in read if not classes or self._facts.is_of(path, classes)])

    def breaches(self, policies: Sequence[Policy], paths: Collection[str]) -> Iterator[Breach]:
        paths = sorted(paths)
        for policy in policies:
            selected = self.selected(policy, paths)
            yield from self._names_and_places(policy, selected)
            yield from self._nodes(policy, selected)
            yield from self._forbidden_references(policy, selected)
            yield from self._limits(policy, selected)
            yield from self._required(policy, selected)

    def _matcher(self, patterns: tuple[str, ...]) -> Patterns:
        if patterns not in self._patterns:
            self._patterns[patterns] = Patterns(patterns, self._folder)
        return self._patterns[patterns]

    def _names_and_places(self, policy: Policy, paths: list[str]) -> Iterator[Breach]:
        # The editor names and places the files of a map's actors.
        for path in (path for path in paths if (policy.names or policy.places) and not map_of_external(path)):
            name = file_stem(path)
            if policy.names and not any(fnmatchcase(name.lower(), pattern.lower()) for pattern in policy.names):
                yield Breach(policy, path, f"should be named {' or '.join(policy.names)}", "name")
            if policy.places and not self._matcher(policy.places).match(path):
                yield Breach(policy, path, f"belongs in {' or '.join(policy.places)}", "place")

    def _nodes(self, policy: Policy, paths: list[str]) -> Iterator[Breach]:
        blueprints = [path for path in paths if policy.forbidden_nodes and self._facts.has(path, "nodes")]
        if not blueprints:
            return
        from flxgate.blueprints.function_names import stored_names

        words = {
            word for name in policy.forbidden_nodes for word in (*stored_names(name), name.lower(), _node_word(name))
        }
        # The cache leaves out the calls of the engine's functions, so those who may have one are read again.
        dumps = [path for path in blueprints if self._index.surveys[path].name]
        for path, symbols in self._index.with_every_reference(
            [*self._references.holding(words, blueprints), *dumps]
        ).items():
            for reference in symbols.references:
                if reference.how in _RUNS_A_NODE and not words.isdisjoint(
                    (reference.name.lower(), _node_word(reference.name))
                ):
                    yield from (
                        Breach(policy, path, "is not allowed here", reference.name, site)
                        for site in reference.sites
                        if site.runs
                    )

    def _forbidden_references(self, policy: Policy, paths: list[str]) -> Iterator[Breach]:
        forbidden = self._matcher(policy.forbidden_references)
        if not forbidden:
            return
        for path in paths:
            for other in sorted(set(self._facts.loads.in_game(path)) - set(self._facts.loads.externals(path))):
                if forbidden.match(other):
                    yield Breach(policy, path, f"needs {other}, which it may not", other.lower())

    def _limits(self, policy: Policy, paths: list[str]) -> Iterator[Breach]:
        """One breach for each asset, however many of its facts are past their limits."""
        values: dict[str, dict[str, float | None]] = {}
        limits = dict(policy.limits)
        for fact in limits:
            holders = [path for path in paths if self._facts.has(path, fact)]
            self._facts.prepare(holders, fact)
            for path in holders:
                values.setdefault(path, {})[fact] = self._facts.measure(path, fact)
        for path, facts in values.items():
            if lacking := " or ".join(f"`{fact}`" for fact, value in facts.items() if value is None):
                fault = f"does not say its {lacking}, so the limit cannot be checked"
                yield Breach(policy, path, fault, "cannot tell", is_certain=False)
            over = {fact: value for fact, value in facts.items() if value is not None and value > limits[fact]}
            if over.pop("empty-ticks", None):
                for site in self._index.readings[path].facts.empty_ticks:
                    yield Breach(policy, path, "is enabled, and leads to nothing. Delete it", "empty tick", site)
            if over:
                fault = ". It ".join(self._excess(path, fact, value, limits[fact]) for fact, value in over.items())
                yield Breach(policy, path, fault, "limit", amounts=tuple(over.items()))

    def _excess(self, path: str, fact: str, value: float, limit: float) -> str:
        has, allowed = (
            size_in_words(int(number)) if fact in SIZES else f"{round(number, 2):,.15g}" for number in (value, limit)
        )
        if fact == "nodes":
            graph = self._index.readings[path].facts.largest_graph[0]
            return f"has {has} nodes in {graph}, and the limit is {allowed}"
        if fact == "loads":
            return f"loads {has}, and the limit is {allowed}. `flxgate deps {file_stem(path)}` says what brings it"
        return f"has `{fact}` of {has}, and the limit is {allowed}"

    def _required(self, policy: Policy, paths: list[str]) -> Iterator[Breach]:
        for path in paths:
            for name in policy.required:
                if self._facts.is_set(path, name) is False:
                    yield Breach(policy, path, f"does not set {name}", name.lower())


def _node_word(name: str) -> str:
    return unspaced(name).removeprefix("event")
