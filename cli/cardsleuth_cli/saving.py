"""Writing files so that nothing is lost."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryFile

from cardsleuth import ReadError
from cardsleuth.text.files import unwritable


def save(file: Path, text: str, *, mark: bool = False) -> None:
    """Replaces the file in one step, so that it is whole whenever the program is killed.

    `mark` adds a byte-order mark, without which Excel does not read a CSV as UTF-8.
    """
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8-sig" if mark else "utf-8", errors="replace") as out:
            out.write(text)
            out.flush()
            os.fsync(out.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise unwritable(file, error.strerror) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def save_new(file: Path, text: str, *, mark: bool = False) -> None:
    """Never replaces a file that holds something else."""
    if (
        file.is_file()
        and file.read_bytes().decode("utf-8-sig", "replace").splitlines() == text.splitlines()
    ):
        return
    if file.exists():
        raise ReadError("It exists already. Choose another name.", source=str(file))
    save(file, text, mark=mark)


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
        text = "This writes a web page, which a browser can save as a PDF. End its name in '.html'."
        raise ReadError(text, source=str(file))
