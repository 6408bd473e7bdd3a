"""Follows links from name to name, as between files, types or plugins."""

from collections.abc import Callable, Iterable

Edges = Callable[[str], Iterable[str]]


def reached_from(starts: Iterable[str], edges: Edges) -> dict[str, str]:
    """By each name that is reached, the one before it on a shortest way. That of a start is empty."""
    before = dict.fromkeys(starts, "")
    pending = list(before)
    for name in pending:
        for other in edges(name):
            if other not in before:
                before[other] = name
                pending.append(other)
    return before


def chain_to(name: str, before: dict[str, str]) -> list[str]:
    chain = [name]
    while before[chain[-1]]:
        chain.append(before[chain[-1]])
    return chain[::-1]
