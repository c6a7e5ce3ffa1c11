"""Requests that show the game in hand, or change it."""

from collections.abc import Sequence
from contextlib import suppress

from cardsleuth import CardsleuthError, Deck, Game, ReadError, Record, parse_deck, rulebook_deck
from cardsleuth.games.flower.learning import OWN_NAME
from cardsleuth.session.change import Change, Edit
from cardsleuth.session.decks import lesson_of
from cardsleuth.session.keeping import Keeping
from cardsleuth.session.privacy import Audience, unread_statements
from cardsleuth_cli.present.blocks import Block, say
from cardsleuth_cli.present.changes import learnt
from cardsleuth_cli.web.protocol import Reply, Send
from cardsleuth_cli.web.requests.remedies import fault_of
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.controls import button, sheet
from cardsleuth_cli.web.screens.scene import Scene
from cardsleuth_cli.web.screens.screen import mending_screen, screen_of
from cardsleuth_cli.web.screens.sheets import dispute_sheet, line_sheet, statement_form
from cardsleuth_cli.web.screens.telling import what_changed


def scene_of(asked: Request) -> Scene:
    return Scene(asked.game, asked.help, asked.turn)


def showing(asked: Request, said: Sequence[Block] = (), before: Record | None = None) -> Reply:
    """The table, or how to mend it. Warnings that `before` did not have are said too."""
    try:
        scene = scene_of(asked)
    except CardsleuthError as error:
        screen = mending_screen(
            error, statements_of(asked), asked.help, _can_redo(asked), asked.teller
        )
        return {"screen": screen, "said": said, "error": fault_of(error)}
    if before and scene.view.warnings:
        with suppress(CardsleuthError):
            known = Game(before).view().warnings
            said = [*said, *scene.teller.warnings(w for w in scene.view.warnings if w not in known)]
    return {"screen": screen_of(scene, said), "said": said}


def statements_of(asked: Request) -> dict[int, str]:
    try:
        return Audience(asked.game.record).open_statements()
    except CardsleuthError:
        return unread_statements(asked.string("text"))


def _can_redo(asked: Request) -> bool:
    with suppress(CardsleuthError):
        return asked.game.can_redo
    return False


def changed_reply(asked: Request, before: Record | None, said: Sequence[Block] = ()) -> Reply:
    """A change may mend one of several mistakes, so what is left of them is no error of its own."""
    reply = showing(asked, said, before)
    reply.pop("error", None)
    return reply | {"text": asked.game.record.text, "memory": asked.game.memory}


def change_sent(asked: Request) -> Send:
    """The request as a repair must send it again."""
    return {
        "op": asked.string("op"),
        "seat": asked.seat,
        "line": asked.number("line"),
        "number": asked.number("number") or 0,
        "statement": asked.string("statement"),
        "form": asked.string("form"),
        "follow": asked.string("follow"),
        "repair": [{"line": repair.line, "text": repair.text} for repair in asked.repairs],
    }


def make_change(asked: Request, change: Change, marks: frozenset[str] | None = None) -> Reply:
    game, before = asked.game, asked.game.record
    for edit in change:
        # It is not even tried: its error would quote that seat's other lines.
        if game.audience.looks_private(edit.text, edit.line):
            cause = "That looks like your own cards, so it was not kept."
            raise ReadError(cause, "Enter them under My cards.", "typed_in_the_open")
    game.change(change, asked.repairs, marks)
    said = told_of_change(asked, before)
    if not (lesson := lesson_of(game, before, own_deck(asked))):
        return changed_reply(asked, before, said)
    reply = changed_reply(asked, before, [*said, *learnt(lesson)]) | keeping_deck(lesson.deck)
    return reply | {"sheet": dispute_sheet(lesson)} if lesson.disputed else reply


def own_deck(asked: Request) -> Deck:
    """The Flower deck that new games use."""
    text = asked.part("decks").string("flower")
    return parse_deck(text, source=OWN_NAME) if text else rulebook_deck("flower")


def keeping_deck(deck: Deck) -> Reply:
    return {
        "keeps_deck": {"game": deck.game, "name": deck.name.capitalize(), "text": deck.to_csv()}
    }


def told_of_change(asked: Request, before: Record) -> list[Block]:
    lead = "Changed from a private sheet" if asked.seat else "Noted"
    return what_changed(asked.game, before, lead)


def add(asked: Request) -> Reply:
    return make_change(asked, [Edit(None, asked.string("statement"))])


def edit(asked: Request) -> Reply:
    line = asked.number("line") or 0
    if line in asked.game.audience.statements().keys() - statements_of(asked):
        raise ReadError("That line is private.", "Change it under My cards.", "line_is_private")
    return make_change(asked, [Edit(line, asked.string("statement"))])


def insert(asked: Request) -> Reply:
    return make_change(
        asked, [Edit(asked.number("line") or 0, asked.string("statement"), "insert")]
    )


def mend(asked: Request) -> Reply:
    return make_change(asked, [])


def undo(asked: Request) -> Reply:
    before = asked.game.record
    if not asked.game.undo():
        return changed_reply(asked, None, [say("There is nothing to undo.")])
    said = what_changed(asked.game, before, "Put back", undone=True)
    said = said or [say("Took back your last choice.")]
    return changed_reply(asked, None, said)


def redo(asked: Request) -> Reply:
    before = asked.game.record
    asked.game.redo()
    return changed_reply(asked, before, told_of_change(asked, before))


def mark(asked: Request) -> Reply:
    marks, old = set(asked.string("statement").split(",")), asked.game.marks
    asked.game.mark(old | marks if asked.string("op") == "mark" else old - marks)
    return changed_reply(asked, None)


def looks_private(asked: Request) -> Reply:
    """Of a `statement` that is being typed."""
    return {"private": asked.game.audience.looks_private(asked.string("statement"))}


def line_form(asked: Request) -> Reply:
    line, typed = asked.number("line"), asked.string("statement")
    if line is None:
        return {"sheet": sheet("A new line", statement_form("Statement"))}
    text = told = statements_of(asked).get(line, "")
    corrections = []
    with suppress(CardsleuthError):
        view = asked.game.open_view()
        told = view.told(text, line)
        for _, statement, how in Keeping(asked.game).corrections(line):
            send: Send = {
                "op": "insert" if how == "insert" else "edit",
                "line": line,
                "statement": statement,
            }
            label = view.told(statement, line)
            corrections.append(button(f"Before it: {label}" if how == "insert" else label, send))
    return {"sheet": line_sheet(line, typed or text, told or f"Line {line}", corrections)}
