"""Writing pages and plots, over nothing but our own earlier ones."""

import os
from pathlib import Path

from cardsleuth import ReadError
from cardsleuth.reading.files import read_bytes
from cardsleuth.reading.saving import check_not_read_only, save, unwritable

# A file is ours if it holds all the marks of one of these.
_OURS = (
    (b'<meta name="generator" content="cardsleuth">',),
    # A report and a booklet from before pages named their generator.
    (b"<h2>Findings</h2>", b"<h2>How this was measured</h2>", b'download="deck.csv"'),
    (b'<section class="cover">', b"The difficulty names the hardest technique needed;"),
    # The plot of times: as SVG by its label, and as PNG and PDF by its unusual size.
    (b"<svg", b"The average solver's time (min:s)</text>"),
    (b"Matplotlib", b"IHDR" + (1110).to_bytes(4) + (690).to_bytes(4)),
    (b"Matplotlib", b"/MediaBox [ 0 0 532.8 331.2 ]"),
)
_SEARCHED_BYTES = 16 << 20


def check_html_output(file: Path, *, force: bool = False) -> None:
    """Before the work, not after minutes of it. Even `force` replaces no record or deck."""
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
    check_replaceable(file, force=force)


def check_replaceable(file: Path, *, force: bool) -> None:
    """An empty file, such as a script's temporary one, has nothing to lose."""
    if force or not os.path.isfile(file):  # noqa: PTH113 - never raises
        return
    data = read_bytes(file, _SEARCHED_BYTES)
    if data and not any(all(mark in data for mark in marks) for marks in _OURS):
        raise ReadError(
            "It exists already, and cardsleuth did not write it.",
            "Choose another name, or add --force to replace it.",
            "exists",
            source=str(file),
        )


def save_page(file: Path, html: str, *, force: bool) -> None:
    """Checks again, since a file may have come while the page was being made."""
    check_replaceable(file, force=force)
    save(file, html)
