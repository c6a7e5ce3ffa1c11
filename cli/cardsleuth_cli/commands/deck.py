from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth.games import GAMES
from cardsleuth.reading import deck_faults
from cardsleuth_cli import terminal
from cardsleuth_cli.options import Csv, Json, one_format
from cardsleuth_cli.screens.deck import deck_json, show_deck, show_sound_deck
from cardsleuth_cli.screens.errors import EXIT_CODES, show_error

command = typer.Typer(
    rich_markup_mode=None,
    help="Show, make and check decks.\n\nExample: cardsleuth deck show flower",
)


@command.command()
def show(
    deck: Annotated[
        str, typer.Argument(metavar="DECK", help="flower, guardians, or a deck's file.")
    ] = "flower",
    csv: Csv = False,
    json: Json = False,
) -> None:
    """Show a deck's cards.

    Example: cardsleuth deck show flower
    """
    one_format(json, csv)
    game = deck.lower()
    cards = cardsleuth.built_in_deck(game) if game in GAMES else cardsleuth.read_deck(deck)
    if json:
        terminal.print_json(deck_json(cards))
    elif csv:
        terminal.print_data(cards.to_csv())
    else:
        show_deck(cards)


@command.command()
def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="flower or guardians.")],
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Where to save it; else it is printed.")
    ] = None,
) -> None:
    """Start a deck of your own.

    Example: cardsleuth deck new flower my-deck.csv
    """
    text = cardsleuth.built_in_deck(game.lower()).to_csv()
    if file is None:
        terminal.print_data(text)
        return
    try:
        # With the mark, Excel reads it as UTF-8.
        with Path(file).open("x", encoding="utf-8-sig") as saved:
            saved.write(text)
    except FileExistsError:
        raise cardsleuth.ReadError("It exists already. Choose another name.", source=file) from None
    terminal.note(f"Wrote {file}. Edit it, then run 'cardsleuth deck check' on it.")


@command.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The deck's CSV file.")],
    json: Json = False,
) -> None:
    """Name everything that is wrong with a deck.

    Example: cardsleuth deck check examples/flower-small-deck.csv
    """
    faults = deck_faults(file)
    if faults and json:
        everything = [fault.to_json() for fault in faults]
        terminal.print_json({"error": everything[0], "errors": everything})
    elif faults:
        for fault in faults:
            show_error(fault)
    elif json:
        terminal.print_json(deck_json(cardsleuth.read_deck(file)))
    else:
        show_sound_deck(cardsleuth.read_deck(file))
    raise typer.Exit(EXIT_CODES[faults[0].kind] if faults else 0)
