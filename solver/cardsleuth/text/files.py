"""Files and their faults, and bytes as people save them turned into lines of text."""

import codecs
import re
from pathlib import Path

from cardsleuth.errors import LimitError, ReadError, did_you_mean

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\x1f\x8b")


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, so that an endless file is refused, not read."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        cause = "There is no such file." + (_similar_file(path) or " Check its name and folder.")
    except IsADirectoryError:
        cause = "This is a folder. Name a file in it."
    except OSError as error:
        cause = f"The file cannot be opened: {error.strerror}."
    except ValueError:
        cause = "This cannot be a file's name."
    raise ReadError(cause, source=str(path))


def _similar_file(path: Path) -> str:
    try:
        return did_you_mean(path.name, (other.name for other in path.parent.iterdir()))
    except OSError:
        return ""


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"The folder cannot be made: {error.strerror}. Choose another place."
        raise ReadError(cause, source=str(folder)) from None


def unwritable(file: Path, cause: str | None) -> ReadError:
    text = f"The file cannot be written: {cause}. Choose another place."
    return ReadError(text, source=str(file))


def text_lines(data: bytes | str, source: str, limit: int) -> list[str]:
    """The lines of a file of at most `limit` bytes, without their ends."""
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > limit:
        most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise LimitError(f"The file is over the limit of {most}. Shorten it.", source=source)
    text = data if isinstance(data, str) else _decode(data, source)
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff").rstrip("\x1a\0"))
    return lines if lines[-1] else lines[:-1]


def _decode(data: bytes, source: str) -> str:
    if data.startswith(_NOT_TEXT):
        raise ReadError(
            "This is not a text file. Save a record as plain text, and a deck as CSV.",
            source=source,
        )
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data[:2].count(0) == 1:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    # Only the bytes that are not UTF-8 are read as Windows-1252, so that a stray one in a private
    # line cannot change how anything else reads.
    return re.sub(r"[\udc80-\udcff]", _windows_letter, data.decode(errors="surrogateescape"))


def _windows_letter(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", errors="replace")
