"""What the offline site does before it takes a snapshot, so that a later visit need not."""

import gc
import json

from cardsleuth_cli.web.handler import handle

_FLOWER = "game flower regular 3\n12 b2 red\n"
_GUARDIANS = "game guardians 3\nme a\n"
_REQUESTS = (
    {"op": "add", "text": _FLOWER, "statement": "13 a3 13-16"},
    {"op": "check", "text": _FLOWER, "claim": "secret is 14"},
    {"op": "check", "text": _FLOWER, "claim": "what can b2 be?"},
    {"op": "hint", "text": _FLOWER},
    {"op": "board", "text": _GUARDIANS},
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
