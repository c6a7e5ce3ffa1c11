"""What a claim says of a world: counts and sums over slots, joined by `and` and `or`.

Every form of the claim language comes down to these four, so the engines need know no others.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, starmap
from typing import TypeAlias, assert_never

from cardsleuth.model.cards import CardSet, card_set, members, union

NO_BOUND = 10**6
CARDS = range(33)
"""Every card that any deck may have."""


@dataclass(frozen=True, slots=True)
class Among:
    """From `least` to `most` of these slots hold one of these cards."""

    slots: tuple[int, ...]
    cards: CardSet
    least: int
    most: int


class Worth:
    """What each card adds to a sum: its number, say, or 1 if it is red. `worth_of` makes one of each."""

    def __init__(self, values: tuple[int, ...]) -> None:
        self.values = values
        self.ends = cache(self._ends)

    def __repr__(self) -> str:
        return f"Worth({self.values})"

    def _ends(self, cards: CardSet) -> tuple[int, int]:
        values = [self.values[card] for card in members(cards)] or [0]
        return min(values), max(values)

    def cards(self, test: Callable[[int], bool]) -> CardSet:
        return card_set(card for card, value in enumerate(self.values) if test(value))

    def by_value(self) -> dict[int, CardSet]:
        return {value: self.cards(value.__eq__) for value in self.values}


worth_of = cache(Worth)


@dataclass(frozen=True, slots=True)
class Sum:
    """What the slots' cards are worth adds up to from `least` to `most`.

    With a `modulus`, the two are one remainder. This one piece compares numbers, sums and counts.
    """

    terms: tuple[tuple[int, Worth], ...]
    least: int
    most: int
    modulus: int = 0

    def allows(self, total: int) -> bool:
        return self.least <= (total % self.modulus if self.modulus else total) <= self.most


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: "tuple[Formula, ...]"


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: "tuple[Formula, ...]"


Formula: TypeAlias = bool | Among | Sum | AllOf | AnyOf


def is_one_of(slot: int, cards: CardSet) -> Formula:
    return Among((slot,), cards, 1, 1) if cards not in (0, -1) else bool(cards)


def among(slots: Sequence[int], cards: CardSet, least: int, most: int = NO_BOUND) -> Formula:
    least, most = max(least, 0), min(most, len(slots))
    if least > most or (least, most) == (0, len(slots)):
        return least <= most
    if most == 0 or least == len(slots):
        return all_of(is_one_of(slot, cards if least else ~cards) for slot in slots)
    return Among(tuple(slots), cards, least, most)


def weighed(
    terms: Iterable[tuple[int, Sequence[int]]],
    least: int = -NO_BOUND,
    most: int = NO_BOUND,
    modulus: int = 0,
) -> Formula:
    """Each term is a slot, with what each of `CARDS` is worth there."""
    by_slot: dict[int, list[int]] = {}
    for slot, values in terms:
        sums = map(int.__add__, by_slot.get(slot, [0] * len(CARDS)), values)
        by_slot[slot] = [value % modulus for value in sums] if modulus else [*sums]
    kept = (
        (slot, worth_of(tuple(values))) for slot, values in sorted(by_slot.items()) if any(values)
    )
    return _simplest(Sum(tuple(kept), least, most, modulus))


def _simplest(formula: Sum) -> Formula:
    match formula.terms:
        case []:
            return formula.allows(0)
        case [(slot, worth)]:
            return is_one_of(slot, worth.cards(formula.allows))
    return formula if formula.least <= formula.most else False


def total(
    weights: Iterable[tuple[int, int]], least: int = -NO_BOUND, most: int = NO_BOUND
) -> Formula:
    """The slots' numbers, each times its weight."""
    return weighed(((slot, [by * c for c in CARDS]) for slot, by in weights), least, most)


def how_many(parts: Sequence[Formula], least: int, most: int = NO_BOUND) -> Formula:
    """From `least` to `most` of the parts hold."""
    first = parts[0] if parts else None
    if isinstance(first, Among) and all(
        isinstance(part, Among) and not part.slots[1:] and part.cards == first.cards
        for part in parts
    ):
        slots = [slot for part in parts for slot in slots_of(part)]
        if len(set(slots)) == len(slots):
            return among(slots, first.cards, least, most)
    enough = any_of(map(all_of, combinations(parts, max(least, 0))))
    if most >= len(parts):
        return enough
    return all_of([enough, opposite(any_of(map(all_of, combinations(parts, max(most + 1, 0)))))])


def all_of(parts: Iterable[Formula]) -> Formula:
    return _joined(AllOf, parts)


def any_of(parts: Iterable[Formula]) -> Formula:
    return _joined(AnyOf, parts)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The parts that `and` joins, or else the whole."""
    return formula.parts if isinstance(formula, AllOf) else (formula,)


def _joined(kind: type[AllOf | AnyOf], parts: Iterable[Formula]) -> Formula:
    """Parts that say nothing are dropped, and those about one and the same slot become one."""
    neutral = kind is AllOf
    alone: dict[int, CardSet] = {}
    others: dict[Formula, None] = {}
    for part in (inner for p in parts for inner in (p.parts if isinstance(p, kind) else (p,))):
        if isinstance(part, Among) and len(part.slots) == 1:
            before = alone.get(part.slots[0], part.cards)
            alone[part.slots[0]] = before & part.cards if neutral else before | part.cards
        else:
            others[part] = None
    kept = [p for p in (*starmap(is_one_of, alone.items()), *others) if p is not neutral]
    if any(isinstance(part, bool) for part in kept):
        return not neutral
    return kind(tuple(kept)) if kept[1:] else kept[0] if kept else neutral


def opposite(formula: Formula) -> Formula:
    match formula:
        case bool():
            return not formula
        case Among(slots, cards, least, most):
            return any_of([among(slots, cards, 0, least - 1), among(slots, cards, most + 1)])
        case Sum(terms, least, most, 0):
            ends = ((-NO_BOUND, least - 1), (most + 1, NO_BOUND))
            return any_of(_simplest(Sum(terms, *bounds)) for bounds in ends)
        case Sum(terms, modulus=modulus):
            others = (left for left in range(modulus) if not formula.allows(left))
            return any_of(Sum(terms, left, left, modulus) for left in others)
        case AllOf(parts):
            return any_of(map(opposite, parts))
        case AnyOf(parts):
            return all_of(map(opposite, parts))
        case _:
            assert_never(formula)


def slots_of(formula: Formula) -> tuple[int, ...]:
    """In the order in which they are first named."""
    match formula:
        case bool():
            return ()
        case Among():
            return formula.slots
        case Sum():
            return tuple(slot for slot, _ in formula.terms)
        case AllOf(parts) | AnyOf(parts):
            return tuple(dict.fromkeys(slot for part in parts for slot in slots_of(part)))
        case _:
            assert_never(formula)


def sets_of(formula: Formula) -> list[CardSet]:
    """The sets of cards that it tells apart."""
    match formula:
        case bool():
            return []
        case Among():
            return [formula.cards]
        case Sum():
            worths = {worth for _, worth in formula.terms}
            return [cards for worth in worths for cards in worth.by_value().values()]
        case AllOf(parts) | AnyOf(parts):
            return [cards for part in parts for cards in sets_of(part)]
        case _:
            assert_never(formula)


def moved(formula: Formula, new: Sequence[int]) -> Formula:
    """The same formula about other slots."""
    match formula:
        case bool():
            return formula
        case Among():
            return replace(formula, slots=tuple(new[slot] for slot in formula.slots))
        case Sum():
            return replace(formula, terms=tuple((new[s], worth) for s, worth in formula.terms))
        case AllOf(parts) | AnyOf(parts):
            return replace(formula, parts=tuple(moved(part, new) for part in parts))
        case _:
            assert_never(formula)


def is_true(formula: Formula, world: Sequence[int]) -> bool:
    match formula:
        case bool():
            return formula
        case Among(slots, cards, least, most):
            return least <= sum(cards >> world[slot] & 1 for slot in slots) <= most
        case Sum(terms):
            return formula.allows(sum(worth.values[world[slot]] for slot, worth in terms))
        case AllOf(parts):
            return all(is_true(part, world) for part in parts)
        case AnyOf(parts):
            return any(is_true(part, world) for part in parts)
        case _:
            assert_never(formula)


def reduced(formula: Formula, domains: Sequence[CardSet]) -> Formula:
    """What is still to be decided, if each slot holds one of its cards. A known slot drops out."""
    match formula:
        case bool():
            return formula
        case Among(slots, cards, least, most):
            open_slots = [
                slot for slot in slots if domains[slot] & cards and domains[slot] & ~cards
            ]
            sure = sum(not domains[slot] & ~cards for slot in slots)
            left = cards & union(domains[slot] for slot in open_slots)
            return among(open_slots, left, least - sure, most - sure)
        case Sum():
            return _reduced_sum(formula, domains)
        case AllOf(parts):
            return all_of(reduced(part, domains) for part in parts)
        case AnyOf(parts):
            return any_of(reduced(part, domains) for part in parts)
        case _:
            assert_never(formula)


def _reduced_sum(formula: Sum, domains: Sequence[CardSet]) -> Formula:
    known = low = high = 0
    terms = []
    for slot, worth in formula.terms:
        lowest, highest = worth.ends(domains[slot])
        if lowest == highest:
            known += lowest
        else:
            terms.append((slot, worth))
            low, high = low + lowest, high + highest
    if modulus := formula.modulus:
        least = most = (formula.least - known) % modulus
    else:
        least, most = max(formula.least - known, low), min(formula.most - known, high)
        if least > most or (least, most) == (low, high):
            return least <= most
        least, most = least if least > low else -NO_BOUND, most if most < high else NO_BOUND
    left = Sum(tuple(terms), least, most, modulus)
    if len(terms) != 1:
        return left if terms else left.allows(0)
    [(slot, worth)] = terms
    cards = card_set(c for c in members(domains[slot]) if left.allows(worth.values[c]))
    return cards == domains[slot] or is_one_of(slot, cards)


def alike(slots: Sequence[int], parts: Iterable[CardSet]) -> Formula:
    """The slots' cards are all in one of these parts of the deck."""
    return any_of(among(slots, part, len(slots)) for part in parts)


def unlike(slots: Sequence[int], parts: Iterable[CardSet]) -> Formula:
    """No two of them are."""
    return all_of(among(slots, part, 0, 1) for part in parts)


def meets(condition: str, slots: Sequence[int], colours: Sequence[CardSet]) -> Formula:
    """Four cards meet a Guardians win condition."""
    if condition == "pairs":
        return all_of(any_of(among(slots, colour, n, n) for n in (0, 2)) for colour in colours)
    return alike(slots, colours) if condition == "same" else unlike(slots, colours)
