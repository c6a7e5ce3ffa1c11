from typing import Annotated

import typer

import cardsleuth
from cardsleuth.engines.choice import MAX_WORLDS, Engine
from cardsleuth_cli import terminal
from cardsleuth_cli.options import At, DeckFile, Json, RecordFile, Seat, open_view
from cardsleuth_cli.screens.solution import show_solution


def command(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    engine: Annotated[
        Engine, typer.Option(help="count is instant; cpsat and csp list every world.")
    ] = "count",
    max_worlds: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most worlds that cpsat or csp may list.")
    ] = MAX_WORLDS,
    json: Json = False,
) -> None:
    """Show the legal flips and the exact odds for every card.

    Example: cardsleuth solve examples/flower-whole-game.game --seat Ana --at 8
    """
    view = open_view(record, seat, at, deck)
    with terminal.progress_bar("Listing worlds") as progress:
        solution = cardsleuth.solve(view, engine=engine, max_worlds=max_worlds, progress=progress)
    if json:
        terminal.print_json(solution.to_json())
    else:
        show_solution(solution)
