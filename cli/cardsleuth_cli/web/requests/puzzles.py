"""Requests that make a puzzle, or work on one; and the progress that they add up to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import count, islice

from cardsleuth import CardsleuthError, LimitError, ReadError
from cardsleuth.api.puzzles import new_puzzle
from cardsleuth.catalogue import view_of
from cardsleuth.explain.reasoner import READING, TECHNIQUES
from cardsleuth.explain.techniques import NowhereElse, Supposed, Use
from cardsleuth.model.phrases import capitalised
from cardsleuth.play.edits import reread
from cardsleuth.puzzles.lessons import LESSONS
from cardsleuth.puzzles.making import origin_of
from cardsleuth.puzzles.puzzle import Attempt, Puzzle, file_stem
from cardsleuth.records.decks import csv_line
from cardsleuth.records.record import Record, with_lines
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.present.practice import Finish, most_missed, progress
from cardsleuth_cli.web.protocol import PageBlock, Reply, Send
from cardsleuth_cli.web.requests import request
from cardsleuth_cli.web.requests.moves import changed_reply, scene_of, started
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.controls import button, buttons

_SEED = 1
"""Everyone gets the same puzzles, and `puzzle new` can make them again for `calibrate`."""
DAILY = "Puzzle of the day"
_MOST_SEARCHED = 8
_WEEK = (
    ("flower", "easy"),
    ("guardians", "easy"),
    ("flower", "medium"),
    ("guardians", "medium"),
    ("flower", "medium"),
    ("flower", "hard"),
    ("flower", "fiendish"),
)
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
    name, record = next(_untried(asked, game, tier))
    return started(asked.about(record.text)) | {"name": name}


def _untried(asked: Request, game: str, tier: str) -> Iterator[tuple[str, Record]]:
    tried = asked.strings("tried")
    for number in count(1):
        if (name := file_stem(game, tier, _SEED, number)) not in tried:
            yield name, new_puzzle(game, difficulty=tier, seed=_SEED, number=number)


def technique_puzzle(asked: Request) -> Reply:
    """A Flower puzzle whose solution takes the technique that the `statement` names."""
    technique = asked.string("statement")
    uses: list[type[Use]] = [*READING, *TECHNIQUES, NowhereElse, Supposed]
    tiers = {use.name: use.tier for use in uses}
    untried = _untried(asked, "flower", tiers.get(technique, "medium"))
    for name, record in islice(untried, _MOST_SEARCHED):
        if any(step.technique == technique for step in Puzzle(view_of(record)).proof.steps):
            lesson = say(LESSONS.get(technique, ""), lead=f"{capitalised(technique)}. ")
            return started(asked.about(record.text)) | {"name": name, "said": [lesson]}
    cause = f"None of the next {_MOST_SEARCHED} puzzles takes that technique."
    raise LimitError(cause, "Solve a few of them, and ask again.", "no_puzzle")


def daily_puzzle(asked: Request) -> Reply:
    """It is made from the `day` alone, so every device makes the same."""
    try:
        day = date.fromisoformat(asked.string("day"))
    except ValueError:
        raise ReadError("The date cannot be read.", "Reload the page.", "bad_request") from None
    game, tier = _WEEK[day.weekday()]
    record = new_puzzle(game, difficulty=tier, seed=int(f"{day:%Y%m%d}"))
    title = f"{DAILY}, {day.day} {day:%B %Y}, {tier}"
    text = reread(record, [title, *record.lines[record.game_line - 1 :]]).text
    return started(asked.about(text)) | {"name": f"{game}-{tier}-{day}"}


def offered_as(record: Record) -> str:
    """Its name, if it is one of the page's own puzzles. Those of other setups have the same titles."""
    if origin := origin_of(record.title):
        number, tier, _ = origin
        with suppress(CardsleuthError):
            offered = new_puzzle(record.game, difficulty=tier, seed=_SEED, number=number)
            # A link from an earlier release has another title.
            titled = with_lines(record, {1: offered.lines[0]})
            if request.pack(offered) == request.pack(titled):
                return file_stem(record.game, tier, _SEED, number)
    return ""


def pencil(asked: Request) -> Reply:
    attempt, place, card = _box(asked)
    asked.game.mark(attempt.pencilled(place, card))
    return changed_reply(asked, None)


def cross_off(asked: Request) -> Reply:
    attempt, _, card = _box(asked)
    asked.game.mark(attempt.crossed_off(card))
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


def my_progress(asked: Request) -> Reply:
    finishes = [_finish(one) for one in asked.parts("attempts") if one.number("solved")]
    blocks: list[PageBlock] = [*progress(finishes)]
    if technique := most_missed(finishes):
        send: Send = {"op": "technique_puzzle", "statement": technique}
        label = f"A puzzle on \u201c{technique}\u201d"
        blocks.append(buttons(button(label, send, waiting="Making a puzzle")))
    return {"blocks": blocks}


def _finish(scorecard: Request) -> Finish:
    """A puzzle that an earlier release stored has its tier only in its name."""
    finish = scorecard.part("finish")
    if "won" not in finish.fields:
        return {"tier": finish.string("tier") or "".join(scorecard.string("name").split("-")[1:2])}
    return {
        "game": finish.string("game"),
        "won": bool(finish.number("won")),
        "helped": bool(finish.number("helped")),
        "found": finish.strings("found"),
        "missed": finish.strings("missed"),
    }
