"""No world left is an error, never an empty table."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from cardsleuth.deck import noting_deck
from cardsleuth.engines.search import find_world
from cardsleuth.engines.subsets import TooLittleNotedError
from cardsleuth.errors import ContradictionError, LimitError
from cardsleuth.phrases import listed
from cardsleuth.record import blaming
from cardsleuth.view import View


@contextmanager
def working_on(view: View) -> Iterator[None]:
    """Requires a world, and gives an engine's errors the view's file, deck and places."""
    with noting_deck(view.deck), blaming(view.record, None):
        _require_world(view)
        try:
            yield
        except TooLittleNotedError as error:
            place_of = {slot: place for place, slot in view._slots.items()}
            places = [place_of[slot] for slot in error.slots[:4]]
            raise LimitError(
                f"{error.text} The cards most worth noting are at {listed(places)}: add a line "
                f"'seen {places[0]} LOOK' with what you can see there."
            ) from None


def _require_world(view: View) -> None:
    position = view._position
    if find_world(position) is not None:
        return
    lines = position.lines
    first = bisect_left(lines, True, key=lambda line: not find_world(position.through(line)))
    with blaming(view.record, lines[first]):
        raise ContradictionError(
            "No world is left: this line and those before it cannot all be true. Check each "
            "against the table."
        )
