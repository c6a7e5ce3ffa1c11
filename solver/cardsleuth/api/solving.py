"""From a view to its solution and its worlds."""

from collections.abc import Generator

from cardsleuth.api.arguments import expect
from cardsleuth.api.consistency import working_on
from cardsleuth.engines.choice import MAX_WORLDS, Engine, Progress, lister, tally
from cardsleuth.games import solution_module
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
    expect(view, View, "view")
    with working_on(view):
        counts = tally(engine, view._position, [*view._questions.values()], max_worlds, progress)
        return solution_module(view.record.game).solution_of(view, engine, counts)


def iter_worlds(view: View) -> Generator[dict[str, int | str], None, None]:
    """Every world, as CP-SAT finds it: each place with its card. Stop whenever you like."""
    expect(view, View, "view")
    with working_on(view):
        return (view._named(world) for world in lister("cpsat").list_worlds(view._position))
