"""A game, packed into a link's fragment."""

import base64
import json
import zlib

from cardsleuth import ReadError
from cardsleuth.reading.record import MAX_RECORD_BYTES, Record
from cardsleuth.reading.sheet import MAX_DECK_BYTES
from cardsleuth.session.privacy import Audience

_VERSION = "g2."


def pack(record: Record) -> str:
    packed = zlib.compress(json.dumps([Audience(record).shared_text()]).encode(), 9)
    return _VERSION + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(fragment: str) -> tuple[str, str | None]:
    """The record's text. A link of version `g1` has a deck beside it, which may be empty."""
    try:
        packed = base64.urlsafe_b64decode(fragment.removeprefix("#").split(".", 1)[-1] + "===")
        stream = zlib.decompressobj()
        parts = json.loads(stream.decompress(packed, 2 * (MAX_RECORD_BYTES + MAX_DECK_BYTES)))
    except (ValueError, RecursionError, zlib.error):
        parts = None
    match parts:
        case [str(text)] if stream.eof:
            return text, None
        case [str(text), str(deck)] if stream.eof:
            return text, deck
    raise ReadError(
        "This link is damaged or cut short.", "Ask for it to be sent again.", "bad_link"
    )
