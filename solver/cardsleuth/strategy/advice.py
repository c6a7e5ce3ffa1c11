"""Ranked moves, for either game."""

from dataclasses import dataclass
from typing import Any

from cardsleuth.reading.view import View, json_heading

MAX_BUDGET = 1_000_000
Z = 1.959963984540054
"""Standard errors in a 95% margin."""


@dataclass(frozen=True)
class RankedMove:
    """`win` is the estimated chance to win after the move, and `margin` its 95% margin.

    Both are None from the quick strategy, which ranks without playing out. `tied` says that the move
    cannot be told apart from the first. `words` say the move by what the player sees, where its
    line does not. A move that is the `same_as` an earlier one differs only in places that nothing
    tells apart, and has that one's figures.
    """

    line: str
    win: float | None
    margin: float | None
    reason: str
    tied: bool = False
    words: str = ""
    same_as: str | None = None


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
        """Returns the object that `advise --json` prints."""
        moves = [dict(vars(move)) for move in self.moves]
        return json_heading(self.view) | {
            "stand_in": self.view.deck.stand_in,
            "strategy": self.strategy,
            "budget": self.budget,
            "seed": self.seed,
            "moves": moves,
            "notes": list(self.notes),
        }
