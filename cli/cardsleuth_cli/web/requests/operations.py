"""Everything that the page can ask."""

import base64
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import cardsleuth
from cardsleuth import ReadError
from cardsleuth.errors import CardsleuthError
from cardsleuth.flower.view import FlowerView
from cardsleuth.record import MAX_RECORD_BYTES, is_private, owner_word
from cardsleuth.text.files import text_lines
from cardsleuth.text.phrases import percent
from cardsleuth.text.sheet import csv_line
from cardsleuth.text.words import words_of
from cardsleuth_cli.web.requests import links
from cardsleuth_cli.web.requests.boards import board, history, private_board
from cardsleuth_cli.web.requests.request import DECK_NAME, Request

Reply = dict[str, Any]


def _board(asked: Request) -> Reply:
    turn = asked.number("turn")
    view = asked.game.view(turn=turn)
    turns = len(view._turn_lines) if turn is None else asked.game.turns
    return {"board": board(view, asked.string("help") == "everything") | {"turns": turns}}


def _lines(asked: Request) -> Reply:
    return {"history": history(text_lines(asked.string("text"), "record", MAX_RECORD_BYTES))}


def _changed(asked: Request) -> Reply:
    try:
        return {"text": asked.game.text} | _board(asked)
    except CardsleuthError:
        # One of several mistakes was mended; the page asks again and is told of the next.
        return {"text": asked.game.text}


def _add(asked: Request) -> Reply:
    asked.game.add(asked.string("statement"), repair=asked.repairs)
    return _changed(asked)


def _edit(asked: Request) -> Reply:
    line, lines = asked.number("line") or 0, asked.game.record.lines
    if 0 < line <= len(lines) and is_private(lines[line - 1]):
        raise ReadError("That line is private. Change it under My cards.")
    asked.game.edit(line, asked.string("statement"), repair=asked.repairs)
    return _changed(asked)


def _mend(asked: Request) -> Reply:
    for repair in asked.repairs:
        asked.game.mend(repair)
    return _changed(asked)


def _undo(asked: Request) -> Reply:
    asked.game.undo()
    return _changed(asked)


def _private(asked: Request) -> Reply:
    """A seat's own cards; with a `statement`, that first replaces its private lines."""
    if "statement" in asked.fields:
        _replace_private(asked, asked.string("statement"))
    view = asked.game.view(asked.seat or "a")
    if not isinstance(view, FlowerView):
        raise ReadError("Only The Secret Flower has private cards.")
    everything = asked.string("help") == "everything"
    return {"text": asked.game.text, "private": private_board(view, everything)}


def _replace_private(asked: Request, statement: str) -> None:
    seats, record = asked.game.view()._seats, asked.game.record
    seat = seats.chosen(asked.seat or "a")

    def is_own(line: str) -> bool:
        return is_private(line) and seats.find(owner_word(line, seats)) == seat

    lines = tuple("" if is_own(line) else line for line in record.lines)
    asked.game = cardsleuth.Game(replace(record, lines=lines))
    if statement:
        asked.game.add(statement, repair=asked.repairs)


def _check(asked: Request) -> Reply:
    verdict = cardsleuth.check(asked.view, asked.string("claim"))
    return verdict.to_json() | {"percent": percent(verdict.chance)}


def _hint(asked: Request) -> Reply:
    return cardsleuth.hint(asked.view).to_json(asked.number("degree") or 1)


def _referee(asked: Request) -> Reply:
    """Where a flip or a declaration is safe, and no more."""
    found = cardsleuth.solve(asked.view).to_json()
    return {"places": list(found.get("flips", found.get("safe", ())))}


def _advise(asked: Request) -> Reply:
    advice = cardsleuth.advise(asked.view, strategy="best" if asked.compiled else "greedy")
    return advice.to_json() | {"chances": [move.chance for move in advice.moves]}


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
    return {"text": record.text, "deck": deck, "game": record.game}


def _export(asked: Request) -> Reply:
    record, deck = asked.game.record, asked.string("deck")
    lines = list(record.lines)
    if deck:
        lines = [
            line
            for n, line in enumerate(lines, 1)
            if n <= record._game_line or words_of(line)[:1] != ["deck"]
        ]
        lines.append(f"deck {record.game}-deck.csv")
    files = {f"{record.game}.game": "".join(f"{line}\n" for line in lines)}
    return {"files": files | ({f"{record.game}-deck.csv": f"\ufeff{deck}"} if deck else {})}


def _deck(asked: Request) -> Reply:
    """The deck in use; with `rows`, the deck that they make."""
    if "rows" in asked.fields:
        text = "".join(map(csv_line, asked.table("rows"))).encode(errors="replace")
        return _deck_reply(cardsleuth.parse_deck(text, source=DECK_NAME))
    return _deck_reply(asked.deck or cardsleuth.built_in_deck(asked.string("game")))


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
    "private": _private,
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
