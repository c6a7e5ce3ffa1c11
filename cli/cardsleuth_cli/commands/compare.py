from functools import partial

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
    versus: option.Versus,
    games: option.Games = DEFAULT_GAMES,
    seed: option.Seed = 1,
    jobs: option.Jobs = None,
    turns: option.Turns,
    scheduler: option.Scheduler = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    """Play two decks, setups or strategies on the same seeds.

    The plain options describe the first. The --vs options say how the second differs.

    Example: cardsleuth compare flower --strategy random --vs-strategy greedy
    """
    one_format(json, csv)
    cards = deck_for(game.lower(), deck)
    if versus["vs_deck"] is not None:
        versus["vs_deck"] = deck_for(game.lower(), versus["vs_deck"])
    play = partial(cardsleuth.compare, game.lower(), deck=cards, **setup, **bots, **turns, **versus)
    play_and_show(partial(play, games=games, seed=seed, jobs=jobs, scheduler=scheduler), json, csv)
