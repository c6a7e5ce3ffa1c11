"""`solve`, by itself so that the plain answer loads no explainer."""

from typing import Annotated

import typer

import cardsleuth
from cardsleuth.engines.count import MAX_WORLDS
from cardsleuth_cli.commands.options import (
    At,
    Clues,
    DeckFile,
    EngineName,
    Json,
    MaxWorlds,
    RecordFile,
    Seat,
    Suppose,
    clues_json,
    open_view,
)
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.screen import show_solution


def solve(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    engine: EngineName = "count",
    max_worlds: MaxWorlds = MAX_WORLDS,
    suppose: Suppose = None,
    why: Annotated[
        bool,
        typer.Option("--why", help="Explain each legal flip, or each card of yours that is fixed."),
    ] = False,
    clues: Clues = False,
    json: Json = False,
) -> None:
    """Show the legal flips and the exact odds for every card.

    Example: cardsleuth solve examples/flower-whole-game.game --seat Ana --at 8
    """
    view = open_view(record, seat, at, deck, suppose)
    with terminal.progress_bar("Listing worlds") as progress:
        solution = cardsleuth.solve(view, engine=engine, max_worlds=max_worlds, progress=progress)
    if not (why or clues):
        terminal.print_json(solution.to_json()) if json else show_solution(solution)
        return
    # Loaded only when asked for, to keep the plain answer instant.
    from cardsleuth.api.answers import reasons_for
    from cardsleuth_cli.present.reasons import clues_read, reasons_why

    reasons = reasons_for(view) if why else {}
    if json:
        proofs = {place: v.easiest.to_json() for place, v in reasons.items() if v.easiest}
        more = ({"why": proofs} if why else {}) | (clues_json(view) if clues else {})
        terminal.print_json(solution.to_json() | more)
    else:
        read = clues_read(view) if clues else []
        show_solution(solution, read, reasons_why(reasons.values()) if why else [])
