"""Going through a game afterwards."""

from cardsleuth.api.arguments import record_given
from cardsleuth.games.catalogue import ruleset
from cardsleuth.games.consistency import naming_errors, require_world
from cardsleuth.games.flower.review import FlowerReviewer
from cardsleuth.games.review import Review
from cardsleuth.reading.record import Record
from cardsleuth.strategy.flower.guessing import judge_guesses


def review(record: Record, *, seat: str | None = None, skill: bool = True) -> Review:
    """Returns the game turn by turn. With `seat`, it reads that seat's private lines alone.

    Without, it reads them all once a Flower record has its `guess` line, or its `secret` line after
    the last question, and none before.
    `skill` also judges the Flower turns of seats whose cards are known, with the compiled search.
    Raises as `take_view` and `solve` do.
    """
    known = record_given(record)
    reviewer = ruleset(known.game).reviewer(known, seat)
    with naming_errors(reviewer.view):
        for view in reviewer.must_be_consistent():
            require_world(view)
        if not isinstance(reviewer, FlowerReviewer):
            return reviewer.review()
        found = reviewer.review()
        judge_guesses(reviewer, found.findings)
        if skill and reviewer.seats:
            # Numba loads only here.
            from cardsleuth.strategy.flower.skill import judge_turns

            judge_turns(found.findings["turns"], reviewer.seats.values())
        return found
