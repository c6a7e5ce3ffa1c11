import sys
from typing import Annotated

import typer

import cardsleuth
from cardsleuth_cli.commands.options import (
    At,
    Csv,
    DeckFile,
    Json,
    RecordFile,
    Seat,
    one_format,
    open_view,
)
from cardsleuth_cli.terminal.pipes import drop_output, is_closed_pipe
from cardsleuth_cli.terminal.worlds import CsvListing, JsonListing, TableListing


def command(
    record: RecordFile,
    seat: Seat = None,
    at: At = None,
    deck: DeckFile = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Stop after this many worlds.")
    ] = None,
    csv: Csv = False,
    json: Json = False,
) -> None:
    """List the worlds still possible, as CP-SAT finds them.

    Example: cardsleuth worlds examples/flower-whole-game.game --limit 5
    """
    one_format(json, csv)
    view = open_view(record, seat, at, deck)
    worlds = cardsleuth.iter_worlds(view)
    listing = (JsonListing if json else CsvListing if csv else TableListing)(view)
    complete = False
    try:
        listing.start()
        try:
            for world in worlds:
                if listing.listed == limit:
                    break
                listing.add(world)
            else:
                complete = True
        finally:
            # Also after Ctrl-C, so that the JSON is whole and a cut list says that it is cut.
            worlds.close()
            listing.finish(complete)
            sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has all that it wanted.
        drop_output()
