"""A position in a form that does not depend on its seats' letters or the order of its lines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from cardsleuth.model.clues import (
    SUPPOSED,
    Clue,
    Out,
    Some,
    Within,
    formula_of,
    renumbered,
    slots_in,
)
from cardsleuth.model.formulas import AllOf, Among, AnyOf, Formula, Sum
from cardsleuth.model.position import Era, Position

_ITSELF = -1


def canonical(position: Position, goal: Sequence[Within]) -> tuple[Position, tuple[Within, ...]]:
    """The position must have a world, since who holds which Question card is left out."""
    new = _numbering(position, goal)

    def in_order(clues: Sequence[Clue]) -> tuple[Clue, ...]:
        by_shape = {_shape(clue, new): _bare(renumbered(clue, new)) for clue in clues}
        return tuple(by_shape[shape] for shape in sorted(by_shape))

    rows = sorted(tuple(new[slot] for slot in row) for row in position.rows)
    earlier = (
        Era(in_order(era.clues), tuple(sorted(new[slot] for slot in era.kept)), SUPPOSED)
        for era in position.earlier
    )
    same = Position(
        position.cards, position.slots, tuple(rows), (), in_order(position.clues), tuple(earlier)
    )
    return same, tuple(Within(*part) for part in sorted((new[p.slot], p.cards) for p in goal))


def _bare(clue: Clue) -> Clue:
    if isinstance(clue, Out):
        return Out(clue.cards)
    if isinstance(clue, Some):
        return Some(tuple(sorted(clue.slots)), clue.cards)
    return replace(clue, line=SUPPOSED)


def _numbering(position: Position, goal: Sequence[Within]) -> list[int]:
    """Slots are ranked by what is said of them, and then by what is said of their neighbours.

    Those that are still alike after that mirror each other, so either may go first.
    """
    wanted = {part.slot for part in goal}
    ranks = _ranks([(slot in wanted, 0) for slot in range(position.slots)])
    while len(set(ranks)) < len(ranks):
        finer = _ranks([(rank, _said_of(slot, position, ranks)) for slot, rank in enumerate(ranks)])
        if finer == ranks:
            first = ranks.index(min(rank for rank in ranks if ranks.count(rank) > 1))
            finer = _ranks([(rank, slot != first) for slot, rank in enumerate(ranks)])
        ranks = finer
    return ranks


def _ranks(keys: Sequence[tuple[int, object]]) -> list[int]:
    in_order = sorted(set(keys))
    return [in_order.index(key) for key in keys]


def _said_of(slot: int, position: Position, ranks: Sequence[int]) -> str:
    names = [*ranks[:slot], _ITSELF, *ranks[slot + 1 :]]
    rows = [[names[other] for other in row] for row in position.rows if slot in row]
    eras = [
        (slot in era.kept, sorted({_shape(c, names) for c in era.clues if slot in slots_in(c)}))
        for era in (*position.earlier, Era(position.clues, (), SUPPOSED))
    ]
    return repr((rows, eras))


def _shape(clue: Clue, names: Sequence[int]) -> str:
    if isinstance(clue, Out):
        return f"out {clue.cards}"
    if isinstance(clue, Within):
        return f"{names[clue.slot]} in {clue.cards}"
    return _formula_shape(formula_of(clue), names)


def _formula_shape(formula: Formula, names: Sequence[int]) -> str:
    match formula:
        case bool():
            return str(formula)
        case Among(slots, cards, least, most):
            return f"{least} to {most} of {sorted(names[slot] for slot in slots)} in {cards}"
        case Sum(terms, least, most, modulus):
            weights = sorted((names[slot], worth.values[1:]) for slot, worth in terms)
            return f"{least} to {most} from {weights}, less any {modulus}"
        case AllOf(parts) | AnyOf(parts):
            return f"{type(formula).__name__} {sorted(_formula_shape(p, names) for p in parts)}"
        case _:
            assert_never(formula)
