"""Requests that make a puzzle, or work on one."""

import re

from cardsleuth import ReadError
from cardsleuth.api.puzzling import new_puzzle
from cardsleuth.puzzles.attempt import Attempt
from cardsleuth.puzzles.goal import file_stem
from cardsleuth.reading.sheet import csv_line
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests.opening import started
from cardsleuth_cli.web.requests.playing import changed_reply, scene_of
from cardsleuth_cli.web.requests.request import Request

_SEED = 1
"""Everyone gets the same puzzles, and `puzzle new` can make them again for `calibrate`."""
_COLUMNS = ("puzzle", "solver", "seconds", "solved", "hints", "wrong")


def make_puzzle(asked: Request) -> Reply:
    """The first of its game and tier that is not among those `tried`."""
    return _made(asked, asked.string("game"), asked.string("level"))


def next_puzzle(asked: Request) -> Reply:
    """Of the same game and tier as the one in hand."""
    attempt = scene_of(asked).attempt
    tier = attempt.puzzle.proof.tier if attempt and attempt.puzzle.answer else "easy"
    return _made(asked, asked.game.record.game, tier)


def _made(asked: Request, game: str, tier: str) -> Reply:
    tried, number = asked.strings("tried"), 1
    while (name := file_stem(game, tier, _SEED, number)) in tried:
        number += 1
    record = new_puzzle(game, difficulty=tier, seed=_SEED, number=number)
    return started(asked.about(record.text)) | {"name": name}


def pencil(asked: Request) -> Reply:
    attempt, place, card = _box(asked)
    asked.game.mark(attempt.pencilled(place, card))
    return changed_reply(asked, None)


def answer(asked: Request) -> Reply:
    attempt, place, card = _box(asked)
    if (marks := attempt.answered(place, card)) is None:
        wrong = "That is not it." if attempt.puzzle.answer else "The clues do not prove that."
        return changed_reply(asked, None, [say(wrong, "warning")]) | {"counts": "wrong"}
    asked.game.mark(marks)
    return changed_reply(asked, None, [say("That is right.", "good")])


def _box(asked: Request) -> tuple[Attempt, str, int]:
    attempt, box = (
        scene_of(asked).attempt,
        re.fullmatch(r"(\w+) (\d\d?)", asked.string("statement")),
    )
    if not (attempt and box and box[1] in asked.view.places and int(box[2]) in attempt.cards):
        raise ReadError("That is no card of a puzzle in hand.", "Reload the page.", "bad_request")
    return attempt, box[1], int(box[2])


def results(asked: Request) -> Reply:
    """The CSV that `puzzle calibrate` reads."""
    rows = [
        [
            one.string("name"),
            asked.string("statement") or "me",
            str(one.number("seconds") or 1),
            "yes" if one.number("solved") else "no",
            *(str(one.number(count) or 0) for count in ("hints", "wrong")),
        ]
        for one in asked.parts("attempts")
    ]
    return {"files": {"puzzle-results.csv": "\ufeff" + "".join(map(csv_line, [_COLUMNS, *rows]))}}
