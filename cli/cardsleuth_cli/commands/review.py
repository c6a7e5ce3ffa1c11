from typing import Annotated

import typer

import cardsleuth
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, Seat, open_record
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.results import show_review
from cardsleuth_cli.terminal.waiting import wait_for


def command(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    skill: Annotated[
        bool, typer.Option(help="Judge each question of a seat whose cards are known.")
    ] = True,
    json: Json = False,
) -> None:
    """Go through a finished game: answers, flips and guesses.

    Once a Flower record has its 'guess' or 'secret' line, this reads every seat's private lines,
    unless --seat is given.

    Example: cardsleuth review examples/flower-whole-game.game
    """
    opened = open_record(record, at, deck)
    review = wait_for(lambda: cardsleuth.review(opened, seat=seat, skill=skill))
    if json:
        terminal.print_json(review.to_json())
    else:
        show_review(review)
