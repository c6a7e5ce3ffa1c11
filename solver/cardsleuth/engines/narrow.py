"""Cheap, sound narrowing of the slots' cards, which spares the engines most of their work."""

from collections.abc import Sequence
from itertools import pairwise

from cardsleuth.model.cards import CardSet, above, below, highest, lowest


def narrow(domains: list[CardSet], rows: Sequence[Sequence[int]]) -> bool:
    """Narrows `domains` in place by row order and by known cards. False if no world is left."""
    while True:
        before = domains[:]
        for row in rows:
            pairs = list(pairwise(row))
            for left, right in pairs:
                domains[right] &= above(lowest(domains[left]))
            for left, right in reversed(pairs):
                domains[left] &= below(highest(domains[right]))
        known = 0
        for domain in domains:
            if not domain & (domain - 1):
                if not domain or domain & known:
                    return False
                known |= domain
        for slot, domain in enumerate(domains):
            if domain & (domain - 1):
                domains[slot] = domain & ~known
        if domains == before:
            return True
