"""No world left is an error, never an empty table."""

from bisect import bisect_left

from cardsleuth.engines.search import find_world
from cardsleuth.errors import ContradictionError
from cardsleuth.record import blaming
from cardsleuth.view import View


def require_world(view: View) -> None:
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
