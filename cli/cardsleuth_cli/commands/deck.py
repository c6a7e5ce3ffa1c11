"""The commands that show, make and check decks."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth.api.records import deck_faults
from cardsleuth.records.decks import BUILT_IN, RULEBOOK
from cardsleuth.records.files import save_new
from cardsleuth.records.record import GAMES
from cardsleuth_cli.commands.options import Csv, GameName, Json, one_format
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.storage import clear_default, default_file, own_deck, set_default
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.decks import (
    blank_deck,
    deck_json,
    show_deck,
    show_sound_deck,
    type_in_deck,
)

command = typer.Typer(
    rich_markup_mode=None,
    help="Show, make and check decks.\n\nExample: cardsleuth deck show flower",
)
DeckName = Annotated[
    str, typer.Argument(metavar="DECK", help="flower, guardians, or a deck's file.")
]


def _named(deck: str) -> cardsleuth.Deck:
    return own_deck(deck.lower()) if deck.lower() in GAMES else cardsleuth.read_deck(deck)


def _safe_from_dates(deck: cardsleuth.Deck) -> str:
    """A spreadsheet makes a date of 1-4, and leaves '1 to 4' alone."""
    return re.sub(r"(?<=\d)-(?=\d)", " to ", deck.to_csv())


@command.command()
def show(
    deck: DeckName = "flower",
    built_in: Annotated[
        bool, typer.Option(f"--{BUILT_IN}", help="That game's sample deck, which the bots play.")
    ] = False,
    csv: Csv = False,
    json: Json = False,
) -> None:
    """Show a deck's cards.

    Example: cardsleuth deck show flower
    """
    one_format(json, csv)
    cards = cardsleuth.built_in_deck(deck.lower()) if built_in else _named(deck)
    if json:
        terminal.print_json(deck_json(cards))
    elif csv:
        terminal.print_data(cards.to_csv())
    else:
        show_deck(cards)


@command.command()
def new(
    game: GameName,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Where to save it; else it is printed.")
    ] = None,
    ask: Annotated[
        bool | None,
        typer.Option(
            "--ask/--blank",
            help="Guardians: ask for each card (the default in a terminal), or write a CSV to fill in.",
        ),
    ] = None,
) -> None:
    """Start a deck of your own.

    Example: cardsleuth deck new guardians my-deck.csv
    """
    known = cardsleuth.rulebook_deck(game.lower())
    if ask is None:
        ask = sys.stdin.isatty() and sys.stdout.isatty()
    if known.game == "guardians" and ask:
        type_in_deck(file or "guardians-deck.csv")
        return
    text = blank_deck() if known.game == "guardians" else _safe_from_dates(known)
    if file is None:
        terminal.print_data(text)
    else:
        save_new(Path(file), text, mark=True)
        terminal.note(f"Wrote {file}. Fill it in, then run 'cardsleuth deck check' on it.")


@command.command()
def default(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="The deck; else the defaults are shown.")
    ] = None,
    clear: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Go back to the rulebook's deck for that game."),
    ] = None,
) -> None:
    """Use a deck for every record that names none.

    Example: cardsleuth deck default examples/guardians-own-deck.csv
    """
    # Read first, so that a bad file does not cost the default that --clear takes away.
    deck = None if file is None else cardsleuth.read_deck(file)
    if clear is not None:
        clear_default(cardsleuth.built_in_deck(clear.lower()).game)
    if deck is not None:
        set_default(deck)
    terminal.show([say(str(default_file(g) or RULEBOOK), "strong", lead=f"{g}: ") for g in GAMES])


@command.command()
def check(
    deck: DeckName,
    json: Json = False,
) -> None:
    """Name everything that is wrong with a deck.

    Example: cardsleuth deck check examples/flower-small-deck.csv
    """
    file = default_file(deck.lower()) if deck.lower() in GAMES else deck
    faults = [] if file is None else deck_faults(file)
    if faults and json:
        everything = [fault.to_json() for fault in faults]
        terminal.print_json({"error": everything[0], "errors": everything})
    elif faults:
        for fault in faults:
            terminal.show_error(fault)
    elif json:
        terminal.print_json(deck_json(_named(deck)))
    else:
        show_sound_deck(_named(deck))
    raise typer.Exit(terminal.EXIT_CODES[faults[0].kind] if faults else 0)
