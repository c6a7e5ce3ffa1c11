"""The plain third opinion: python-constraint2's backtracking."""

from collections.abc import Iterator
from itertools import pairwise
from operator import lt
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Problem

from cardsleuth.cards import members
from cardsleuth.clues import Position, World
from cardsleuth.errors import LimitError

# Backtracking cannot see that N slots share fewer than N cards, and may wander for hours.
_MAX_STEPS_TO_A_WORLD = 150_000


class _AllDifferent(AllDifferentConstraint):  # type: ignore[misc]  # the library has no types
    """The solver checks this at every step, so it is the place to count them."""

    steps = 0

    def __call__(self, *arguments: Any) -> Any:
        self.steps += 1
        if self.steps > _MAX_STEPS_TO_A_WORLD:
            raise LimitError(
                "python-constraint2 cannot settle this position in good time. Use '--engine count'."
            )
        return AllDifferentConstraint.__call__(self, *arguments)


def list_worlds(position: Position) -> Iterator[World]:
    domains = position.domains()
    if not all(domains):
        return
    slots = range(position.slots)
    problem = Problem(BacktrackingSolver())
    for slot in slots:
        problem.addVariable(slot, members(domains[slot]))
    different = _AllDifferent()
    problem.addConstraint(different, slots)
    for row in position.rows:
        for pair in pairwise(row):
            problem.addConstraint(lt, pair)
    for solution in problem.getSolutionIter():
        different.steps = 0
        yield tuple(map(solution.__getitem__, slots))


def find_world(position: Position) -> World | None:
    return next(list_worlds(position), None)
