from pathlib import Path
from typing import Annotated

import typer

from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.waiting import wait_for


def command(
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
    from cardsleuth_cli.web.export import export

    size = wait_for(lambda: export(folder, pyodide), "The first run fetches Pyodide.")
    terminal.tell(
        f"Wrote the site to {folder} ({size / 1e6:.1f} MB).",
        " Put it on any web host with HTTPS; it works offline after one visit.",
    )
