"""A worker process of `serve`: a line of hex for each request in, a line of JSON out."""

import os
import sys
from queue import SimpleQueue
from threading import Thread

from cardsleuth_cli.web.handler import handle

# Loads the library before the first tap has to wait for it.
WARM_UP = '{"op": "board", "text": "game flower regular 5\\n", "help": "everything"}'


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin:
        requests.put(bytes.fromhex(line))
    # The server is gone, however it ended: the work in hand is of no use.
    os._exit(0)


def main() -> None:
    # Whatever else prints must not be taken for an answer.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[requests], daemon=True).start()
    handle(WARM_UP, compiled=True)
    while True:
        answer = handle(requests.get(), compiled=True)
        answers.write(answer.replace("\n", " ").encode(errors="replace") + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
