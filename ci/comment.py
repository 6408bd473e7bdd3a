"""Keeps one comment on a pull request up to date. The action runs it with the folder that `check.sh` filled."""

import itertools
import json
import os
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

MARK = "<!-- flxgate -->"
# The description of the changes leaves this much of a comment's 65,536 characters.
_LONGEST_LEAD = 2800
_PAGE = 100


def body(folder: Path) -> str:
    """The verdict and the first findings, without their diffs, then the changes."""
    lead = ""
    for paragraph in _paragraphs((folder / "check.md").read_text("utf-8")):
        if len((lead + paragraph).encode("utf-16-le")) // 2 > _LONGEST_LEAD:
            break
        lead += f"{paragraph}\n\n"
    link = f"\n[The report, and pictures of the changes]({url})\n" if (url := os.environ.get("PAGES_URL")) else ""
    return f"{MARK}\n## flxgate\n\n{lead}{(folder / 'changes.md').read_text('utf-8')}{link}"


def _paragraphs(summary: str) -> list[str]:
    """Users' text stands in fenced blocks, where a line may look like anything."""
    paragraphs, fence = [], ""
    for line in summary.split("\n"):
        if fence:
            fence = "" if line == fence else fence
        elif line.startswith("```"):
            fence = line.removesuffix("diff")
        elif line.startswith("<p>"):
            paragraphs.append(line)
    return paragraphs


def ask(method: str, path: str, data: object = None) -> Any:
    request = urllib.request.Request(
        f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues/{path}",
        json.dumps(data).encode() if data else None,
        {"Authorization": f"Bearer {os.environ['TOKEN']}", "Content-Type": "application/json"},
        method=method,
    )
    with urllib.request.urlopen(request, timeout=60) as response:
        return json.load(response)


def put_comment(text: str) -> None:
    comments = f"{int(os.environ['PULL_REQUEST'])}/comments"
    for page in itertools.count(1):
        listed = ask("GET", f"{comments}?per_page={_PAGE}&page={page}")
        # Someone who quotes the comment does not start theirs with the mark.
        if own := [comment["id"] for comment in listed if comment["body"].startswith(MARK)]:
            ask("PATCH", f"comments/{int(own[0])}", {"body": text})
            return
        if len(listed) < _PAGE:
            ask("POST", comments, {"body": text})
            return


if __name__ == "__main__":
    try:
        put_comment(body(Path(sys.argv[1])))
    except urllib.error.URLError as error:
        print(
            f"::warning title=flxgate::No comment was left ({getattr(error, 'code', 'no connection')}). It needs "
            "`pull-requests: write`, which a pull request from a fork does not get. The summary has the same text."
        )
