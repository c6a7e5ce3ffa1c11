"""Checking where a page is to be written."""

import os
from pathlib import Path

from cardsleuth import ReadError
from cardsleuth.reading.saving import check_not_read_only, unwritable


def check_html_output(file: Path) -> None:
    """Before the work, not after minutes of it. The suffix keeps a record or deck from being replaced."""
    target, cause = Path(os.path.realpath(file)), None
    try:
        if target.exists() and not target.is_file():
            cause = "it is not an ordinary file"
        else:
            check_not_read_only(file)
            # Not TemporaryFile, which on Windows tries billions of names in a forbidden folder.
            probe = target.with_name(f".{os.getpid()}.probe")
            probe.touch()
            probe.unlink()
    except OSError as error:
        cause = error.strerror
    if cause:
        raise unwritable(file, cause)
    if target.suffix.lower() not in (".html", ".htm"):
        raise ReadError(
            "This writes a web page, which a browser can save as a PDF.",
            "End its name in '.html'.",
            "not_html",
            source=str(file),
        )
