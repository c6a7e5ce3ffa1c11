"""The commands that have bots play: `simulate`, `compare`, `balance` and `report`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import cardsleuth
from cardsleuth.api.simulations import DEFAULT_GAMES
from cardsleuth.lab.simulation import SetupOptions
from cardsleuth_cli.commands import options as option
from cardsleuth_cli.commands.options import Csv, DeckFile, Force, Json, one_format
from cardsleuth_cli.storage import check_html_output, deck_for, deck_for_any, save_page
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.simulations import (
    csv_rows,
    name_the_skipped,
    play_and_show,
    show_balance,
    show_report,
    sum_up,
)


@option.with_groups
def simulate(
    *,
    game: option.GameName,
    setup: option.Setup,
    deck: DeckFile = None,
    bots: option.Bots,
    games: option.Games = DEFAULT_GAMES,
    run: option.Run,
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
    json: Json = False,
    csv: Csv = False,
) -> None:
    """Have bots play many games, and show how often they win.

    Example: cardsleuth simulate flower --level regular --players 4 --games 2000
    """
    one_format(json, csv)
    cards = deck_for(game.lower(), deck)
    play = partial(cardsleuth.simulate, game.lower(), deck=cards, **setup, **bots, **turns)
    play_and_show(partial(play, games=games, save=save, per_game=per_game, **run), json, csv)


@option.with_groups
def compare(
    *,
    game: option.GameName,
    setup: option.Setup,
    deck: DeckFile = None,
    bots: option.Bots,
    versus: option.Versus,
    games: option.Games = DEFAULT_GAMES,
    run: option.Run,
    turns: option.Turns,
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
    play_and_show(partial(play, games=games, **run), json, csv)


@option.with_groups
def balance(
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
    run: option.Run,
    json: Json = False,
    csv: Csv = False,
) -> None:
    """Find the Flower deals whose win rate is nearest a target.

    Give --rows or --hands to keep that half of the deal as it is.

    Example: cardsleuth balance --target 0.6 --players 2 --games 500
    """
    one_format(json, csv)
    cards = deck_for(game, deck)
    with terminal.progress_bar("Searching") as progress:
        found = cardsleuth.balance(
            target, deck=cards, games=games, progress=progress, **setup, **bots, **run
        )
    if json:
        terminal.print_json(found.to_json())
    elif csv:
        terminal.print_data(csv_rows(found.to_json()["deals"]))
    else:
        show_balance(found)


_SETUP = [
    option.flag("level", str, "LEVEL", "Flower: simple, regular or expert."),
    option.flag("players", int, "N", "2 to 5."),
    *option.SIZES,
    option.NEED,
]


@option.with_groups
def report(
    *,
    game: option.GameOfDeck = None,
    deck: DeckFile = None,
    output: Annotated[
        str, typer.Option(metavar="FILE", help="The HTML file to write.")
    ] = "report.html",
    force: Force = False,
    scale: Annotated[
        float, typer.Option(metavar="X", help="Multiply the sample sizes: 0.1 is a quick look.")
    ] = 1,
    setup: Annotated[SetupOptions, _SETUP],
    max_turns: Annotated[
        int | None,
        typer.Option(metavar="N", help="Guardians: a game this long has stalled. 100 unless set."),
    ] = None,
    playtests: Annotated[
        str | None, typer.Option(metavar="DIR", help="Add a section on the records in this folder.")
    ] = None,
    run: Annotated[dict[str, Any], option.RUN_HERE],
    json: Json = False,
) -> None:
    """Write a report on how well a deck and its setups are balanced.

    It covers every standard setup, or just one if you describe it as for simulate.

    Example: cardsleuth report flower --output report.html
    """
    cards = deck_for_any(game, deck)
    check_html_output(Path(output), force=force)
    played = None if playtests is None else sum_up([playtests], deck, run["jobs"])
    if played:
        name_the_skipped(played)
    with terminal.progress_bar("Playing") as progress:
        result = cardsleuth.report(
            deck=cards,
            max_turns=max_turns,
            playtests=played,
            scale=scale,
            progress=progress,
            **setup,
            **run,
        )
    save_page(Path(output), result.html, force=force)
    if json:
        terminal.print_json(result.to_json() | {"output": output})
    else:
        show_report(result, output)
