"""What a claim says of a world: counts and sums over slots, joined by `and` and `or`.

Every form of the claim language comes down to these four, so the engines need know no others.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import TypeAlias, assert_never

from cardsleuth.model.cards import CardSet, card_set, highest, lowest, members, union

NO_BOUND = 10**6


@dataclass(frozen=True, slots=True)
class Among:
    """From `least` to `most` of these slots hold one of these cards."""

    slots: tuple[int, ...]
    cards: CardSet
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Sum:
    """The slots' numbers, each times its weight, add up to from `least` to `most`."""

    weights: tuple[tuple[int, int], ...]
    least: int
    most: int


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


def total(
    weights: Iterable[tuple[int, int]], least: int = -NO_BOUND, most: int = NO_BOUND
) -> Formula:
    """Cards are numbered below 64."""
    by_slot = Counter[int]()
    for slot, weight in weights:
        by_slot[slot] += weight
    terms = tuple(sorted((slot, weight) for slot, weight in by_slot.items() if weight))
    if not terms or least > most:
        return least <= 0 <= most
    if len(terms) == 1:
        [(slot, weight)] = terms
        return is_one_of(slot, card_set(c for c in range(64) if least <= weight * c <= most))
    return Sum(terms, least, most)


def all_of(parts: Iterable[Formula]) -> Formula:
    return _joined(AllOf, parts)


def any_of(parts: Iterable[Formula]) -> Formula:
    return _joined(AnyOf, parts)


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
        case Sum(weights, least, most):
            return any_of([total(weights, most=least - 1), total(weights, least=most + 1)])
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
            return tuple(slot for slot, _ in formula.weights)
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
            return [1 << card for card in range(64)]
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
            return replace(
                formula, weights=tuple((new[s], weight) for s, weight in formula.weights)
            )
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
        case Sum(weights, least, most):
            return least <= sum(world[slot] * weight for slot, weight in weights) <= most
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
    for slot, weight in formula.weights:
        ends = weight * lowest(domains[slot]), weight * highest(domains[slot])
        if ends[0] == ends[1]:
            known += ends[0]
        else:
            terms.append((slot, weight))
            low, high = low + min(ends), high + max(ends)
    least, most = max(formula.least - known, low), min(formula.most - known, high)
    if least > most or (least, most) == (low, high):
        return least <= most
    if terms[1:]:
        return Sum(
            tuple(terms), least if least > low else -NO_BOUND, most if most < high else NO_BOUND
        )
    [(slot, weight)] = terms
    return is_one_of(
        slot, card_set(c for c in members(domains[slot]) if least <= weight * c <= most)
    )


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
