"""A game and its deck, packed into a link's fragment."""

import base64
import json
import zlib

from cardsleuth import ReadError, Record
from cardsleuth.record import MAX_RECORD_BYTES, is_private
from cardsleuth.text.sheet import MAX_DECK_BYTES
from cardsleuth.text.words import uncommented

_VERSION = "g1."


def pack(record: Record, deck: str) -> str:
    """Private lines stay behind. So do remarks, which may speak of private cards."""
    lines = (uncommented(line).rstrip() for line in record.lines if not is_private(line))
    packed = zlib.compress(json.dumps(["".join(f"{line}\n" for line in lines), deck]).encode(), 9)
    return _VERSION + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(fragment: str) -> tuple[str, str]:
    """The record's text, and the deck's or nothing."""
    try:
        packed = base64.urlsafe_b64decode(fragment.removeprefix("#").removeprefix(_VERSION) + "===")
        stream = zlib.decompressobj()
        parts = json.loads(stream.decompress(packed, 2 * (MAX_RECORD_BYTES + MAX_DECK_BYTES)))
    except (ValueError, RecursionError, zlib.error):
        parts = None
    match parts:
        case [str(text), str(deck)] if stream.eof:
            return text, deck
    raise ReadError("This link is damaged or cut short. Ask for it to be sent again.")
