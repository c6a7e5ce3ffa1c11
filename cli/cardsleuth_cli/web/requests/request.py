"""A request's fields, each checked as it is read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cardsleuth
from cardsleuth import ReadError, Repair

DECK_NAME = "your deck"


@dataclass
class Request:
    fields: dict[str, Any]
    compiled: bool

    def _bad(self, name: str) -> ReadError:
        return ReadError(f"The request's '{name}' is missing or malformed. Reload the page.")

    def string(self, name: str) -> str:
        value = self.fields.get(name)
        if not isinstance(value, str | None):
            raise self._bad(name)
        # JSON can carry half a surrogate pair, which no file can hold.
        return (value or "").encode(errors="replace").decode()

    def number(self, name: str) -> int | None:
        value = self.fields.get(name)
        if not (value is None or (isinstance(value, int) and 0 <= value < 10**9)):
            raise self._bad(name)
        return value

    def table(self, name: str) -> list[list[str]]:
        rows = self.fields.get(name)
        if not isinstance(rows, list) or not all(
            isinstance(row, list) and all(isinstance(cell, str) for cell in row) for row in rows
        ):
            raise self._bad(name)
        return rows

    @property
    def repairs(self) -> list[Repair]:
        """One repair, or the list of those taken so far."""
        given = self.fields.get("repair")
        listed = given if isinstance(given, list) else [given]
        inner = (Request(fields, self.compiled) for fields in listed if isinstance(fields, dict))
        return [
            Repair(one.number("line"), one.string("text"), bool(one.fields.get("partial")))
            for one in inner
        ]

    @property
    def seat(self) -> str | None:
        return self.string("seat") or None

    @cached_property
    def deck(self) -> cardsleuth.Deck | None:
        text = self.string("deck")
        return cardsleuth.parse_deck(text, source=DECK_NAME) if text else None

    @cached_property
    def game(self) -> cardsleuth.Game:
        # With no folder, a `deck` line opens nothing.
        return cardsleuth.Game(cardsleuth.parse_record(self.string("text"), deck=self.deck))

    @property
    def view(self) -> cardsleuth.View:
        return self.game.view(self.seat, turn=self.number("turn"))
