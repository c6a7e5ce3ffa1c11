from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth.lab.arranging import SetupOptions
from cardsleuth_cli.commands import match_options as option
from cardsleuth_cli.commands.options import DeckFile, Json
from cardsleuth_cli.commands.puzzle_options import Force
from cardsleuth_cli.storage.saving import check_html_output, save_page
from cardsleuth_cli.storage.settings import deck_for_any
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.playtests import name_the_skipped, sum_up

_SETUP = [
    option.flag("level", str, "LEVEL", "Flower: simple, regular or expert."),
    option.flag("players", int, "N", "2 to 5."),
    *option.SIZES,
    option.NEED,
]


@option.with_groups
def command(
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
    seed: option.Seed = 1,
    jobs: option.Jobs = None,
    json: Json = False,
) -> None:
    """Write a report on how well a deck and its setups are balanced.

    It covers every standard setup, or just one if you describe it as for simulate.

    Example: cardsleuth report flower --output report.html
    """
    cards = deck_for_any(game, deck)
    check_html_output(Path(output), force=force)
    played = None if playtests is None else sum_up([playtests], deck, jobs)
    if played:
        name_the_skipped(played)
    with terminal.progress_bar("Playing") as progress:
        result = cardsleuth.report(
            deck=cards,
            max_turns=max_turns,
            playtests=played,
            scale=scale,
            seed=seed,
            jobs=jobs,
            progress=progress,
            **setup,
        )
    save_page(Path(output), result.html, force=force)
    if json:
        terminal.print_json(result.to_json() | {"output": output})
        return
    screen = terminal.Screen()
    for finding in result.findings:
        screen.say(f"- {finding}", hang=2)
    screen.say()
    screen.say(result.caveat)
    screen.say((f"Wrote {output}", "bold"), f": {result.games:,} games, seed {seed}.")
    screen.show()
