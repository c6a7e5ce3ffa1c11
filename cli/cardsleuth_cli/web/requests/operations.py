"""Everything that the page can ask."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

import cardsleuth
from cardsleuth import ReadError
from cardsleuth.advice import chance_in_words
from cardsleuth.deck import BUILT_IN
from cardsleuth.errors import CardsleuthError
from cardsleuth.heading import deck_lines, deck_name
from cardsleuth.record import MAX_RECORD_BYTES, is_private
from cardsleuth.text.files import text_lines
from cardsleuth.text.phrases import percent
from cardsleuth.text.sheet import csv_line
from cardsleuth_cli.web.requests import links
from cardsleuth_cli.web.requests.boards import board, history
from cardsleuth_cli.web.requests.private import own_cards
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.requests.typed import open_statement, private_test

Reply = dict[str, Any]


def _board(asked: Request) -> Reply:
    turn = asked.number("turn")
    view = asked.game.view(turn=turn)
    turns = len(view._turn_lines) if turn is None else asked.game.turns
    return {"board": board(view, asked.string("help") == "everything") | {"turns": turns}}


def _lines(asked: Request) -> Reply:
    """What can be told of any record, sound or not, and of a `statement` being typed for it."""
    text = asked.string("text")
    reply: Reply = {"history": history(text_lines(text, "record", MAX_RECORD_BYTES))}
    with suppress(CardsleuthError):
        reply["game"] = cardsleuth.parse_record(text).game
        looks_private = private_test(asked.game.record)
        reply["private"] = looks_private(asked.string("statement"), None)
        for entry in reply["history"]:
            if looks_private(entry["text"], entry["line"]):
                entry["text"] = "(looks private, so it is not shown)"
    return reply


def _changed(asked: Request) -> Reply:
    try:
        return {"text": asked.game.text} | _board(asked)
    except CardsleuthError:
        # One of several mistakes was mended; the page asks again and is told of the next.
        return {"text": asked.game.text}


def _add(asked: Request) -> Reply:
    asked.game.add(open_statement(asked), repair=asked.repairs)
    return _changed(asked)


def _edit(asked: Request) -> Reply:
    line, lines = asked.number("line") or 0, asked.game.record.lines
    if 0 < line <= len(lines) and is_private(lines[line - 1]):
        raise ReadError("That line is private. Change it under My cards.")
    asked.game.edit(line, open_statement(asked, line), repair=asked.repairs)
    return _changed(asked)


def _mend(asked: Request) -> Reply:
    for repair in asked.repairs:
        asked.game.mend(repair)
    return _changed(asked)


def _undo(asked: Request) -> Reply:
    asked.game.undo()
    return _changed(asked)


def _check(asked: Request) -> Reply:
    verdict = cardsleuth.check(asked.view, asked.string("claim"))
    return verdict.to_json() | {"percent": percent(verdict.chance)}


def _hint(asked: Request) -> Reply:
    return cardsleuth.hint(asked.view).to_json(degree=asked.number("degree") or 1)


def _referee(asked: Request) -> Reply:
    """Where a flip or a declaration is safe, and no more."""
    found = cardsleuth.solve(asked.view).to_json()
    return {"places": list(found.get("flips", found.get("safe", ())))}


def _advise(asked: Request) -> Reply:
    advice = cardsleuth.advise(asked.view, strategy="best" if asked.compiled else "greedy")
    return advice.to_json() | {"chances": [*map(chance_in_words, advice.moves)]}


def _review(asked: Request) -> Reply:
    found = cardsleuth.review(asked.game.record, skill=asked.compiled).to_json()
    for guess in found.get("guesses", ()):
        for key in ("chance", "best_chance"):
            guess[key] = None if guess[key] is None else percent(Fraction(guess[key]))
    for turn in found["turns"]:
        # A count can be past what JavaScript holds exactly.
        turn["worlds"] = f"{turn['worlds']:,}"
    return found


def _link(asked: Request) -> Reply:
    return {"fragment": links.pack(asked.game.record, asked.string("deck"))}


def _open_link(asked: Request) -> Reply:
    text, deck = links.unpack(asked.string("fragment"))
    return _opened(text, deck)


def _import(asked: Request) -> Reply:
    """A record's file, a deck's, or both, as bytes: the library knows how people save them."""
    try:
        record, deck = (
            base64.b64decode(asked.string(name)) for name in ("record_file", "deck_file")
        )
    except ValueError:
        raise ReadError("The file did not arrive whole. Choose it again.") from None
    table = cardsleuth.parse_deck(deck, source=DECK_NAME).to_csv() if deck else ""
    return (
        _opened(record, table) if record or not deck else _deck_reply(cardsleuth.parse_deck(table))
    )


def _opened(text: str | bytes, deck: str) -> Reply:
    record = cardsleuth.parse_record(text)
    names = {deck_name(record.lines[line - 1]) for line in deck_lines(record)}
    lacking = not deck and bool(names - {BUILT_IN})
    return {"text": record.text, "deck": deck, "game": record.game, "lacks_deck": lacking}


def _export(asked: Request) -> Reply:
    record, deck = asked.game.record, asked.string("deck")
    lines = list(record.lines)
    if deck:
        named = deck_lines(record)
        lines = [line for n, line in enumerate(lines, 1) if n not in named]
        lines.append(f"deck {record.game}-deck.csv")
    files = {f"{record.game}.game": "".join(f"{line}\n" for line in lines)}
    return {"files": files | ({f"{record.game}-deck.csv": f"\ufeff{deck}"} if deck else {})}


def _deck(asked: Request) -> Reply:
    """The deck in use; with `rows`, the deck that they make."""
    if "rows" in asked.fields:
        return _deck_reply(_edited_deck(asked.table("rows")))
    return _deck_reply(asked.deck or cardsleuth.built_in_deck(asked.string("game")))


def _edited_deck(rows: list[list[str]]) -> cardsleuth.Deck:
    try:
        text = "".join(map(csv_line, rows)).encode(errors="replace")
        return cardsleuth.parse_deck(text, source=DECK_NAME)
    except CardsleuthError as error:
        # The editor numbers the cards' rows, where a file's lines count the header too.
        error.line = error.line - 1 if error.line and error.line > 1 else None
        error.text = re.sub(
            r"is on line (\d+) too", lambda m: f"is in row {int(m[1]) - 1} too", error.text
        )
        raise


def _deck_reply(deck: cardsleuth.Deck) -> Reply:
    return {
        "game": deck.game,
        "deck": deck.to_csv(),
        "rows": deck.table(),
        "stand_in": deck.stand_in,
    }


OPERATIONS: dict[str, Callable[[Request], Reply]] = {
    "board": _board,
    "lines": _lines,
    "add": _add,
    "edit": _edit,
    "mend": _mend,
    "undo": _undo,
    "private": own_cards,
    "check": _check,
    "hint": _hint,
    "referee": _referee,
    "advise": _advise,
    "review": _review,
    "link": _link,
    "open_link": _open_link,
    "import": _import,
    "export": _export,
    "deck": _deck,
}
