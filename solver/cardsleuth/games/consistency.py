"""No world left is an error, never an empty table."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardsleuth.engines.search import find_world
from cardsleuth.engines.subsets import TooLittleNotedError
from cardsleuth.games.catalogue import voice_of
from cardsleuth.model.errors import LimitError
from cardsleuth.model.phrases import listed
from cardsleuth.reading.deck import noting_deck
from cardsleuth.reading.record import blaming
from cardsleuth.reading.view import View


@contextmanager
def working_on(view: View) -> Iterator[None]:
    with naming_errors(view):
        require_world(view)
        yield


@contextmanager
def naming_errors(view: View) -> Iterator[None]:
    """Gives an engine's errors the view's file, deck and places."""
    with noting_deck(view.deck), blaming(view.record, None):
        try:
            yield
        except TooLittleNotedError as error:
            place_of = {slot: place for place, slot in view.slots.items()}
            places = [place_of[slot] for slot in error.slots[:4]]
            raise LimitError(
                error.cause,
                f"The cards most worth noting are at {listed(places)}: add a line "
                f"'seen {places[0]} LOOK' with what you can see there.",
                error.code,
            ) from None


def require_world(view: View) -> None:
    if find_world(view.position) is None:
        # The explainer is loaded only for a record that needs it.
        from cardsleuth.explain.contradiction import contradiction

        raise contradiction(voice_of(view))
