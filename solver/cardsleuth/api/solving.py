"""From a view to its solution and its worlds."""

from collections.abc import Generator

from cardsleuth.api.arguments import view_given
from cardsleuth.engines.choice import MAX_WORLDS, Engine, Progress, lister, tally
from cardsleuth.games.catalogue import ruleset
from cardsleuth.games.consistency import working_on
from cardsleuth.games.solution import Solution
from cardsleuth.reading.view import NamedWorld, View


def solve(
    view: View,
    *,
    engine: Engine = "count",
    max_worlds: int = MAX_WORLDS,
    progress: Progress | None = None,
) -> Solution:
    """Returns the count of the worlds left, in all and for every card in every place.

    `cpsat` and `csp` count by listing: they refuse more than `max_worlds`, and call
    `progress(done, total)` as they go. Raises ContradictionError if no world is left, and
    LimitError if there is too much to count.
    """
    with working_on(known := view_given(view)):
        counts = tally(engine, known.position, [*known.questions.values()], max_worlds, progress)
        return ruleset(view.record.game).solution_of(known, engine, counts)


def iter_worlds(view: View) -> Generator[NamedWorld, None, None]:
    """Returns every world, as CP-SAT finds it: each place with its card. Stop whenever you like.

    Raises ContradictionError if there is none.
    """
    with working_on(known := view_given(view)):
        return (known.named(world) for world in lister("cpsat").list_worlds(known.position))
