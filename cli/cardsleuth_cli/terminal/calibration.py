"""Scores against solvers' times."""

from collections.abc import Iterator, Sequence
from math import log

from cardsleuth import Calibration, TimedPuzzle
from cardsleuth.lab.calibration.times import clock_time
from cardsleuth.model.phrases import counted
from cardsleuth_cli.terminal.screen import Screen, note

_ROWS, _MOST_COLUMNS, _MARGIN = 10, 56, 12
_MARKS = {"harder": "H", "easier": "E"}


def show_calibration(found: Calibration) -> None:
    screen = Screen()
    screen.heading(
        f"{counted(len(found.puzzles), 'puzzle')}, {counted(found.solvers, 'solver')}, "
        f"{counted(found.attempts, 'attempt')} ({found.unfinished:,} unfinished)"
    )
    for finding in found.findings:
        screen.say(finding)
    if found.verdict != "too_few":
        _show_strays(screen, found)
        screen.heading("The average solver's time (min:s) against the score")
        for line in _scatter(found.puzzles, min(screen.width - _MARGIN, _MOST_COLUMNS)):
            screen.say(line)
    screen.gap()
    screen.table(
        [("Puzzle", "Score", "Finished", "Time", "95% interval"), *map(_row, found.puzzles)]
    )
    screen.show()
    for warning in found.warnings:
        note((f"Line {warning.line}: ", "yellow"), warning.text)
    for error in found.skipped:
        note(("Skipped ", "yellow"), str(error))


def _show_strays(screen: Screen, found: Calibration) -> None:
    strays = [puzzle for puzzle in found.puzzles if puzzle.proved]
    screen.gap()
    for puzzle in strays:
        screen.say(
            (f"{puzzle.name} proved {puzzle.proved} than graded", "bold"),
            f" ({_MARKS[str(puzzle.proved)]}): {_time(puzzle)}, where its score suggests "
            f"{clock_time(puzzle.expected or 0)}.",
            hang=2,
        )
    if strays and found.verdict != "agrees":
        screen.say("Among the other puzzles, higher scores did take longer.")
    if not strays and found.verdict == "agrees":
        screen.say("No puzzle is clearly harder or easier than graded.")


def _time(puzzle: TimedPuzzle) -> str:
    return clock_time(puzzle.seconds) + ("" if puzzle.finished else "?")


def _row(puzzle: TimedPuzzle) -> tuple[str, ...]:
    interval = " to ".join(map(clock_time, puzzle.interval)) if puzzle.finished else "-"
    finished = f"{puzzle.finished:,} of {puzzle.attempts:,}"
    return puzzle.name, f"{puzzle.score:.1f}", finished, _time(puzzle), interval


def _scatter(puzzles: Sequence[TimedPuzzle], columns: int) -> Iterator[str]:
    """Time is on a log scale. The scores, and the times, must not all be the same."""
    first, last = puzzles[0].score, puzzles[-1].score
    low, high = min(p.seconds for p in puzzles), max(p.seconds for p in puzzles)
    grid = [[" "] * columns for _ in range(_ROWS)]
    # Strays are drawn last, so that no other mark covers them.
    for puzzle in sorted(puzzles, key=lambda puzzle: bool(puzzle.proved)):
        row = round((_ROWS - 1) * log(high / puzzle.seconds) / log(high / low))
        column = round((columns - 1) * (puzzle.score - first) / (last - first))
        grid[row][column] = _MARKS.get(str(puzzle.proved), "o" if puzzle.finished else "?")
    for row, marks in enumerate(grid):
        label = "" if row % 3 else clock_time(high * (low / high) ** (row / (_ROWS - 1)))
        yield f"{label:>8} |{''.join(marks)}"
    yield f"{'':8} +{'-' * columns}"
    yield f"{'':10}{first:<8.1f}{last:>{columns - 8}.1f}"
