from pathlib import Path
from typing import Annotated

import typer

from cardsleuth_cli.commands.options import DeckFile, Json
from cardsleuth_cli.commands.puzzle_options import Force
from cardsleuth_cli.storage.saving import check_replaceable
from cardsleuth_cli.storage.settings import chosen_deck, with_deck
from cardsleuth_cli.terminal import screen as terminal


def calibrate(
    results: Annotated[
        Path,
        typer.Argument(
            metavar="RESULTS",
            help="A CSV file with puzzle, solver, seconds, solved and optionally hints.",
        ),
    ],
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="The puzzles: a folder or a ZIP file.")
    ],
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a plot: a .png, .svg or .pdf file."),
    ] = None,
    force: Force = False,
    deck: DeckFile = None,
    json: Json = False,
) -> None:
    """Hold the scores against your own solvers' times.

    Example: cardsleuth puzzle calibrate results.csv puzzles --plot times.png
    """
    # Imported here, so that the other puzzle commands do not pay for them.
    from cardsleuth.api.calibrating import calibrated
    from cardsleuth.lab.calibration.plot import check_plot_name, save_plot
    from cardsleuth_cli.terminal.calibration import show_calibration

    if plot is not None:
        check_plot_name(plot)
        check_replaceable(plot, force=force)
    chosen = chosen_deck(deck)
    with terminal.progress_bar("Grading") as progress:
        found = calibrated(results, folder, lambda record: with_deck(record, chosen), progress)
    if plot is not None:
        save_plot(found, plot)
    if json:
        terminal.print_json(found.to_json())
        return
    show_calibration(found)
    if plot is not None:
        terminal.note(f"Wrote {plot}.")
