"""Requests that start, open, share and save games and decks."""

import base64
import re
from dataclasses import replace
from pathlib import PurePosixPath

import cardsleuth
from cardsleuth import CardsleuthError, Deck, ReadError
from cardsleuth.reading.deck import BUILT_IN
from cardsleuth.reading.heading import deck_lines, deck_name
from cardsleuth.reading.record import record_of
from cardsleuth.reading.seats import LETTERS
from cardsleuth.reading.sheet import csv_line
from cardsleuth.reading.words import tidy
from cardsleuth_cli.present.blocks import Block, say
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests import links, shelving
from cardsleuth_cli.web.requests.playing import changed_reply, showing
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.screens.controls import button, buttons, sheet


def new_game(asked: Request) -> Reply:
    game, players = asked.string("game"), min(asked.number("players") or 0, len(LETTERS))
    lines = [f"game flower {asked.string('level')} {players}"]
    if game != "flower":
        lines = [f"game {game} {players}", f"me {asked.string('me')}"]
    names = [tidy(re.sub("[#,;]", " ", asked.string(f"name_{seat}"))) for seat in LETTERS[:players]]
    if any(names):
        lines.append(
            f"players {', '.join(name or seat for name, seat in zip(names, LETTERS, strict=False))}"
        )
    text = asked.string("statement") or "".join(f"{line}\n" for line in lines)
    deck = asked.part("decks").string(game)
    asked.about(text, "").session.view()
    if deck and not _opens(asked.about(text, deck)):
        cause = "Your own deck does not fit this setup. To play a custom one, open its record."
        anyway = button(
            "Start with the built-in deck",
            {"op": "new_game", "statement": text, "form": asked.string("form")},
        )
        return {"sheet": sheet("New game", say(cause), buttons(anyway))}
    reply = started(asked.about(text, deck)) | {"is_new": True}
    return reply | {"level": asked.string("level")} if asked.string("level") else reply


def _opens(asked: Request) -> bool:
    return "error" not in showing(asked)["promised"]


def started(asked: Request, *said: Block) -> Reply:
    game: Reply = {"text": asked.string("text"), "deck": asked.string("deck"), "opened": True}
    return showing(asked, said) | game | {"promised": {}}


def share(asked: Request) -> Reply:
    record = asked.session.record
    caution = "It holds no private line and no remark."
    if record.game != "flower":
        caution = "It shows all that your seat saw, so send it to no other player before the end."
    return {
        "fragment": links.pack(record, asked.string("deck")),
        "said": [say(f"The link carries the game and its deck. {caution}")],
    }


def open_link(asked: Request) -> Reply:
    return _opened(asked, *links.unpack(asked.string("fragment")))


def open_files(asked: Request) -> Reply:
    """A record's file, a deck's, both, or an archive, as bytes: the library knows how people save them."""
    try:
        record, deck = (
            base64.b64decode(asked.string(name)) for name in ("record_file", "deck_file")
        )
    except ValueError:
        raise ReadError(
            "The file did not arrive whole.", "Choose it again.", "bad_request"
        ) from None
    if deck and not record:
        return _deck_reply(cardsleuth.parse_deck(deck, source=DECK_NAME))
    if record.startswith(b"PK\x03\x04"):
        # One that can be read is opened, if there is one.
        *others, last = sorted(
            shelving.unpack(record),
            key=lambda game: _opens(asked.about(game["text"], game["deck"])),
        )
        return _opened(asked, last["text"], last["deck"]) | {"others": others, "name": last["name"]}
    sheet = cardsleuth.parse_deck(deck, source=DECK_NAME).to_csv() if deck else ""
    return _opened(asked, record, sheet) | {"name": PurePosixPath(asked.string("statement")).stem}


def _opened(asked: Request, text: str | bytes, deck: str) -> Reply:
    record = record_of(text, "record", None, None, None)
    names = {deck_name(record.lines[line - 1]) for line in deck_lines(record)}
    lacking, said = not deck and bool(names - {BUILT_IN}), []
    if lacking and (deck := asked.part("decks").string(record.game)):
        said = [
            say(
                "This record came without its deck, so it uses the one that you last gave. "
                "If that is the wrong one, open the record and its deck together under Menu.",
                "warning",
            )
        ]
    keys = {"game": record.game, "lacks_deck": lacking}
    return started(asked.about(record.text, deck), *said) | {"promised": keys}


def export(asked: Request) -> Reply:
    record = asked.session.record
    return {"files": shelving.files_of(record, asked.string("deck"), record.game)}


def read_deck(asked: Request) -> Reply:
    """The deck in use; with `rows`, the deck that they make."""
    if "rows" not in asked.fields:
        return _deck_reply(asked.deck or cardsleuth.built_in_deck(asked.string("game")))
    try:
        text = "".join(map(csv_line, asked.table("rows")))
        return _deck_reply(cardsleuth.parse_deck(text, source=DECK_NAME))
    except CardsleuthError as error:
        # The editor numbers the cards' rows, where a file's lines count the header too.
        error.line = error.line - 1 if error.line and error.line > 1 else None
        raise


def offer_deck(asked: Request) -> Reply:
    """A new deck is for new games. The game in hand takes it only if that can do it no harm."""
    game = asked.string("game")
    deck = asked.part("decks").string(game)
    name = (
        f"Your {game.title()} deck is saved, for"
        if deck
        else f"The built-in {game.title()} deck is in use, for"
    )
    with_it = replace(asked, fields=asked.fields | {"deck": deck})
    fits = _opens(with_it) and with_it.session.record.game == game
    if fits and not (_opens(asked) and asked.session.has_evidence):
        return changed_reply(with_it, None, [say(f"{name} this game and new ones.")]) | {
            "deck": deck
        }
    return {"said": [say(f"{name} new games.")]}


def _deck_reply(deck: Deck) -> Reply:
    return {
        "game": deck.game,
        "deck": deck.to_csv(),
        "rows": deck.table(),
        "stand_in": deck.stand_in,
        "doubts": deck.warnings,
    }
