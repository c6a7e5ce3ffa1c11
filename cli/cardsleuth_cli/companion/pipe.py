"""Lines from a pipe, each answered as it arrives."""

import codecs
import sys
from collections.abc import Iterator

from cardsleuth import ReadError
from cardsleuth.record import MAX_RECORD_BYTES
from cardsleuth.text.files import text_lines
from cardsleuth.text.words import words_of
from cardsleuth_cli.companion.conversation import Conversation


def read_pipe(conversation: Conversation) -> None:
    for line in _lines():
        conversation.hear(line)
        if conversation.over:
            break
    if conversation.game is None and any(map(words_of, conversation.opening.lines)):
        conversation.refuse(ReadError(conversation.opening.waiting))


def _lines() -> Iterator[str]:
    while sys.stdin and (data := sys.stdin.buffer.readline(MAX_RECORD_BYTES + 1)):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # UTF-16 cannot be cut at a line feed's byte.
            data += sys.stdin.buffer.read(MAX_RECORD_BYTES)
        yield from text_lines(data, "standard input", MAX_RECORD_BYTES)
