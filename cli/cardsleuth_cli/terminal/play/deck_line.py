"""Keeping a record's `deck` line true, so that its file opens alone later."""

import os
from dataclasses import replace
from pathlib import Path

from cardsleuth import CardsleuthError, take_view
from cardsleuth.reading.deck import BUILT_IN
from cardsleuth.reading.heading import deck_lines, deck_name
from cardsleuth.reading.record import GameRecord, with_lines
from cardsleuth_cli.terminal import screen as terminal


def deck_line(record: GameRecord) -> int | None:
    return min(deck_lines(record), default=None)


def naming_its_deck(record: GameRecord) -> GameRecord:
    """The record with a line for the deck that `--deck` gave, if there is one."""
    if record.deck is None:
        return record
    file = None if record.deck.name == BUILT_IN else Path(record.deck.name)
    line, folder = deck_line(record), record.folder or Path()
    statement = _statement(file, folder)
    if line and _statement(_named_file(record, line), folder) == statement:
        return record
    if line:
        named = with_lines(record, {line: f"{statement}  # was: {record.lines[line - 1].strip()}"})
    else:
        # At the end, so that every line keeps its number.
        named = replace(record, lines=(*record.lines, statement))
    if (file is None or file.is_file()) and _opens_alone(named):
        return named
    terminal.note(("The deck could not be noted in the record. Give --deck again later.", "yellow"))
    return record


def moved_to(record: GameRecord, file: Path) -> GameRecord:
    """The record as this file must hold it, since a `deck` line is relative to its folder."""
    line = deck_line(record)
    if line is None or os.path.realpath(record.folder or Path()) == os.path.realpath(file.parent):
        return record
    _, mark, remark = record.lines[line - 1].partition("#")
    text = f"{_statement(_named_file(record, line), file.parent)}  {mark}{remark}".strip()
    return replace(with_lines(record, {line: text}), source=str(file), folder=file.parent)


def _named_file(record: GameRecord, line: int) -> Path | None:
    name = deck_name(record.lines[line - 1])
    if name == BUILT_IN:
        return None
    return Path(record.folder or "", name.replace("\\", "/").replace("\0", ""))


def _statement(file: Path | None, folder: Path) -> str:
    if file is None:
        return f"deck {BUILT_IN}"
    path = os.path.realpath(file)
    try:
        return f"deck {Path(os.path.relpath(path, os.path.realpath(folder))).as_posix()}"
    except ValueError:
        # Windows has no relative path between two drives.
        return f"deck {path}"


def _opens_alone(record: GameRecord) -> bool:
    """Not with a deck that does not fit, nor with a name that a line cannot hold."""
    try:
        return take_view(replace(record, deck=None)).deck == record.deck
    except CardsleuthError:
        return False
