from typing import Annotated

import typer

import cardsleuth
from cardsleuth.engines.choice import MAX_WORLDS, Engine
from cardsleuth_cli.commands.options import At, DeckFile, Json, RecordFile, Seat, open_view
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.solution import show_solution


def command(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    engine: Annotated[
        Engine,
        typer.Option(
            case_sensitive=False, help="count is instant; cpsat and csp list every world."
        ),
    ] = "count",
    max_worlds: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most worlds that cpsat or csp may list.")
    ] = MAX_WORLDS,
    why: Annotated[
        bool,
        typer.Option("--why", help="Explain each legal flip, or each card of yours that is fixed."),
    ] = False,
    json: Json = False,
) -> None:
    """Show the legal flips and the exact odds for every card.

    Example: cardsleuth solve examples/flower-whole-game.game --seat Ana --at 8
    """
    view = open_view(record, seat, at, deck)
    with terminal.progress_bar("Listing worlds") as progress:
        solution = cardsleuth.solve(view, engine=engine, max_worlds=max_worlds, progress=progress)
    if not why:
        terminal.print_json(solution.to_json()) if json else show_solution(solution)
        return
    # Loaded only when asked for, to keep the plain answer instant.
    from cardsleuth.api.explaining import reasons_for
    from cardsleuth_cli.present.reasons import reasons_why

    reasons = reasons_for(view)
    if json:
        proofs = {place: v.proof.to_json() for place, v in reasons.items() if v.proof}
        terminal.print_json(solution.to_json() | {"why": proofs})
    else:
        show_solution(solution, reasons_why(reasons.values()))
