"""Requests that start, open and share games."""

import base64
import re
from pathlib import PurePosixPath

import cardsleuth
from cardsleuth import ReadError
from cardsleuth.games.catalogue import for_game
from cardsleuth.reading.deck_line import holding
from cardsleuth.reading.record import Record, record_of
from cardsleuth.reading.seats import LETTERS
from cardsleuth.reading.words import tidy
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Reply, Send
from cardsleuth_cli.web.requests import links
from cardsleuth_cli.web.requests.archives import Archive
from cardsleuth_cli.web.requests.decks import brought_by, deck_from, deck_reply, with_a_deck
from cardsleuth_cli.web.requests.playing import showing
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.requests.upgrading import old_record
from cardsleuth_cli.web.screens.controls import button, buttons, sheet
from cardsleuth_cli.web.screens.screen import GAMES


def new_game(asked: Request) -> Reply:
    game, players = asked.string("game"), min(asked.number("players") or 0, len(LETTERS))
    choices = {"players": players, "level": asked.string("level"), "me": asked.string("me")}
    setup = GAMES[game].setup.format_map(choices) if game in GAMES else ""
    names = [tidy(re.sub("[#,;]", " ", asked.string(f"name_{seat}"))) for seat in LETTERS[:players]]
    if any(names):
        called = (name or seat for name, seat in zip(names, LETTERS, strict=False))
        setup += f"players {', '.join(called)}\n"
    text = asked.string("statement") or setup
    plain = asked.about(text).game
    plain.view()
    chosen = asked.string(f"deck_{game}")
    deck = deck_from(plain.record.game, chosen)
    with_it = asked.about(holding(plain.record, deck).text)
    if "error" in showing(with_it):
        cause = "Your own deck does not fit this setup. To play a custom one, open its record."
        again: Send = {"op": "new_game", "statement": text, "form": asked.string("form")}
        anyway = button("Start with the rulebook's deck", again)
        return {"sheet": sheet("New game", say(cause), buttons(anyway))}
    reply = started(with_it) | {"is_new": True}
    if game:
        reply["decks"] = {game: deck.to_csv() if chosen else ""}
    return reply | {"level": asked.string("level")} if asked.string("level") else reply


def started(asked: Request) -> Reply:
    """A record that needs mending opens all the same."""
    reply = showing(asked)
    reply.pop("error", None)
    return reply | {"text": asked.string("text"), "opened": True}


def share(asked: Request) -> Reply:
    record = asked.game.record
    caution = GAMES[record.game].link_caution
    return {
        "fragment": links.pack(record),
        "said": [say(f"The link carries the game and its deck. {caution}")],
    }


def open_link(asked: Request) -> Reply:
    text, beside = links.unpack(asked.string("fragment"))
    record = record_of(text, "record", None, None, None)
    if beside is not None:
        record = old_record(record, beside)
    return _opened(asked, record, "a link")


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
