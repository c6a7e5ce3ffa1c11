"""All that a bot is told: the open table, and what its own seat saw and heard."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardsleuth.cards import CardSet
from cardsleuth.clues import Declared, Some
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.guardians.rules import Move, Table
from cardsleuth.guardians.view import GuardiansView


@dataclass(frozen=True, slots=True)
class Knowledge:
    """`domains` has the cards left to each slot, and `heard` the answers that tie slots together."""

    deck: GuardiansDeck
    table: Table
    domains: tuple[CardSet, ...]
    heard: tuple[Some | Declared, ...]

    def moves(self) -> list[Move]:
        return self.table.legal_moves(tuple(self.deck._sets["guardian"]))

    def on_table(self) -> tuple[int, ...]:
        cards = self.table.cards
        return tuple([cards[spot] for spot in self.table.spots if spot in cards])


def knowledge_of(view: GuardiansView) -> Knowledge:
    position = view._position
    heard = tuple(clue for clue in position.clues if isinstance(clue, Some | Declared))
    return Knowledge(view.deck, view._table, narrowed(position.domains()), heard)


def narrowed(domains: Sequence[CardSet]) -> tuple[CardSet, ...]:
    """A card that is known to be in one slot is in no other."""
    placed = 0
    while True:
        before = placed
        for cards in domains:
            if not cards & (cards - 1):
                placed |= cards
        if placed == before:
            return tuple(domains)
        domains = [cards & ~placed if cards & (cards - 1) else cards for cards in domains]
