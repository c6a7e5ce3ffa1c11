"""Ranked moves, for either game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardsleuth.text.phrases import percent
from cardsleuth.view import View, json_heading

MAX_BUDGET = 1_000_000
Z = 1.959963984540054
"""Standard errors in a 95% margin."""


@dataclass(frozen=True)
class RankedMove:
    """`win` is the estimated chance to win after the move, and `margin` its 95% margin.

    Both are None from the quick strategy, which ranks without playing out. `tied` says that the move
    cannot be told apart from the first.
    """

    line: str
    win: float | None
    margin: float | None
    reason: str
    tied: bool = False


def chance_in_words(move: RankedMove) -> str:
    """An estimate never reads as 0% or 100%."""
    if move.win is None:
        return ""
    if not move.margin:
        return f"wins {percent(Fraction(move.win))}"
    near = percent(Fraction(min(max(move.win, 0.001), 0.999)))
    return f"wins {near} +/- {max(round(move.margin * 100), 1)}"


@dataclass(frozen=True)
class Advice:
    """The moves, best first. `notes` say how the figures were made, and on what stand-ins.

    `budget` and `seed` repeat a search. They are None where nothing was played out.
    """

    view: View
    strategy: str
    moves: tuple[RankedMove, ...]
    notes: tuple[str, ...]
    budget: int | None = None
    seed: int | None = None

    def to_json(self) -> dict[str, Any]:
        """The object that `advise --json` prints."""
        moves = [dict(vars(move)) for move in self.moves]
        return json_heading(self.view) | {
            "stand_in": self.view.deck.stand_in,
            "strategy": self.strategy,
            "budget": self.budget,
            "seed": self.seed,
            "moves": moves,
            "notes": list(self.notes),
        }
