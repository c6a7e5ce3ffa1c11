"""The `puzzle` commands that print."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import Grade, ReadError, RuleError
from cardsleuth_cli.commands.options import (
    BOOKLET,
    TITLE,
    DeckFile,
    Force,
    Goal,
    Output,
    Title,
    TwoAPage,
    open_view,
)
from cardsleuth_cli.storage import check_html_output, save_page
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
    # Imported here, so that the other commands do not pay for templates.
    from cardsleuth.lab.booklet import booklet

    save_page(output, booklet(title, grades, two_a_page=two_a_page), force=force)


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
    solved = []
    for file in record_files(records):
        found = cardsleuth.grade(open_view(file, None, None, deck), goal=goal)
        if not found.unique:
            raise RuleError(
                "This puzzle has several answers.",
                "See 'cardsleuth puzzle grade' on it.",
                "not_unique",
                source=file,
            )
        solved.append(found)
    solved.sort(key=lambda grade: (grade.view.record.game, grade.score))
    write_booklet(output, title, solved, two_a_page=two_a_page, force=force)
    wrote_booklet(output)
