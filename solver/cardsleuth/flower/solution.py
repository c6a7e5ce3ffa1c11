"""What can be known of a Flower game."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardsleuth.cards import CardSet, lowest
from cardsleuth.clues import Within
from cardsleuth.engines.choice import Engine, possible
from cardsleuth.engines.tally import Tally
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView
from cardsleuth.solution import Solution


@dataclass(frozen=True)
class FlowerSolution(Solution):
    """`secret` and `hidden` count worlds by card; `flips` may be turned up now."""

    view: FlowerView
    secret: dict[int, int]
    hidden: dict[str, dict[int, int]]
    flips: dict[str, int]

    @property
    def odds(self) -> dict[int, Fraction]:
        """The chance of each card that can be the Secret Flower."""
        return {card: Fraction(count, self.worlds) for card, count in self.secret.items()}

    def _announced(self) -> list[Within]:
        return [Within(self.view._slots[slot], 1 << card) for slot, card in self.flips.items()]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "secret": {str(card): count for card, count in self.secret.items()},
            "odds": {str(card): float(chance) for card, chance in self.odds.items()},
            "hidden": {
                slot: {str(card): count for card, count in counts.items()}
                for slot, counts in self.hidden.items()
            },
            "flips": self.flips,
        }


def legal_flips(view: FlowerView, public: Sequence[CardSet]) -> dict[str, int]:
    """The face-down Hidden cards that the public view's possible cards fix."""
    return {
        name: lowest(public[slot])
        for name, slot in view._slots.items()
        if slot != SECRET and slot not in view._flipped and public[slot].bit_count() == 1
    }


def solution_of(view: FlowerView, engine: Engine, tally: Tally) -> FlowerSolution:
    public = tally.possible if view.public is view else possible(engine, view.public._position)
    hidden = {name: tally.slots[slot] for name, slot in view._slots.items() if slot != SECRET}
    flips = legal_flips(view, public)
    return FlowerSolution(view, engine, tally.worlds, tally.slots[SECRET], hidden, flips)
