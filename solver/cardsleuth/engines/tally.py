"""What counting a position gives, whichever engine does it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardsleuth.model.cards import CardSet, card_set
from cardsleuth.model.clues import Clue, World


@dataclass(frozen=True)
class Tally:
    """The worlds in all, with each card in each slot, and in which each question holds."""

    worlds: int
    slots: tuple[dict[int, int], ...]
    holds: tuple[int, ...] = ()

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
