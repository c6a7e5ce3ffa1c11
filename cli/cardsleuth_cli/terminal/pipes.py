"""Output whose reader has gone."""

import os
import sys
from contextlib import suppress


def drop_output() -> None:
    """Python flushes standard output again as it exits, which must not fail again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
