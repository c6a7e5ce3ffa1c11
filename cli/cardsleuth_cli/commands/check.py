from typing import Annotated

import typer

import cardsleuth
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, Seat, open_view
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.results import show_verdict


def command(
    record: RecordFile,
    claim: Annotated[
        list[str],
        typer.Argument(metavar="CLAIM", help="Such as 'b2 9', 'secret odd' or 'a1 kirin'."),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Say whether a deduction is right, and why.

    Example: cardsleuth check examples/flower-whole-game.game "b2 9" --at 6
    """
    verdict = cardsleuth.check(open_view(record, seat, at, deck), " ".join(claim))
    if json:
        terminal.print_json(verdict.to_json())
    else:
        show_verdict(verdict)
    raise typer.Exit(0 if verdict.verdict == "certain" else 1)
