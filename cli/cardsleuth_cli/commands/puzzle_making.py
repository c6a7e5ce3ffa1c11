"""`puzzle new` and `puzzle book`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth import Deck, Grade
from cardsleuth.api.puzzling import ANY_TIER, BOOK_SCORES
from cardsleuth.model.phrases import counted
from cardsleuth.model.proof import Tier
from cardsleuth.puzzles.goal import file_stem
from cardsleuth.reading.saving import make_folder, save_new
from cardsleuth.reading.view import JSON_FORMAT
from cardsleuth_cli.commands.match_options import Deal, GameOfDeck, with_groups
from cardsleuth_cli.commands.options import DeckFile, Json, Seat
from cardsleuth_cli.commands.puzzle_options import (
    BOOKLET,
    TITLE,
    Force,
    Goal,
    Output,
    Title,
    TwoAPage,
    score_range,
)
from cardsleuth_cli.storage.saving import check_html_output, save_page
from cardsleuth_cli.storage.settings import deck_for_any
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.puzzles import show_book, wrote_booklet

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
    write_booklet(output, title, grades, two_a_page=two_a_page, force=force)
    if json:
        asked = {"scores": scores, "seed": seed, "output": str(output)}
        terminal.print_json(_heading(cards) | asked | {"puzzles": puzzles})
        return
    show_book(grades, scores)
    if save_to is not None:
        _note_saved(count, save_to)
    wrote_booklet(output)


def write_booklet(
    output: Path, title: str, grades: Sequence[Grade], *, two_a_page: bool, force: bool
) -> None:
    # Imported here, so that the other commands do not pay for templates.
    from cardsleuth.lab.booklet import booklet

    save_page(output, booklet(title, grades, two_a_page=two_a_page), force=force)


def _saved(text: str, folder: Path | None, stem: str, number: int) -> dict[str, object]:
    file = folder and folder / f"{stem}.game"
    if file:
        save_new(file, text)
    return {"number": number, "file": file and str(file), "text": text}


def _heading(deck: Deck) -> dict[str, object]:
    return {"format": JSON_FORMAT, "game": deck.game, "deck": deck.name, "stand_in": deck.stand_in}


def _note_saved(count: int, folder: Path) -> None:
    terminal.note(f"Saved {counted(count, 'puzzle')} in {folder}.")
