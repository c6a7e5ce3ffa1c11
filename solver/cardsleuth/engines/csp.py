"""The plain third opinion: python-constraint2's backtracking."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from operator import lt
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Problem

from cardsleuth.engines.narrowing import bridged, possible_cards
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Joint, Position, World

# Backtracking cannot see that N slots share fewer than N cards, and may wander for hours.
_MAX_STEPS = 150_000


class _AllDifferent(AllDifferentConstraint):  # type: ignore[misc]  # the library has no types
    """The solver checks this at every step, so it is the place to count them."""

    steps = 0

    def __call__(self, *arguments: Any) -> Any:
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise LimitError(
                "python-constraint2 cannot settle this position in good time.",
                "Use '--engine count'.",
                "engine_gave_up",
            )
        return AllDifferentConstraint.__call__(self, *arguments)


def list_worlds(position: Position) -> Iterator[World]:
    different = _AllDifferent()
    for world in _worlds(position, different):
        different.steps = 0
        yield world


def possible(position: Position) -> list[CardSet]:
    different = _AllDifferent()
    return possible_cards(position, lambda asked: next(_worlds(asked, different), None))


def _find_world(position: Position) -> World | None:
    return next(_worlds(position, _AllDifferent()), None)


def _worlds(position: Position, different: _AllDifferent) -> Iterator[World]:
    position = bridged(position, _find_world)
    domains = position.domains()
    if not all(domains):
        return
    slots = range(position.slots)
    problem = Problem(BacktrackingSolver())
    for slot in slots:
        problem.addVariable(slot, members(domains[slot]))
    problem.addConstraint(different, slots)
    for row in position.rows:
        for pair in pairwise(row):
            problem.addConstraint(lt, pair)
    for clue in position.joint:
        if clue.slots:
            problem.addConstraint(partial(_holds, clue, position.slots), clue.slots)
        elif not clue.holds(()):
            return
    for solution in problem.getSolutionIter():
        yield tuple(map(solution.__getitem__, slots))


def _holds(clue: Joint, slots: int, *cards: int) -> bool:
    world = [0] * slots
    for slot, card in zip(clue.slots, cards, strict=True):
        world[slot] = card
    return clue.holds(tuple(world))
