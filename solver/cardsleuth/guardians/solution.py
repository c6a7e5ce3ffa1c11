"""What one seat can know of a Guardians game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardsleuth.clues import Within
from cardsleuth.engines.tally import Tally
from cardsleuth.errors import ReadError, quoted
from cardsleuth.guardians.deck import HEADER
from cardsleuth.guardians.rules import Step
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.solution import Solution
from cardsleuth.text.phrases import listed
from cardsleuth.text.seats import LETTERS


@dataclass(frozen=True)
class GuardiansSolution(Solution):
    """Counts of worlds.

    `cards`: by place, then card. `naming`: those in which naming a guardian would get a yes.
    `conditions`: those in which my four cards meet each condition. `declaring`: those in which
    declaring each of my flipped cards would win. The last two are empty while I hold three cards.
    """

    view: GuardiansView
    cards: dict[str, dict[str, int]]
    naming: dict[str, int]
    conditions: dict[str, int]
    declaring: dict[str, int]

    def odds(self, place: str, column: str | None = None) -> dict[str, Fraction]:
        """The chance of each card at a place, or of each guardian, colour, city or condition."""
        for name, choices in ((place, self.cards), (column or HEADER[0], HEADER)):
            if name not in choices:
                raise ReadError(f"There is no {quoted(name)}. Choose {listed(choices, 'or')}.")
        deck = self.view.deck
        counts: dict[str, int] = {}
        for card, count in self.cards[place].items():
            name = card if column is None else getattr(deck._faces[deck._ids.index(card)], column)
            counts[name] = counts.get(name, 0) + count
        return {name: Fraction(count, self.worlds) for name, count in counts.items()}

    @property
    def safe(self) -> list[str]:
        """The cards that I may declare at this very step, and win in every world."""
        table = self.view._table
        if table.step is not Step.ACT:
            return []
        return [place for place, count in self.declaring.items() if count == self.worlds]

    def _announced(self) -> list[Within]:
        view = self.view
        return [
            Within(view._slots[place], 1 << view.deck._ids.index(card))
            for place in view._table.hand(view._log.me)
            for card in self.cards[place]
            if len(self.cards[place]) == 1
        ]

    def to_json(self) -> dict[str, Any]:
        table = self.view._table
        four = {"conditions": self.conditions, "declaring": self.declaring}
        return super().to_json() | {
            "cards": self.cards,
            "naming": self.naming,
            **(four if self.conditions else {}),
            "safe": self.safe,
            "flipped": [place for place in self.cards if table.cards[place] in table.flipped],
            "next": {"turn": table.turn, "seat": LETTERS[table.seat], "step": str(table.step)},
        }


def solution_of(view: GuardiansView, engine: str, tally: Tally) -> GuardiansSolution:
    cards = {
        place: {view._card(card): count for card, count in tally.slots[slot].items()}
        for place, slot in view._slots.items()
    }
    answers: dict[str, dict[str, int]] = {"naming": {}, "conditions": {}, "declaring": {}}
    for (topic, name), count in zip(view._questions, tally.holds, strict=True):
        answers[topic][name] = count
    return GuardiansSolution(view, engine, tally.worlds, cards, **answers)
