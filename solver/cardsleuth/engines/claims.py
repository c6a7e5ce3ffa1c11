"""The sweep of `rows` with claims: a state also holds what is left to decide of each.

Cards come lowest first, so an order between two slots is settled as soon as one is filled, and
states that differ only in what has been settled become one. Each claim has a field in the state,
above the bits of `rows`, which numbers what is left of it.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import TypeAlias

from cardsleuth.engines.diagrams import TangledError, diagram_of, narrow_by
from cardsleuth.engines.narrow import narrow
from cardsleuth.engines.rows import Deal
from cardsleuth.engines.tally import Tally, weighted
from cardsleuth.model.cards import CardSet, above
from cardsleuth.model.clues import World, formula_of
from cardsleuth.model.formulas import Formula, reduced, slots_of
from cardsleuth.model.position import Position

_FIELD = 16
_FALSE = 1 << (_FIELD - 1)
_CLAIMS_A_LOOKUP = 3
_MAX_MOVES = 6_000_000

_Move: TypeAlias = tuple[int, int, int]
"""A state, the state that it leads to, and the bit of the slot filled, or 0."""


class _Claim:
    """One claim's field. What is left of it is numbered as it turns up."""

    def __init__(self, formula: Formula, shift: int) -> None:
        self.slots, self.shift, self.mask = slots_of(formula), shift, (2 * _FALSE - 1) << shift
        self._left: list[Formula] = [formula]
        self._numbers: dict[Formula, int] = {formula: 0, False: _FALSE}

    def after(self, state: int, domains: list[CardSet]) -> int:
        """Its field, once every slot is known to hold one of these cards."""
        left = self._left[(state & self.mask) >> self.shift]
        left = all(domains[slot] for slot in slots_of(left)) and reduced(left, domains)
        if left not in self._numbers:
            if len(self._left) == _FALSE:
                raise TangledError
            self._numbers[left] = len(self._left)
            self._left.append(left)
        return self._numbers[left] << self.shift


class _Fields(dict[int, int]):
    """For one card dealt one way: from some claims' fields before it to the same fields after."""

    def __init__(self, claims: Sequence[_Claim], domains: list[CardSet]) -> None:
        self.mask = sum(claim.mask for claim in claims)
        self._claims, self._domains = claims, domains
        self._each = [_Fields([claim], domains) for claim in claims] if claims[1:] else []

    def __missing__(self, fields: int) -> int:
        if self._each:
            after = sum([one[fields & one.mask] for one in self._each])
        else:
            after = sum(claim.after(fields, self._domains) for claim in self._claims)
        self[fields] = after
        return after


class Sweep:
    """It keeps every move, so that worlds can be drawn as well as counted."""

    def __init__(self, position: Position, effort: float = 1) -> None:
        self._domains = domains = _narrowed(position)
        self._moves: list[list[_Move]] = []
        self._ways: list[dict[int, int]] = [{}]
        if not all(domains):
            return
        self._deal = deal = Deal(position, domains)
        self._slot_of = {c.first_bit << n: s for c in deal.chains for n, s in enumerate(c.slots)}
        formulas = [reduced(formula_of(clue), domains) for clue in position.joint]
        low = (deal.filled * (deal.slots + 1)).bit_length()
        self._claims = [_Claim(formula, low + _FIELD * n) for n, formula in enumerate(formulas)]
        self._ways, spent = [{deal.start: 1}], 0
        for dealt, card in enumerate(deal.cards, 1):
            self._deal_card(
                card, (deal.slots - len(deal.cards) + dealt) * deal.filled, (1 << low) - 1
            )
            spent += len(self._moves[-1])
            # The next card may take several times as many.
            if spent + 2 * len(self._moves[-1]) > _MAX_MOVES * effort:
                raise TangledError

    def _deal_card(self, card: int, least: int, rows_part: int) -> None:
        claims, deal = self._claims, self._deal
        later = [domain & above(card) for domain in self._domains]
        steps = range(0, len(claims), _CLAIMS_A_LOOKUP)
        passing = [_Fields(claims[at : at + _CLAIMS_A_LOOKUP], later) for at in steps]
        filling = {
            bit: _Fields(
                [c for c in claims if slot in c.slots],
                [*later[:slot], 1 << card, *later[slot + 1 :]],
            )
            for bit, slot in self._slot_of.items()
            if bit & deal.takes[card]
        }
        dead = deal.due[card] | sum(_FALSE << claim.shift for claim in claims)
        takes, filled = deal.takes[card], deal.filled
        moves: list[_Move] = []
        after: dict[int, int] = {}
        for state, ways in self._ways[-1].items():
            passed = state & rows_part
            may_pass = passed >= least
            for fields in passing:
                passed |= fields[state & fields.mask]
            if may_pass and not passed & dead:
                after[passed] = after.get(passed, 0) + ways
                moves.append((state, passed, 0))
            free = state & takes
            while free:
                bit = free & -free
                free ^= bit
                fields = filling[bit]
                then = (passed & ~fields.mask | fields[state & fields.mask]) + bit + filled
                if not then & dead:
                    after[then] = after.get(then, 0) + ways
                    moves.append((state, then, bit))
        self._ways.append(after)
        self._moves.append(moves)

    def tally(self) -> Tally:
        if not self._ways[-1]:
            return Tally(0, tuple({} for _ in self._domains))
        by_bit: dict[int, dict[int, int]] = {bit: Counter() for bit in (0, *self._slot_of)}
        rest = dict.fromkeys(self._ways[-1], 1)
        for at in reversed(range(len(self._moves))):
            card, ways, before = self._deal.cards[at], self._ways[at], dict[int, int]()
            for state, then, bit in self._moves[at]:
                if more := rest.get(then):
                    before[state] = before.get(state, 0) + more
                    by_bit[bit][card] += ways[state] * more
            rest = before
        return self._deal.tally(sum(rest.values()), by_bit)

    def sample(self, wanted: int, rng: Random) -> list[World]:
        """All the worlds are walked back together, a card at a time."""
        if not (ends := self._ways[-1]):
            return []
        states = [[*ends][weighted([*ends.values()], rng)] for _ in range(wanted)]
        worlds = [[0] * self._deal.slots for _ in states]
        for at in reversed(range(len(self._moves))):
            leading: dict[int, list[_Move]] = {state: [] for state in states}
            for move in self._moves[at]:
                if move[1] in leading:
                    leading[move[1]].append(move)
            for index, world in enumerate(worlds):
                moves = leading[states[index]]
                states[index], _, bit = moves[weighted([self._ways[at][m[0]] for m in moves], rng)]
                if bit:
                    world[self._slot_of[bit]] = self._deal.cards[at]
        for world, chain in product(worlds, self._deal.chains):
            cards = [world[slot] for slot in chain.slots]
            for slot, card in zip(
                chain.slots, cards if chain.rising else rng.sample(cards, len(cards)), strict=True
            ):
                world[slot] = card
        return [*map(tuple, worlds)]


def _narrowed(position: Position) -> list[CardSet]:
    """With no card for any slot, if it is plain that no world is left."""
    domains, diagrams = position.domains(), []
    for clue in position.joint:
        # This only spares work, so a claim that is too large for it can do without.
        with suppress(TangledError):
            diagrams.append(diagram_of(formula_of(clue), position.cards))
    while narrow(domains, position.rows):
        if not narrow_by(diagrams, domains):
            return domains
    return [0] * position.slots
