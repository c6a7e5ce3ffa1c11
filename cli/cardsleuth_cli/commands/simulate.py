from typing import Annotated

import typer

from cardsleuth.api.simulating import DEFAULT_GAMES, simulate
from cardsleuth_cli.commands import match_options as option
from cardsleuth_cli.commands.options import Csv, DeckFile, Json, one_format
from cardsleuth_cli.storage.settings import deck_for
from cardsleuth_cli.terminal.simulation import play_and_show


def command(
    game: option.Game,
    level: option.Level = None,
    players: option.Players = None,
    rows: option.Rows = None,
    hands: option.Hands = None,
    need: option.Need = None,
    deck: DeckFile = None,
    strategy: option.Strategy = "greedy",
    budget: option.Budget = None,
    guess: option.Guess = None,
    reasoning: option.Reasoning = None,
    slips: option.Slips = None,
    games: option.Games = DEFAULT_GAMES,
    seed: option.Seed = 1,
    jobs: option.Jobs = None,
    max_turns: option.MaxTurns = None,
    alternate: option.Alternate = False,
    every_seat: option.EverySeat = False,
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
    play_and_show(
        lambda progress: simulate(
            game.lower(),
            level=level,
            players=players,
            rows=option.sizes(rows, "--rows"),
            hands=option.sizes(hands, "--hands"),
            need=need,
            deck=deck_for(game.lower(), deck),
            strategy=strategy,
            budget=budget,
            guess=guess,
            reasoning=reasoning,
            slips=slips,
            games=games,
            seed=seed,
            jobs=jobs,
            max_turns=max_turns,
            alternate=alternate,
            every_seat=every_seat,
            scheduler=scheduler,
            progress=progress,
            save=save,
            per_game=per_game,
        ),
        json,
        csv,
    )
