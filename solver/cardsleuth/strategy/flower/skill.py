"""A Flower review's second opinion: the better question, and what was skill and what was luck."""

from collections.abc import Iterable
from math import log2

from cardsleuth.engines.search import find_world
from cardsleuth.games.flower.answers import FORGOTTEN
from cardsleuth.games.flower.findings import FlowerTurn, Skill
from cardsleuth.games.flower.grammar import Ask, Unsorted
from cardsleuth.games.flower.learning import asks_shown
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.record import Entry
from cardsleuth.games.flower.view import FlowerView, view_of
from cardsleuth.model.errors import LimitError, RuleError
from cardsleuth.reading.record import with_lines
from cardsleuth.strategy.flower.advice import advise
from cardsleuth.strategy.flower.guessing import last_question
from cardsleuth.strategy.flower.standing import Standing

_BUDGET = 4_000


def judge_turns(turns: list[FlowerTurn], views: Iterable[FlowerView]) -> None:
    """Fills in the `skill` of these seats' turns."""
    for view in views:
        for turn in turns:
            if turn["seat"] == view.name:
                turn["skill"] = _judge(view, turn["line"])


def _judge(view: FlowerView, asked_on: int) -> Skill | None:
    """None unless the seat's cards are known, and it played a card that it noted."""
    entry = next(entry for entry in view.log.entries if entry.line == asked_on)
    ask, before = entry.statement, _before(view, entry)
    if not isinstance(ask, Ask) or ask.card is None or ask.answer == FORGOTTEN:
        return None
    if before.position.joint or find_world(before.position) is None:
        return None
    try:
        standing = Standing(before, asks_shown(view.log))
        advice = last_question(standing) or advise(standing, None, 1, usual=_BUDGET)
    except (RuleError, LimitError):
        return None
    best, line = advice.moves[0], standing.line(ask.card, ask.slot)
    played = next((move for move in advice.moves if move.line == line), None)
    if played is None or played.win is None or best.win is None:
        return None
    odds = standing.table_chance(ask.card, ask.slot, ask.answer.cards(view.deck))
    return {
        "win": played.win,
        "better": None if played is best or played.tied else best.line,
        "better_win": best.win,
        "luck_bits": -log2(odds) - standing.surprise(ask.card, ask.slot) if odds else None,
        "stand_in": view.deck.stand_in,
    }


def _before(view: FlowerView, turn: Entry) -> FlowerView:
    """The seat's view as the turn began. Its private lines count wherever they stand."""
    later = (e for e in view.log.entries if e.line >= turn.line and _tells(e))
    return view_of(with_lines(view.record, {entry.line: "" for entry in later}), view.name)


def _tells(entry: Entry) -> bool:
    return not isinstance(entry.statement, Private | Unsorted)
