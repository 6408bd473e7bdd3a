"""Writes the JUnit file and the page of `check`. An earlier run's must never pass for this one's."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from flxgate.checks.findings import Heading, Report
from flxgate.errors import FatalError

_UNFINISHED = "The check was stopped, or is still running."


class ReportFiles:
    """The files that one run was asked for."""

    def __init__(self, folder: Path, junit: str | None, html: str | None) -> None:
        self._files = {form: folder / name for form, name in (("junit", junit), ("html", html)) if name}

    def write(self, report: Report, heading: Heading) -> None:
        if file := self._files.get("junit"):
            from flxgate.reports.junit import junit_report

            _save(file, junit_report(report, heading))
        if file := self._files.get("html"):
            from flxgate.reports.html_report import html_report

            _save(file, html_report(report, heading))

    @contextmanager
    def saying_if_it_fails(self) -> Iterator[None]:
        """Earlier reports go first, since a run that is killed has no chance to replace them."""
        self.write_failure(_UNFINISHED, only_over_reports=True)
        try:
            yield
        except Exception as error:
            is_expected = isinstance(error, (FatalError, OSError))
            self.write_failure(str(error) if is_expected else f"This is a fault in flxgate ({error!r}).")
            raise

    def write_failure(self, cause: str, *, only_over_reports: bool = False) -> None:
        """Raises nothing, as that would hide the failure itself."""
        for form, file in self._files.items():
            with suppress(OSError):
                is_report = _is_report(file)
                try:
                    if is_report or not only_over_reports:
                        _save(file, _failure_text(form, cause))
                except Exception:
                    if is_report:
                        file.unlink()


def after_bad_usage(arguments: Sequence[str] | None, cause: str) -> None:
    """For a command line that was refused. It may name any file by mistake, so only a report is replaced."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("-C", dest="folders", action="append", nargs="?", const="", default=[])
    for option in ("--junit", "--html"):
        parser.add_argument(option, nargs="?")
    with suppress(argparse.ArgumentError):
        given, others = parser.parse_known_args(sys.argv[1:] if arguments is None else arguments)
        if "check" in others:
            ReportFiles(Path(*given.folders), given.junit, given.html).write_failure(cause, only_over_reports=True)


def _failure_text(form: str, cause: str) -> str:
    if form == "junit":
        from flxgate.reports.junit import junit_failure

        return junit_failure(cause)
    from flxgate.reports.html_report import html_failure

    return html_failure(cause)


def _is_report(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        start = stream.read(4096)
    return any(sign in start for sign in (b'name="flxgate"', b'content="flxgate"', b"<title>flxgate"))


def _save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
