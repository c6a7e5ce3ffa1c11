"""The one function behind the page, whether a server or Pyodide calls it."""

import json

from cardsleuth import CardsleuthError, ContradictionError, LimitError, ReadError
from cardsleuth_cli.web.requests.operations import OPERATIONS
from cardsleuth_cli.web.requests.request import Request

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
        return json.dumps(operation(asked))
    except CardsleuthError as error:
        shown = error.to_json() | {"typed": error.typed}
        if isinstance(error, ContradictionError):
            shown["clash"] = [{"line": n, "text": text} for n, text in error.conflict.items()]
        return json.dumps({"error": shown})
