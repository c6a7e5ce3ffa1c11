"""Arguments that mean the same in every command."""

import re
import sys
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import cardsleuth
from cardsleuth import ReadError
from cardsleuth.engines.count import Engine
from cardsleuth.model.errors import quoted
from cardsleuth.records.files import read_bytes
from cardsleuth.records.record import MAX_RECORD_BYTES, record_of
from cardsleuth_cli.storage import chosen_deck, with_deck

if TYPE_CHECKING:
    from cardsleuth.flower.dealer import DealOptions
    from cardsleuth.lab.simulation import BotOptions, SetupOptions, TurnOptions

RecordFile = Annotated[
    str, typer.Argument(metavar="RECORD", help="The record's file, or - for standard input.")
]
Seat = Annotated[
    str | None,
    typer.Option(metavar="SEAT", help="Take this seat's view: a letter or a player's name."),
]
At = Annotated[
    int | None,
    typer.Option(metavar="LINE", min=1, help="Read the record as if it ended after this line."),
]
DeckFile = Annotated[
    str | None,
    typer.Option("--deck", metavar="FILE", help="Use this deck: a CSV file, rulebook or built-in."),
]
EngineName = Annotated[
    Engine,
    typer.Option(
        "--engine", case_sensitive=False, help="count is instant; cpsat and csp list every world."
    ),
]
MaxWorlds = Annotated[
    int, typer.Option(metavar="N", min=1, help="The most worlds that cpsat or csp may list.")
]
Suppose = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CLAIM", help="Keep only the worlds in which this holds. It may be repeated."
    ),
]
Clues = Annotated[bool, typer.Option("--clues", help="List how each clue was read.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


def open_record(file: str, at: int | None, deck_file: str | None) -> cardsleuth.Record:
    deck = chosen_deck(deck_file)
    if file == "-":
        data, file = (
            sys.stdin.buffer.read(MAX_RECORD_BYTES + 1) if sys.stdin else b"",
            "standard input",
        )
    else:
        data = read_bytes(Path(file), MAX_RECORD_BYTES)
    return with_deck(record_of(data, file, Path(file).parent, None, at), deck)


def open_view(
    file: str, seat: str | None, at: int | None, deck: str | None, supposed: list[str] | None = None
) -> cardsleuth.View:
    view = cardsleuth.take_view(open_record(file, at, deck), seat)
    for claim in supposed or ():
        view = cardsleuth.suppose(view, claim)
    return view


def clues_json(view: cardsleuth.View) -> dict[str, object]:
    read = view.clues_read
    return {"clues": [{"line": line, "read": words} for line, words in read.items()]}


def one_format(json: bool, csv: bool) -> None:
    if json and csv:
        raise cardsleuth.ReadError("--json and --csv cannot go together.", "Choose one.", "usage")


# The arguments that the commands that deal games share.


def flag(
    name: str, kind: object, metavar: str | None, text: str, default: object = None
) -> Parameter:
    """One flag of a group, named as the library's keyword is."""
    spelt = f"--{name.replace('_', '-')}"
    read = _sizes if metavar == _SIZES else None
    option = typer.Option(default, spelt, metavar=metavar, help=text, callback=read)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=option, annotation=kind)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer is shown each group's flags in its place. The command gets a dict for the group."""
    groups: dict[str, list[Parameter]] = {}
    shown: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        match parameter.annotation.__metadata__:
            case [list(flags)]:
                groups[name] = flags
                shown += flags
            case _:
                shown.append(parameter.replace(kind=Parameter.KEYWORD_ONLY))

    @wraps(command)
    def run(**given: Any) -> None:
        for name, flags in groups.items():
            given[name] = {each.name: given.pop(each.name) for each in flags}
        command(**given)

    vars(run)["__signature__"] = signature(command).replace(parameters=shown)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return run


def _sizes(option: typer.CallbackParam, typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    words = re.findall(r"[^\s,;]+", typed)
    if not words or not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise ReadError(
            f"{quoted(typed)} is not a list of numbers.",
            f"Type one a seat, as in '{option.opts[0]} 3,3,3'.",
            "usage",
        )
    return [int(word) for word in words]


GameName = Annotated[str, typer.Argument(metavar="GAME", help="flower or guardians.")]
GameOfDeck = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME", help="flower or guardians. Unless set, the deck's game, or flower."
    ),
]
Games = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]
_JOBS = "Processes to use. Every core unless set."
Jobs = Annotated[int | None, typer.Option(metavar="N", help=_JOBS)]

_SIZES = "N,N"
SIZES = [
    flag("rows", str, _SIZES, "Flower: each seat's Hidden cards, as in 5,5."),
    flag("hands", str, _SIZES, "Flower: each seat's Question cards, as in 3,2."),
]
NEED = flag("need", int, "N", "Flower: the right guesses that win.")
_DEAL = [
    flag("level", str, "LEVEL", "Flower: simple, regular (the default) or expert."),
    flag("players", int, "N", "2 to 5. Unless set, 3 in Flower, 2 in Guardians."),
    *SIZES,
]
_BOTS = [
    flag(
        "strategy",
        str,
        "NAME",
        "random, greedy, best, or your own bot as file.py:Class or module:Class. "
        "For one a seat, put commas between them.",
        default="greedy",
    ),
    flag("budget", int, "N", "The samples that best takes for each move."),
    flag(
        "guess",
        str,
        "WAY",
        "Flower: favourite (each its own), plan (the spoken lists) or full (a guess for every row). "
        "Unless set, best guesses by the plan and the others favourite.",
    ),
    flag(
        "reasoning",
        str,
        "TIER",
        "Flower: the bots see only easy, medium or hard deductions; or exact.",
    ),
    flag(
        "slips",
        float,
        "RATE",
        "Flower: the share of questions, flips and guesses that a bot fumbles.",
    ),
]
RUN_HERE = [
    flag("seed", int, "N", "The same seed gives the same games.", default=1),
    flag("jobs", int, "N", _JOBS),
]
_SCHEDULER = flag("scheduler", str, "ADDRESS", "Play on this Dask scheduler's workers.")
_TURNS = [
    flag("max_turns", int, "N", "Guardians: a game this long has stalled. 200 unless set."),
    flag("alternate", bool, None, "Guardians: move the strategies on a seat each game.", False),
    flag(
        "every_seat",
        bool,
        None,
        "Guardians: alternate, and play each deal once from every seat.",
        False,
    ),
]
_VERSUS = [
    flag("vs_level", str, "LEVEL", "The second's level."),
    flag("vs_players", int, "N", "The second's number of players."),
    flag("vs_rows", str, _SIZES, "The second's rows."),
    flag("vs_hands", str, _SIZES, "The second's hands."),
    flag("vs_need", int, "N", "The second's right guesses that win."),
    flag("vs_deck", str, "FILE", "The second's deck."),
    flag("vs_strategy", str, "NAME", "The second's strategy."),
    flag("vs_budget", int, "N", "The second's budget."),
    flag("vs_guess", str, "WAY", "The second's way to guess."),
    flag("vs_reasoning", str, "TIER", "The second's reasoning."),
    flag("vs_slips", float, "RATE", "The second's rate of slips."),
]
Deal = Annotated["DealOptions", _DEAL]
Setup = Annotated["SetupOptions", [*_DEAL, NEED]]
Bots = Annotated["BotOptions", _BOTS]
Turns = Annotated["TurnOptions", _TURNS]
Run = Annotated[dict[str, Any], [*RUN_HERE, _SCHEDULER]]
# Not the library's VersusOptions, since the deck is still a file's name.
Versus = Annotated[dict[str, Any], _VERSUS]


# The arguments that the puzzle commands share, and `--force`.

Goal = Annotated[
    str | None,
    typer.Option(
        metavar="PLACES",
        help="What to find, or 'all'. Else what the title asks, the Secret Flower, or your hand.",
    ),
]
Output = Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace the file even if cardsleuth did not write it.")
]
Title = Annotated[str, typer.Option(metavar="TEXT", help="For the cover.")]
TwoAPage = Annotated[bool, typer.Option("--two-a-page", help="Print two puzzles on each page.")]
BOOKLET, TITLE = Path("booklet.html"), "Deduction puzzles"

_SCORE = r"\s*([0-9]{1,4}(?:\.[0-9]+)?)\s*"


def score_range(typed: str) -> tuple[float, float]:
    if not (found := re.fullmatch(rf"{_SCORE}(?:-|\u2013|to){_SCORE}", typed)):
        raise ReadError(
            f"{quoted(typed)} is not a range of scores.",
            "Type the lowest and the highest, as in '--score 30-45'.",
            "usage",
        )
    return float(found[1]), float(found[2])
