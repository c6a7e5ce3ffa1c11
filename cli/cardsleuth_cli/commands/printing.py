"""The `puzzle` commands that print."""

from collections.abc import Iterator, Sequence
from os.path import realpath
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import Grade, ReadError
from cardsleuth.puzzles.printing import COLUMN_WIDTH, booklet_html, puzzle_svg
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth_cli.commands.options import (
    BOOKLET,
    TITLE,
    DeckFile,
    Force,
    Goal,
    Output,
    RecordFile,
    Title,
    TwoAPage,
    open_view,
)
from cardsleuth_cli.storage import check_html_output, save_page
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.puzzles import wrote_booklet

Records = Annotated[
    list[str], typer.Argument(metavar="RECORD", help="Records, folders of .game files, or -.")
]


def record_files(names: list[str]) -> Iterator[str]:
    for name in names:
        if name == "-" or not Path(name).is_dir():
            yield name
        elif found := sorted(p for p in Path(name).iterdir() if p.suffix.lower() == ".game"):
            yield from map(str, found)
        else:
            raise ReadError(
                "This folder has no .game file.", "Name another.", "no_records", source=name
            )


def write_booklet(
    output: Path, title: str, grades: Sequence[Grade], *, two_a_page: bool, force: bool
) -> None:
    puzzles = [Puzzle(grade.view, " ".join(grade.goal)) for grade in grades]
    save_page(output, booklet_html(title, puzzles, two_a_page=two_a_page), force=force)


def _graded(file: str, goal: str | None, deck: str | None) -> Grade:
    """A warning is shown, since it may tell why the print lacks something, such as its title."""
    grade = cardsleuth.grade(open_view(file, None, None, deck), goal=goal)
    for warning in grade.view.warnings:
        terminal.note(
            (f"{grade.view.record.source}, line {warning.line}: ", "yellow"), warning.text
        )
    return grade


def booklet(
    records: Records,
    output: Output = BOOKLET,
    force: Force = False,
    title: Title = TITLE,
    two_a_page: TwoAPage = False,
    goal: Goal = None,
    deck: DeckFile = None,
) -> None:
    """Lay puzzles out for printing, easiest first.

    Example: cardsleuth puzzle booklet examples/puzzles --output booklet.html
    """
    check_html_output(output, force=force)
    grades = [_graded(file, goal, deck) for file in record_files(records)]
    grades.sort(key=lambda grade: (grade.view.record.game, grade.score or 0))
    write_booklet(output, title, grades, two_a_page=two_a_page, force=force)
    wrote_booklet(output)


def picture(
    record: RecordFile,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The SVG file to write.")] = Path(
        "puzzle.svg"
    ),
    force: Force = False,
    width: Annotated[
        int, typer.Option(metavar="MM", help="The column's width, in millimetres.")
    ] = COLUMN_WIDTH,
    goal: Goal = None,
    deck: DeckFile = None,
) -> None:
    """Save one puzzle as an SVG for a column.

    Example: cardsleuth puzzle picture examples/puzzles/flower-easy.game --output easy.svg
    """
    # Even --force replaces no record or deck, by its own name or through a link.
    if not realpath(output).lower().endswith(".svg"):
        raise ReadError(
            "This writes an SVG picture.", "End its name in '.svg'.", "not_svg", source=str(output)
        )
    grade = _graded(record, goal, deck)
    svg = puzzle_svg(Puzzle(grade.view, " ".join(grade.goal)), width=width)
    save_page(output, svg, force=force)
    terminal.note(f"Wrote {output}.")
