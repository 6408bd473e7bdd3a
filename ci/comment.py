"""Keeps one comment on a pull request up to date. The action runs it with the folder that `check.sh` filled."""

import functools
import http.client
import itertools
import json
import os
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

NAME = os.environ["NAME"]
MARK = f"<!-- {NAME} -->"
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
    return f"{MARK}\n## {NAME}\n\n{lead}{(folder / 'changes.md').read_text('utf-8')}{link}"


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
        f"{os.environ['GITHUB_API_URL']}/{path}",
        json.dumps(data).encode() if data else None,
        {"Authorization": f"Bearer {os.environ['TOKEN']}", "Content-Type": "application/json"},
        method=method,
    )
    with urllib.request.urlopen(request, timeout=60) as response:
        return json.load(response)


@functools.cache
def token_owner() -> str | None:
    """The person whose token this is. GitHub refuses the question for a workflow's token, or an app's."""
    try:
        return str(ask("GET", "user")["login"])
    except urllib.error.HTTPError as error:
        if error.code != http.HTTPStatus.FORBIDDEN:
            raise
        return None


def is_own(comment: Any) -> bool:
    """Anyone can start a comment with the mark, and the token may edit anyone's."""
    author = comment["user"]  # None once the account is deleted.
    if not (author and comment["body"].startswith(MARK)):
        return False
    return bool(author["type"] == "Bot" or author["login"] == token_owner())


def put_comment(text: str) -> None:
    issues = f"repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    comments = f"{issues}/{int(os.environ['PULL_REQUEST'])}/comments"
    for page in itertools.count(1):
        listed = ask("GET", f"{comments}?per_page={_PAGE}&page={page}")
        if own := next(filter(is_own, listed), None):
            ask("PATCH", f"{issues}/comments/{int(own['id'])}", {"body": text})
            return
        if len(listed) < _PAGE:
            ask("POST", comments, {"body": text})
            return


def warn(cause: str) -> None:
    print(f"::warning title=flxgate::The comment was not written: {cause}. The summary has the same text.")


if __name__ == "__main__":
    try:
        put_comment(body(Path(sys.argv[1])))
    except urllib.error.HTTPError as error:
        advice = ". It needs `pull-requests: write`, which a pull request from a fork does not get"
        warn(f"GitHub answered {error.code}{advice if error.code < 500 else ''}")
    except (OSError, http.client.HTTPException, ValueError) as error:
        warn(f"no whole answer came from GitHub ({type(error).__name__})")
