from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import CardsleuthError, Grade, ReadError, RuleError
from cardsleuth.model.proof import Tier
from cardsleuth_cli.commands.calibrate import calibrate
from cardsleuth_cli.commands.options import (
    At,
    Clues,
    Csv,
    DeckFile,
    Json,
    Seat,
    clues_json,
    one_format,
    open_view,
)
from cardsleuth_cli.commands.puzzle_making import book, new, write_booklet
from cardsleuth_cli.commands.puzzle_options import (
    BOOKLET,
    TITLE,
    Force,
    Goal,
    Output,
    Title,
    TwoAPage,
)
from cardsleuth_cli.present.reasons import clues_read
from cardsleuth_cli.storage.saving import check_html_output
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.errors import EXIT_CODES
from cardsleuth_cli.terminal.puzzles import show_grade, show_grades, wrote_booklet

command = typer.Typer(
    rich_markup_mode=None,
    help="Grade, make and print puzzles.\n\nExample: cardsleuth puzzle new --difficulty hard",
)
Records = Annotated[
    list[str], typer.Argument(metavar="RECORD", help="Records, folders of .game files, or -.")
]


def _files(names: list[str]) -> Iterator[str]:
    for name in names:
        if name == "-" or not Path(name).is_dir():
            yield name
        elif found := sorted(p for p in Path(name).iterdir() if p.suffix.lower() == ".game"):
            yield from map(str, found)
        else:
            raise ReadError(
                "This folder has no .game file.", "Name another.", "no_records", source=name
            )


@command.command()
def grade(
    records: Records,
    goal: Goal = None,
    expect: Annotated[
        Tier | None,
        typer.Option(case_sensitive=False, help="Exit with 1 unless it is of this difficulty."),
    ] = None,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    clues: Clues = False,
    csv: Csv = False,
    json: Json = False,
) -> None:
    """Prove a puzzle unique, and say how hard it is.

    Example: cardsleuth puzzle grade examples/puzzles --csv
    """
    one_format(json, csv)
    files = list(_files(records))
    single = files == records[:1] and not csv
    if clues and not single:
        raise cardsleuth.ReadError(
            "--clues is for one puzzle at a time.", "Name one file.", "usage"
        )
    grades: dict[str, Grade | CardsleuthError] = {}
    with terminal.progress_bar("Grading") as progress:
        for file in files:
            try:
                grades[file] = cardsleuth.grade(open_view(file, seat, at, deck), goal=goal)
            except CardsleuthError as error:
                if single:
                    raise
                grades[file] = error
            if not single:
                progress(len(grades), len(files))
    first = grades[files[0]]
    if single and isinstance(first, Grade):
        if json:
            terminal.print_json(first.to_json() | (clues_json(first.view) if clues else {}))
        else:
            show_grade(first, expect, clues_read(first.view) if clues else [])
    else:
        show_grades(grades, expect, json=json, csv=csv)
    raise typer.Exit(max(_exit_code(found, expect) for found in grades.values()))


def _exit_code(found: Grade | CardsleuthError, expect: str | None) -> int:
    if isinstance(found, CardsleuthError):
        return EXIT_CODES[found.kind]
    return 0 if found.unique and expect in (None, found.difficulty) else 1


command.command()(new)
command.command()(book)


@command.command()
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
    for file in _files(records):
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


command.command()(calibrate)
