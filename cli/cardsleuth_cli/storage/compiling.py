"""Filling Numba's cache in the background, so that nobody waits for the first advice."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import cardsleuth

_ANY_TURN = "game flower regular 3\nprivate a row 2 7 14 hand 5 12\ndeck built-in\n"


@contextmanager
def compiling() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether it is still at work.

    It is a process, since a thread would hold up every tap. One that fails only leaves the
    compiling to the first advice.
    """
    nowhere = subprocess.DEVNULL
    # -P: a file in the current folder must not stand in for a module.
    command = [sys.executable, "-P", "-m", __name__]
    # In a group of its own, so that the Ctrl-C that stops one job does not stop this.
    with subprocess.Popen(
        command,
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as process:
        try:
            yield lambda: process.poll() is None
        finally:
            process.kill()


if __name__ == "__main__":
    cardsleuth.advise(cardsleuth.take_view(cardsleuth.parse_record(_ANY_TURN), seat="a"))
