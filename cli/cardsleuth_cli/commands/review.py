from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth.lab.playtests.gathering import is_a_collection
from cardsleuth_cli.commands.match_options import Jobs
from cardsleuth_cli.commands.options import (
    At,
    DeckFile,
    Json,
    Seat,
    one_format,
    open_record,
)
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.results import show_review
from cardsleuth_cli.terminal.waiting import wait_for


def command(
    record: Annotated[
        list[str],
        typer.Argument(
            metavar="RECORD...",
            help="A record, or - for standard input; or several, a folder or a ZIP file.",
        ),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    skill: Annotated[
        bool, typer.Option(help="Judge each question of a seat whose cards are known.")
    ] = True,
    jobs: Jobs = None,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV with a row for each game.")] = False,
) -> None:
    """Go through a finished game, or sum up a folder of playtests.

    Once a Flower record has its 'guess' or 'secret' line, this reads every seat's private lines,
    unless --seat is given.

    Example: cardsleuth review examples/flower-whole-game.game
    """
    one_format(json, csv)
    if record[1:] or csv or is_a_collection(Path(record[0])):
        if seat or at:
            raise cardsleuth.ReadError(
                "--seat and --at are for one record.", "Leave them out.", "usage"
            )
        _sum_up(record, deck, jobs, json=json, csv=csv)
        return
    opened = open_record(record[0], at, deck)
    review = wait_for(lambda: cardsleuth.review(opened, seat=seat, skill=skill))
    if json:
        terminal.print_json(review.to_json())
    else:
        show_review(review)


def _sum_up(paths: list[str], deck: str | None, jobs: int | None, *, json: bool, csv: bool) -> None:
    # Loaded only here, since players never need the designers' tools.
    from cardsleuth_cli.terminal.playtests import name_the_skipped, show_playtests, sum_up
    from cardsleuth_cli.terminal.simulation import csv_rows

    playtests = sum_up(paths, deck, jobs)
    if json:
        terminal.print_json(playtests.to_json())
        return
    if csv:
        terminal.print_data(csv_rows(playtests.rows))
    else:
        show_playtests(playtests)
    name_the_skipped(playtests)
