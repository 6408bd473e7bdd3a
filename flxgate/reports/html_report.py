"""The report for a browser: one page that needs nothing else."""

from flxgate.checks.findings import Heading, Report
from flxgate.checks.registry import RULES
from flxgate.phrases import printable_lines
from flxgate.reports.finding_index import add_tags, by_asset, by_rule, entries_of
from flxgate.reports.page import render_page
from flxgate.reports.room_cards import Gallery
from flxgate.reports.summary import outcome, place, verdict

# Diffs share this many lines between them, so that thousands of stale exports still make a small page.
_DIFF_LINES_OF_A_PAGE = 20_000
_LEAST_DIFF_LINES, _MOST_DIFF_LINES = 8, 1000
_LONGEST_DIFF_LINE = 2000
_DIFF_CLASSES = {"+": "added", "-": "removed", "@": "hunk"}
_POLICY_MEND = "Change the asset to fit the policy, or add its path to the policy's `except` in the config."


def html_report(report: Report, heading: Heading) -> str:
    entries = entries_of(report.findings)
    rules, assets, gallery = by_rule(entries), by_asset(entries), Gallery(report.rooms, entries)
    add_tags([*rules, *assets, *(card.tally for card in gallery.cards)])
    diffs = sum(bool(finding.diff) for finding in report.findings)
    most_lines = min(max(_DIFF_LINES_OF_A_PAGE // (diffs or 1), _LEAST_DIFF_LINES), _MOST_DIFF_LINES)
    return render_page(
        "report.html",
        scripts=["report_counts.js", "report_address.js", "report_copy.js", "report.js"],
        report=report,
        heading=heading,
        outcome=outcome(report),
        verdict=verdict(report),
        rules=rules,
        assets=assets,
        columns=[name for name in ("new", "errors", "warnings") if any(getattr(rule, name) for rule in rules)],
        new_groups=by_rule(entry for entry in entries if entry.finding.is_new),
        old_groups=by_rule(entry for entry in entries if not entry.finding.is_new),
        gallery=gallery,
        reasons={name: rule.why for name, rule in RULES.items()} | dict(report.policies),
        mends={name: rule.mend for name, rule in RULES.items()} | {name: _POLICY_MEND for name, _ in report.policies},
        place=place,
        diff_lines=lambda diff: _diff_lines(diff, most_lines),
    )


def html_failure(cause: str) -> str:
    """The page of a check that could not run."""
    return render_page("failure.html", lines=printable_lines(cause))


def _shortened(line: str) -> str:
    return f"{line[:_LONGEST_DIFF_LINE]}…" if len(line) > _LONGEST_DIFF_LINE else line


def _diff_lines(diff: str, most: int) -> list[tuple[str, str]]:
    lines = printable_lines(diff)
    shown = [(_DIFF_CLASSES.get(line[:1], ""), _shortened(line)) for line in lines[:most]]
    if more := len(lines) - len(shown):
        shown.append(("hunk", f"and {more} more lines"))
    return shown
