"""Files and their faults, and bytes as people save them turned into lines of text."""

import re
from functools import partial
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from cardsleuth.model.errors import LimitError, ReadError, did_you_mean

# A sample of one byte leaves nothing to guess from, so the first of the encodings that can decode
# the file wins. A guess from its content would let a private line change how the others read.
_read_text = partial(
    from_bytes,
    cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
    steps=1,
    chunk_size=1,
    threshold=float("inf"),
    preemptive_behaviour=False,
)
# What Excel saves in Japan, China, Korea and Taiwan. Not cp949, whose additions to EUC-KR are rare
# in names and make Japanese pass for Korean.
_EAST_ASIAN = ["cp932", "gb18030", "euc_kr", "big5"]
# A word of two-byte characters alone. Without one, a guess would only spoil words such as 'ação'.
_EAST_ASIAN_WORD = re.compile(
    rb"(?<![\x40-\xff])(?=[\x40-\xff]*?([\x80-\xff])(?!\1)[\x80-\xff])"
    rb"(?:[\x81-\xfe][\x40-\xfe])+(?![\x40-\xff])"
)
_HALF_WIDTH = re.compile("[\uff61-\uff9f]")
_KANA = re.compile("[\u3041-\u30ff]")


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, so that an endless file is refused, not read."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        cause, remedy = "There is no such file.", _similar_file(path)
    except IsADirectoryError:
        cause, remedy = "This is a folder.", "Name a file in it."
    except OSError as error:
        cause, remedy = f"The file cannot be opened: {error.strerror}.", ""
    except ValueError:
        cause, remedy = "This cannot be a file's name.", ""
    raise ReadError(cause, remedy or "Check its name and folder.", "unreadable", source=str(path))


def _similar_file(path: Path) -> str:
    try:
        return did_you_mean(path.name, (other.name for other in path.parent.iterdir()))
    except OSError:
        return ""


def _decoded(data: bytes, source: str, *, sheet: bool) -> CharsetMatch | None:
    usual = _read_text(data).best()
    is_unicode = usual is not None and usual.encoding.startswith("utf")
    if is_unicode or not (sheet and _EAST_ASIAN_WORD.search(data.replace(b"|", b","))):
        return usual
    guesses = from_bytes(data, cp_isolation=_EAST_ASIAN, threshold=float("inf"))
    # Chinese that is read as Japanese comes out as half-width kana. The best come first.
    likely = [guess for guess in guesses if not _HALF_WIDTH.search(str(guess))] or list(guesses)
    for guess in likely:
        # The bytes of its kana are in no everyday Chinese or Korean character.
        if guess.encoding == "cp932" and _KANA.search(str(guess)):
            return guess
    if likely[1:] and not likely[0] < likely[1]:
        raise ReadError(
            "The names in this file can be read in more than one language.",
            "Save it as 'CSV UTF-8'.",
            "not_text",
            source=source,
        )
    return likely[0] if likely else usual


def text_lines(data: bytes | str, source: str, limit: int, *, sheet: bool = False) -> list[str]:
    """The lines of a file of at most `limit` bytes, without their ends.

    Only a `sheet` may be in an East Asian code page: a record has too few names to tell which.
    """
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > limit:
        most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise LimitError(
            f"The file is over the limit of {most}.", "Shorten it.", "too_large", source=source
        )
    text = data if isinstance(data, str) else _decoded(data, source, sheet=sheet)
    if text is None:
        raise ReadError(
            "This is not a text file.",
            "Save a record as plain text, and a deck as CSV.",
            "not_text",
            source=source,
        )
    lines = re.split(
        r"\r\n|\r|\n", str(text).replace("\0", "").removeprefix("\ufeff").rstrip("\x1a")
    )
    return lines if lines[-1] else lines[:-1]
