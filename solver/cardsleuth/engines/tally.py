"""What counting a position gives, whichever engine does it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from cardsleuth.model.cards import CardSet, card_set
from cardsleuth.model.clues import Clue, World


@dataclass(frozen=True)
class Tally:
    """The worlds in all, with each card in each slot, and in which each question holds.

    `handed_over` says that the counter had CP-SAT list them.
    """

    worlds: int
    slots: tuple[dict[int, int], ...]
    holds: tuple[int, ...] = ()
    handed_over: bool = field(default=False, compare=False)

    @property
    def possible(self) -> list[CardSet]:
        return [card_set(cards) for cards in self.slots]


def tally_of(worlds: Iterable[World], slots: int, questions: Sequence[Clue] = ()) -> Tally:
    """Counts by looking at every world."""
    total = 0
    seen: Counter[tuple[int, int]] = Counter()
    holds = [0] * len(questions)
    for world in worlds:
        total += 1
        seen.update(enumerate(world))
        for index, question in enumerate(questions):
            holds[index] += question.holds(world)
    table: list[dict[int, int]] = [{} for _ in range(slots)]
    for (slot, card), count in sorted(seen.items()):
        table[slot][card] = count
    return Tally(total, tuple(table), tuple(holds))


def weighted(ways: Sequence[int], rng: Random) -> int:
    """An index, drawn in proportion. In whole numbers, since counts can be past what floats hold."""
    totals = list(accumulate(ways))
    return bisect(totals, rng.randrange(totals[-1]))
