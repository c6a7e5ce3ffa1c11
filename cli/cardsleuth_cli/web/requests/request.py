"""A request's fields, each checked as it is read."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cardsleuth import CardsleuthError, Game, ReadError, Repair, View
from cardsleuth.reading.record import record_of
from cardsleuth.reading.words import is_number
from cardsleuth.session.help import Help
from cardsleuth.session.history import Revision
from cardsleuth_cli.web.screens.telling import Teller, teller_of

DECK_NAME = "my deck"


@dataclass
class Request:
    fields: dict[str, Any]
    compiled: bool

    def _bad(self, name: str) -> ReadError:
        cause = f"The request's '{name}' is missing or malformed."
        return ReadError(cause, "Reload the page.", "bad_request")

    def string(self, name: str) -> str:
        value = self.fields.get(name)
        if not isinstance(value, str | None):
            raise self._bad(name)
        # JSON can carry half a surrogate pair, which no file can hold.
        return (value or "").encode(errors="replace").decode()

    def number(self, name: str) -> int | None:
        """A form sends its numbers as text."""
        value = self.fields.get(name)
        if isinstance(value, str) and is_number(value[:9] or "0"):
            return int(value[:9]) if value else None
        if not (value is None or (isinstance(value, int) and 0 <= value < 10**9)):
            raise self._bad(name)
        return value

    def strings(self, name: str) -> list[str]:
        return [one.string(name) for one in self._each(name)]

    def table(self, name: str) -> list[list[str]]:
        return [row.strings(name) for row in self._each(name)]

    def part(self, name: str) -> "Request":
        value = self.fields.get(name)
        return Request(value if isinstance(value, dict) else {}, self.compiled)

    def parts(self, name: str) -> list["Request"]:
        return [one.part(name) for one in self._each(name)]

    def _each(self, name: str) -> list["Request"]:
        """A list's items, each as if it were the whole field."""
        values = self.fields.get(name) or []
        if not isinstance(values, list):
            raise self._bad(name)
        return [Request({name: value}, self.compiled) for value in values]

    @property
    def repairs(self) -> list[Repair]:
        return [Repair(one.number("line"), one.string("text")) for one in self.parts("repair")]

    @property
    def help(self) -> Help:
        return next((level for level in Help if level == self.string("help")), Help.REFEREE)

    @property
    def seat(self) -> str | None:
        return self.string("seat") or None

    @property
    def turn(self) -> int | None:
        return self.number("turn")

    @cached_property
    def game(self) -> Game:
        # With no folder, a `deck` line opens nothing.
        record = record_of(self.string("text"), "record", None, None, None)
        record = replace(record, out_of_sight=True)
        game, memory = Game(record, self.seat, cards_apart=True), self.part("memory")
        past, future = ([*map(_revision, memory.parts(way))] for way in ("past", "future"))
        game.recall({"marks": memory.strings("marks"), "past": past, "future": future})
        return game

    @property
    def view(self) -> View:
        return self.game.view(turn=self.turn)

    @property
    def teller(self) -> Teller:
        with suppress(CardsleuthError):
            return teller_of(self.game)
        return Teller(None)

    def about(self, text: str) -> "Request":
        """A request for another game, with the least help, so that none starts spoiled."""
        return Request({"text": text}, self.compiled)


def _revision(one: Request) -> Revision:
    head, tail = one.number("head") or 0, one.number("tail") or 0
    return {
        "head": head,
        "tail": tail,
        "lines": one.strings("lines"),
        "marks": one.strings("marks"),
    }
