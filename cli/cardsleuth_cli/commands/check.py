from typing import Annotated

import typer

import cardsleuth
from cardsleuth.engines.choice import MAX_WORLDS
from cardsleuth_cli.commands.options import (
    At,
    DeckFile,
    EngineName,
    Json,
    MaxWorlds,
    RecordFile,
    Seat,
    open_view,
)
from cardsleuth_cli.present.reasons import answered
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.drawing import show_about
from cardsleuth_cli.terminal.results import show_verdict


def command(
    record: RecordFile,
    claim: Annotated[
        list[str],
        typer.Argument(
            metavar="CLAIM", help="Such as 'b2 9', 'Ben has no red' or 'a1 is a kirin'."
        ),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    engine: EngineName = "count",
    max_worlds: MaxWorlds = MAX_WORLDS,
    json: Json = False,
) -> None:
    """Say whether a deduction is right, and why.

    Example: cardsleuth check examples/flower-whole-game.game "b2 9" --at 6
    """
    view = open_view(record, seat, at, deck)
    with terminal.progress_bar("Listing worlds") as progress:
        verdict = cardsleuth.check(
            view, " ".join(claim), engine=engine, max_worlds=max_worlds, progress=progress
        )
    if json:
        terminal.print_json(verdict.to_json())
    else:
        show_verdict(verdict)
    raise typer.Exit(0 if verdict.is_right else 1)


def ask(
    record: RecordFile,
    question: Annotated[
        list[str],
        typer.Argument(
            metavar="QUESTION",
            help="Such as 'what can b2 be?' or 'where can the 9 be?'; or a claim.",
        ),
    ],
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Answer a question about the cards.

    Example: cardsleuth ask examples/flower-whole-game.game "what can b3 be?" --at 6
    """
    found = cardsleuth.ask(open_view(record, seat, at, deck), " ".join(question))
    if json:
        terminal.print_json(found.to_json())
    elif isinstance(found, cardsleuth.Answer):
        show_about(found.view, answered(found))
    else:
        show_verdict(found)
    raise typer.Exit(0 if isinstance(found, cardsleuth.Answer) or found.is_right else 1)
