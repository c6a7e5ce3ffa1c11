"""All that a bot is told: the open table, and what its own seat saw and heard."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardsleuth.engines.gaps import bridged
from cardsleuth.engines.search import find_world
from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.games.guardians.rules import Layout, Move
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Joint


@dataclass(frozen=True, slots=True)
class Knowledge:
    """`domains` has the cards left to each slot, and `heard` the answers that tie slots together."""

    deck: GuardiansDeck
    layout: Layout
    domains: tuple[CardSet, ...]
    heard: tuple[Joint, ...]

    def moves(self) -> list[Move]:
        return self.layout.legal_moves(tuple(self.deck.sets["guardian"]))

    def on_table(self) -> tuple[int, ...]:
        cards = self.layout.cards
        return tuple([cards[spot] for spot in self.layout.spots if spot in cards])


def knowledge_of(view: GuardiansView) -> Knowledge:
    """After a gap, it is I who draw next."""
    position, layout = bridged(view.position, find_world), view.layout
    layout = layout.handed_to(view.log.me) if layout.anyone else layout
    return Knowledge(view.deck, layout, narrowed(position.domains()), tuple(position.joint))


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
