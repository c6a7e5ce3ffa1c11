"""A worker process of `serve`: a line of hex for each request in, a line of JSON out."""

import os
import sys
from collections.abc import Iterable
from queue import SimpleQueue
from threading import Thread

from cardsleuth_cli.web.handler import handle

# Loads the library before the first tap has to wait for it.
WARM_UP = '{"op": "board", "text": "game flower regular 5\\n", "help": "everything"}'


def _listen(lines: Iterable[str], requests: SimpleQueue[bytes]) -> None:
    for line in lines:
        requests.put(bytes.fromhex(line))
    # The server is gone, however it ended: the work in hand is of no use.
    os._exit(0)


def _taken_from_stdin() -> Iterable[str]:
    """On Windows, NumPy's import hangs for as long as a thread is waiting on standard input."""
    lines = os.fdopen(os.dup(0), encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return lines


def main() -> None:
    # Whatever else prints must not be taken for an answer.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[_taken_from_stdin(), requests], daemon=True).start()
    handle(WARM_UP, compiled=True)
    while True:
        answer = handle(requests.get(), compiled=True)
        answers.write(answer.replace("\n", " ").encode(errors="replace") + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
