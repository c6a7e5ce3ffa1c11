from typing import Annotated, Literal

import typer

import cardsleuth
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, open_view
from cardsleuth_cli.present.plans import plan_blocks
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.drawing import show_about
from cardsleuth_cli.terminal.waiting import wait_for


def command(
    record: RecordFile,
    at: At = None,
    deck: DeckFile = None,
    engine: Annotated[
        Literal["count", "cpsat"],
        typer.Option(case_sensitive=False, help="cpsat adds the best that any guessing could do."),
    ] = "count",
    json: Json = False,
) -> None:
    """Say how a Flower table should share out its guesses.

    It uses open information only, so it may be read aloud.

    Example: cardsleuth plan examples/flower-whole-game.game
    """
    view = open_view(record, None, at, deck)
    plan = wait_for(lambda: cardsleuth.plan(view, engine=engine), "CP-SAT is seeking the ceiling.")
    if json:
        terminal.print_json(plan.to_json())
    else:
        show_about(view, plan_blocks(plan))
