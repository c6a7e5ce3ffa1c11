"""The one function behind the page, whether a server or Pyodide calls it."""

import json
from contextlib import suppress
from typing import Any

from cardsleuth import CardsleuthError, LimitError, ReadError
from cardsleuth.reading.deck_line import deck_file
from cardsleuth_cli.web.protocol import Reply, Send
from cardsleuth_cli.web.requests.operations import OPERATIONS
from cardsleuth_cli.web.requests.playing import change_sent
from cardsleuth_cli.web.requests.private import as_private
from cardsleuth_cli.web.requests.remedies import fault_of, in_page_words
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.sheets import error_sheet

MAX_REQUEST = 16 * 1024 * 1024
"""A backup carries all that a browser lets the page store."""
_CHANGES = ("add", "edit", "mend", "insert", "note", "draw")


def handle(request: str | bytes, *, compiled: bool) -> str:
    """JSON in, JSON out. It keeps nothing, and opens no file."""
    asked = Request({}, compiled)
    try:
        asked.fields = _fields(request)
        operation = OPERATIONS.get(asked.string("op"))
        if operation is None:
            raise ReadError("The page asked for something unknown.", "Reload it.", "bad_request")
        reply = operation(asked)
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
    with suppress(CardsleuthError):
        if asked.string("op") == "review":
            # Only the review reads everybody's cards, so a clash among them can be mended nowhere else.
            refused = {"op": "mend"}
        if asked.string("op") in _CHANGES and error.code != "typed_in_the_open":
            refused = change_sent(asked)
    return {"sheet": error_sheet(error, refused, asked.teller), "error": fault_of(error)}
