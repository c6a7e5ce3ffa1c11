"""Waiting for compiled code, which cannot be interrupted."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from cardsleuth_cli.terminal.screen import note

Result = TypeVar("Result")
_PATIENCE = 4
_COMPILING = "The first run compiles the search, which can take a minute."


def wait_for(job: Callable[[], Result], why_slow: str = _COMPILING) -> Result:
    """Runs the job on a thread of its own, so that Ctrl-C ends the command at once."""
    outcome: Future[Result] = Future()

    def work() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    if wait([outcome], _PATIENCE).not_done and sys.stderr.isatty():
        note(f"Still working. {why_slow}")
    # In slices, since on Windows an endless wait does not hear Ctrl-C.
    while wait([outcome], 0.2).not_done:
        pass
    return outcome.result()
