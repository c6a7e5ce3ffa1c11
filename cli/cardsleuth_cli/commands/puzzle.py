"""`puzzle` and its commands."""

from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import CardsleuthError, Deck, Grade
from cardsleuth.api.calibration import calibrated
from cardsleuth.api.puzzles import ANY_TIER, BOOK_SCORES, FIX_SECONDS
from cardsleuth.model.phrases import counted
from cardsleuth.model.proof import Tier
from cardsleuth.puzzles.puzzle import file_stem
from cardsleuth.records.files import make_folder, save_new
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth_cli.commands import printing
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
from cardsleuth_cli.commands.printing import Records, record_files
from cardsleuth_cli.present.reasons import clues_read
from cardsleuth_cli.storage import (
    check_html_output,
    check_replaceable,
    chosen_deck,
    deck_for_any,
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
    printing.write_booklet(output, title, grades, two_a_page=two_a_page, force=force)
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
    files = list(record_files(records))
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
        raise cardsleuth.ReadError("--take and --json cannot go together.", "Choose one.", "usage")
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
        raise cardsleuth.ReadError(f"There is no fix {take}.", remedy, "out_of_range")
    raise typer.Exit(0 if found.fixes else 1)


command.command()(new)
command.command()(book)
command.command()(printing.booklet)
command.command()(printing.picture)
command.command()(calibrate)
