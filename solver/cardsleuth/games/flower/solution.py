"""What can be known of a Flower game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardsleuth.games.solution import Solution


@dataclass(frozen=True)
class FlowerSolution(Solution):
    """`secret` and `hidden` count worlds by card; `flips` may be turned up now."""

    secret: dict[int, int]
    hidden: dict[str, dict[int, int]]
    flips: dict[str, int]

    @property
    def odds(self) -> dict[int, Fraction]:
        """Returns the chance of each card that can be the Secret Flower."""
        return {card: Fraction(count, self.worlds) for card, count in self.secret.items()}

    @property
    def safe(self) -> list[str]:
        """Returns the places that may be flipped now."""
        return list(self.flips)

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
