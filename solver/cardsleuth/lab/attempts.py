"""Solvers' results as people type them: their times, their puzzles, and which of them can be used."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from cardsleuth.model.errors import (
    CardsleuthError,
    LineWarning,
    Note,
    ReadError,
    did_you_mean,
    quoted,
)
from cardsleuth.model.phrases import counted
from cardsleuth.puzzles.making import origin_of
from cardsleuth.records.decks import Row, SheetKind, Spreadsheet, read_sheet
from cardsleuth.records.files import read_bytes
from cardsleuth.records.record import MAX_RECORD_BYTES, Record, record_of
from cardsleuth.records.words import fold, is_number, tidy

# A column of times, as people type them and as spreadsheets rewrite them.

_CLOCK = re.compile(
    r"(?:([0-9]{1,4}):)?([0-9]{1,4}):([0-5][0-9](?:[.,][0-9]+)?)(?: ?([ap])\.?m\.?)?"
)
_NUMBER = re.compile(r"[0-9]{1,7}(?:[.,][0-9]+)?|[0-9](?:[.,][0-9]+)?e\+?0?[0-6]")
_GROUPED = re.compile(r"([0-9]{1,3})(?:[ ']|,(?=...\.)|\.(?=...,))([0-9]{3}(?:[.,][0-9]+)?)")
_UNIT = re.compile(r" ?(?:s|secs?|seconds?)$")
_REMEDY = "Type seconds, as in 95, or minutes and seconds, as in 1:35."


def has_two_readings(cell: str) -> bool:
    """A spreadsheet takes a typed 1:35 for hours and minutes, and may save it as 1:35:00."""
    clock = _CLOCK.fullmatch(fold(cell))
    return bool(clock and clock[1] and clock[3] == "00")


def keeps_hours(cells: Iterable[str]) -> bool:
    """Real hours, minutes and seconds seldom end in :00, and rewritten times always do."""
    long = [cell for cell in cells if cell.count(":") == 2]
    return 2 * sum(map(has_two_readings, long)) < len(long)


def seconds_of(cell: str, *, hours: bool) -> float:
    """`hours` says that 1:35:00 means what it says, and is not a rewritten 1:35."""
    text = _UNIT.sub("", fold(cell))
    if clock := _CLOCK.fullmatch(text):
        parts = [_decimal(part) for part in clock.groups()[:3] if part]
        if clock[4]:
            parts[0] = parts[0] % 12 + 12 * (clock[4] == "p")
        # From 24:00 up a spreadsheet adds :00 whatever the column's format.
        if has_two_readings(text) and (not hours or parts[0] >= 24):
            parts.pop()
        return sum(part * 60.0**power for power, part in enumerate(reversed(parts)))
    if re.fullmatch(r"[1-9][.,][0-9]{3}", text):
        raise ReadError(
            f"{quoted(cell)} could be thousands of seconds, or a few.",
            f"Type {text[0]}{text[2:]} or {text[0]}.",
            "bad_time",
        )
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1] + grouped[2]
    if not _NUMBER.fullmatch(text):
        raise ReadError(f"{quoted(cell)} is not a time.", _REMEDY, "bad_time")
    return _decimal(text)


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def clock_time(seconds: float) -> str:
    """`1:35`. The minutes run on past the hour."""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


# The solvers' results, read from a CSV file.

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


def _readings(sheet: Spreadsheet, hours: bool) -> list[LineWarning]:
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


# Which attempts can be used, and what the designer should know about them.


def sifted(attempts: Sequence[TimedAttempt]) -> tuple[list[TimedAttempt], list[LineWarning]]:
    untimed = [attempt for attempt in attempts if attempt.seconds < 1]
    firsts: dict[tuple[str, str], TimedAttempt] = {}
    repeats = []
    for attempt in attempts:
        is_first = firsts.setdefault((attempt.puzzle, attempt.solver), attempt) is attempt
        if not is_first and attempt.seconds >= 1:
            repeats.append(attempt)
    firsts = {key: attempt for key, attempt in firsts.items() if attempt.seconds >= 1}
    usual = median([attempt.seconds for attempt in firsts.values() if attempt.finished] or [0])
    tried = {a.puzzle for a in firsts.values() if a.finished or a.seconds >= usual}
    kept = [attempt for attempt in firsts.values() if attempt.puzzle in tried]
    brief = [attempt for attempt in firsts.values() if attempt.puzzle not in tried]
    warnings = [
        *_left_out(untimed, "An unfinished attempt with no time tells nothing.", "untimed"),
        *_left_out(repeats, "Only a solver's first attempt at a puzzle counts.", "repeated"),
        *_left_out(brief, "Nobody finished this puzzle or stayed long enough to tell.", "untried"),
        *_apart(kept),
    ]
    return kept, warnings


def _left_out(attempts: Sequence[TimedAttempt], why: str, code: str) -> Iterator[LineWarning]:
    if attempts:
        more = f", with {counted(len(attempts) - 1, 'row')} like it" if attempts[1:] else ""
        yield LineWarning(attempts[0].line, Note(f"{why} The row is left out{more}.", "", code))


def _apart(attempts: Sequence[TimedAttempt]) -> Iterator[LineWarning]:
    groups = _groups(attempts)
    if groups[1:]:
        first = min(groups, key=len)[0]
        cause = (
            f"The solvers fall into {len(groups):,} groups that share no puzzle, and those of "
            f"{quoted(first.puzzle)} are one. The groups are taken to be equally quick; if they are "
            "not, the result misleads."
        )
        yield LineWarning(first.line, Note(cause, "Give them some puzzles in common.", "unlinked"))


def _groups(attempts: Sequence[TimedAttempt]) -> list[list[TimedAttempt]]:
    """The attempts that are joined by a chain of shared puzzles and solvers."""
    sharing = defaultdict(list)
    for attempt in attempts:
        sharing["puzzle", attempt.puzzle].append(attempt)
        sharing["solver", attempt.solver].append(attempt)
    groups = []
    while sharing:
        group, waiting = set(), [next(iter(sharing))]
        while waiting:
            for attempt in sharing.pop(waiting.pop(), ()):
                group.add(attempt)
                waiting += [("puzzle", attempt.puzzle), ("solver", attempt.solver)]
        groups.append(sorted(group, key=lambda attempt: attempt.line))
    return groups


# The puzzles in a folder, found by the names that a table of results gives them.


@dataclass(frozen=True)
class Scored:
    file: str
    score: float
    stand_in: bool
    game: str = "flower"
    measures: Mapping[str, float] = field(default_factory=dict)


class Shelf:
    """A puzzle answers to its file's name, with or without folders and suffix, or to its title."""

    def __init__(self, files: Mapping[str, Path], with_deck: Callable[[Record], Record]) -> None:
        self._files, self._with_deck = files, with_deck
        self._named: dict[str, set[str]] = defaultdict(set)
        self._titled: dict[str, set[str]] = defaultdict(set)
        for source in files:
            parts = Path(source).parts
            for start in range(len(parts)):
                self._named[_key(str(Path(*parts[start:])))].add(source)
            try:
                record = self._read(source)
            except CardsleuthError:
                # It is reported only if the results name it.
                continue
            self._titled[_key(record.title)].add(source)
            if origin := origin_of(record.lines[0]):
                # Stored results may have that whole line, or the title as earlier releases gave it.
                rest = record.title.partition(",")[2]
                for title in (
                    record.lines[0],
                    f"Puzzle {origin.number} of seed {origin.seed},{rest}",
                ):
                    self._titled[_key(title)].add(source)

    def find(self, name: str) -> str:
        """The one file that this name means."""
        found = sorted(self._named.get(_key(name)) or self._titled.get(_key(name)) or ())
        if not found:
            close = did_you_mean(name, (Path(source).stem for source in self._files))
            raise ReadError(
                f"The folder has no puzzle called {quoted(name)}.",
                close or "Give its file's name or its title.",
                "no_such_puzzle",
            )
        if found[1:]:
            raise ReadError(
                f"{quoted(name)} could be {found[0]} or {found[1]}.",
                "Give its file's name, with the folder if need be.",
                "ambiguous",
            )
        return found[0]

    def name(self, source: str) -> str:
        """The shortest name that means only this file."""
        stem = Path(source).stem
        return stem if len(self._named[_key(Path(source).name)]) == 1 else source

    def record(self, source: str) -> Record:
        return self._with_deck(self._read(source))

    def _read(self, source: str) -> Record:
        file = self._files[source]
        return record_of(read_bytes(file, MAX_RECORD_BYTES), source, file.parent, None, None)


def _key(name: str) -> str:
    key = fold(tidy(name)).replace("\\", "/").removesuffix(".game")
    # A spreadsheet turns 007 into 7.
    return key.lstrip("0") or "0" if is_number(key) else key
