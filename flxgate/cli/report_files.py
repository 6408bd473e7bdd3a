"""Writes the JUnit file, the page and GitHub's summary of `check`. An earlier run's must never pass for this one's."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from flxgate.checks.findings import Heading, Report
from flxgate.cli.page_file import PAGE_SIGNS, PageFile, opens_with_any, save
from flxgate.errors import FatalError
from flxgate.project.paths import is_asset

_REPORT_SIGNS = (b'name="flxgate"', *PAGE_SIGNS)
_UNFINISHED = "The check was stopped, or is still running."


class ReportFiles:
    """The files that one run was asked for."""

    def __init__(self, folder: Path, junit: str | None, html: str | None, log_format: str | None) -> None:
        names = {form: name for form, name in (("junit", junit), ("html", html)) if name}
        self._files = {form: folder / name for form, name in names.items() if not is_asset(name)}
        self._refused = [f"--{form} {name}" for form, name in names.items() if form not in self._files]
        self._summary = os.environ.get("GITHUB_STEP_SUMMARY", "") if log_format == "github" else ""

    def write(self, report: Report, heading: Heading) -> None:
        if file := self._files.get("junit"):
            from flxgate.reports.junit import junit_report

            save(file, junit_report(report, heading))
        if file := self._files.get("html"):
            from flxgate.reports.html_report import html_report

            save(file, html_report(report, heading))

    def write_summary(self, report: Report) -> None:
        """This comes last, as a summary is added to and cannot be taken back."""
        if self._summary:
            from flxgate.reports.github import step_summary

            self._add_to_summary(step_summary(report))

    def write_failed_summary(self, cause: str) -> None:
        if self._summary:
            from flxgate.reports.github import failure_summary

            with suppress(OSError):
                self._add_to_summary(failure_summary(cause))

    def _add_to_summary(self, text: str) -> None:
        with open(self._summary, "ab") as stream:
            stream.write(text.encode())

    @contextmanager
    def saying_if_it_fails(self) -> Iterator[None]:
        """Earlier reports go first, since a run that is killed has no chance to replace them."""
        self.write_failure(_UNFINISHED, only_over_reports=True)
        try:
            if self._refused:
                raise FatalError(f"{self._refused[0]}: that is an asset's name. Name the report to write")
            yield
        except Exception as error:
            is_expected = isinstance(error, (FatalError, OSError))
            cause = str(error) if is_expected else f"This is a fault in flxgate ({error!r})."
            self.write_failure(cause)
            self.write_failed_summary(cause)
            raise

    def write_failure(self, cause: str, *, only_over_reports: bool = False) -> None:
        """Raises nothing, as that would hide the failure itself."""
        for form, file in self._files.items():
            with suppress(OSError):
                is_report = opens_with_any(file, _REPORT_SIGNS)
                try:
                    if is_report or not only_over_reports:
                        save(file, _failure_text(form, cause))
                except Exception:
                    if is_report:
                        file.unlink()


def after_bad_usage(arguments: Sequence[str], cause: str) -> None:
    """For a command line that was refused. It may name any file by mistake, so only a report is replaced."""
    import argparse

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("-C", dest="folders", action="append", nargs="?", const="", default=[])
    for option in ("--junit", "--html", "--format"):
        parser.add_argument(option, nargs="?")
    with suppress(argparse.ArgumentError):
        given, others = parser.parse_known_args(arguments)
        if "check" in others:
            files = ReportFiles(Path(*given.folders), given.junit, given.html, given.format)
            files.write_failure(cause, only_over_reports=True)
            files.write_failed_summary(cause)
        elif given.html:
            with suppress(FatalError, OSError):
                PageFile(Path(*given.folders), given.html)  # This removes an earlier page.


def _failure_text(form: str, cause: str) -> str:
    if form == "junit":
        from flxgate.reports.junit import junit_failure

        return junit_failure(cause)
    from flxgate.reports.html_report import html_failure

    return html_failure(cause)
