"""From a view to its solution and its worlds."""

from collections.abc import Generator
from random import Random

from cardsleuth.api.records import claim_given, view_given
from cardsleuth.catalogue import naming_errors, require_world, solution_from, working_on
from cardsleuth.engines.count import MAX_WORLDS, Engine, Progress, lister, sample, tally
from cardsleuth.model.errors import check_number, check_seed
from cardsleuth.records.view import NamedWorld, View
from cardsleuth.ruleset import Solution

_MAX_SAMPLE = 1_000_000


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
        return solution_from(known, engine, counts)


def iter_worlds(view: View) -> Generator[NamedWorld, None, None]:
    """Returns every world, as CP-SAT finds it: each place with its card. Stop whenever you like.

    Raises ContradictionError if there is none.
    """
    with working_on(known := view_given(view)):
        return (known.named(world) for world in lister("cpsat").list_worlds(known.position))


def sample_worlds(view: View, number: int, *, seed: int = 1) -> list[NamedWorld]:
    """Returns this many worlds, each drawn evenly from all that are left, so they may repeat.

    A seed always gives the same ones. Raises as `solve` does.
    """
    check_number("number", number, 0, _MAX_SAMPLE)
    check_seed(seed)
    with working_on(known := view_given(view)):
        return [*map(known.named, sample(known.position, number, Random(seed)))]


def suppose(view: View, claim: str) -> View:
    """Returns the view with only the worlds in which the claim holds. Flips stay as they were.

    Raises for a bad claim as `check` does, and ContradictionError if no world is left.
    """
    with naming_errors(known := view_given(view)):
        asked = claim_given(known, claim, is_fact=True)
        require_world(known)
        narrowed = known.supposing(asked)
        require_world(narrowed)
        return narrowed
