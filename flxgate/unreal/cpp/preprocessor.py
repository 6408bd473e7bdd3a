"""Takes the comments and directives out of C++, keeping every other character in its place."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from flxgate import limits

# A backslash carries a comment on to the next line, and escapes a quote. Straight after a letter that is not ASCII it
# does neither, since in Shift-JIS and Big5 that byte is the letter's second half.
_PIECE = re.compile(
    r"""
      (?P<comment> //(?:(?<=[\0-\x7f])\\\n|[^\n])*+ | /\*.*?(?:\*/|\Z) )
    | (?P<string> R"(?P<fence>[^\s()\\"]{0,16})\(.*?(?:\)(?P=fence)"|\Z)
               | "(?:[^\0-\x7f]\\(?="\s*+[),;])|\\.|[^"\\\n])*+"? )
    | (?P<character> '(?:\\.[0-9a-fA-F]{0,8}|[^'\\\n])' )
    """,
    re.VERBOSE | re.DOTALL,
)
_DIRECTIVE = re.compile(r"^[ \t]*+#[ \t]*+(\w*+)((?:\\\n|[^\n])*+)", re.MULTILINE)
_NEVER, _ALWAYS = ("0", "false"), ("1", "true")


@dataclass
class Branch:
    """One arm of an `#if`."""

    condition: str
    start: int
    end: int
    is_alternative: bool
    """Whether an earlier arm may be compiled in its place."""
    is_dead: bool
    """Whether it is never compiled, as under `#if 0`."""
    outer: "Branch | None"
    is_else: bool
    is_ruled_out: bool
    """Whether an earlier arm is always compiled."""


@dataclass
class Code:
    """A C++ file in two forms of the same length, so that a place in one is a place in the other."""

    text: str
    shape: str
    """With spaces for comments, for what is never compiled, and for the insides of strings."""
    branches: list[Branch]
    _line_ends: list[int] = field(default_factory=list)

    def line(self, place: int) -> int:
        self._line_ends = self._line_ends or [-1, *(match.start() for match in re.finditer("\n", self.text))]
        return bisect_right(self._line_ends, place - 1)

    def branches_at(self, place: int) -> list[Branch]:
        """From the outermost in."""
        last = bisect_right(self.branches, place, key=lambda branch: branch.start) - 1
        branch, found = self.branches[last] if last >= 0 else None, []
        while branch:
            found += [branch] if place < branch.end else []
            branch = branch.outer
        return found[::-1]

    def without_directives(self) -> str:
        return _DIRECTIVE.sub(lambda match: " " * len(match[0]), self.shape)


def preprocess(text: str) -> Code:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    shape = _PIECE.sub(_masked, text)
    branches = _branches(shape)
    return Code(text, blanked(shape, [branch for branch in branches if branch.is_dead]), branches)


def blanked(text: str, branches: list[Branch]) -> str:
    parts, done = [], 0
    for branch in branches:
        if branch.start >= done:
            parts += [text[done : branch.start], " " * (branch.end - branch.start)]
            done = branch.end
    return "".join(parts) + text[done:]


def _masked(match: re.Match[str]) -> str:
    length = len(match[0])
    if match["comment"] or length < 2:
        return " " * length
    return f'"{" " * (length - 2)}"' if match["string"] else "0".ljust(length)


def _branches(shape: str) -> list[Branch]:
    branches: list[Branch] = []
    blocks: list[list[Branch]] = []
    for match in _DIRECTIVE.finditer(shape):
        word, condition = match[1], " ".join(match[2].replace("\\\n", " ").split())
        if word in ("if", "ifdef", "ifndef"):
            blocks.append([])
            limits.check_nesting(len(blocks), "its #if blocks")
        elif not blocks or not word.startswith(("el", "endif")):
            continue
        last = blocks[-1][-1] if blocks[-1] else None
        if last:
            last.end = match.start()
        if word == "endif":
            blocks.pop()
            continue
        if word == "else" and last:
            # A second #else does not compile. A run of them must not each hold all the ones before.
            condition = last.condition if last.is_else else f"!({last.condition})"
        elif word.endswith("def"):
            condition = f"{'!' if word.endswith('ndef') else ''}defined({condition})"
        is_ruled_out = bool(last and (last.is_ruled_out or last.condition in _ALWAYS))
        is_dead = is_ruled_out or condition in _NEVER
        is_alternative = bool(last and (last.is_alternative or not last.is_dead))
        outer = blocks[-2][-1] if len(blocks) > 1 else None
        blocks[-1].append(
            Branch(condition, match.end(), len(shape), is_alternative, is_dead, outer, word == "else", is_ruled_out)
        )
        branches.append(blocks[-1][-1])
    return branches
