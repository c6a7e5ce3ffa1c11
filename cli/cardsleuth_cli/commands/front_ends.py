"""The commands that start a front end: `play`, `serve` and `export-page`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardsleuth.model.errors import check_seed, one_of
from cardsleuth.play.audience import help_named
from cardsleuth.records.practice import SKILLS
from cardsleuth_cli.commands.options import DeckFile, Seat
from cardsleuth_cli.storage import chosen_deck, compiling
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.conversation import Conversation, read_pipe
from cardsleuth_cli.terminal.screen import wait_for
from cardsleuth_cli.terminal.seating import Bots


def play(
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
            help="referee, hints or everything. Unless set, referee; but everything for a real "
            "game from a pipe.",
        ),
    ] = None,
    bots: Annotated[
        bool, typer.Option("--bots", help="Deal a game, and play it with bots in the other seats.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The same seed gives the same deal. A fresh one unless set."
        ),
    ] = None,
    skill: Annotated[
        str | None,
        typer.Option(
            metavar="WORD", help="How the bots play: weak, fair or strong. Unless set, fair."
        ),
    ] = None,
    coach: Annotated[
        bool | None,
        typer.Option("--coach/--no-coach", help="Be told when a clearly better move was there."),
    ] = None,
) -> None:
    """Keep the record at the table, with the board after each move; or play against bots.

    Type statements, or pipe them in; 'help' lists the commands. Without RECORD, the record is
    printed on leaving.

    Example: cardsleuth play tonight.game
    """
    file = None if record in (None, "-") else Path(str(record))
    at_keyboard = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    if seed is not None:
        check_seed(seed)
    company = Bots(
        bots, seed, None if skill is None else one_of(skill.lower(), SKILLS, "skill"), coach
    )
    help = help_named(help_level) if help_level else None
    conversation = Conversation(
        file, seat, chosen_deck(deck), help, company, at_keyboard=at_keyboard
    )
    try:
        conversation.resume()
        if at_keyboard:
            # Loaded only here, so that a pipe does not pay for prompt_toolkit.
            from cardsleuth_cli.terminal.keyboard import read_keyboard

            with compiling() as conversation.is_compiling:
                read_keyboard(conversation)
        else:
            read_pipe(conversation)
    finally:
        unsaved = conversation.close()
    raise typer.Exit(unsaved if at_keyboard else conversation.exit_code or unsaved)


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")
    ] = 8416,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on the local network in; print a QR code.")
    ] = False,
) -> None:
    """Serve the page for use at the table.

    Nothing is stored here: a game stays in the browser that plays it.

    Example: cardsleuth serve --lan
    """
    # Imported here, so that `--help` does not pay for a web server.
    import webbrowser
    from threading import Thread

    from cardsleuth_cli.web import server
    from cardsleuth_cli.web import server as network

    hosts = [network.LOOPBACK, *([network.lan_address()] if lan else [])]
    with network.listening(hosts, port) as (sockets, port):
        here, there = (f"http://{host}:{port}/" for host in (hosts[0], hosts[-1]))

        def announce() -> None:
            print(f"Serving at {here} until you press Ctrl-C.", flush=True)
            if lan:
                terminal.tell(f"Anyone on this network can open {there}")
                _print_code(there)
            if not no_open:
                # A text browser does not return until it is closed.
                Thread(target=webbrowser.open, args=[here], daemon=True).start()

        server.run(sockets, hosts, announce)


def _print_code(address: str) -> None:
    import segno

    segno.make(address, micro=False).terminal(compact=terminal.has_unicode())
    print(flush=True)


def export_page(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier export.")
    ],
    pyodide: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A local copy of Pyodide's npm package (.tgz)."),
    ] = None,
) -> None:
    """Write the page as a static site that works offline.

    The first run fetches Pyodide, 6 MB, from the npm registry.

    Example: cardsleuth export-page site
    """
    # Imported here, so that `--help` does not pay for archives and downloads.
    from cardsleuth_cli.web.site import export

    size = wait_for(lambda: export(folder, pyodide), "The first run fetches Pyodide.")
    terminal.tell(
        f"Wrote the site to {folder} ({size / 1e6:.1f} MB).",
        " Put it on any web host with HTTPS; it works offline after one visit.",
    )
