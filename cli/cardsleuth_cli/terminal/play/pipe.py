"""Lines from a pipe, each answered as it arrives."""

import sys
from collections.abc import Iterator
from io import BufferedReader
from typing import cast

from cardsleuth import ReadError
from cardsleuth.reading.files import text_lines
from cardsleuth.reading.record import MAX_RECORD_BYTES
from cardsleuth.reading.words import words_of
from cardsleuth_cli.terminal.play.conversation import Conversation


def read_pipe(conversation: Conversation) -> None:
    for line in _lines():
        conversation.hear(line)
        if conversation.over:
            break
    if conversation.game is None and any(map(words_of, conversation.opening.lines)):
        conversation.refuse(ReadError(conversation.opening.waiting, code="no_game_line"))


def _lines() -> Iterator[str]:
    """Whatever has arrived is read together, as far as it ends a line."""
    data = b""
    while sys.stdin and (more := cast(BufferedReader, sys.stdin.buffer).read1(MAX_RECORD_BYTES)):
        data += more
        if data.rstrip(b"\0").endswith(b"\n") or len(data) > MAX_RECORD_BYTES:
            yield from text_lines(data, "standard input", MAX_RECORD_BYTES)
            data = b""
    yield from text_lines(data, "standard input", MAX_RECORD_BYTES)
