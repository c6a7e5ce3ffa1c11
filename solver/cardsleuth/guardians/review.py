"""A Guardians game, gone through afterwards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log2
from typing import Literal, TypedDict

from cardsleuth.engines.count import count
from cardsleuth.engines.narrowing import eras
from cardsleuth.engines.rows import Tally
from cardsleuth.engines.search import find_world
from cardsleuth.guardians.deck import TO_WIN
from cardsleuth.guardians.notation import Missed, Played, spell
from cardsleuth.guardians.record import Entry, declaration
from cardsleuth.guardians.rules import Declare, Flip, Name, Swap, TurnStep
from cardsleuth.guardians.view import GuardiansView, view_of
from cardsleuth.guardians.wording import sentence
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Clue, Position
from cardsleuth.records.record import Record
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Review

_LEAST_EFFORT = 0.002


class GuardiansTurn(TypedDict):
    """`declaring` counts the worlds that each of my flipped cards wins, and `safe` win them all.

    `worlds` and `bits` are None where too little was noted to count them. A call of mine was `wasted`
    if its no was certain beforehand.
    """

    turn: int
    line: int
    seat: str
    text: str
    worlds: int | None
    bits: float | None
    declaring: dict[str, int]
    safe: list[str]
    wasted: bool


class Event(TypedDict):
    """A flip, a swap, a declaration or a gap in which I lost a card, by its verb in the record."""

    turn: int
    line: int
    seat: str
    verb: str
    text: str


class GuardiansFindings(TypedDict):
    finished: bool
    answers: Literal["consistent"]
    turns: list[GuardiansTurn]
    events: list[Event]
    first_safe_turn: int | None
    winner: str | None


@dataclass(frozen=True)
class GuardiansReview(Review):
    """What `review` returns for Secret Guardians."""

    findings: GuardiansFindings


class GuardiansReviewer:
    def __init__(self, record: Record, seat: str | None) -> None:
        self.view = view_of(record, seat)
        self._effort = max(1 / (2 * len(self.view.turns) + 1), _LEAST_EFFORT)

    def must_be_consistent(self) -> list[GuardiansView]:
        return [self.view]

    def review(self) -> GuardiansReview:
        view, turns = self.view, list(self._turns())
        over = view.layout.step is TurnStep.OVER
        findings: GuardiansFindings = {
            "finished": over,
            "answers": "consistent",
            "turns": turns,
            "events": [self._event(entry) for entry in view.log.entries if _is_an_event(entry)],
            "first_safe_turn": next((turn["turn"] for turn in turns if turn["safe"]), None),
            "winner": LETTERS[view.layout.seat] if over else None,
        }
        return GuardiansReview(view, findings)

    def _event(self, entry: Entry) -> Event:
        said, log = entry.statement, self.view.log
        seat, verb = (said.seat, said.move.verb) if isinstance(said, Played) else (log.me, "missed")
        return {
            "turn": entry.layout.turn,
            "line": entry.line,
            "seat": LETTERS[seat],
            "verb": verb,
            "text": sentence(log, said),
        }

    def _turns(self) -> Iterator[GuardiansTurn]:
        """A turn for each call that was evidence."""
        entries = {entry.line: entry for entry in self.view.log.entries}
        for era in eras(self.view.position, find_world):
            steps = [(0, era.keeping(())), *era.line_by_line()]
            for (_, before), (line, after) in pairwise(steps):
                played = entries[line].statement if line else None
                if isinstance(played, Played) and isinstance(played.move, Name):
                    yield self._turn(entries[line], played, before, after)

    def _turn(
        self, entry: Entry, played: Played, before: Position, after: Position
    ) -> GuardiansTurn:
        layout, mine = entry.layout, played.yes and played.seat == self.view.log.me
        hand = layout.held(played.seat)
        winning = {
            place: declaration(self.view.deck, hand, card)
            for place, card in zip(layout.hand(played.seat), hand, strict=True)
            if mine and card in layout.flipped and not self.view.deck.lacking(TO_WIN)
        }
        start, tally = self._count(before), self._count(after, [*winning.values()])
        return {
            "turn": layout.turn,
            "line": entry.line,
            "seat": LETTERS[played.seat],
            "text": spell(played),
            "worlds": tally.worlds if tally else None,
            "bits": log2(start.worlds / tally.worlds) if start and tally else None,
            "declaring": dict(zip(winning, tally.holds, strict=True)) if tally else {},
            "safe": [
                p
                for p, won in winning.items()
                if not find_world(after.plus(replace(won, met=False)))
            ],
            "wasted": played.seat == self.view.log.me
            and not played.yes
            and bool(start and tally and start.worlds == tally.worlds),
        }

    def _count(self, position: Position, questions: Sequence[Clue] = ()) -> Tally | None:
        """All the turns together get about the work that one `solve` may take."""
        with suppress(LimitError):
            return count(position, questions, self._effort)
        return None


def _is_an_event(entry: Entry) -> bool:
    said = entry.statement
    if isinstance(said, Missed):
        return bool(said.lost)
    return isinstance(said, Played) and isinstance(said.move, Flip | Swap | Declare)
