"""Finds N slots that share N cards, of any size, from one matching."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cardsleuth.engines.search import matching
from cardsleuth.model.cards import CardSet, union


class Group(NamedTuple):
    """`by_cards`: the cards fit only these slots. Otherwise the slots hold only these cards."""

    slots: tuple[int, ...]
    cards: CardSet
    by_cards: bool


def groups_in_a_bind(domains: Sequence[CardSet], every_card_placed: bool) -> Iterator[Group]:
    """Groups that rule something out."""
    size = len(domains)
    while (world := matching(domains[:size])) is None:
        size -= 1
    bits = [1 << card for card in world]

    def closure(start: int, linked: Callable[[int, int], int]) -> list[int]:
        group = [start]
        for slot in group:
            group += [other for other in range(size) if other not in group and linked(slot, other)]
        return group

    if size < len(domains):
        # This slot could not be given a card, because those that it reaches have none to spare.
        slots = closure(size, lambda slot, other: domains[slot] & bits[other])[1:]
        yield Group(tuple(sorted(slots)), union(domains[slot] for slot in slots), False)
        return
    for start in range(size):
        if domains[start] == bits[start]:
            continue
        slots = closure(start, lambda slot, other: domains[slot] & bits[other])
        cards = union(domains[slot] for slot in slots)
        outside = union(domain for slot, domain in enumerate(domains) if slot not in slots)
        if cards.bit_count() == len(slots) and cards & outside:
            yield Group(tuple(sorted(slots)), cards, False)
        if every_card_placed:
            slots = closure(start, lambda slot, other: domains[other] & bits[slot])
            cards = union(bits[slot] for slot in slots)
            if any(domains[slot] & ~cards for slot in slots):
                yield Group(tuple(sorted(slots)), cards, True)
