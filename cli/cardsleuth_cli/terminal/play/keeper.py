"""Getting the record onto the disk, or failing that, back to the user."""

import os
import tempfile
from itertools import count
from pathlib import Path

from cardsleuth import ReadError
from cardsleuth.reading.saving import save
from cardsleuth_cli.terminal import screen as terminal


class Keeper:
    def __init__(self, file: Path | None) -> None:
        self.file = file
        self.saved = ""
        self.failing = False

    def keep(self, text: str) -> None:
        """Saves the whole text, so that one good save makes up for all that failed."""
        if self.file is None or text == self.saved:
            self.failing = False
            return
        cause = _try_saving(self.file, text)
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
        if os.path.lexists(file) and file != self.file:
            raise ReadError(
                "It exists already.", "Choose another name.", "exists", source=str(file)
            )
        if cause := _try_saving(file, text):
            raise ReadError(cause, code="unwritable", source=str(file))
        self.file, self.saved, self.failing = file, text, False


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
        files = (folder / f"unsaved-{number}.game" for number in count(1))
        file = next(file for file in files if not os.path.lexists(file))
        if not _try_saving(file, text):
            return file
    return None


def _try_saving(file: Path, text: str) -> str:
    """Why it failed, or nothing."""
    try:
        save(file, text)
    except ReadError as error:
        return error.text
    except (OSError, ValueError):
        return "The file cannot be written. Choose another place."
    return ""
