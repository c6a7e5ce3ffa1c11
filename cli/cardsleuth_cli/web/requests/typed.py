"""Private cards typed where the whole table can see them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardsleuth import CardsleuthError, ReadError, Record, take_view
from cardsleuth.flower.mistyped import meant_private, title_meant_private
from cardsleuth.record import is_private
from cardsleuth.text.seats import LETTERS, Seats
from cardsleuth.text.words import words_of
from cardsleuth_cli.web.requests.request import Request


class TypedInTheOpenError(ReadError):
    """Marked `private`, so that the page drops the text that it would otherwise keep."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"private": True}


def private_test(record: Record) -> Callable[[str, int | None], bool]:
    """Whether a text is private or was meant to be, on a line of this record or at its end."""
    if record.game != "flower":
        return lambda _text, _line: False
    seats = _seats(record)

    def looks_private(text: str, line: int | None) -> bool:
        words, in_title = words_of(text), line is not None and line < record._game_line
        if not words or is_private(text):
            return bool(words)
        return title_meant_private(words) if in_title else meant_private(words, seats)

    return looks_private


def _seats(record: Record) -> Seats:
    """A record with a mistake has usually named its players above it."""
    try:
        return take_view(record)._seats
    except CardsleuthError as error:
        above = record.lines[: (error.line or 1) - 1]
    if len(above) >= record._game_line:
        with suppress(CardsleuthError):
            return take_view(replace(record, lines=above))._seats
    return Seats(len(LETTERS))


def open_statement(asked: Request, line: int | None = None) -> str:
    """A private one is not even tried: its error would quote that seat's other lines."""
    statement = asked.string("statement")
    if private_test(asked.game.record)(statement, line):
        raise TypedInTheOpenError(
            "That looks like your own cards, so it was not kept. Enter them under My cards."
        )
    return statement
