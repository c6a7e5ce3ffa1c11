"""Writing files so that nothing is lost."""

import os
import shutil
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from cardsleuth.model.errors import CardsleuthError, ReadError
from cardsleuth.reading.files import read_bytes, text_lines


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
