"""Requests about the games that the page keeps: their list, and files of several."""

import base64
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from cardsleuth import CardsleuthError, LimitError, ReadError, parse_deck
from cardsleuth.reading.files import text_lines
from cardsleuth.reading.heading import deck_lines, deck_name
from cardsleuth.reading.record import MAX_RECORD_BYTES, GameRecord, record_of
from cardsleuth.session.change import Edit, changed
from cardsleuth_cli.web.protocol import KeptGame, Reply
from cardsleuth_cli.web.requests.playing import scene_of
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.screens.screen import players_of

_MOST_UNPACKED = 8 * MAX_RECORD_BYTES


def files_of(record: GameRecord, deck: str, stem: str) -> dict[str, str]:
    """The record's file, and the deck's that it then names."""
    if not deck:
        return {f"{stem}.game": record.text}
    name = f"{stem}-deck.csv"
    removals = [Edit(line, how="remove") for line in deck_lines(record)]
    record = changed(record, [*removals, Edit(None, f"deck {name}")])
    return {f"{stem}.game": record.text, name: f"\ufeff{deck}"}


def pack(asked: Request) -> Reply:
    """One record alone, or else a ZIP archive, which `review` reads."""
    files: dict[str, str] = {}
    games = asked.parts("games")
    for number, game in enumerate(games, 1):
        try:
            record = game.session.record
            usual = f"{game.string('day')}-{record.game}".strip("-")
            stem = re.sub(r"[^\w-]+", "-", game.string("name") or usual)[:80]
            stem += f"-{number}" if f"{stem}.game".lower() in map(str.lower, files) else ""
            files |= files_of(record, game.string("deck"), stem)
        except CardsleuthError:
            files[f"record-{number}.game"] = game.string("text")
    name = next(iter(files), "")
    data = files[name].encode() if len(files) == 1 else _zipped(files)
    if len(files) != 1:
        name = f"{name.removesuffix('.game') if len(games) == 1 else 'cardsleuth-games'}.zip"
    return {"file": {"name": name, "data": base64.b64encode(data).decode()}}


def _zipped(files: dict[str, str]) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def unpack(data: bytes) -> list[KeptGame]:
    """The games of a ZIP archive, each with its deck."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED:
                raise LimitError(
                    "The archive is too large.", "Open its games one by one.", "too_large"
                )
            files = {PurePosixPath(name): archive.read(name) for name in archive.namelist()}
    except (BadZipFile, OSError, RuntimeError, EOFError, zlib.error) as error:
        cause = "This cannot be opened as a ZIP archive."
        raise ReadError(cause, "Unpack it, and open its games.", "unreadable") from error
    if games := [*_games_in(files)]:
        return games
    raise ReadError("The archive holds no record.", "A record's name ends in .game.", "no_records")


def _games_in(files: dict[PurePosixPath, bytes]) -> Iterator[KeptGame]:
    for path, data in files.items():
        if path.suffix.lower() == ".game" and not path.name.startswith("."):
            try:
                record = record_of(data, path.name, None, None, None)
            except CardsleuthError:
                # It is kept as it stands, and shows as a record that needs mending.
                text = "\n".join(text_lines(data, path.name, MAX_RECORD_BYTES))
                yield {"text": text, "deck": "", "name": path.stem}
                continue
            named = (path.parent / deck_name(record.lines[line - 1]) for line in deck_lines(record))
            sheet = next(filter(None, map(files.get, named)), b"")
            deck = parse_deck(sheet, source=DECK_NAME).to_csv() if sheet else ""
            yield {"text": record.text, "deck": deck, "name": path.stem}


def summaries(asked: Request) -> Reply:
    return {"summaries": [*map(_summary, asked.parts("games"))]}


def _summary(game: Request) -> str:
    with suppress(CardsleuthError):
        return players_of(scene_of(game))["summary"]
    return "A record that needs mending."
