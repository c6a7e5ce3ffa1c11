"""What one seat can know of a Guardians game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from cardsleuth.games.guardians.table import GuardiansTable
from cardsleuth.games.solution import Solution
from cardsleuth.model.errors import ReadError, quoted
from cardsleuth.model.phrases import listed


@dataclass(frozen=True)
class GuardiansSolution(Solution):
    """Counts of worlds.

    `cards`: by place, then card. `naming`: those in which naming a guardian would get a yes.
    `conditions`: those in which my four cards meet each condition. `declaring`: those in which
    declaring each of my flipped cards would win. The last two are empty while I hold three cards.
    """

    cards: dict[str, dict[str, int]]
    naming: dict[str, int]
    conditions: dict[str, int]
    declaring: dict[str, int]

    def odds(self, place: str, column: str | None = None) -> dict[str, Fraction]:
        """Returns the chance of each card at a place, or of each guardian, colour, city or
        condition.

        Raises ReadError if there is no such place or column.
        """
        header, *rows = self.view.deck.table()
        for name, choices in ((place, self.cards), (column or header[0], header)):
            if name not in choices:
                raise ReadError(
                    f"There is no {quoted(name)}.",
                    f"Choose {listed(choices, 'or')}.",
                    "no_such_choice",
                )
        faces = dict(zip(self.view.deck.card_names, rows, strict=True))
        counts: dict[str, int] = {}
        for card, count in self.cards[place].items():
            name = card if column is None else faces[card][header.index(column)]
            counts[name] = counts.get(name, 0) + count
        return {name: Fraction(count, self.worlds) for name, count in counts.items()}

    @property
    def safe(self) -> list[str]:
        """Returns the cards that I may declare at this very step, and win in every world."""
        if self.view.table.step != "act" or self.view.supposed:
            return []
        return [place for place, count in self.declaring.items() if count == self.worlds]

    def to_json(self) -> dict[str, Any]:
        table = cast(GuardiansTable, self.view.table)
        mover = table.due or table.winner
        four = {"conditions": self.conditions, "declaring": self.declaring}
        return super().to_json() | {
            "cards": self.cards,
            "naming": self.naming,
            **(four if self.conditions else {}),
            "safe": self.safe,
            "flipped": [name for name, place in table.places.items() if place.flipped],
            "next": {"turn": table.turn, "seat": mover and mover.letter, "step": table.step},
        }
