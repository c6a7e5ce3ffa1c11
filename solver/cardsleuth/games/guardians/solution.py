"""What one seat can know of a Guardians game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardsleuth.engines.tally import Tally
from cardsleuth.games.guardians.deck import HEADER
from cardsleuth.games.guardians.rules import Step
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.games.solution import Solution
from cardsleuth.model.errors import ReadError, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.reading.seats import LETTERS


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
        """Returns the chance of each card at a place, or of each guardian, colour, city or
        condition.

        Raises ReadError if there is no such place or column.
        """
        for name, choices in ((place, self.cards), (column or HEADER[0], HEADER)):
            if name not in choices:
                raise ReadError(
                    f"There is no {quoted(name)}.",
                    f"Choose {listed(choices, 'or')}.",
                    "no_such_choice",
                )
        faces = dict(zip(self.view.deck.card_names, self.view.deck.table()[1:], strict=True))
        counts: dict[str, int] = {}
        for card, count in self.cards[place].items():
            name = card if column is None else faces[card][HEADER.index(column)]
            counts[name] = counts.get(name, 0) + count
        return {name: Fraction(count, self.worlds) for name, count in counts.items()}

    @property
    def safe(self) -> list[str]:
        """Returns the cards that I may declare at this very step, and win in every world."""
        layout = self.view.layout
        if layout.step is not Step.ACT:
            return []
        return [place for place, count in self.declaring.items() if count == self.worlds]

    def to_json(self) -> dict[str, Any]:
        layout = self.view.layout
        four = {"conditions": self.conditions, "declaring": self.declaring}
        return super().to_json() | {
            "cards": self.cards,
            "naming": self.naming,
            **(four if self.conditions else {}),
            "safe": self.safe,
            "flipped": [place for place in self.cards if layout.cards[place] in layout.flipped],
            "next": {"turn": layout.turn, "seat": LETTERS[layout.seat], "step": str(layout.step)},
        }


def solution_of(view: GuardiansView, engine: str, tally: Tally) -> GuardiansSolution:
    cards = {
        place: {view.card(card): count for card, count in tally.slots[slot].items()}
        for place, slot in view.slots.items()
    }
    answers: dict[str, dict[str, int]] = {"naming": {}, "conditions": {}, "declaring": {}}
    for (topic, name), count in zip(view.questions, tally.holds, strict=True):
        answers[topic][name] = count
    return GuardiansSolution(view, engine, tally.worlds, cards, **answers)
