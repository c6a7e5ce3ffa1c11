"""Carries what is known across a gap: which combinations the kept slots can have held before it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from cardsleuth.engines.patterns import Pattern
from cardsleuth.model.cards import CardSet, kinds_of, union
from cardsleuth.model.clues import Claimed, Clue, Within, World, sets_in
from cardsleuth.model.formulas import any_of, is_one_of
from cardsleuth.model.position import Position

Find: TypeAlias = Callable[[Position], World | None]
"""Each engine gives its own, so that they stay independent."""


def eras(position: Position, find: Find) -> Iterator[Position]:
    """A position with no gap for each era, the present last."""
    carried: tuple[Clue, ...] = ()
    for era in position.earlier:
        yield (then := replace(position, clues=carried + era.clues, earlier=()))
        carried = _carried(then, era.kept, find)
    yield replace(position, clues=carried + position.clues, earlier=())


def bridged(position: Position, find: Find) -> Position:
    """The same worlds, with no gap."""
    return [*eras(position, find)][-1] if position.earlier else position


@lru_cache(maxsize=4096)
def _carried(then: Position, kept: tuple[int, ...], find: Find) -> tuple[Clue, ...]:
    if (world := find(then)) is None:
        return (Within(0, 0),)
    domains = then.domains()
    then = replace(then, clues=(*map(Within, range(then.slots), domains), *then.joint))
    kinds, found = _kinds(then), [world]
    slots = sorted(kept, key=lambda slot: domains[slot].bit_count())

    def possible(given: Pattern, slot: int) -> CardSet:
        """The slot's cards, if the slots in `given` hold those. Each world found serves again."""
        fitting = (w for w in found if all(cards >> w[other] & 1 for other, cards in given))
        seen = union(kinds[world[slot]] for world in fitting)
        asked = then.plus(*(Within(other, cards) for other, cards in given))
        while left := domains[slot] & ~seen & ~_singles(given):
            if (other := find(asked.plus(Within(slot, left)))) is None:
                break
            found.append(other)
            seen |= kinds[other[slot]]
        return seen

    for slot in slots:
        domains[slot] = possible((), slot)
    clues: list[Clue] = [Within(slot, domains[slot]) for slot in slots]
    givens: list[Pattern] = [()]
    for slot in slots:
        longer = []
        for given in givens:
            cards = possible(given, slot)
            if barred := domains[slot] & ~cards & ~_singles(given):
                parts = (is_one_of(other, ~some) for other, some in (*given, (slot, barred)))
                clues.append(Claimed(any_of(parts)))
            longer += [(*given, (slot, kind)) for kind in dict.fromkeys(kinds) if kind & cards]
        givens = longer
    return tuple(clues)


def _singles(given: Pattern) -> CardSet:
    return union(cards for _, cards in given if cards.bit_count() == 1)


def _kinds(position: Position) -> Sequence[CardSet]:
    """For each card, those that no clue tells from it."""
    kinds = kinds_of(position.cards, (cards for clue in position.clues for cards in sets_in(clue)))
    deck = range(position.cards.bit_length())
    return [next((kind for kind in kinds if kind >> card & 1), 0) for card in deck]
