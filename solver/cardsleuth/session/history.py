"""The states that Undo and Redo lead to, and a small form in which a front end can store them."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple, TypedDict

from cardsleuth.reading.record import MAX_LINES

STORED_DEPTH = 100


class State(NamedTuple):
    """`marks` are what a game knows beside the record, such as cards that were skipped."""

    lines: tuple[str, ...]
    marks: frozenset[str] = frozenset()


class Revision(TypedDict):
    """A state, told from its neighbour: that one's first `head` and last `tail` lines stay."""

    head: int
    tail: int
    lines: list[str]
    marks: list[str]


class Memory(TypedDict):
    """All of a game but its record. `past` and `future` have the nearest state first."""

    marks: list[str]
    past: list[Revision]
    future: list[Revision]


def packed(now: State, states: Sequence[State]) -> list[Revision]:
    """`states` is a stack, with the nearest last."""
    revisions: list[Revision] = []
    for near, far in pairwise([now, *reversed(states[-STORED_DEPTH:])]):
        head = _alike(near.lines, far.lines)
        tail = _alike(near.lines[head:][::-1], far.lines[head:][::-1])
        lines = list(far.lines[head : len(far.lines) - tail])
        revisions.append({"head": head, "tail": tail, "lines": lines, "marks": sorted(far.marks)})
    return revisions


def unpacked(now: State, revisions: Sequence[Revision]) -> list[State]:
    states, lines = [], now.lines
    for revision in revisions[:STORED_DEPTH]:
        tail = lines[revision["head"] :][::-1][: revision["tail"]][::-1]
        lines = (*lines[: revision["head"]], *revision["lines"], *tail)[: MAX_LINES + 1]
        states.append(State(lines, frozenset(revision["marks"])))
    return states[::-1]


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    """The number of lines with which both start."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))
