"""From a view to its solution and its worlds."""

from collections.abc import Generator

from cardsleuth.consistency import require_world
from cardsleuth.engines.choice import MAX_WORLDS, Engine, Progress, lister, possible, tally
from cardsleuth.flower.solution import solution_of
from cardsleuth.flower.view import FlowerView
from cardsleuth.record import blaming
from cardsleuth.solution import Solution
from cardsleuth.view import View


def solve(
    view: View,
    *,
    engine: Engine = "count",
    max_worlds: int = MAX_WORLDS,
    progress: Progress | None = None,
) -> Solution:
    """Counts the worlds left, in all and for every card in every place.

    `cpsat` and `csp` count by listing: they refuse more than `max_worlds`, and call
    `progress(done, total)` as they go.
    """
    assert isinstance(view, FlowerView)
    with blaming(view.record, None):
        require_world(view)
        counts = tally(engine, view._position, (), max_worlds, progress)
        public = counts.possible if view.public is view else possible(engine, view.public._position)
        return solution_of(view, engine, counts, public)


def iter_worlds(view: View) -> Generator[dict[str, int | str], None, None]:
    """Every world, as CP-SAT finds it: each place with its card. Stop whenever you like."""
    require_world(view)
    return (view._named(world) for world in lister("cpsat").list_worlds(view._position))
