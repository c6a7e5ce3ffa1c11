"""Arguments that mean the same in every command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import cardsleuth
from cardsleuth.engines.choice import Engine
from cardsleuth.reading.files import read_bytes
from cardsleuth.reading.record import MAX_RECORD_BYTES, record_of
from cardsleuth_cli.storage.settings import chosen_deck, with_deck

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
