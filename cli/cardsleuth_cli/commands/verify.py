from typing import Annotated

import typer

import cardsleuth
from cardsleuth.api.verifying import QUICK_WORLDS
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, Seat, open_view
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.verify import show_verification


def command(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    max_worlds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Compare counts up to this many worlds.")
    ] = QUICK_WORLDS,
    json: Json = False,
) -> None:
    """Hold the three engines against each other.

    Example: cardsleuth verify examples/flower-whole-game.game
    """
    view = open_view(record, seat, at, deck)
    with terminal.progress_bar("Listing worlds") as progress:
        verification = cardsleuth.verify(view, max_worlds=max_worlds, progress=progress)
    if json:
        terminal.print_json(verification.to_json())
    else:
        show_verification(verification)
    raise typer.Exit(0 if verification.agree else 1)
