"""A game in progress, for any front end."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cardsleuth.api.arguments import expect
from cardsleuth.api.consistency import working_on
from cardsleuth.api.reading import take_view
from cardsleuth.errors import CardsleuthError, ReadError, Repair
from cardsleuth.record import Record, blaming, is_private, owner_word, record_of
from cardsleuth.text.words import words_of
from cardsleuth.view import View

_Repairs = Repair | Sequence[Repair] | None


class Game:
    """A record that changes a line at a time. Its text is its whole state.

    A change that would be an error raises it and changes nothing. To take one of a contradiction's
    `repairs`, make the same change again with `repair`. If that meets another contradiction, give
    a list of the repairs taken so far.
    """

    def __init__(self, record: Record) -> None:
        expect(record, Record, "record")
        self._record = record
        self._past: list[Record] = []
        self._future: list[Record] = []

    @property
    def record(self) -> Record:
        return self._record

    @property
    def text(self) -> str:
        return self._record.text

    @property
    def turns(self) -> int:
        """The number of turns that the record has begun."""
        return len(self.view()._turn_lines)

    def view(self, seat: str | None = None, *, turn: int | None = None) -> View:
        """As things stand, or as they stood after this many of the record's turns."""
        if turn is not None and turn < 0:
            raise ReadError(f"There is no turn {turn}. Type 0 for the start, or a later one.")
        view = take_view(self._record, seat)
        if turn is None or turn >= len(view._turn_lines):
            return view
        lines = self._record.lines[: view._turn_lines[turn] - 1]
        return take_view(replace(self._record, lines=lines), seat)

    def add(self, statement: str, *, repair: _Repairs = None) -> None:
        """Adds a line at the end."""
        self._change([*self._record.lines, _one_line(statement)], statement, repair)

    def edit(self, line: int, statement: str, *, repair: _Repairs = None) -> None:
        """Replaces a line. An empty statement blanks it, so that later lines keep their numbers."""
        self._change(self._with(list(self._record.lines), line, statement), statement, repair)

    def mend(self, repair: Repair) -> None:
        """Takes a repair of the record as it stands. A partial one leaves a later contradiction."""
        if repair.partial:
            self._become(
                self._reread(self._with(list(self._record.lines), repair.line, repair.text))
            )
        else:
            self._change(list(self._record.lines), repair.text, repair)

    def undo(self) -> bool:
        """Takes back the last change or, in a game just opened, its last statement. False if none."""
        if self._past:
            earlier = self._past.pop()
        else:
            lines, first = list(self._record.lines), self._record._game_line
            # A `deck` line may have been added below the moves.
            backwards = ((n, words_of(lines[n - 1])) for n in range(len(lines), first, -1))
            last = next((n for n, words in backwards if words and words[0] != "deck"), None)
            if last is None or words_of(lines[last - 1])[0] in _SET_UP:
                return False
            _, mark, remark = lines[last - 1].partition("#")
            lines[last - 1 : last] = [mark + remark] * bool(mark)
            earlier = self._reread(lines)
        self._future.append(self._record)
        self._record = earlier
        return True

    def redo(self) -> bool:
        if not self._future:
            return False
        self._past.append(self._record)
        self._record = self._future.pop()
        return True

    def _with(self, lines: list[str], line: int | None, statement: str) -> list[str]:
        if line is None:
            return [*lines, _one_line(statement)]
        if not 1 <= line <= len(lines):
            with blaming(self._record, None):
                raise ReadError(f"There is no line {line}. Type a number from 1 to {len(lines)}.")
        return [*lines[: line - 1], _one_line(statement), *lines[line:]]

    def _reread(self, lines: list[str]) -> Record:
        old = self._record
        text = "".join(f"{line}\n" for line in lines)
        new = record_of(text, old.source, old._folder, old._deck, None)
        return replace(new, _default_deck=old._default_deck)

    def _change(self, lines: list[str], statement: str, repair: _Repairs) -> None:
        for taken in [repair] if isinstance(repair, Repair) else repair or ():
            lines = self._with(lines, taken.line, taken.text)
        record = self._reread(lines)
        try:
            _require_sound(record, statement)
        except CardsleuthError as error:
            if not self._improves(error):
                raise
        self._become(record)

    def _improves(self, error: CardsleuthError) -> bool:
        """A record opened with several mistakes is mended one at a time, earliest first."""
        try:
            _require_sound(self._record, "")
        except CardsleuthError as old:
            return _distance(error) > _distance(old)
        return False

    def _become(self, record: Record) -> None:
        self._past.append(self._record)
        self._future.clear()
        self._record = record


_SET_UP = ("players", "rows", "hands", "need", "me")


def _distance(error: CardsleuthError) -> tuple[bool, int]:
    return error.kind == "contradiction", error.line or 0


def _one_line(statement: str) -> str:
    if re.search("[\r\n]", statement := statement.strip()):
        raise ReadError("That is more than one line. Give one statement at a time.")
    return statement


def _require_sound(record: Record, statement: str) -> None:
    """A public line is held to public lines alone: refusing it for a private one would leak that."""
    view = take_view(record)
    with working_on(view):
        if is_private(statement):
            with working_on(take_view(record, owner_word(statement, view._seats))):
                pass
