"""Events over a list of deals, as bit masks: deal n is bit n, so one `&` asks all the deals."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from cardsleuth.games.guardians.deck import CARDS, GuardiansDeck
from cardsleuth.model.cards import members, union
from cardsleuth.model.clues import World

Deals: TypeAlias = int


class Odds:
    def __init__(self, deck: GuardiansDeck, deals: Sequence[World]) -> None:
        self.all: Deals = (1 << len(deals)) - 1
        self.holding = [[0] * CARDS for _ in range(CARDS)]
        for index, deal in enumerate(deals):
            bit = 1 << index
            for row, card in zip(self.holding, deal, strict=True):
                row[card] |= bit

        def showing(column: str) -> list[list[Deals]]:
            kinds = [members(cards) for cards in deck.sets[column].values()]
            return [[union([row[card] for card in kind]) for kind in kinds] for row in self.holding]

        self._guardian, self._colour = showing("guardian"), showing("colour")
        self._condition = showing("condition")
        self._alike = [
            [union(map(int.__and__, one, other)) for other in self._colour] for one in self._colour
        ]

    def chance(self, deals: Deals) -> float:
        return deals.bit_count() / self.all.bit_count()

    def fronts(self, card: int) -> list[Deals]:
        """The deals, parted by what a flip of this card would show."""
        parts = [self.all]
        for column in (self._guardian, self._colour, self._condition):
            parts = [part & kind for part in parts for kind in column[card] if part & kind]
        return parts

    def naming(self, face_out: Iterable[int]) -> list[Deals]:
        """For each guardian, the deals in which it gets a yes."""
        yes = [0] * len(self._guardian[0])
        for card in face_out:
            yes = list(map(int.__or__, yes, self._guardian[card]))
        return yes

    def winning(self, four: Sequence[int], declared: Iterable[int]) -> list[Deals]:
        """For each card in `declared`, the deals in which the four meet its condition."""
        a, b, c, d = four
        alike = self._alike
        ab, ac, ad = alike[a][b], alike[a][c], alike[a][d]
        bc, bd, cd = alike[b][c], alike[b][d], alike[c][d]
        same = ab & ac & ad
        different = ~(ab | ac | ad | bc | bd | cd)
        pairs = (ab & cd | ac & bd | ad & bc) & ~same
        shown = (self._condition[card] for card in declared)
        return [s & same | d & different | p & pairs for s, d, p in shown]
