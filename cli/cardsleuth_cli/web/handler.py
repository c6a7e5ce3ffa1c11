"""The one function behind the page, whether a server or Pyodide calls it, and all that it can be asked."""

import gc
import json
from contextlib import suppress
from typing import Any

from cardsleuth import CardsleuthError, LimitError, ReadError
from cardsleuth.records.heading import deck_file
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Reply, Send
from cardsleuth_cli.web.requests import decks, moves, practice, puzzles, questions, shelf, workshop
from cardsleuth_cli.web.requests.moves import as_private, change_sent
from cardsleuth_cli.web.requests.request import Operation, Request, fault_of, in_page_words
from cardsleuth_cli.web.screens.sheets import error_sheet

# Everything that the page can ask. It is for the page alone, and may change with it.

OPERATIONS: dict[str, Operation] = {
    "board": moves.showing,
    "looks_private": moves.looks_private,
    "add": moves.add,
    "edit": moves.edit,
    "mend": moves.mend_in_private,
    "undo": moves.undo,
    "private": moves.own_cards,
    "check": questions.check_claim,
    "about": questions.about_card,
    "hint": questions.give_hint,
    "referee": questions.referee,
    "advise": questions.give_advice,
    "review": questions.give_review,
    "link": shelf.share,
    "invite": shelf.invite,
    "open_link": shelf.open_link,
    "import": shelf.open_files,
    "file_name": shelf.file_name,
    "deck": decks.read_deck,
    "plan": questions.give_plan,
    "why": questions.give_reasons,
    "colours_form": moves.names_form,
    "name_colours": moves.name_them,
    "settle_asks": moves.settle_asks,
    "redo": moves.redo,
    "insert": moves.insert,
    "note": moves.note,
    "tick": moves.tick,
    "draw": moves.draw,
    "take_advice": moves.take_advice,
    "mark": moves.mark,
    "unmark": moves.mark,
    "make_puzzle": puzzles.make_puzzle,
    "next_puzzle": puzzles.next_puzzle,
    "pencil": puzzles.pencil,
    "cross_off": puzzles.cross_off,
    "take_hint": questions.take_hint,
    "answer": puzzles.answer,
    "results": puzzles.results,
    "line_form": moves.line_form,
    "claim_form": questions.claim_form,
    "whose_cards": moves.whose_cards,
    "cards_form": moves.own_form,
    "enter_cards": moves.enter_cards,
    "new_game": shelf.new_game,
    "offer_deck": decks.offer_deck,
    "take_deck": decks.give_deck,
    "upgrade": decks.upgrade,
    "pack": shelf.pack,
    "summaries": shelf.summaries,
    "review_kept": questions.review_kept,
    "daily_puzzle": puzzles.daily_puzzle,
    "technique_puzzle": puzzles.technique_puzzle,
    "progress": puzzles.my_progress,
    "practise": practice.practise,
    **dict.fromkeys(("bots", "coach", "play_again"), moves.showing),
    **workshop.OPERATIONS,
}


MAX_REQUEST = 16 * 1024 * 1024
"""A backup carries all that a browser lets the page store."""
_CHANGES = ("add", "edit", "mend", "insert", "note", "draw")


def handle(request: str | bytes, *, compiled: bool) -> str:
    """JSON in, JSON out. It keeps nothing, and opens no file."""
    asked = Request({}, compiled)
    try:
        asked.fields = _fields(request)
        operation = OPERATIONS.get(op := asked.string("op"))
        if operation is None:
            raise ReadError("The page asked for something unknown.", "Reload it.", "bad_request")
        reply = practice.practising(asked, op, operation)
    except CardsleuthError as error:
        reply = _refusal(asked, error)
    if "sheet" in reply and asked.fields.get("seat"):
        reply["sheet"] = as_private(asked, reply["sheet"])
    if "screen" in reply:
        with suppress(CardsleuthError):
            shown = asked.about(reply["text"]) if reply.get("opened") else asked
            record = shown.game.record
            reply["screen"]["deck"] = {"game": record.game, "missing": deck_file(record) or ""}
    return json.dumps(in_page_words(reply))


def _fields(request: str | bytes) -> dict[str, Any]:
    if len(request) > MAX_REQUEST:
        raise LimitError("The request is too large.", "Shorten the record.", "too_large")
    try:
        fields = json.loads(request)
    except (ValueError, RecursionError):
        raise ReadError("The request is not JSON.", "Reload the page.", "bad_request") from None
    return fields if isinstance(fields, dict) else {}


def _refusal(asked: Request, error: CardsleuthError) -> Reply:
    refused: Send | None = None
    is_played = False
    with suppress(CardsleuthError):
        is_played = asked.practice is not None
    with suppress(CardsleuthError):
        if asked.string("op") == "review":
            # Only the review reads everybody's cards, so a clash among them can be mended nowhere else.
            refused = {"op": "mend"}
        if asked.string("op") in _CHANGES and error.code != "typed_in_the_open":
            refused = change_sent(asked)
    reply: Reply = {"sheet": error_sheet(error, refused, asked.teller), "error": fault_of(error)}
    if refused and refused.get("statement") and not refused.get("seat") and not is_played:
        reply["said"] = [say("That was not noted. The table is as it was.", "warning")]
    return reply


# What the offline site does before it takes a snapshot, so that a later visit need not.

_FLOWER = "game flower regular 3\n12 b2 red\n"
_GUARDIANS = "game guardians 3\nme a\n"
_REQUESTS = (
    {"op": "add", "text": _FLOWER, "statement": "13 a3 13-16"},
    {"op": "check", "text": _FLOWER, "claim": "secret is 14"},
    {"op": "check", "text": _FLOWER, "claim": "what can b2 be?"},
    {"op": "hint", "text": _FLOWER},
    {"op": "board", "text": _GUARDIANS},
    {"op": "practise", "game": "flower", "level": "regular", "players": 3},
    {"op": "make_puzzle", "game": "flower", "level": "easy"},
    {"op": "make_puzzle", "game": "guardians", "level": "easy"},
)


def warm_up() -> None:
    """Answers samples, since the library imports its parts only when they are wanted."""
    for request in _REQUESTS:
        reply = json.loads(handle(json.dumps(request | {"help": "everything"}), compiled=False))
        assert "error" not in reply, reply["error"]
    # What is loaded now stays for good, so no tap should wait while it is searched for garbage.
    gc.collect()
    gc.freeze()
