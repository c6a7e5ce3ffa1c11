"""The record as a history: its statements by turn."""

from bisect import bisect
from collections.abc import Mapping
from typing import NamedTuple

from cardsleuth.reading.view import View


class Chapter(NamedTuple):
    title: str
    statements: dict[int, str]


def chapters(view: View, statements: Mapping[int, str]) -> list[Chapter]:
    turns = view.turns
    found = [Chapter("The set-up", {})]
    found += (Chapter(f"Turn {turn.number}: {turn.seat.called}", {}) for turn in turns)
    starts = [turn.line for turn in turns]
    for line, text in statements.items():
        found[bisect(starts, line)].statements[line] = text
    return found
