"""Finds one world, or proves that there is none, with the standard library alone.

A matching gives every slot a different card. If that breaks a row or a claim, or matches a forbidden
pattern, the search splits the cards of one slot at the fault, and tries both halves.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from cardsleuth.engines.count import sample
from cardsleuth.engines.narrowing import (
    bridged,
    diagram_of,
    forbidden,
    matches,
    narrow_by,
    one_pattern,
    settle,
)
from cardsleuth.model.cards import CardSet, below, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import Formula, sets_of
from cardsleuth.model.position import Claimed, Position, World

_MAX_WORK = 1_500_000
COST_OF_A_BRANCH = 50
_COST_OF_CLAIMS = 3


def find_world(position: Position) -> World | None:
    position = bridged(position, find_world)
    claims = [c for c in position.joint if isinstance(c, Claimed) and not one_pattern(c)]
    try:
        return _search(position, claims)
    except LimitError:
        if not claims:
            raise
    # Claims that splitting cannot settle are often easy to count.
    return next(iter(sample(position, 1, Random(0))), None)


def _search(position: Position, claims: list[Claimed]) -> World | None:
    # Such a claim has no slot to narrow, or to split.
    if any(claim.formula is False for claim in claims):
        return None
    domains, rows = position.domains(), position.rows
    others = (clue for clue in position.joint if clue not in claims)
    diagrams = [diagram_of(claim.formula, position.cards) for claim in claims]
    cost = _COST_OF_CLAIMS * sum(diagram.edges for diagram in diagrams) + COST_OF_A_BRANCH
    stack, work = [(domains, forbidden(others, domains, position.cards))], 0
    while stack:
        domains, patterns = stack.pop()
        work += cost + len(patterns)
        if work > _MAX_WORK:
            raise LimitError(
                "This position is too tangled to search.",
                "Note more of the cards.",
                "too_little_noted",
            )
        still = settle(domains, rows, patterns)
        while still is not None and narrow_by(diagrams, domains):
            still = settle(domains, rows, still)
        if still is None or (world := matching(domains)) is None:
            continue
        matched = (pattern[0] for pattern in still if matches(world, pattern))
        split = (
            _broken_row(world, rows) or next(matched, None) or _broken_claim(world, claims, domains)
        )
        if split is None:
            return world
        slot, cards = split
        for half in (domains[slot] & cards, domains[slot] & ~cards):
            stack.append(([*domains[:slot], half, *domains[slot + 1 :]], still))
    return None


def _broken_claim(
    world: World, claims: list[Claimed], domains: list[CardSet]
) -> tuple[int, CardSet] | None:
    for claim in claims:
        if not claim.holds(world):
            # The claim cannot tell some cards from this one, so they are all tried together.
            others = {slot: ~_alike(claim.formula, world[slot]) for slot in claim.slots}
            open_slots = (slot for slot in claim.slots if domains[slot] & others[slot])
            slot = min(open_slots, key=lambda slot: domains[slot].bit_count())
            return slot, others[slot]
    return None


@lru_cache(maxsize=1024)
def _alike(formula: Formula, card: int) -> CardSet:
    return ~union(~cards if cards >> card & 1 else cards for cards in sets_of(formula))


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
