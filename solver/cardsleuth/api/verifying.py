"""Verifying the engines on a view."""

from cardsleuth.api.arguments import view_given
from cardsleuth.engines.choice import Progress
from cardsleuth.games.consistency import working_on
from cardsleuth.games.verification import Verification, verification_of
from cardsleuth.reading.view import View

QUICK_WORLDS = 100_000


def verify(
    view: View, *, max_worlds: int = QUICK_WORLDS, progress: Progress | None = None
) -> Verification:
    """Returns how the engines compare on possible cards and flips, and on counts up to `max_worlds`.

    Raises ContradictionError if no world is left, and LimitError if only one engine can run.
    """
    with working_on(known := view_given(view)):
        return verification_of(known, max_worlds, progress)
