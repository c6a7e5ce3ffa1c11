"""`puzzle` and its commands."""

from collections.abc import Iterator, Sequence
from os.path import realpath
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import CardsleuthError, Deck, Grade, ReadError
from cardsleuth.api.puzzles import ANY_TIER, BOOK_SCORES, FIX_SECONDS
from cardsleuth.model.phrases import counted
from cardsleuth.model.proof import Tier
from cardsleuth.puzzles.printing import COLUMN_WIDTH, booklet_html, puzzle_svg
from cardsleuth.puzzles.puzzle import Puzzle, file_stem
from cardsleuth.records.files import make_folder, save_new
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth_cli.commands.options import (
    BOOKLET,
    TITLE,
    At,
    Clues,
    Csv,
    Deal,
    DeckFile,
    Force,
    GameOfDeck,
    Goal,
    Json,
    Output,
    RecordFile,
    Seat,
    Title,
    TwoAPage,
    clues_json,
    one_format,
    open_record,
    open_view,
    score_range,
    with_groups,
)
from cardsleuth_cli.present.reasons import clues_read
from cardsleuth_cli.storage import (
    check_html_output,
    check_replaceable,
    chosen_deck,
    deck_for_any,
    save_page,
    with_deck,
)
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.puzzles import (
    show_book,
    show_calibration,
    show_fixes,
    show_grade,
    show_grades,
    wrote_booklet,
)
from cardsleuth_cli.terminal.screen import EXIT_CODES

# `puzzle new` and `puzzle book`.

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same puzzles.")]
Count = Annotated[int, typer.Option(metavar="N", min=1, help="How many to make.")]
SaveTo = Annotated[
    Path | None, typer.Option("--save", metavar="DIR", help="Save each as a file in this folder.")
]
Several = Annotated[
    bool, typer.Option("--several", help="From medium up, use clues about several cards.")
]


@with_groups
def new(
    *,
    game: GameOfDeck = None,
    difficulty: Annotated[
        Tier | None,
        typer.Option(
            case_sensitive=False,
            help="The hardest technique that it needs. Unless set, medium, or any with --score.",
        ),
    ] = None,
    score: Annotated[
        str | None, typer.Option(metavar="LO-HI", help="The lowest and the highest score.")
    ] = None,
    goal: Goal = None,
    seat: Seat = None,
    several: Several = False,
    seed: Seed = 1,
    count: Count = 1,
    save_to: SaveTo = None,
    deal: Deal,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Print a new puzzle as a record.

    Example: cardsleuth puzzle new guardians --difficulty hard --seed 7
    """
    scores = None if score is None else score_range(score)
    tier = difficulty or (ANY_TIER if scores else "medium")
    kind = f"{tier}-{scores[0]:g}to{scores[1]:g}" if scores else tier
    cards = deck_for_any(game, deck)
    if save_to is not None:
        make_folder(save_to)
    puzzles = []
    with terminal.progress_bar("Making puzzles") as progress:
        for number in range(1, count + 1):
            text = cardsleuth.new_puzzle(
                cards.game,
                difficulty=tier,
                seed=seed,
                number=number,
                deck=cards,
                scores=scores,
                goal=goal,
                seat=seat,
                several=several,
                **deal,
            ).text
            made = _saved(text, save_to, file_stem(cards.game, kind, seed, number), number)
            if json:
                puzzles.append(made)
            if save_to is not None:
                progress(number, count)
            elif not json:
                terminal.print_data(f"\n{text}" if number > 1 else text)
    if json:
        asked = {"difficulty": tier, "scores": scores, "seed": seed}
        terminal.print_json(_heading(cards) | asked | {"puzzles": puzzles})
    elif save_to is not None:
        _note_saved(count, save_to)


@with_groups
def book(
    *,
    game: GameOfDeck = None,
    count: Count = 20,
    score: Annotated[
        str, typer.Option(metavar="LO-HI", help="The scores of the first puzzle and the last.")
    ] = "{}-{}".format(*BOOK_SCORES),
    output: Output = BOOKLET,
    force: Force = False,
    title: Title = TITLE,
    two_a_page: TwoAPage = False,
    save_to: SaveTo = None,
    goal: Goal = None,
    seat: Seat = None,
    several: Several = False,
    seed: Seed = 1,
    deal: Deal,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Make a booklet of new puzzles whose scores rise evenly.

    Example: cardsleuth puzzle book --count 12 --output book.html --save book
    """
    scores = score_range(score)
    cards = deck_for_any(game, deck)
    if save_to is not None:
        make_folder(save_to)
    check_html_output(output, force=force)
    records = cardsleuth.new_book(
        cards.game,
        count=count,
        seed=seed,
        deck=cards,
        scores=scores,
        goal=goal,
        seat=seat,
        several=several,
        **deal,
    )
    grades = [cardsleuth.grade(cardsleuth.take_view(record)) for record in records]
    puzzles = [
        _saved(grade.view.record.text, save_to, file_stem(cards.game, "book", seed, number), number)
        | {"difficulty": grade.difficulty, "score": grade.score}
        for number, grade in enumerate(grades, 1)
    ]
    _write_booklet(output, title, grades, two_a_page=two_a_page, force=force)
    if json:
        asked = {"scores": scores, "seed": seed, "output": str(output)}
        terminal.print_json(_heading(cards) | asked | {"puzzles": puzzles})
        return
    show_book(grades, scores)
    if save_to is not None:
        _note_saved(count, save_to)
    wrote_booklet(output)


def _saved(text: str, folder: Path | None, stem: str, number: int) -> dict[str, object]:
    file = folder and folder / f"{stem}.game"
    if file:
        save_new(file, text)
    return {"number": number, "file": file and str(file), "text": text}


def _heading(deck: Deck) -> dict[str, object]:
    return {"format": JSON_FORMAT, "game": deck.game, "deck": deck.name, "stand_in": deck.stand_in}


def _note_saved(count: int, folder: Path) -> None:
    terminal.note(f"Saved {counted(count, 'puzzle')} in {folder}.")


# `puzzle booklet` and `puzzle picture`.

Records = Annotated[
    list[str], typer.Argument(metavar="RECORD", help="Records, folders of .game files, or -.")
]


def _record_files(names: list[str]) -> Iterator[str]:
    for name in names:
        if name == "-" or not Path(name).is_dir():
            yield name
        elif found := sorted(p for p in Path(name).iterdir() if p.suffix.lower() == ".game"):
            yield from map(str, found)
        else:
            raise ReadError(
                "This folder has no .game file.", "Name another.", "no_records", source=name
            )


def _write_booklet(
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
    grades = [_graded(file, goal, deck) for file in _record_files(records)]
    grades.sort(key=lambda grade: (grade.view.record.game, grade.score or 0))
    _write_booklet(output, title, grades, two_a_page=two_a_page, force=force)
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


# `puzzle calibrate`, `puzzle grade` and `puzzle fix`.


def calibrate(
    results: Annotated[
        Path,
        typer.Argument(
            metavar="RESULTS",
            help="A CSV file with puzzle, solver, seconds, solved and optionally hints.",
        ),
    ],
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="The puzzles: a folder or a ZIP file.")
    ],
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a plot: a .png, .svg or .pdf file."),
    ] = None,
    force: Force = False,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Hold the scores against your own solvers' times.

    Example: cardsleuth puzzle calibrate results.csv puzzles --plot times.png
    """
    # Imported here, so that the other puzzle commands do not pay for them.
    from cardsleuth.lab.calibration import calibrated
    from cardsleuth.lab.plots import check_plot_name, save_plot

    if plot is not None:
        check_plot_name(plot)
        check_replaceable(plot, force=force)
    chosen = chosen_deck(deck)
    with terminal.progress_bar("Grading") as progress:
        found = calibrated(results, folder, lambda record: with_deck(record, chosen), progress)
    plots = {}
    if plot is not None:
        first, *others = found.games.values()
        plots = {plot: first} | {plot.with_stem(f"{plot.stem}-{one.game}"): one for one in others}
    for file, one in plots.items():
        check_replaceable(file, force=force)
        save_plot(one, file)
    if json:
        terminal.print_json(found.to_json())
        return
    show_calibration(found)
    for file, one in plots.items():
        terminal.note(f"Wrote {file}, of the {one.game.title()} puzzles.")


command = typer.Typer(
    rich_markup_mode=None,
    help="Grade, fix, make and print puzzles.\n\nExample: cardsleuth puzzle new --difficulty hard",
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
    files = list(_record_files(records))
    single = files == records[:1] and not csv
    if clues and not single:
        raise ReadError("--clues is for one puzzle at a time.", "Name one file.", "usage")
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


@command.command()
def fix(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="The puzzle's file, or -.")],
    difficulty: Annotated[
        str | None,
        typer.Option(
            metavar="TIER", help="easy, medium, hard or fiendish; or easier or harder than it is."
        ),
    ] = None,
    answer: Annotated[
        str | None,
        typer.Option(
            metavar="CARDS",
            help="A card for each place of the goal. Unless set, a unique puzzle keeps its own.",
        ),
    ] = None,
    goal: Goal = None,
    count: Annotated[int, typer.Option(metavar="N", help="The most fixes to give.")] = 5,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="The longest that it may search.")
    ] = FIX_SECONDS,
    take: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Print the whole record with this fix made."),
    ] = None,
    seat: Seat = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Find small changes that make a puzzle unique, easier or harder.

    Example: cardsleuth puzzle fix examples/puzzles/flower-hard.game --difficulty medium
    """
    if take and json:
        raise ReadError("--take and --json cannot go together.", "Choose one.", "usage")
    found = cardsleuth.fix(
        open_record(record, None, deck),
        difficulty=difficulty and difficulty.lower(),
        answer=answer,
        goal=goal,
        seat=seat,
        count=count,
        seconds=seconds,
    )
    if json:
        terminal.print_json(found.to_json())
    elif not (take and found.fixes):
        show_fixes(found, stderr=bool(take))
    elif take <= len(found.fixes):
        terminal.print_data(found.fixes[take - 1].record.text)
    else:
        remedy = f"Take one from 1 to {len(found.fixes)}."
        raise ReadError(f"There is no fix {take}.", remedy, "out_of_range")
    raise typer.Exit(0 if found.fixes else 1)


command.command()(new)
command.command()(book)
command.command()(booklet)
command.command()(picture)
command.command()(calibrate)
