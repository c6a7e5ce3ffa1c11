from functools import partial
from typing import Annotated

import typer

import cardsleuth
from cardsleuth.api.simulating import DEFAULT_GAMES
from cardsleuth_cli.commands import match_options as option
from cardsleuth_cli.commands.options import Csv, DeckFile, Json, one_format
from cardsleuth_cli.storage.settings import deck_for
from cardsleuth_cli.terminal.simulation import play_and_show


@option.with_groups
def command(
    *,
    game: option.Game,
    setup: option.Setup,
    deck: DeckFile = None,
    bots: option.Bots,
    games: option.Games = DEFAULT_GAMES,
    seed: option.Seed = 1,
    jobs: option.Jobs = None,
    turns: option.Turns,
    save: Annotated[
        str | None, typer.Option(metavar="DIR", help="Save a record of each game in this folder.")
    ] = None,
    per_game: Annotated[
        bool,
        typer.Option(
            "--per-game", help="Print CSV with a row for each game; or add the rows to --json."
        ),
    ] = False,
    scheduler: option.Scheduler = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    """Have bots play many games, and show how often they win.

    Example: cardsleuth simulate flower --level regular --players 4 --games 2000
    """
    one_format(json, csv)
    cards = deck_for(game.lower(), deck)
    play = partial(
        cardsleuth.simulate,
        game.lower(),
        deck=cards,
        save=save,
        per_game=per_game,
        **setup,
        **bots,
        **turns,
    )
    play_and_show(partial(play, games=games, seed=seed, jobs=jobs, scheduler=scheduler), json, csv)
