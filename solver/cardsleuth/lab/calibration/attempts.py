"""The solvers' results, read from a CSV file."""

import re
from dataclasses import dataclass
from pathlib import Path

from cardsleuth.lab.calibration.times import has_two_readings, keeps_hours, seconds_of
from cardsleuth.model.errors import LineWarning, ReadError, quoted
from cardsleuth.model.notes import Note
from cardsleuth.model.phrases import counted
from cardsleuth.reading.files import read_bytes
from cardsleuth.reading.sheet import Row, Sheet, SheetKind, read_sheet
from cardsleuth.reading.words import fold

_HEADER = ("puzzle", "solver", "seconds", "solved")
_KIND = SheetKind("table", 1024 * 1024, "Add what is missing, and save the file as CSV.")
# Spreadsheets save a ticked box in their own language.
_YES = ("yes", "y", "true", "1", "solved", "wahr", "vrai", "verdadero", "vero", "waar")
_NO = ("no", "n", "false", "0", "unsolved", "falsch", "faux", "falso", "onwaar")


@dataclass(frozen=True)
class TimedAttempt:
    line: int
    puzzle: str
    solver: str
    seconds: float
    solved: bool
    hinted: bool

    @property
    def finished(self) -> bool:
        """With a hint, all that is known is that it would have taken longer alone."""
        return self.solved and not self.hinted


def read_attempts(file: Path) -> tuple[list[TimedAttempt], list[LineWarning]]:
    sheet = read_sheet(read_bytes(file, _KIND.max_bytes), str(file), [_HEADER], _KIND)
    if not sheet.rows:
        raise sheet.fault("The table has no results.", "Add a row for each attempt.", "no_results")
    hours = keeps_hours(row.cells["seconds"] for row in sheet.rows)
    attempts = []
    for row in sheet.rows:
        try:
            attempts.append(_attempt(row, hours))
        except ReadError as error:
            raise sheet.fault(error.cause, error.remedy, error.code, row.line) from None
    return attempts, _readings(sheet, hours)


def _attempt(row: Row, hours: bool) -> TimedAttempt:
    cells = row.cells
    for column in ("puzzle", "solver", "solved"):
        if not cells[column]:
            raise ReadError(f"The cell for '{column}' is empty.", "Fill it in.", "missing")
    if (answer := fold(cells["solved"])) not in _YES + _NO:
        cause = f"{quoted(cells['solved'])} does not say whether it was solved."
        raise ReadError(cause, "Type yes or no.", "bad_cell")
    solved = answer in _YES
    seconds = seconds_of(cells["seconds"], hours=hours) if cells["seconds"] else 0
    if solved and seconds < 1:
        raise ReadError(
            "A solved puzzle needs a time of a second or more.",
            "Type one such as 95 or 1:35, in a column that is formatted as text.",
            "bad_time",
        )
    hinted = _hinted(cells.get("hints", ""))
    # Phones end a name with a full stop, which must not make a second solver.
    solver = fold(cells["solver"]).rstrip(".")
    return TimedAttempt(row.line, cells["puzzle"], solver, seconds, solved, hinted)


def _hinted(cell: str) -> bool:
    word = fold(cell)
    if count := re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)?", word):
        return int(count[1]) > 0
    if word not in (*_YES, *_NO, "", "-", "none"):
        cause = f"{quoted(cell)} is not a number of hints."
        raise ReadError(cause, "Type a whole number, or leave the cell empty.", "bad_cell")
    return word in _YES


def _readings(sheet: Sheet, hours: bool) -> list[LineWarning]:
    """Says how the times with two readings were taken, unless both are under an hour."""
    doubtful = [
        row
        for row in sheet.rows
        if has_two_readings(cell := row.cells["seconds"])
        and (not hours or seconds_of(cell, hours=hours) >= 3600)
    ]
    if not doubtful:
        return []
    cell = doubtful[0].cells["seconds"]
    text = (
        f"{quoted(cell)} is read as {counted(round(seconds_of(cell, hours=hours)), 'second')}"
        f"{f', and {len(doubtful) - 1:,} more likewise' if doubtful[1:] else ''}. "
        "Spreadsheets add :00 to minutes and seconds. Times in seconds leave no doubt."
    )
    return [LineWarning(doubtful[0].line, Note(text, "", "time_reread"))]
