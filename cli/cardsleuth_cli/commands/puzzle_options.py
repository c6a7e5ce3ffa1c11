"""The arguments that the puzzle commands share, and `--force`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cardsleuth import ReadError
from cardsleuth.model.errors import quoted

Goal = Annotated[
    str | None,
    typer.Option(
        metavar="PLACES", help="What to find, or 'all'. Else the Secret Flower, or your hand."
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
