"""The arguments that the commands that deal games share."""

import re
from typing import Annotated

import typer

from cardsleuth import ReadError
from cardsleuth.model.errors import quoted

Game = Annotated[str, typer.Argument(metavar="GAME", help="flower or guardians.")]
GameOfDeck = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME", help="flower or guardians. Unless set, the deck's game, or flower."
    ),
]
Level = Annotated[
    str | None,
    typer.Option(
        "--level", metavar="LEVEL", help="Flower: simple, regular (the default) or expert."
    ),
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="2 to 5. Unless set, 3 in Flower, 2 in Guardians.")
]
Rows = Annotated[
    str | None, typer.Option(metavar="N,N", help="Flower: each seat's Hidden cards, as in 5,5.")
]
Hands = Annotated[
    str | None, typer.Option(metavar="N,N", help="Flower: each seat's Question cards, as in 3,2.")
]
Need = Annotated[int | None, typer.Option(metavar="N", help="Flower: the right guesses that win.")]
Strategy = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="random, greedy, best, or your own bot as file.py:Class or module:Class. "
        "For one a seat, put commas between them.",
    ),
]
Guess = Annotated[
    str | None,
    typer.Option(
        metavar="WAY",
        help="Flower: favourite (each its own), plan (the spoken lists) or full (a guess for every row). "
        "Unless set, best guesses full and the others favourite.",
    ),
]
Reasoning = Annotated[
    str | None,
    typer.Option(
        metavar="TIER", help="Flower: the bots see only easy, medium or hard deductions; or exact."
    ),
]
Slips = Annotated[
    float | None,
    typer.Option(
        metavar="RATE", help="Flower: the share of questions, flips and guesses that a bot fumbles."
    ),
]
Games = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to use. Every core unless set.")
]
Budget = Annotated[
    int | None, typer.Option(metavar="N", help="The samples that best takes for each move.")
]
MaxTurns = Annotated[
    int | None,
    typer.Option(metavar="N", help="Guardians: a game this long has stalled. 200 unless set."),
]
Alternate = Annotated[
    bool, typer.Option("--alternate", help="Guardians: move the strategies on a seat each game.")
]
EverySeat = Annotated[
    bool,
    typer.Option(
        "--every-seat", help="Guardians: alternate, and play each deal once from every seat."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]


def sizes(typed: str | None, option: str) -> list[int] | None:
    if typed is None:
        return None
    words = re.findall(r"[^\s,;]+", typed)
    if not words or not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise ReadError(
            f"{quoted(typed)} is not a list of numbers.",
            f"Type one a seat, as in '{option} 3,3,3'.",
            "usage",
        )
    return [int(word) for word in words]
