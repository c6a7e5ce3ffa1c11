"""The one function behind the page, whether a server or Pyodide calls it."""

import json

from cardsleuth import CardsleuthError, LimitError, ReadError
from cardsleuth_cli.web.requests.operations import OPERATIONS
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.requests.wording import shown_error, with_notes_reworded

MAX_REQUEST = 2 * 1024 * 1024


def handle(request: str | bytes, *, compiled: bool) -> str:
    """JSON in, JSON out. It keeps nothing, and opens no file."""
    try:
        if len(request) > MAX_REQUEST:
            raise LimitError("The request is too large. Shorten the record.")
        try:
            fields = json.loads(request)
        except (ValueError, RecursionError):
            raise ReadError("The request is not JSON. Reload the page.") from None
        asked = Request(fields if isinstance(fields, dict) else {}, compiled)
        operation = OPERATIONS.get(asked.string("op"))
        if operation is None:
            raise ReadError("The page asked for something unknown. Reload it.")
        return json.dumps(with_notes_reworded(operation(asked)))
    except CardsleuthError as error:
        return json.dumps({"error": shown_error(error)})
