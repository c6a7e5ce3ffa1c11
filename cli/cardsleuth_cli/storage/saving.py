"""Checking where a page is to be written."""

import os
from pathlib import Path
from tempfile import TemporaryFile

from cardsleuth import ReadError
from cardsleuth.reading.saving import unwritable


def check_html_output(file: Path) -> None:
    """Before the work, not after minutes of it. The suffix keeps a record or deck from being replaced."""
    target, cause = Path(os.path.realpath(file)), None
    try:
        if target.exists() and not target.is_file():
            cause = "it is not an ordinary file"
        elif target.exists() and not os.access(target, os.W_OK):
            cause = "it is read-only"
        else:
            TemporaryFile(dir=target.parent).close()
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
