from typing import Annotated, Literal

import typer

import cardsleuth
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, Seat, open_view
from cardsleuth_cli.present.reasons import best_moves
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.drawing import show_about
from cardsleuth_cli.terminal.waiting import wait_for


def command(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    strategy: Annotated[
        Literal["best", "greedy"],
        typer.Option(case_sensitive=False, help="best plays moves out; greedy is instant."),
    ] = "best",
    budget: Annotated[
        int | None, typer.Option(metavar="N", help="The samples to spend; more are surer.")
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="The same seed gives the same advice.")
    ] = 1,
    json: Json = False,
) -> None:
    """Rank a seat's moves by the chance to win.

    Example: cardsleuth advise examples/flower-whole-game.game --seat Ana --at 7
    """
    view = open_view(record, seat, at, deck)
    advice = wait_for(lambda: cardsleuth.advise(view, strategy=strategy, budget=budget, seed=seed))
    if json:
        terminal.print_json(advice.to_json())
    else:
        show_about(view, best_moves(advice))
