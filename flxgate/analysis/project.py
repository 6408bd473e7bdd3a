"""Reads one project's sources, taking from the cache whatever has not changed."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from flxgate.analysis.catalogue import Catalogue
from flxgate.analysis.committed import Committed
from flxgate.analysis.results import BLUEPRINT, UNRELATED, Failure, Job, Outcome, Result, Survey, failure
from flxgate.analysis.room_settings import read_room_settings
from flxgate.analysis.sources import list_jobs
from flxgate.analysis.workers import run_all
from flxgate.errors import PARENT_LOOP, ReadError, UnsupportedError
from flxgate.project.layout import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache

_SECONDS_PER_JOB = 0.008


class ProjectAnalysis:
    """Starts from a survey of every file. `read` then reads the sources that are wanted."""

    def __init__(
        self,
        project: Project,
        snapshot: Snapshot,
        cache: Cache,
        surveys: dict[str, Survey],
        failures: dict[str, Failure],
    ) -> None:
        self.project = project
        self.snapshot = snapshot
        self.cache = cache
        unrelated = {path for path in project.dumps if path in surveys and surveys[path].kind == UNRELATED}
        project.dumps = [path for path in project.dumps if path not in unrelated]
        self.surveys = {path: surveys[path] for path in surveys if path not in unrelated} if unrelated else surveys
        self.failures = dict(failures)
        self.catalogue = Catalogue(project, self.surveys, snapshot.untracked)
        self._refuse_parent_loops()
        self.room_settings = read_room_settings(project, snapshot, cache)
        self.jobs = {job.source: job for job in list_jobs(self.catalogue, self.room_settings.classes)}
        self.results: dict[str, Result] = {}
        self.dependencies: dict[str, set[str]] = {}
        """By source, the other files that reading it needed."""
        self._texts: dict[str, dict[str, str]] = {}

    @cached_property
    def committed(self) -> Committed:
        return Committed(self.project, self.snapshot, self.cache)

    def read(self, sources: Iterable[str]) -> None:
        table = self.cache.table("sources")
        pending = []
        for job in (self.jobs[source] for source in sources if source not in self.failures):
            key, lookups, result, failures = table.get(job.files[0], (None, [], None, []))
            if key == self._key(job) and all(self._still_holds(*lookup) for lookup in lookups):
                self._accept(job, Outcome(result, {}, lookups, [Failure(*fields) for fields in failures]))
            else:
                pending.append(job)
        self._run(pending)

    def read_classes_used(self) -> set[str]:
        """Reads the Blueprints that those read so far use or derive from, and gives every file that this needs."""
        needed: set[str] = set()
        sources, follows_uses = list(self.results), True
        while sources:
            found = set()
            for source in sources:
                if blueprint := self.results.get(source, {}).get("blueprint"):
                    symbols = blueprint["symbols"]
                    uses = symbols["uses"] if follows_uses else []
                    references = {*symbols["parents"], *(use["owner"] for use in uses)}
                    found |= {self.catalogue.follow(path, source) for path in references if path.startswith("/")}
            sources, follows_uses = [path for path in found if path and path not in needed], False
            needed.update(sources)
            self.read(path for path in sources if path in self.jobs and path not in self.results)
        return needed

    def texts(self, sources: Iterable[str]) -> dict[str, dict[str, str]]:
        """The Blueprints' export texts. The cache keeps only their digests, so this may read them again."""
        self._run([self.jobs[source] for source in sorted(set(sources) - self._texts.keys())])
        return self._texts

    def _refuse_parent_loops(self) -> None:
        blueprints = {path: survey for path, survey in self.surveys.items() if survey.kind == BLUEPRINT}
        parents = {
            path: self.catalogue.follow(survey.parent, path)
            for path, survey in blueprints.items()
            if "/" in survey.parent
        }
        settled: set[str] = set()
        for start in parents:
            chain: dict[str, int] = {}
            path: str | None = start
            while path is not None and path in parents and path not in settled and path not in chain:
                chain[path] = len(chain)
                path = parents[path]
            if path in chain:
                first = min(list(chain)[chain[path] :])
                self.failures[first] = failure(first, ReadError(PARENT_LOOP))
            settled.update(chain)

    def _run(self, jobs: list[Job]) -> None:
        if not jobs:
            return
        from flxgate.analysis.jobs import JobContext, run_job

        context = JobContext(self.snapshot, self.catalogue, self.room_settings)
        for job, outcome in zip(jobs, run_all(run_job, context, jobs, _SECONDS_PER_JOB), strict=True):
            self._accept(job, outcome)
            self._texts[job.source] = outcome.texts
            self._remember(job, outcome)

    def _accept(self, job: Job, outcome: Outcome) -> None:
        if outcome.result is not None:
            self.results[job.source] = outcome.result
        for problem in outcome.failures:
            self.failures.setdefault(problem.path, problem)
        needed = (*(lookup[2] for lookup in outcome.lookups), *(problem.path for problem in outcome.failures))
        self.dependencies[job.source] = {path for path in (*job.files, job.original, *needed) if path}

    def _remember(self, job: Job, outcome: Outcome) -> None:
        files = self.dependencies[job.source]
        is_settled = all(self._fingerprint(path) and self.snapshot.is_unchanged(path) for path in files)
        if is_settled and all(problem.rule == UnsupportedError.rule for problem in outcome.failures):
            lookups = [[*lookup, lookup[2] and self._fingerprint(lookup[2])] for lookup in outcome.lookups]
            self.cache.table("sources").put(job.files[0], [self._key(job), lookups, outcome.result, outcome.failures])

    def _key(self, job: Job) -> list[Any]:
        files = (*job.files, job.original) if job.original else job.files
        is_blueprint = job.source in self.surveys and self.surveys[job.source].kind == BLUEPRINT
        settings = "" if is_blueprint else self._settings_digest
        return [self.project.folder, job.source, settings, *(f"{path} {self._fingerprint(path)}" for path in files)]

    @cached_property
    def _settings_digest(self) -> str:
        return hashlib.sha256(json.dumps(self.room_settings, sort_keys=True).encode()).hexdigest()[:20]

    def _fingerprint(self, path: str) -> str:
        """Empty for a file that cannot be read, or whose stamp cannot be trusted yet."""
        survey = self.surveys.get(path)
        return survey.digest or self.snapshot.stamp(path) if survey else ""

    def _still_holds(self, reference: str, referrer: str, path: str | None, fingerprint: str | None) -> bool:
        found = self.catalogue.resolve(reference, referrer)
        return found == path and (found is None or self._fingerprint(found) == fingerprint)
