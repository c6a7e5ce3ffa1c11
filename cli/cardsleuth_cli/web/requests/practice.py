"""Requests that start a game against bots, or play it."""

from contextlib import suppress

from cardsleuth import CardsleuthError, ReadError, RuleError
from cardsleuth.play.practice import Practice, dealt_anew, seated
from cardsleuth.records.heading import holding
from cardsleuth.records.words import LETTERS
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests.decks import deck_from
from cardsleuth_cli.web.requests.moves import changed_reply, started
from cardsleuth_cli.web.requests.request import Operation, Request, fault_of
from cardsleuth_cli.web.requests.shelf import from_a_form, setup_of
from cardsleuth_cli.web.screens.practice import coach_sheet
from cardsleuth_cli.web.screens.sheets import error_sheet

_NOTING = (
    *("edit", "insert", "mend", "note", "tick", "draw", "mark", "unmark", "line_form"),
    *("cards_form", "enter_cards", "take_deck", "name_colours", "settle_asks", "invite"),
)
_HELPING = ("advise", "why", "plan")


def practise(asked: Request) -> Reply:
    """The page draws the `seed`, so that the handler stays a plain function."""
    people, players = asked.number("people") or 1, asked.number("players")
    if players and people > players:
        cause = f"There are {people} people, but only {players} players."
        raise RuleError(cause, "Choose more players, or fewer people.", "usage")
    record = asked.about(setup_of(asked)).game.record
    record = holding(record, deck_from(record.game, asked.string(f"deck_{record.game}")))
    wanted = {"coach": asked.string("coach"), "teach": record.game in asked.string("teach")}
    with from_a_form(asked):
        dealt = seated(
            record,
            [*LETTERS[:people]],
            skill=asked.string("bots") or "fair",
            seed=asked.number("seed") or 1,
            marks=[mark for mark, is_wanted in wanted.items() if is_wanted],
        )
    return started(asked.about(dealt.text)) | {"is_new": True}


def practising(asked: Request, op: str, usual: Operation) -> Reply:
    """Answers any request. In a game against bots, moves are played, not noted, and help is marked."""
    if not (practice := _sound(asked)):
        return usual(asked)
    if op in _NOTING or (op == "private" and "statement" in asked.fields):
        raise ReadError("A game against bots is played, not noted.", "Tap Undo.", "usage")
    before = asked.game.record
    practice.heed(asked.help)
    reply = _PLAYING[op](asked, practice) if op in _PLAYING else usual(asked)
    if reply.get("opened"):
        return reply
    if op in _HELPING or reply.get("counts") == "hints":
        practice.mark("helped", *(["plan"] if op == "plan" else []))
    if asked.game.record.lines == before.lines:
        return reply
    return reply | {"text": asked.game.record.text, "memory": asked.game.memory}


def _sound(asked: Request) -> Practice | None:
    """One that was changed by hand is mended like any record."""
    with suppress(CardsleuthError):
        if "practice " in asked.string("text").lower() and asked.practice:
            asked.practice.check()
            return asked.practice
    return None


def _move(asked: Request, practice: Practice) -> Reply:
    """Advice may stand for several moves that nothing tells apart."""
    try:
        remark = practice.play(asked.string("statement").partition("\n")[0])
    except RuleError as error:
        # Not raised, since a refused flip marks the record.
        return {"sheet": error_sheet(error, None, asked.teller), "error": fault_of(error)}
    if remark and not practice.due:
        return changed_reply(asked, None, [say(remark, lead="Coach: ")])
    reply = changed_reply(asked, None)
    return reply | {"sheet": coach_sheet(remark)} if remark else reply


def _bots(asked: Request, practice: Practice) -> Reply:
    while practice.bot_is_due:
        practice.play_bot()
        if not asked.string("follow"):
            break
    return changed_reply(asked, None)


def _undo(asked: Request, practice: Practice) -> Reply:
    news = "Took back your last move." if practice.undo() else "There is nothing to undo."
    return changed_reply(asked, None, [say(news)])


def _coach(asked: Request, practice: Practice) -> Reply:
    practice.switch_coach()
    return changed_reply(asked, None)


def _again(asked: Request, practice: Practice) -> Reply:
    record = dealt_anew(practice.game.record, asked.number("seed") or 1)
    return started(asked.about(record.text)) | {"is_new": True}


_PLAYING = {
    "add": _move,
    "take_advice": _move,
    "bots": _bots,
    "undo": _undo,
    "coach": _coach,
    "play_again": _again,
}
