"""Each slot's possible cards, from any engine that can find one world."""

from collections.abc import Callable

from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Within, World
from cardsleuth.model.position import Position


def possible_cards(position: Position, find: Callable[[Position], World | None]) -> list[CardSet]:
    """Asks each slot for a card not yet seen there, until there is proof that none is left."""
    seen = [0] * position.slots
    for slot, domain in enumerate(position.domains()):
        while domain & ~seen[slot]:
            world = find(position.plus(Within(slot, domain & ~seen[slot])))
            if world is None:
                break
            for other, card in enumerate(world):
                seen[other] |= 1 << card
    return seen
