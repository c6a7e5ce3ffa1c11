"""A record's `deck` line, which names a deck or holds one.

A deck is held on one line, as `deck NAME | header | row | row ...`, so that changing it is one edit
and moves no other line.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Generic, NamedTuple, TypeVar, cast

from cardsleuth.model.errors import CardsleuthError, ReadError, quoted
from cardsleuth.reading.deck import BUILT_IN, RULEBOOK, Deck
from cardsleuth.reading.files import read_bytes
from cardsleuth.reading.record import Record, statements, with_lines
from cardsleuth.reading.sheet import MAX_DECK_BYTES, csv_line
from cardsleuth.reading.words import after_keyword, words_of

GameDeck = TypeVar("GameDeck", bound=Deck, covariant=True)

# Releases 0.1.0 and 0.2.0 marked the puzzles and games that they dealt with only a remark.
_DEALT_BY_US = re.compile(r"# (Made|.* at turn \d+,) with the stand-in deck\.\s*")


class Decks(NamedTuple, Generic[GameDeck]):
    """The ways to come by one game's deck."""

    rulebook: Callable[[], GameDeck]
    built_in: Callable[[], GameDeck]
    parse: Callable[[bytes | str, str], GameDeck]


def deck_line(record: Record) -> int | None:
    lines = (line for line, words in statements(record) if words[0] == "deck")
    return next((line for line in lines if line > record.game_line), None)


def is_deck_line(text: str) -> bool:
    return words_of(text[:20])[:1] == ["deck"]


def deck_name(text: str) -> str:
    """What a `deck` line calls its deck: a file, `RULEBOOK`, `BUILT_IN`, or the name of its cards."""
    name, *cards = after_keyword(text).split("|")
    name = name.strip("\"'\u201c\u201d\u2018\u2019 \u00a0")
    if cards:
        return _unescaped(name) or "the record's own"
    return name.lower() if name.lower() in (RULEBOOK, BUILT_IN) else name


def holds_cards_of_deck(text: str) -> bool:
    return is_deck_line(text) and "|" in after_keyword(text)


def names_a_file(text: str) -> bool:
    return not holds_cards_of_deck(text) and deck_name(text) not in (RULEBOOK, BUILT_IN)


def deck_file(record: Record) -> str | None:
    """The file that the record names, if it names one."""
    line = deck_line(record)
    text = record.lines[line - 1] if line else ""
    return deck_name(text) if line and names_a_file(text) else None


def stays_last(text: str) -> bool:
    """Whether moves are added above this line, so that holding a deck renumbers none of them."""
    return holds_cards_of_deck(text) or (is_deck_line(text) and deck_name(text) == RULEBOOK)


def deck_statement(deck: Deck) -> str:
    if deck.name in (RULEBOOK, BUILT_IN):
        return f"deck {deck.name}"
    # Without its folder, which would tell whoever gets the record about this machine.
    name = _escaped(PureWindowsPath(deck.name).name)
    rows = (", ".join(map(_escaped, row)) for row in deck.table())
    return " | ".join([f"deck {name}", *rows]).rstrip()


def holding(record: Record, deck: Deck) -> Record:
    """The record with a line that holds this deck, so that it means the same anywhere."""
    record, statement = replace(record, deck=None), deck_statement(deck)
    if (line := deck_line(record)) is None:
        return replace(record, lines=(*record.lines, statement))
    old, mark, remark = record.lines[line - 1].partition("#")
    if old.strip() == statement:
        return record
    return with_lines(record, {line: f"{statement}  {mark}{remark}".rstrip()})


def deck_in(record: Record, line: int | None, decks: Decks[GameDeck]) -> GameDeck:
    """The deck that the record's `deck` line gives; with none, the user's default or the rulebook's."""
    if line is None:
        if any(map(_DEALT_BY_US.fullmatch, record.lines)):
            return decks.built_in()
        if default := record.default_deck:
            return decks.parse(read_bytes(default, MAX_DECK_BYTES), str(default))
        return decks.rulebook()
    text = record.lines[line - 1]
    if holds_cards_of_deck(text):
        return cast(GameDeck, _held(text, decks))
    if names_a_file(text):
        return _from_file(deck_name(text), record.folder, decks)
    return decks.rulebook() if deck_name(text) == RULEBOOK else decks.built_in()


@lru_cache(maxsize=8)
def _held(text: str, decks: Decks[GameDeck]) -> GameDeck:
    _, *rows = after_keyword(text).split("|")
    table = "".join(csv_line(_unescaped(cell.strip()) for cell in row.split(",")) for row in rows)
    name = deck_name(text)
    try:
        return decks.parse(table, "my deck" if name in (RULEBOOK, BUILT_IN) else name)
    except CardsleuthError as error:
        where = f", card {error.line - 1}" if error.line and error.line > 1 else ""
        raise type(error)(f"The deck{where}: {error.cause}", error.remedy, error.code) from None


def _from_file(name: str, folder: Path | None, decks: Decks[GameDeck]) -> GameDeck:
    if not name:
        raise ReadError(
            "The deck's file is missing.", "Type, for example, 'deck my-deck.csv'.", "missing"
        )
    if folder is None:
        raise ReadError(
            f"This record needs its deck, {quoted(name)}.",
            "It has no folder to look in, so give the deck along with it.",
            "no_folder",
        )
    try:
        # A record written on Windows must open elsewhere too.
        return decks.parse(read_bytes(Path(folder, name.replace("\\", "/")), MAX_DECK_BYTES), name)
    except CardsleuthError as error:
        remedy = error.remedy
        if error.code == "unreadable":
            remedy += " Put it beside the record, or give it with '--deck FILE'."
        raise type(error)(f"Deck {error.where}: {error.cause}", remedy, error.code) from None


def _escaped(cell: str) -> str:
    return re.sub(r"[%#|,;\r\n]", lambda found: f"%{ord(found[0]):02X}", cell)


def _unescaped(cell: str) -> str:
    return re.sub(r"%(25|23|7C|2C|3B|0D|0A)", lambda found: chr(int(found[1], 16)), cell)
