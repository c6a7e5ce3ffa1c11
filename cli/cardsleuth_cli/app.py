"""The Typer application."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Annotated

import typer

import cardsleuth
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.screen import EXIT_CODES, show_error

# In the order of `--help`. Each is loaded from `commands` only when it is wanted.
COMMANDS = (
    "solve",
    "check",
    "ask",
    "hint",
    "advise",
    "plan",
    "review",
    "play",
    "serve",
    "export-page",
    "worlds",
    "verify",
    "simulate",
    "compare",
    "balance",
    "puzzle",
    "report",
    "deck",
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"cardsleuth {cardsleuth.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Exact deduction for The Secret Flower and Secret Guardians. Unofficial.

    Example: cardsleuth solve examples/flower-five-players.game
    """


def _load(name: str) -> Callable[..., None]:
    match name:
        case "solve":
            from cardsleuth_cli.commands import solve

            home: ModuleType = solve
        case "check" | "ask" | "hint" | "advise" | "plan" | "review" | "worlds" | "verify":
            from cardsleuth_cli.commands import questions as home
        case "play" | "serve" | "export-page":
            from cardsleuth_cli.commands import front_ends as home
        case "puzzle":
            from cardsleuth_cli.commands import puzzle as home
        case "deck":
            from cardsleuth_cli.commands import deck as home
        case _:
            from cardsleuth_cli.commands import simulations as home
    command: Callable[..., None] = getattr(home, name.replace("-", "_"), None) or home.command
    return command


def build(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in names:
        command = _load(name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            summary = (inspect.getdoc(command) or "").partition("\n")[0]
            app.command(name, short_help=summary)(command)
    return app


def run(arguments: list[str]) -> int:
    terminal.prepare()
    wanted = tuple(name for name in COMMANDS if name in arguments[:1])
    command = typer.main.get_command(build(wanted or COMMANDS))
    if not arguments or arguments in (["deck"], ["puzzle"]):
        arguments = [*arguments, "--help"]
    try:
        # Not Typer's own `main`: that ends a closed pipe with exit 1, which here means a verdict.
        with command.make_context("cardsleuth", list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as usage:
        path = getattr(getattr(usage, "ctx", None), "command_path", "cardsleuth")
        cause = usage.format_message().replace(": Value error, ", ": ", 1).rstrip(".")
        cause += "" if cause.endswith(("?", ")")) else "."
        return _fail(cardsleuth.ReadError(f"{cause} See '{path} --help'.", code="usage"), arguments)
    except cardsleuth.CardsleuthError as error:
        return _fail(error, arguments)
    return 0


def _fail(error: cardsleuth.CardsleuthError, arguments: list[str]) -> int:
    if "--json" in arguments:
        terminal.print_json({"error": error.to_json()})
    else:
        show_error(error)
    return EXIT_CODES[error.kind]
