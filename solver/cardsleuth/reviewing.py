"""Going through a game afterwards."""

from dataclasses import dataclass
from typing import Any

from cardsleuth.consistency import naming_errors, require_world
from cardsleuth.games import review_of
from cardsleuth.record import Record
from cardsleuth.view import View, json_heading


@dataclass(frozen=True)
class Review:
    """`findings` has the keys that the manual gives for `review --json`."""

    view: View
    findings: dict[str, Any]

    def to_json(self) -> dict[str, Any]:
        return json_heading(self.view) | self.findings


def review(record: Record, seat: str | None = None) -> Review:
    """Turn by turn. Once a Flower game is over, every private line is used, unless `seat` is given."""
    game = review_of(record, seat)
    with naming_errors(game.view):
        for view in game.must_be_consistent():
            require_world(view)
        return Review(game.view, game.findings())
