"""From files and text to records, decks and views."""

from os import PathLike
from pathlib import Path

from cardsleuth.api.arguments import check_deck, expect
from cardsleuth.deck import Deck
from cardsleuth.errors import CardsleuthError
from cardsleuth.games import deck_module, deck_of_game, view_module
from cardsleuth.record import GAMES, MAX_RECORD_BYTES, Record, record_of
from cardsleuth.text.files import read_bytes
from cardsleuth.text.sheet import MAX_DECK_BYTES, Sheet, read_sheet
from cardsleuth.view import View


def read_record(
    path: str | PathLike[str], *, deck: Deck | None = None, at: int | None = None
) -> Record:
    """Opens a record. `deck` wins over its `deck` line; `at` reads it as if it ended there."""
    file = Path(path)
    check_deck(deck)
    return record_of(read_bytes(file, MAX_RECORD_BYTES), str(path), file.parent, deck, at)


def parse_record(
    text: str | bytes,
    *,
    deck: Deck | None = None,
    at: int | None = None,
    folder: str | PathLike[str] | None = None,
    source: str = "record",
) -> Record:
    """Like `read_record`, from text. A `deck` line opens a file only if `folder` is given."""
    check_deck(deck)
    return record_of(text, source, None if folder is None else Path(folder), deck, at)


def take_view(record: Record, seat: str | None = None) -> View:
    """Reads the statements that `seat`, a letter or a name, may see; by default the public ones."""
    expect(record, Record, "record")
    return view_module(record.game).view_of(record, seat)


def read_deck(path: str | PathLike[str]) -> Deck:
    """Opens a deck's CSV file. Its header tells which game it is for."""
    return parse_deck(read_bytes(Path(path), MAX_DECK_BYTES), source=str(path))


def parse_deck(text: str | bytes, *, source: str = "deck") -> Deck:
    """Like `read_deck`, from text."""
    game, sheet = _deck_sheet(text, source)
    return deck_module(game).deck_of(sheet)


def built_in_deck(game: str) -> Deck:
    """The deck that `flower` or `guardians` uses unless it is given another."""
    return deck_of_game(game, None)


def deck_faults(path: str | PathLike[str]) -> list[CardsleuthError]:
    """Everything that is wrong with a deck's file, where `read_deck` raises only the first."""
    game, sheet = _deck_sheet(read_bytes(Path(path), MAX_DECK_BYTES), str(path))
    return list(deck_module(game).faults(sheet))


def _deck_sheet(text: str | bytes, source: str) -> tuple[str, Sheet]:
    headers = {game: deck_module(game).HEADER for game in GAMES}
    sheet = read_sheet(text, source, list(headers.values()))
    fitting = (game for game, header in headers.items() if set(header) <= set(sheet.columns))
    return next(fitting), sheet
