"""Going through a game afterwards."""

from dataclasses import dataclass
from typing import Any

from cardsleuth.api.arguments import expect
from cardsleuth.api.consistency import naming_errors, require_world
from cardsleuth.flower.review import GameReview as FlowerReview
from cardsleuth.flower.view import FlowerView
from cardsleuth.games import review_of
from cardsleuth.record import Record
from cardsleuth.text.seats import LETTERS
from cardsleuth.view import View, json_heading


@dataclass(frozen=True)
class Review:
    """`findings` has the keys that the manual gives for `review --json`.

    `view` holds the lines that were read. Its name is `all` if they are every seat's.
    """

    view: View
    findings: dict[str, Any]

    def to_json(self) -> dict[str, Any]:
        return json_heading(self.view) | self.findings


def review(record: Record, *, seat: str | None = None, skill: bool = True) -> Review:
    """Turn by turn. With `seat`, it reads that seat's private lines and no other's.

    Without, it reads them all once a Flower record has its `guess` or `secret` line, and none before.
    `skill` also judges the Flower turns of seats whose cards are known, with the compiled search.
    """
    expect(record, Record, "record")
    game = review_of(record, seat)
    with naming_errors(game.view):
        for view in game.must_be_consistent():
            require_world(view)
        findings = game.findings()
        if isinstance(game, FlowerReview):
            for turn in findings["turns"]:
                own = game.seats.get(LETTERS.index(turn["seat"])) if skill else None
                turn["skill"] = None if own is None else _judge(own, turn)
        return Review(game.view, findings)


def _judge(view: FlowerView, turn: dict[str, Any]) -> dict[str, Any] | None:
    # Numba loads only here.
    from cardsleuth.lab.bots.flower_skill import judge_turn

    return judge_turn(view, turn)
