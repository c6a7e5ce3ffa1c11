from typing import Annotated

import typer

import cardsleuth
from cardsleuth.explain.hints import HINT_DEGREES
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, Seat, open_view
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.results import show_hint


def command(
    record: RecordFile,
    degree: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=1,
            max=HINT_DEGREES,
            help="1: that there is one. 2: where to look. 3: the technique. 4: the whole of it.",
        ),
    ] = 1,
    about: Annotated[
        str | None, typer.Option(metavar="PLACE", help="Only a deduction about this card.")
    ] = None,
    number: Annotated[
        int,
        typer.Option(metavar="N", min=1, help="The Nth hint, which goes on from the one before."),
    ] = 1,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Reveal the easiest next deduction, by degrees.

    Example: cardsleuth hint examples/flower-five-players.game --degree 2
    """
    hint = cardsleuth.hint(open_view(record, seat, at, deck), about=about, number=number)
    if json:
        terminal.print_json(hint.to_json(degree=degree))
    else:
        show_hint(hint, degree, f"add --degree {degree + 1}", f"use --number {number + 1}")
