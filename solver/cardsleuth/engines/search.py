"""Finds one world, or proves that there is none, with the standard library alone.

A matching gives every slot a different card. If that breaks a row or matches a forbidden pattern, the
search splits the cards of one slot at the fault, and tries both halves.
"""

from collections.abc import Sequence
from itertools import pairwise

from cardsleuth.engines.patterns import Pattern, forbidden, matches, settle
from cardsleuth.model.cards import CardSet, below
from cardsleuth.model.clues import Position, World
from cardsleuth.model.errors import LimitError

_MAX_WORK = 1_500_000
COST_OF_A_BRANCH = 50


def find_world(position: Position) -> World | None:
    domains = position.domains()
    return complete(domains, position.rows, forbidden(position.joint, domains))


def complete(
    domains: list[CardSet], rows: Sequence[Sequence[int]], patterns: list[Pattern]
) -> World | None:
    stack, work = [(domains[:], patterns)], 0
    while stack:
        domains, patterns = stack.pop()
        work += COST_OF_A_BRANCH + len(patterns)
        if work > _MAX_WORK:
            raise LimitError(
                "This position is too tangled to search.",
                "Note more of the cards.",
                "too_little_noted",
            )
        still = settle(domains, rows, patterns)
        if still is None or (world := matching(domains)) is None:
            continue
        matched = (pattern[0] for pattern in still if matches(world, pattern))
        split = _broken_row(world, rows) or next(matched, None)
        if split is None:
            return world
        slot, cards = split
        for half in (domains[slot] & cards, domains[slot] & ~cards):
            stack.append(([*domains[:slot], half, *domains[slot + 1 :]], still))
    return None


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
