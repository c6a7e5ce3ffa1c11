"""Requests that start, open, share and back up games."""

import base64
import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import cardsleuth
from cardsleuth import CardsleuthError, LimitError, ReadError, parse_deck
from cardsleuth.catalogue import for_game
from cardsleuth.play.edits import reread
from cardsleuth.play.game import held
from cardsleuth.play.practice import deal_to_share, dealt_again
from cardsleuth.records.files import text_lines
from cardsleuth.records.heading import deck_file, holding
from cardsleuth.records.record import MAX_RECORD_BYTES, Record, record_of, statements
from cardsleuth.records.words import LETTERS, tidy
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import KeptGame, Link, ListedDeck, PageBlock, Reply, Send
from cardsleuth_cli.web.requests import request
from cardsleuth_cli.web.requests.decks import (
    brought_by,
    deck_from,
    deck_reply,
    old_record,
    own_deck,
    with_a_deck,
)
from cardsleuth_cli.web.requests.moves import changed_reply, scene_of, showing, started
from cardsleuth_cli.web.requests.puzzles import offered_as
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.screens.controls import button, buttons, sheet
from cardsleuth_cli.web.screens.guardians import INVITED
from cardsleuth_cli.web.screens.screen import GAMES, players_of

# Requests about the games that the page keeps: their list, and their files.


def stem_of(game: Request) -> str:
    """A name for its file: the one that it came with, or else its day and its game."""
    kind = "record"
    with suppress(CardsleuthError):
        kind = game.game.record.game
    usual = f"{game.string('day')}-{kind}".strip("-")
    return re.sub(r"[^\w-]+", "-", game.string("name") or usual)[:80]


def file_name(asked: Request) -> Reply:
    return {"name": stem_of(asked)}


def summaries(asked: Request) -> Reply:
    return {"summaries": [*map(_summary, asked.parts("games"))]}


def _summary(game: Request) -> str:
    with suppress(CardsleuthError):
        return players_of(scene_of(game))["summary"]
    return "A record that needs mending."


# A backup: a ZIP archive of records and decks, with an index that holds all else of the page's.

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


# Requests that start, open and share games.


_ANOTHER_SIZE = "For a deck of another size, choose the level Custom."


def setup_of(asked: Request) -> str:
    """The first lines of a record, from the fields of a form."""
    game, players = asked.string("game"), min(asked.number("players") or 0, len(LETTERS))
    choices = {"players": players, "level": asked.string("level"), "me": asked.string("me") or "a"}
    setup = GAMES[game].setup.format_map(choices) if game in GAMES else ""
    if game == "flower" and asked.string("level") == "custom":
        setup += _custom_lines(asked, players)
    names = [tidy(re.sub("[#,;]", " ", asked.string(f"name_{seat}"))) for seat in LETTERS[:players]]
    if any(names):
        called = (name or seat for name, seat in zip(names, LETTERS, strict=False))
        setup += f"players {', '.join(called)}\n"
    return setup


def _custom_lines(asked: Request, players: int) -> str:
    """The deal is checked here, since a record's errors speak of its keywords."""
    sizes = {word: re.findall(r"\d{1,6}", asked.string(word)) for word in ("rows", "hands", "need")}
    if not len(sizes["rows"]) == len(sizes["hands"]) == players:
        cause = "A custom game needs each seat's number of Hidden cards and of Question cards."
        raise ReadError(cause, f"Type {players} numbers for each, with spaces between.", "usage")
    hidden, held = (sum(map(int, sizes[word])) for word in ("rows", "hands"))
    dealt = len(deck_from("flower", asked.string("deck_flower")).card_names) - 1
    if hidden + held != dealt:
        cause = f"{hidden} Hidden cards and {held} Question cards make {hidden + held}."
        remedy = f"They must add up to {dealt}: the whole deck, but for the Secret Flower."
        raise ReadError(cause, remedy, "usage")
    return "".join(f"{word} {' '.join(numbers)}\n" for word, numbers in sizes.items() if numbers)


@contextmanager
def from_a_form(asked: Request) -> Iterator[None]:
    """Words the errors of a setup for its form, which has no lines to cite."""
    try:
        yield
    except CardsleuthError as error:
        error.line, error.typed = None, ""
        if error.code == "bad_deal" and asked.string("level") != "custom":
            error.remedy = _ANOTHER_SIZE
        if error.code == "needs_deck":
            error.code, error.remedy = "usage", "Finish it under Menu, or choose the sample."
        raise


def new_game(asked: Request) -> Reply:
    game, text = asked.string("game"), asked.string("statement") or setup_of(asked)
    with from_a_form(asked):
        plain = asked.about(text).game
    chosen = asked.string(f"deck_{game}")
    deck = deck_from(plain.record.game, chosen)
    with_it = asked.about(holding(plain.record, deck).text)
    if "error" in showing(with_it):
        with from_a_form(asked):
            plain.view()
        cause = f"Your own deck does not fit this setup. {_ANOTHER_SIZE}"
        again: Send = {"op": "new_game", "statement": text, "form": asked.string("form")}
        anyway = button("Start with the rulebook's deck", again)
        return {"sheet": sheet("New game", say(cause), buttons(anyway))}
    reply = started(with_it) | {"is_new": True}
    if game:
        reply["decks"] = {game: deck.to_csv() if chosen else ""}
    return reply | {"level": asked.string("level")} if asked.string("level") else reply


def share(asked: Request) -> Reply:
    record = asked.game.record
    if record.practice_line:
        how = (
            "Whoever opens it gets the same cards and the same bots. It shows no card and no move."
        )
        return {"fragment": request.pack(deal_to_share(record), request.DEAL), "said": [say(how)]}
    caution = GAMES[record.game].link_caution
    return {
        "fragment": request.pack(record),
        "said": [say(f"The link carries the game and its deck. {caution}")],
    }


def invite(asked: Request) -> Reply:
    """Only the number of players, their names and the deck: nothing that this seat saw."""
    import segno

    record, page = held(asked.game.record), asked.string("address")
    setup = (
        record.lines[line - 1]
        for line, words in statements(record)
        if line >= record.game_line and words[0] in ("game", "players", "deck")
    )
    address = f"{page}#{request.pack(reread(record, [*setup]), request.INVITATION)}"
    link: Link = {"kind": "link", "address": address, "code": []}
    with suppress(segno.DataOverflowError):
        rows = segno.make_qr(address).matrix_iter()
        link["code"] = ["".join(map(str, row)) for row in rows]
    blocks: list[PageBlock] = [
        say(
            "Each friend opens this, and picks a seat. It has the deck and the names, and no cards."
        )
    ]
    if re.match(r"https?://(localhost|127\.0\.0\.1|\[::1\])[:/]", page):
        how = "For phones, start 'cardsleuth serve --lan', and open the address that it prints."
        blocks.append(say(f"This address works only on this computer. {how}", "warning"))
    return {"sheet": sheet("Invite the others", *blocks, link)}


def open_link(asked: Request) -> Reply:
    fragment = asked.string("fragment").removeprefix("#")
    text, beside = request.unpack(fragment)
    record = record_of(text, "record", None, None, None)
    if beside is not None:
        record = old_record(record, beside)
    if fragment.startswith(request.DEAL) and record.practice_line:
        teach = ["teach"] if record.game in asked.string("teach") else []
        return started(asked.about(dealt_again(record, teach).text))
    reply = _opened(asked, record, "a link")
    if fragment.startswith(request.INVITATION):
        invited = asked.about(reply["text"])
        invited.game.marks = frozenset({INVITED})
        return reply | changed_reply(invited, None)
    return reply | {"name": name} if (name := offered_as(record)) else reply


def open_files(asked: Request) -> Reply:
    """A record's file, a deck's, both, or an archive, as bytes: the library knows how people save them."""
    try:
        data, cards = (
            base64.b64decode(asked.string(name)) for name in ("record_file", "deck_file")
        )
    except ValueError:
        raise ReadError(
            "The file did not arrive whole.", "Choose it again.", "bad_request"
        ) from None
    if data.startswith(b"PK\x03\x04"):
        return Archive(data, asked).opened()
    deck = cardsleuth.parse_deck(cards, source=DECK_NAME) if cards else None
    if deck and not data:
        return deck_reply(deck)
    record, name = record_of(data, "record", None, None, None), asked.string("statement")
    if deck:
        record = holding(record, for_game(record.game, deck))
    return _opened(asked, record, name) | {"name": PurePosixPath(name).stem}


def _opened(asked: Request, record: Record, source: str) -> Reply:
    reply = started(asked.about(with_a_deck(record, asked).text))
    return reply | {"brings_decks": brought_by(record, source)}
