"""Finds one world, or proves that there is none, with the standard library alone.

A matching gives every slot a different card. If that breaks a row, the search splits the cards of
one slot so that neither half can break it in the same way, and tries both.
"""

from collections.abc import Sequence
from itertools import pairwise

from cardsleuth.cards import CardSet, below
from cardsleuth.clues import Position, World
from cardsleuth.engines.narrow import narrow
from cardsleuth.errors import LimitError

_MAX_BRANCHES = 20_000


def find_world(position: Position) -> World | None:
    stack = [position.domains()]
    for _ in range(_MAX_BRANCHES):
        if not stack:
            return None
        domains = stack.pop()
        world = matching(domains) if narrow(domains, position.rows) else None
        if world is None:
            continue
        split = _broken_row(world, position.rows)
        if split is None:
            return world
        slot, cards = split
        for half in (~cards, cards):
            stack.append([*domains[:slot], domains[slot] & half, *domains[slot + 1 :]])
    raise LimitError("This position is too tangled to search. Note more of the cards.")


def _broken_row(world: World, rows: Sequence[Sequence[int]]) -> tuple[int, CardSet] | None:
    for row in rows:
        for left, right in pairwise(row):
            if world[left] > world[right]:
                return left, below(world[right])
    return None


def matching(domains: Sequence[CardSet]) -> World | None:
    """A different card for every slot, by augmenting paths."""
    holder: dict[int, int] = {}
    taken = tried = 0

    def place(slot: int) -> bool:
        nonlocal taken, tried
        if free := domains[slot] & ~taken:
            holder[free & -free] = slot
            taken |= free & -free
            return True
        while untried := domains[slot] & ~tried:
            bit = untried & -untried
            tried |= bit
            if place(holder[bit]):
                holder[bit] = slot
                return True
        return False

    for slot in range(len(domains)):
        tried = 0
        if not place(slot):
            return None
    return tuple(bit.bit_length() - 1 for bit in sorted(holder, key=holder.__getitem__))
