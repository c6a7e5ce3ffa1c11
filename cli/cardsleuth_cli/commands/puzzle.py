from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import CardsleuthError, Grade, ReadError, RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.model.proof import Tier
from cardsleuth.reading.deck import BUILT_IN
from cardsleuth.reading.saving import make_folder, save, save_new
from cardsleuth.reading.view import JSON_FORMAT
from cardsleuth_cli.commands.match_options import GameOfDeck, Hands, Level, Players, Rows, sizes
from cardsleuth_cli.commands.options import At, Csv, DeckFile, Json, Seat, one_format, open_view
from cardsleuth_cli.storage.saving import check_html_output
from cardsleuth_cli.storage.settings import deck_for_any
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.errors import EXIT_CODES
from cardsleuth_cli.terminal.puzzles import show_grade, show_grades

command = typer.Typer(
    rich_markup_mode=None,
    help="Grade, make and print puzzles.\n\nExample: cardsleuth puzzle new --difficulty hard",
)
Records = Annotated[
    list[str], typer.Argument(metavar="RECORD", help="Records, folders of .game files, or -.")
]
Goal = Annotated[
    str | None,
    typer.Option(
        metavar="PLACES", help="What to find, or 'all'. Else the Secret Flower, or your hand."
    ),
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
    csv: Csv = False,
    json: Json = False,
) -> None:
    """Prove a puzzle unique, and say how hard it is.

    Example: cardsleuth puzzle grade examples/puzzles --csv
    """
    one_format(json, csv)
    files = list(_files(records))
    single = files == records[:1] and not csv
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
        terminal.print_json(first.to_json()) if json else show_grade(first, expect)
    else:
        show_grades(grades, expect, json=json, csv=csv)
    raise typer.Exit(max(_exit_code(found, expect) for found in grades.values()))


def _exit_code(found: Grade | CardsleuthError, expect: str | None) -> int:
    if isinstance(found, CardsleuthError):
        return EXIT_CODES[found.kind]
    return 0 if found.unique and expect in (None, found.difficulty) else 1


@command.command()
def new(
    game: GameOfDeck = None,
    difficulty: Annotated[
        Tier, typer.Option(case_sensitive=False, help="The hardest technique that it needs.")
    ] = "medium",
    seed: Annotated[
        int, typer.Option(metavar="N", help="The same seed gives the same puzzles.")
    ] = 1,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many to make.")] = 1,
    save_to: Annotated[
        Path | None,
        typer.Option("--save", metavar="DIR", help="Save each as a file in this folder."),
    ] = None,
    level: Level = None,
    players: Players = None,
    rows: Rows = None,
    hands: Hands = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Print a new puzzle as a record.

    Example: cardsleuth puzzle new guardians --difficulty hard --seed 7
    """
    cards = deck_for_any(game, deck)
    if save_to is not None:
        make_folder(save_to)
        if cards.name != BUILT_IN:
            cards = replace(cards, name=f"{cards.game}-deck.csv")
            save_new(save_to / cards.name, cards.to_csv(), mark=True)
    puzzles = []
    with terminal.progress_bar("Making puzzles") as progress:
        for number in range(1, count + 1):
            text = cardsleuth.new_puzzle(
                cards.game,
                difficulty=difficulty,
                seed=seed,
                number=number,
                level=level,
                players=players,
                rows=sizes(rows, "--rows"),
                hands=sizes(hands, "--hands"),
                deck=cards,
            ).text
            file = save_to and save_to / f"{cards.game}-{difficulty}-{seed}-{number:03}.game"
            if file:
                save_new(file, text)
                progress(number, count)
            elif not json:
                terminal.print_data(f"\n{text}" if number > 1 else text)
            if json:
                puzzles.append({"number": number, "file": file and str(file), "text": text})
    if json:
        made = {"game": cards.game, "deck": cards.name, "stand_in": cards.stand_in}
        made |= {"difficulty": difficulty, "seed": seed, "puzzles": puzzles}
        terminal.print_json({"format": JSON_FORMAT} | made)
    elif save_to is not None:
        terminal.note(f"Saved {counted(count, 'puzzle')} in {save_to}.")
    elif cards.name != BUILT_IN:
        terminal.note("The 'deck' line holds in this folder. '--save DIR' keeps the deck with it.")


@command.command()
def booklet(
    records: Records,
    output: Annotated[
        Path, typer.Option(metavar="FILE", help="The HTML file to write or replace.")
    ] = Path("booklet.html"),
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="For the cover.")
    ] = "Deduction puzzles",
    goal: Goal = None,
    deck: DeckFile = None,
) -> None:
    """Lay puzzles out for printing, easiest first.

    Example: cardsleuth puzzle booklet examples/puzzles --output booklet.html
    """
    # Imported here, so that the other commands do not pay for templates.
    from cardsleuth.lab.booklet import booklet as booklet_html

    check_html_output(output)
    solved = []
    for file in _files(records):
        found = cardsleuth.grade(open_view(file, None, None, deck), goal=goal)
        if not (found.answer and found.proof and found.measures):
            raise RuleError(
                "This puzzle has several answers.",
                "See 'cardsleuth puzzle grade' on it.",
                "not_unique",
                source=file,
            )
        order = (found.view.record.game, found.measures.hardest, found.measures.score)
        solved.append((order, found))
    save(output, booklet_html(title, [puzzle for _, puzzle in sorted(solved, key=lambda s: s[0])]))
    terminal.note(f"Wrote {output}. Open it in a browser, and print it or save it as a PDF.")
