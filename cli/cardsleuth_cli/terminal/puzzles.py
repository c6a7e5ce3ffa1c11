"""Grades of puzzles, and their scores against solvers' times."""

from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path

from cardsleuth import Calibration, CardsleuthError, Fixes, Grade, TimedPuzzle
from cardsleuth.lab.attempts import clock_time
from cardsleuth.model.phrases import counted, listed
from cardsleuth.puzzles.puzzle import UNTESTED
from cardsleuth.records.decks import BUILT_IN, csv_line
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth_cli.present.blocks import Block, fold, grid, say, warned, whose
from cardsleuth_cli.present.puzzles import fix_shown, fix_summary, fixes_found, whole_grade
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.screen import Printout, note, print_data, print_json, show

# Grades of one puzzle, or of many.

_NEAR_ENOUGH = 3
_FIGURES = ("score", "steps", "redundant")
_COLUMNS = ("file", "status", "difficulty", *_FIGURES, "deck", "note")


def show_grade(grade: Grade, expect: str | None, clues: list[Block]) -> None:
    missed = grade.unique and expect not in (None, grade.difficulty)
    show(
        whose(grade.view),
        whole_grade(grade),
        clues,
        warned(grade.view.warnings),
        [say(f"It is {grade.difficulty}, not {expect} as expected.", "bad")] if missed else [],
    )


def show_fixes(found: Fixes, *, stderr: bool) -> None:
    view, blocks = found.grade.view, [fixes_found(found)]
    for number, fix in enumerate((fix for fix in found.fixes if fix.size), 1):
        blocks.append(fold(f"{number}. {fix_summary(fix)}", fix_shown(fix, view)))
    show(whose(view), blocks, warned(view.warnings), stderr=stderr)


def show_grades(
    grades: dict[str, Grade | CardsleuthError], expect: str | None, *, json: bool, csv: bool
) -> None:
    if json:
        puzzles = [
            {"file": file}
            | (found.to_json() if isinstance(found, Grade) else {"error": found.to_json()})
            for file, found in grades.items()
        ]
        print_json({"format": JSON_FORMAT, "puzzles": puzzles})
        return
    rows = [{"file": file} | _cells(found, expect) for file, found in grades.items()]
    if csv:
        cells = ([row.get(column, "") for column in _COLUMNS] for row in rows)
        print_data("".join(map(csv_line, [_COLUMNS, *cells])))
        return
    screen = Printout()
    table = [
        [_tail(row["file"]), row.get("difficulty", row["status"].replace("_", " "))]
        + [row.get(column, "") for column in _FIGURES]
        for row in rows
    ]
    screen.table([["file", "difficulty", *_FIGURES], *table])
    screen.say()
    notes: dict[str, list[str]] = {}
    for row in rows:
        deck = "" if row["deck"] in ("", BUILT_IN) else f"Deck: {row['deck']}."
        notes.setdefault(f"{row['note']} {deck}".strip(), []).append(_tail(row["file"]))
    for remark, files in notes.items():
        if remark:
            screen.say(f"{listed(files)}: {remark}", hang=2)
    screen.say(UNTESTED)
    screen.show()


def show_book(grades: Sequence[Grade], asked: tuple[float, float]) -> None:
    rows = [
        (
            *(number, " ".join(grade.goal)),
            *(grade.difficulty, grade.score, part.technique if (part := grade.hard_part) else ""),
        )
        for number, grade in enumerate(grades, 1)
    ]
    ends = zip((grades[0].score, grades[-1].score)[: len(grades)], asked, strict=False)
    notes = [UNTESTED]
    if any(abs((got or 0) - end) > _NEAR_ENOUGH for got, end in ends):
        notes.insert(0, f"These are the nearest found to scores from {asked[0]:g} to {asked[1]:g}.")
    table = grid("Puzzles", [("puzzle", "goal", "difficulty", "score", "hard part"), *rows])
    show([table], [*map(say, notes)])


def wrote_booklet(file: Path) -> None:
    terminal.note(f"Wrote {file}. Open it in a browser, and print it or save it as a PDF.")


def _tail(file: str) -> str:
    return file.replace("\\", "/").rpartition("/")[2]


def _cells(found: Grade | CardsleuthError, expect: str | None) -> dict[str, str]:
    if isinstance(found, CardsleuthError):
        note = f"line {found.line}: {found.text}" if found.line else found.text
        return {"status": "error", "deck": found.deck, "note": note}
    deck = found.view.deck.name
    if not (found.proof and found.measures):
        return {"status": "not_unique", "deck": deck, "note": ""}
    return {
        "status": "unique",
        "difficulty": found.proof.tier,
        "score": str(found.score),
        "steps": str(found.measures.steps),
        "redundant": " ".join(map(str, found.redundant)),
        "deck": deck,
        "note": "" if expect in (None, found.difficulty) else f"Expected {expect}.",
    }


# Scores against solvers' times.

_ROWS, _MOST_COLUMNS, _MARGIN = 10, 56, 12
_MARKS = {"harder": "H", "easier": "E"}


def show_calibration(found: Calibration) -> None:
    screen = Printout()
    for one in found.games.values():
        _show_game(screen, one)
    screen.show()
    for warning in found.warnings:
        note((f"Line {warning.line}: ", "yellow"), warning.text)
    for error in found.skipped:
        note(("Skipped ", "yellow"), str(error))


def _show_game(screen: Printout, found: Calibration) -> None:
    screen.heading(
        f"{found.game.title()}: {counted(len(found.puzzles), 'puzzle')}, {counted(found.solvers, 'solver')}, "
        f"{counted(found.attempts, 'attempt')} ({found.unfinished:,} unfinished)"
    )
    for finding in found.findings:
        screen.say(finding)
    if found.verdict != "too_few":
        _show_strays(screen, found)
        screen.gap()
        fits = ((name, f"{value:.2f}") for name, value in found.measures.items())
        screen.table([("Measure", "Rank correlation with time"), *fits])
        screen.heading("The average solver's time (min:s) against the score")
        for line in _scatter(found.puzzles, min(screen.width - _MARGIN, _MOST_COLUMNS)):
            screen.say(line)
    screen.gap()
    screen.table(
        [("Puzzle", "Score", "Finished", "Time", "95% interval"), *map(_row, found.puzzles)]
    )


def _show_strays(screen: Printout, found: Calibration) -> None:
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
