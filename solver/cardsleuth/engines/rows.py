"""Counts positions with rising rows, by dealing the cards out from the lowest to the highest.

Each card goes to the next free slot of one chain, or to no slot, so order comes free. A chain is a
row, or loose slots that nothing tells apart, filled in order and multiplied by their orderings.

A state has one bit set for each chain: that of its next free slot, or the spare bit after its last.
Adding a bit to the state therefore fills that slot. Above these bits it counts the slots filled.
"""

from dataclasses import dataclass
from math import factorial, prod

from cardsleuth.engines.narrow import narrow
from cardsleuth.engines.tally import Tally
from cardsleuth.model.cards import CardSet, below, highest, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Position

_MAX_MOVES = 3_000_000
# Enough for every position of the standard games.
_LEAST_MOVES = 20_000


@dataclass(frozen=True, slots=True)
class _Chain:
    slots: tuple[int, ...]
    rising: bool
    first_bit: int


def count(position: Position, effort: float = 1) -> Tally:
    """For a position with no clue about several slots."""
    domains = position.domains()
    if not narrow(domains, position.rows):
        return Tally(0, tuple({} for _ in domains))
    deal = Deal(position, domains)
    return deal.tally(*deal.backward(deal.forward(effort)))


def _chains(position: Position, domains: list[CardSet]) -> list[_Chain]:
    rows = [row for row in position.rows if len(row) > 1]
    # A claim tells a loose slot apart from all the others.
    tied = {slot for clue in position.joint for slot in clue.slots}
    rows += [(slot,) for slot in sorted(tied.difference(*rows))]
    in_rows = {slot for row in rows for slot in row}
    alike: dict[CardSet, list[int]] = {}
    for slot, domain in enumerate(domains):
        if slot not in in_rows:
            alike.setdefault(domain, []).append(slot)
    chains, bit = [], 1
    for index, slots in enumerate([*rows, *alike.values()]):
        chains.append(_Chain(tuple(slots), index < len(rows), bit))
        bit <<= len(slots) + 1
    return chains


class Deal:
    def __init__(self, position: Position, domains: list[CardSet]) -> None:
        self.chains = chains = _chains(position, domains)
        live = union(domains)
        self.cards = members(live)
        self.slots = len(domains)
        self.start = sum(chain.first_bit for chain in chains)
        self.filled = 1 << (len(domains) + len(chains))
        self.takes = dict.fromkeys(self.cards, 0)
        # The slots that must be filled once this card is dealt, or their chain cannot be.
        self.due = dict.fromkeys(self.cards, 0)
        for chain in chains:
            room = live
            for index in reversed(range(len(chain.slots))):
                bit, domain = chain.first_bit << index, domains[chain.slots[index]]
                room = below(highest(domain & room))
                for card in members(domain):
                    self.takes[card] |= bit
                for card in members(live & ~room):
                    self.due[card] |= bit

    def tally(self, worlds: int, by_bit: dict[int, dict[int, int]]) -> Tally:
        """From the number of deals, and for each slot's bit the number with each card there."""
        table: tuple[dict[int, int], ...] = tuple({} for _ in range(self.slots))
        orderings = prod(factorial(len(chain.slots)) for chain in self.chains if not chain.rising)
        for chain in self.chains:
            counts = [by_bit.get(chain.first_bit << i, {}) for i in range(len(chain.slots))]
            for slot, own in zip(chain.slots, counts, strict=True):
                shared = [own] if chain.rising else counts
                for card in self.cards:
                    if ways := sum(part.get(card, 0) for part in shared):
                        table[slot][card] = ways * orderings // len(shared)
        return Tally(worlds * orderings, table)

    def forward(self, effort: float) -> list[dict[int, int]]:
        """For each card, the ways to reach each state before it is dealt; then the final state."""
        layers, moves, filled = [{self.start: 1}], 0, self.filled
        for dealt, card in enumerate(self.cards, 1):
            takes, due = self.takes[card], self.due[card]
            least = (self.slots - (len(self.cards) - dealt)) * filled
            moves += len(layers[-1]) * min(takes.bit_count(), self.start.bit_count())
            if moves > max(_MAX_MOVES * effort, _LEAST_MOVES):
                raise LimitError(
                    "This position has too many unsorted cards with different answers to count.",
                    "Remove an 'unsorted' line, or note more flips.",
                    "too_unsorted",
                )
            after: dict[int, int] = {}
            for state, ways in layers[-1].items():
                if state >= least and not state & due:
                    after[state] = after.get(state, 0) + ways
                free = state & takes
                while free:
                    bit = free & -free
                    free ^= bit
                    then = state + bit + filled
                    if then >= least and not then & due:
                        after[then] = after.get(then, 0) + ways
            layers.append(after)
        return layers

    def backward(self, layers: list[dict[int, int]]) -> tuple[int, dict[int, dict[int, int]]]:
        by_bit: dict[int, dict[int, int]] = {}
        rest, filled = dict.fromkeys(layers.pop(), 1), self.filled
        for card in reversed(self.cards):
            takes = self.takes[card]
            through = {1 << index: 0 for index in members(takes)}
            before: dict[int, int] = {}
            for state, ways in layers.pop().items():
                onward = rest.get(state, 0)
                free = state & takes
                while free:
                    bit = free & -free
                    free ^= bit
                    if more := rest.get(state + bit + filled):
                        onward += more
                        through[bit] += ways * more
                if onward:
                    before[state] = onward
            for bit, ways in through.items():
                by_bit.setdefault(bit, {})[card] = ways
            rest = before
        return rest.get(self.start, 0), by_bit
