"""No world left is an error, never an empty table."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardsleuth.deck import noting_deck
from cardsleuth.engines.search import find_world
from cardsleuth.engines.subsets import TooLittleNotedError
from cardsleuth.errors import LimitError
from cardsleuth.games import voice_of
from cardsleuth.record import blaming
from cardsleuth.text.phrases import listed
from cardsleuth.view import View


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
            place_of = {slot: place for place, slot in view._slots.items()}
            places = [place_of[slot] for slot in error.slots[:4]]
            raise LimitError(
                f"{error.text} The cards most worth noting are at {listed(places)}: add a line "
                f"'seen {places[0]} LOOK' with what you can see there."
            ) from None


def require_world(view: View) -> None:
    if find_world(view._position) is None:
        # The explainer is loaded only for a record that needs it.
        from cardsleuth.explain.contradiction import contradiction

        raise contradiction(voice_of(view))
