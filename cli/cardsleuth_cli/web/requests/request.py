"""A request's fields, each checked as it is read; its errors' remedies; and a game packed into a link."""

import base64
import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from cardsleuth import CardsleuthError, Game, ReadError, Repair, View
from cardsleuth.model.errors import Note
from cardsleuth.play.audience import Audience, Help
from cardsleuth.play.edits import Revision
from cardsleuth.play.practice import Practice
from cardsleuth.records.decks import MAX_DECK_BYTES
from cardsleuth.records.record import MAX_RECORD_BYTES, Record, record_of
from cardsleuth.records.words import is_number
from cardsleuth_cli.present.blocks import complaint
from cardsleuth_cli.web.protocol import Fault, Reply
from cardsleuth_cli.web.screens.controls import Teller, teller_of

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
        if record.practice_line:
            game.seat = Practice(game).screen_seat(self.seat)
        past, future = ([*map(_revision, memory.parts(way))] for way in ("past", "future"))
        game.recall({"marks": memory.strings("marks"), "past": past, "future": future})
        return game

    @property
    def practice(self) -> Practice | None:
        """Mending a record may remove its `practice` line."""
        return self._practice if self.game.record.practice_line else None

    @cached_property
    def _practice(self) -> Practice:
        return Practice(self.game)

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


Operation: TypeAlias = Callable[[Request], Reply]


def _revision(one: Request) -> Revision:
    head, tail = one.number("head") or 0, one.number("tail") or 0
    return {
        "head": head,
        "tail": tail,
        "lines": one.strings("lines"),
        "marks": one.strings("marks"),
    }


# The page's own remedies, by code: a phone has no flags, commands or folders.

_MY_CARDS = "Remove it, and enter the cards under My cards"
REMEDIES = {
    "advice_needs_cards": "Enter them under My cards.",
    "advice_needs_seat": "Ask for it under My cards.",
    "advice_out_of_turn": "Note that turn first.",
    "advice_too_early": "Add the moves up to your turn first.",
    "advice_too_late": "Undo a move to get advice on it.",
    "card_twice": "Renumber this one or that in row {first_row}.",
    "long_proof": "The help level Everything still gives the answer.",
    "looks_private": f"{_MY_CARDS}.",
    "may_be_private": f"Mend it if it is a turn. {_MY_CARDS}, if it is private.",
    "more_help_needed": "Choose more under Help.",
    "needs_deck": "Tap Add my cards, under the table.",
    "no_folder": "Open its file, or choose a deck, above.",
    "no_header": "You can also type the cards into the deck editor.",
    "no_owner": "If they are yours, enter them again.",
    "no_such_face": "See Menu, My Guardians deck.",
    "rows_not_given": "Each can be checked once the guesses and everybody's cards are noted.",
    "unnamed_answer": "Type '{question} of N', where N is any card of that {question}, or name the "
    "answers under Menu, My Flower deck.",
}


def in_page_words(value: object) -> object:
    """A reply, or any part of one, with every note in it worded for the page."""
    match value:
        case Note() if value.code in REMEDIES:
            return f"{value.cause} {REMEDIES[value.code].format_map(value.fields)}"
        case dict():
            return {key: in_page_words(part) for key, part in value.items()}
        case list() | tuple():
            return [*map(in_page_words, value)]
    return value


def fault_of(error: CardsleuthError) -> Fault:
    words = (str(in_page_words(note)) for note in (complaint(error), error.caveat) if note)
    is_private = error.code == "typed_in_the_open"
    return {"text": " ".join(words), "line": error.line, "private": is_private}


# A game, packed into a link's fragment.

_VERSION = "g2."
INVITATION = "i1."
"""Starts a link to a set-up, whose seat is yet to be chosen."""
DEAL = "d1."
"""Starts a link to a sealed deal, to be played against bots."""


def pack(record: Record, start: str = _VERSION) -> str:
    packed = zlib.compress(json.dumps([Audience(record).shared_text()]).encode(), 9)
    return start + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(fragment: str) -> tuple[str, str | None]:
    """The record's text. A link of version `g1` has a deck beside it, which may be empty."""
    try:
        packed = base64.urlsafe_b64decode(fragment.removeprefix("#").split(".", 1)[-1] + "===")
        stream = zlib.decompressobj()
        parts = json.loads(stream.decompress(packed, 2 * (MAX_RECORD_BYTES + MAX_DECK_BYTES)))
    except (ValueError, RecursionError, zlib.error):
        parts = None
    match parts:
        case [str(text)] if stream.eof:
            return text, None
        case [str(text), str(deck)] if stream.eof:
            return text, deck
    raise ReadError(
        "This link is damaged or cut short.", "Ask for it to be sent again.", "bad_link"
    )
