"""Getting the record onto the disk, or failing that, back to the user."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from cardsleuth import CardsleuthError, ReadError
from cardsleuth.reading.files import read_bytes, text_lines
from cardsleuth.reading.record import MAX_RECORD_BYTES
from cardsleuth.reading.saving import check_free, save
from cardsleuth_cli.terminal import screen as terminal

LOCK_SECONDS = 5


class Keeper:
    """It never writes over what it has not read, since another program may have the file too."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self.saved = ""
        self.failing = False

    def read(self) -> list[str]:
        """The file's lines, which from now on count as saved."""
        lines = _lines_in(self.file) if self.file else []
        self.saved = "".join(f"{line}\n" for line in lines)
        return lines

    @property
    def is_outdated(self) -> bool:
        """Whether the file holds something other than was last read or saved."""
        if self.file is None or not os.path.lexists(self.file):
            return False
        try:
            return _lines_in(self.file) != _lines_of(self.saved.encode(errors="replace"), self.file)
        except CardsleuthError:
            return True

    def keep(self, text: str) -> None:
        """Saves the whole text, so that one good save makes up for all that failed."""
        if self.file is None or text == self.saved:
            self.failing = False
            return
        cause = _try_saving(self.file, text, self._before_replacing)
        if not cause:
            self.saved = text
        elif not self.failing:
            terminal.note(
                ("Not saved: ", "bold red"),
                f"{self.file}: {cause} The game goes on: 'save FILE' keeps it elsewhere, or else "
                "the record is printed when you leave.",
            )
        self.failing = bool(cause)

    def move_to(self, file: Path, text: str) -> None:
        if file != self.file:
            check_free(file)
        if cause := _try_saving(file, text, self._before_replacing):
            raise ReadError(cause, "Choose another place.", "unwritable", source=str(file))
        self.file, self.saved, self.failing = file, text, False

    def _before_replacing(self, file: Path) -> None:
        if file != self.file:
            check_free(file)
        elif self.is_outdated:
            raise ReadError(
                "Another program has changed it, so it is left as it is.", code="outdated"
            )
        elif file.exists():
            _keep_original(file)


def _lines_in(file: Path) -> list[str]:
    return _lines_of(read_bytes(file, MAX_RECORD_BYTES), file) if os.path.lexists(file) else []


def _lines_of(data: bytes, file: Path) -> list[str]:
    return text_lines(data, str(file), MAX_RECORD_BYTES)


def _keep_original(file: Path) -> None:
    """A file that is not UTF-8 may have been misread, and rewriting it would make that final."""
    data = file.read_bytes()
    if data.decode(errors="replace").encode() != data or b"\0" in data:
        copy = _first_free(file.with_name(f"{file.name}.original-{n}") for n in count(1))
        shutil.copy2(file, copy)
        terminal.note(f"{file} is now saved as UTF-8. The original is kept as {copy}")


def _first_free(files: Iterable[Path]) -> Path:
    return next(file for file in files if not os.path.lexists(file))


def hand_back(text: str, shown: str) -> None:
    """Prints a record that no file holds. Private lines go to a file, never to the screen."""
    if shown != text:
        if spare := _spare_copy(text):
            terminal.note(f"Private lines are not printed. The whole record is in {spare}")
        else:
            terminal.note("No file can be written, so the private lines must be typed again.")
    terminal.tell()
    terminal.print_data(shown)


def _spare_copy(text: str) -> Path | None:
    for folder in (Path(), Path(tempfile.gettempdir())):
        file = _first_free(folder / f"unsaved-{number}.game" for number in count(1))
        if not _try_saving(file, text, check_free):
            return file
    return None


def _try_saving(file: Path, text: str, check: Callable[[Path], None]) -> str:
    """Why it failed, or nothing."""
    try:
        save(file, text, guard=_locked(file, check))
    except ReadError as error:
        return error.cause
    except (OSError, ValueError):
        return "The file cannot be written."
    return ""


@contextmanager
def _locked(file: Path, check: Callable[[Path], None]) -> Iterator[None]:
    """Checks the file, and keeps every other `play` from replacing it until the block ends."""
    # Imported here, so that only a game that is saved pays for it.
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(file))
    lock = target.with_name(f".{target.name}.lock")
    try:
        with FileLock(lock, timeout=LOCK_SECONDS):
            try:
                check(file)
                yield
            finally:
                # While it is held, so that a waiter starts again with a new one. Windows refuses,
                # but there filelock removes it.
                with suppress(OSError):
                    lock.unlink()
    except Timeout:
        raise ReadError("Another program is saving it.", code="locked") from None
