import sys
from pathlib import Path
from typing import Annotated

import typer

from cardsleuth.session.help import Help, help_named
from cardsleuth_cli.commands.options import DeckFile, Seat
from cardsleuth_cli.storage.compiling import compiling
from cardsleuth_cli.storage.settings import chosen_deck
from cardsleuth_cli.terminal.play.conversation import Conversation
from cardsleuth_cli.terminal.play.pipe import read_pipe


def command(
    record: Annotated[
        str | None,
        typer.Argument(metavar="RECORD", help="The file to save to, and to resume if it exists."),
    ] = None,
    seat: Seat = None,
    deck: DeckFile = None,
    help_level: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL",
            help="referee, hints or everything. Unless set, referee; but everything for a game from a pipe.",
        ),
    ] = None,
) -> None:
    """Keep the record at the table, with the board after each move.

    Type statements, or pipe them in; 'help' lists the commands. Without RECORD, the record is
    printed on leaving.

    Example: cardsleuth play tonight.game
    """
    file = None if record in (None, "-") else Path(str(record))
    at_keyboard = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    # Friends may be looking at the screen.
    usual = Help.REFEREE if at_keyboard else None
    conversation = Conversation(
        file, seat, chosen_deck(deck), help_named(help_level) if help_level else usual
    )
    try:
        conversation.resume()
        if at_keyboard:
            # Loaded only here, so that a pipe does not pay for prompt_toolkit.
            from cardsleuth_cli.terminal.play.keyboard import read_keyboard

            with compiling() as conversation.is_compiling:
                read_keyboard(conversation)
        else:
            read_pipe(conversation)
    finally:
        unsaved = conversation.close()
    raise typer.Exit(unsaved if at_keyboard else conversation.exit_code or unsaved)
