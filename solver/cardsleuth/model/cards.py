"""Sets of cards as bit masks: card n is bit n.

Plain integers, because the engines spend their time on these.
"""

from collections.abc import Iterable
from typing import TypeAlias

CardSet: TypeAlias = int


def card_set(cards: Iterable[int]) -> CardSet:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def union(sets: Iterable[CardSet]) -> CardSet:
    cards = 0
    for more in sets:
        cards |= more
    return cards


def members(cards: CardSet) -> list[int]:
    """The cards, lowest first."""
    found = []
    while cards:
        bit = cards & -cards
        found.append(bit.bit_length() - 1)
        cards ^= bit
    return found


def lowest(cards: CardSet) -> int:
    return (cards & -cards).bit_length() - 1


def highest(cards: CardSet) -> int:
    return cards.bit_length() - 1


def above(card: int) -> CardSet:
    """Every card higher than this one. The set has no end, so use it only to narrow another."""
    return -1 << (card + 1)


def below(card: int) -> CardSet:
    return (1 << max(card, 0)) - 1


def kinds_of(deck: CardSet, sets: Iterable[CardSet]) -> list[CardSet]:
    """The deck in parts, within which none of these sets tells one card from another."""
    kinds = [deck] if deck else []
    for cards in set(sets):
        kinds = [part for kind in kinds for part in (kind & cards, kind & ~cards) if part]
    return sorted(kinds)
