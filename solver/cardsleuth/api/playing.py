"""A game in progress."""

from collections.abc import Sequence

from cardsleuth.api.arguments import record_given
from cardsleuth.model.errors import Repair
from cardsleuth.reading.record import Record
from cardsleuth.reading.view import View
from cardsleuth.session.change import Edit
from cardsleuth.session.session import Session

_Repairs = Repair | Sequence[Repair] | None


class Game:
    """A record that changes a line at a time. Its text is its whole state.

    A change that would be an error raises it and changes nothing. To take one of a contradiction's
    `repairs`, make the same change again with `repair`. If that meets another contradiction, give
    a list of the repairs taken so far.
    """

    def __init__(self, record: Record) -> None:
        self._session = Session(record_given(record))

    @property
    def record(self) -> Record:
        """Returns the record as it stands."""
        return self._session.record

    @property
    def text(self) -> str:
        """Returns the record's text."""
        return self.record.text

    @property
    def turns(self) -> int:
        """Returns the number of turns that the record has begun. Raises as `take_view` does."""
        return self._session.turns

    def view(self, seat: str | None = None, *, turn: int | None = None) -> View:
        """Returns the view now, or after this many turns. Raises as `take_view` does."""
        return Session(self._session.record, seat).view(turn)

    def add(self, statement: str, *, repair: _Repairs = None) -> None:
        """Adds a line at the end. Raises the CardsleuthError that it would cause."""
        self._change(Edit(None, statement), repair)

    def edit(self, line: int, statement: str, *, repair: _Repairs = None) -> None:
        """Replaces a line, and raises as `add` does. An empty statement blanks it."""
        self._change(Edit(line, statement), repair)

    def mend(self, repair: Repair) -> None:
        """Takes a repair of the record as it stands, and raises as `add` does.

        A partial one leaves a later contradiction.
        """
        self._change(Edit(repair.line, repair.text), None)

    def undo(self) -> bool:
        """Takes back the last change or, in a game just opened, its last statement.

        Returns False if there is none.
        """
        return self._session.undo()

    def redo(self) -> bool:
        """Puts back what `undo` took. Returns False if there is nothing."""
        return self._session.redo()

    def _change(self, edit: Edit, repair: _Repairs) -> None:
        """A program sees every line, so a private one is judged in its own seat's view."""
        self._session.seat = self._session.audience.owner(edit.text)
        self._session.change([edit], [repair] if isinstance(repair, Repair) else repair or ())
