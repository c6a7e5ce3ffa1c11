"""A Guardians game, gone through afterwards."""

from dataclasses import dataclass
from itertools import pairwise
from math import log2
from typing import Literal, TypedDict

from cardsleuth.engines.count import count
from cardsleuth.games.guardians.clues import declaration
from cardsleuth.games.guardians.grammar import Played, spell
from cardsleuth.games.guardians.rules import Name
from cardsleuth.games.guardians.rules import Step as TurnStep
from cardsleuth.games.guardians.view import GuardiansView, view_of
from cardsleuth.games.review import Review, Turn
from cardsleuth.reading.record import GameRecord
from cardsleuth.reading.seats import LETTERS


class GuardiansTurn(Turn):
    """`declaring` counts the worlds that each of my flipped cards wins, and `safe` win them all."""

    declaring: dict[str, int]
    safe: list[str]


class GuardiansFindings(TypedDict):
    finished: bool
    answers: Literal["consistent"]
    turns: list[GuardiansTurn]
    first_safe_turn: int | None
    winner: str | None


@dataclass(frozen=True)
class GuardiansReview(Review):
    findings: GuardiansFindings


class GuardiansReviewer:
    def __init__(self, record: GameRecord, seat: str | None) -> None:
        self.view = view_of(record, seat)

    def must_be_consistent(self) -> list[GuardiansView]:
        return [self.view]

    def review(self) -> GuardiansReview:
        view, turns = self.view, list[GuardiansTurn]()
        entries = {entry.line: entry for entry in view.log.entries}
        steps = [(0, view.position.through(0)), *view.position.line_by_line()]
        for (_, earlier), (line, position) in pairwise(steps):
            entry = entries[line]
            played, layout = entry.statement, entry.layout
            if not (isinstance(played, Played) and isinstance(played.move, Name)):
                continue
            mine = played.yes and played.seat == view.log.me
            flipped = [
                p for p in layout.hand(played.seat) if mine and layout.cards[p] in layout.flipped
            ]
            questions = [
                declaration(view.deck, layout.held(played.seat), layout.cards[p]) for p in flipped
            ]
            before = count(earlier).worlds
            tally = count(position, questions)
            declaring = dict(zip(flipped, tally.holds, strict=True))
            turns.append(
                {
                    "turn": layout.turn,
                    "line": entry.line,
                    "seat": LETTERS[played.seat],
                    "text": spell(played),
                    "worlds": tally.worlds,
                    "bits": log2(before / tally.worlds),
                    "declaring": declaring,
                    "safe": [place for place, wins in declaring.items() if wins == tally.worlds],
                }
            )
        over = view.layout.step is TurnStep.OVER
        findings: GuardiansFindings = {
            "finished": over,
            "answers": "consistent",
            "turns": turns,
            "first_safe_turn": next((turn["turn"] for turn in turns if turn["safe"]), None),
            "winner": LETTERS[view.layout.seat] if over else None,
        }
        return GuardiansReview(view, findings)
