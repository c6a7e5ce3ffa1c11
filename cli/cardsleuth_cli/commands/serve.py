from typing import Annotated

import typer

from cardsleuth_cli.terminal import screen as terminal


def command(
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

    from cardsleuth_cli.web import network, server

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
