from typing import Annotated, Literal

import typer

import cardsleuth
from cardsleuth_cli.commands import match_options as option
from cardsleuth_cli.commands.options import Csv, DeckFile, Json, one_format
from cardsleuth_cli.storage.settings import deck_for
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.balance import show_balance
from cardsleuth_cli.terminal.simulation import csv_rows


@option.with_groups
def command(
    *,
    target: Annotated[
        float, typer.Option(metavar="RATE", help="The win rate wanted, such as 0.6.")
    ],
    game: Annotated[
        Literal["flower"], typer.Argument(metavar="GAME", case_sensitive=False, hidden=True)
    ] = "flower",
    setup: option.Setup,
    deck: DeckFile = None,
    bots: option.Bots,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The games for each finalist, which also scales the search."
        ),
    ] = None,
    seed: option.Seed = 1,
    jobs: option.Jobs = None,
    scheduler: option.Scheduler = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    """Find the Flower deals whose win rate is nearest a target.

    Give --rows or --hands to keep that half of the deal as it is.

    Example: cardsleuth balance --target 0.6 --players 2 --games 500
    """
    one_format(json, csv)
    with terminal.progress_bar("Searching") as progress:
        found = cardsleuth.balance(
            target,
            deck=deck_for(game, deck),
            games=games,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
            **setup,
            **bots,
        )
    if json:
        terminal.print_json(found.to_json())
    elif csv:
        terminal.print_data(csv_rows(found.to_json()["deals"]))
    else:
        show_balance(found)
