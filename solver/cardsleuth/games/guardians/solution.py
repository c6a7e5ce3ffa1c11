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

    @property
    def guardians(self) -> dict[str, dict[str, int]]:
        """Returns the worlds by place, then guardian."""
        return {place: self._counts(place, "guardian") for place in self.cards}

    def odds(self, place: str, column: str | None = None) -> dict[str, Fraction]:
        """Returns the chance of each card at a place, or of each guardian, colour, city or
        condition.

        Raises ReadError if there is no such place or column.
        """
        header = self.view.deck.table()[0]
        for name, choices in ((place, self.cards), (column or header[0], header)):
            if name not in choices:
                raise ReadError(
                    f"There is no {quoted(name)}.",
                    f"Choose {listed(choices, 'or')}.",
                    "no_such_choice",
                )
        return {name: Fraction(n, self.worlds) for name, n in self._counts(place, column).items()}

    def _counts(self, place: str, column: str | None) -> dict[str, int]:
        header, *rows = self.view.deck.table()
        faces = dict(zip(self.view.deck.card_names, rows, strict=True))
        counts: dict[str, int] = {}
        for card, count in self.cards[place].items():
            name = card if column is None else faces[card][header.index(column)]
            counts[name] = counts.get(name, 0) + count
        return counts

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
            "guardians": self.guardians,
            "naming": self.naming,
            **(four if self.conditions else {}),
            "safe": self.safe,
            "flipped": [name for name, place in table.places.items() if place.flipped],
            "next": {"turn": table.turn, "seat": mover and mover.letter, "step": table.step},
        }
