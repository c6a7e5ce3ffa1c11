"""Files: decoded as editors and Excel save them, and written so that nothing is lost."""

import os
import re
import shutil
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, did_you_mean

# Files and their faults, and bytes as people save them turned into lines of text.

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


# Writing files so that nothing is lost.


def save(
    file: Path, text: str, *, mark: bool = False, guard: AbstractContextManager[None] | None = None
) -> None:
    """Replaces the file in one step, so that it is whole whenever the program is killed.

    `mark` adds a byte-order mark, without which Excel does not read a CSV as UTF-8. The file is
    replaced inside `guard`, which may raise to leave it as it is.
    """
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        check_not_read_only(file)
        with draft.open("w", encoding="utf-8-sig" if mark else "utf-8", errors="replace") as out:
            # First, so that the draft is never open to more readers than the file.
            if target.exists():
                shutil.copymode(target, draft)
            out.write(text)
            out.flush()
            os.fsync(out.fileno())
        with guard or nullcontext():
            draft.replace(target)
    except OSError as error:
        raise unwritable(file, error.strerror) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def check_not_read_only(file: Path) -> None:
    """Replacing a file needs no leave from the file itself, and root needs none at all."""
    if file.exists() and not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
        raise unwritable(file, "it is read-only")


def save_new(file: Path, text: str, *, mark: bool = False) -> None:
    """Never replaces a file that holds something else."""
    with suppress(CardsleuthError):
        limit = 4 * len(text) + 4
        if os.path.lexists(file) and (
            text_lines(read_bytes(file, limit), str(file), limit) == text.splitlines()
        ):
            return
    check_free(file)
    save(file, text, mark=mark)


def check_free(file: Path) -> None:
    if os.path.lexists(file):
        raise ReadError(
            "It exists already.", "Choose another name or folder.", "exists", source=str(file)
        )


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ReadError(
            f"The folder cannot be made: {error.strerror}.",
            "Choose another place.",
            "unwritable",
            source=str(folder),
        ) from None


def unwritable(file: Path, cause: str | None) -> ReadError:
    return ReadError(
        f"The file cannot be written: {cause}.",
        "Choose another place.",
        "unwritable",
        source=str(file),
    )
