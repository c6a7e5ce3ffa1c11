from typing import Annotated

import typer

from cardsleuth.api.simulating import DEFAULT_GAMES, compare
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
    vs_level: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="The second's level.")
    ] = None,
    vs_players: Annotated[
        int | None, typer.Option(metavar="N", help="The second's number of players.")
    ] = None,
    vs_rows: Annotated[str | None, typer.Option(metavar="N,N", help="The second's rows.")] = None,
    vs_hands: Annotated[str | None, typer.Option(metavar="N,N", help="The second's hands.")] = None,
    vs_need: Annotated[
        int | None, typer.Option(metavar="N", help="The second's right guesses that win.")
    ] = None,
    vs_deck: Annotated[str | None, typer.Option(metavar="FILE", help="The second's deck.")] = None,
    vs_strategy: Annotated[
        str | None, typer.Option(metavar="NAME", help="The second's strategy.")
    ] = None,
    vs_budget: Annotated[int | None, typer.Option(metavar="N", help="The second's budget.")] = None,
    vs_guess: Annotated[
        str | None, typer.Option(metavar="WAY", help="The second's way to guess.")
    ] = None,
    vs_reasoning: Annotated[
        str | None, typer.Option(metavar="TIER", help="The second's reasoning.")
    ] = None,
    vs_slips: Annotated[
        float | None, typer.Option(metavar="RATE", help="The second's rate of slips.")
    ] = None,
    games: option.Games = DEFAULT_GAMES,
    seed: option.Seed = 1,
    jobs: option.Jobs = None,
    max_turns: option.MaxTurns = None,
    alternate: option.Alternate = False,
    every_seat: option.EverySeat = False,
    scheduler: option.Scheduler = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    """Play two decks, setups or strategies on the same seeds.

    The plain options describe the first. The --vs options say how the second differs.

    Example: cardsleuth compare flower --strategy random --vs-strategy greedy
    """
    one_format(json, csv)
    play_and_show(
        lambda progress: compare(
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
            vs_level=vs_level,
            vs_players=vs_players,
            vs_rows=option.sizes(vs_rows, "--vs-rows"),
            vs_hands=option.sizes(vs_hands, "--vs-hands"),
            vs_need=vs_need,
            vs_deck=None if vs_deck is None else deck_for(game.lower(), vs_deck),
            vs_strategy=vs_strategy,
            vs_budget=vs_budget,
            vs_guess=vs_guess,
            vs_reasoning=vs_reasoning,
            vs_slips=vs_slips,
        ),
        json,
        csv,
    )
