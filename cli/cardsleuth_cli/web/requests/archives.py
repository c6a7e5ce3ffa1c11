"""A backup: a ZIP archive of records and decks, with an index that holds all else of the page's."""

import base64
import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardsleuth import CardsleuthError, LimitError, ReadError, parse_deck
from cardsleuth.reading.deck_line import deck_file, holding
from cardsleuth.reading.files import text_lines
from cardsleuth.reading.record import MAX_RECORD_BYTES, Record, record_of
from cardsleuth_cli.web.protocol import KeptGame, ListedDeck, Reply
from cardsleuth_cli.web.requests.decks import brought_by, with_a_deck
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.requests.shelving import stem_of
from cardsleuth_cli.web.requests.upgrading import old_record, own_deck

_INDEX = PurePosixPath("cardsleuth.json")
_MOST_UNPACKED = 32 * 1024 * 1024
_DAMAGE = (BadZipFile, OSError, RuntimeError, EOFError, ValueError, zlib.error)
_NO_FILE_TYPE = 0o600 << 16
"""The mode of what the page of 0.2.0 packed. An archive made from real files gives their type too."""


def pack(asked: Request) -> Reply:
    """`shelf` is the page's own, and goes into the index unread. There each game names its `file`."""
    files: dict[str, str] = {}
    games = []
    for game in asked.parts("games"):
        files[name := _free_name(stem_of(game), ".game", files)] = game.string("text")
        rest = {key: value for key, value in game.fields.items() if key not in ("text", "day")}
        games.append(rest | {"file": name})
    for deck in asked.part("shelf").parts("ownDecks"):
        stem = re.sub(r"[^\w-]+", "-", PurePosixPath(deck.string("name")).stem)[:80] or "deck"
        files[_free_name(f"decks/{stem}", ".csv", files)] = f"\ufeff{deck.string('text')}"
    files[str(_INDEX)] = json.dumps(asked.part("shelf").fields | {"games": games})
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    data = base64.b64encode(packed.getvalue()).decode()
    return {"file": {"name": "cardsleuth-backup.zip", "data": data}}


def _free_name(stem: str, suffix: str, taken: Iterable[str]) -> str:
    """Some file systems take no heed of case."""
    folded, name, number = set(map(str.casefold, taken)), stem + suffix, 1
    while name.casefold() in folded:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name


class Archive:
    """Whatever cannot be read is named among the `faults`, and keeps nothing else from opening."""

    def __init__(self, data: bytes, asked: Request) -> None:
        self._asked = asked
        self._files: dict[PurePosixPath, bytes] = {}
        self._from_the_page = True
        self._faults: list[str] = []
        self._decks: list[ListedDeck] = []
        try:
            with ZipFile(io.BytesIO(data)) as archive:
                self._read(archive, [*filter(_is_ours, archive.infolist())])
        except _DAMAGE as error:
            cause = "This cannot be opened as a ZIP archive."
            raise ReadError(cause, "Unpack it, and open its games.", "unreadable") from error

    def _read(self, archive: ZipFile, entries: list[ZipInfo]) -> None:
        if sum(entry.file_size for entry in entries) > _MOST_UNPACKED:
            raise LimitError("The archive is too large.", "Open its games one by one.", "too_large")
        for entry in entries:
            self._from_the_page &= entry.external_attr == _NO_FILE_TYPE
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                self._faults.append(f"{entry.filename}: Unpack it first, and open it by itself.")
                continue
            try:
                with archive.open(entry) as file:
                    self._files[PurePosixPath(entry.filename)] = file.read(entry.file_size + 1)
            except _DAMAGE:
                self._faults.append(f"{entry.filename}: It is damaged.")

    def opened(self) -> Reply:
        shelf, listed = self._index()
        games: list[KeptGame] = []
        in_order = [*(path for path in listed if path in self._files), *self._files]
        for path in dict.fromkeys(in_order):
            try:
                if path in listed:
                    games.append({**listed[path], "text": self._text(path)})  # type: ignore[typeddict-item]
                elif path.suffix.lower() == ".game":
                    games.append(self._game(path))
                elif not shelf and path != _INDEX:
                    self._list_deck(path)
            except CardsleuthError as error:
                self._faults.append(f"{path}: {error.cause}")
        if not (games or shelf or self._decks or self._faults):
            cause = "The archive holds no record."
            raise ReadError(cause, "A record's name ends in .game.", "no_records")
        return {"games": games, "shelf": shelf, "brings_decks": self._decks, "faults": self._faults}

    def _index(self) -> tuple[dict[str, Any], dict[PurePosixPath, dict[str, Any]]]:
        if _INDEX in self._files:
            try:
                shelf = json.loads(self._files[_INDEX])
                return shelf, {PurePosixPath(game.pop("file")): game for game in shelf.pop("games")}
            except (ValueError, RecursionError, TypeError, KeyError, AttributeError):
                self._faults.append(f"{_INDEX}: It is damaged. It held dates, Undo and results.")
        return {}, {}

    def _text(self, path: PurePosixPath) -> str:
        lines = text_lines(self._files[path], path.name, MAX_RECORD_BYTES)
        return "".join(f"{line}\n" for line in lines)

    def _game(self, path: PurePosixPath) -> KeptGame:
        """One that no index speaks of. Its `id` lets the page know it again, though it is played on."""
        text = self._text(path)
        known_by = hashlib.sha256(f"{path}\n{text}".encode(errors="replace")).hexdigest()[:16]
        game: KeptGame = {"id": known_by, "name": path.stem, "text": text}
        try:
            record = record_of(text, path.name, None, None, None)
        except CardsleuthError as error:
            self._faults.append(f"{path}: {error.cause} It is on the list, to be mended.")
            return game
        if name := deck_file(record):
            record = self._with_its_deck(record, path.parent / name.replace("\\", "/"))
        elif self._from_the_page:
            record = old_record(record, "")
        else:
            record = with_a_deck(record, self._asked)
        self._decks += brought_by(record, path.name)
        return game | {"text": record.text}

    def _with_its_deck(self, record: Record, path: PurePosixPath) -> Record:
        """Without it, the game asks for it when it is opened."""
        if path not in self._files:
            self._faults.append(f"{record.source}: Its deck, {path.name}, is missing.")
            return record
        # A deck that does not read is named in its own turn.
        with suppress(CardsleuthError):
            deck = parse_deck(self._files[path], source=path.name)
            if self._from_the_page:
                return old_record(record, deck.to_csv())
            return holding(record, deck)
        return record

    def _list_deck(self, path: PurePosixPath) -> None:
        deck = parse_deck(self._files[path], source=path.name)
        if self._from_the_page:
            deck = own_deck(deck.to_csv())
        self._decks.append({"game": deck.game, "name": path.name, "text": deck.to_csv()})


def _is_ours(entry: ZipInfo) -> bool:
    path = PurePosixPath(entry.filename)
    is_wanted = path == _INDEX or path.suffix.lower() in (".game", ".csv", ".tsv")
    return is_wanted and not path.name.startswith(".")
