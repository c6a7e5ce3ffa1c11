"""Requests that show the game in hand, or change it, at the table or on one seat's private sheet."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from cardsleuth import (
    CardsleuthError,
    Deck,
    FlowerTable,
    Game,
    ReadError,
    Record,
    Seat,
    parse_deck,
    rulebook_deck,
    solve,
)
from cardsleuth.flower.deck import FlowerDeck, check_card, read_question
from cardsleuth.flower.learning import OWN_NAME, asking, named
from cardsleuth.play.audience import Audience, unread_statements
from cardsleuth.play.edits import Change, Edit
from cardsleuth.play.game import change_cards, lesson_of
from cardsleuth.play.noting import Noting
from cardsleuth.records.words import number, words_of
from cardsleuth_cli.present.blocks import Block, complaint, learnt, say
from cardsleuth_cli.present.solutions import asks_known
from cardsleuth_cli.web.protocol import Field, Form, PageBlock, Reply, Send, Sheet
from cardsleuth_cli.web.requests.request import Request, fault_of
from cardsleuth_cli.web.screens.controls import Scene, button, buttons, form, sheet, what_changed
from cardsleuth_cli.web.screens.flower import colours_of, own_move
from cardsleuth_cli.web.screens.guardians_sheets import advice_taken
from cardsleuth_cli.web.screens.screen import (
    GAMES,
    cards_entered,
    cards_form,
    mending_screen,
    own_help,
    own_sheet,
    screen_of,
    seats_sheet,
    trouble_blocks,
)
from cardsleuth_cli.web.screens.sheets import dispute_sheet, explanation, line_sheet, statement_form
from cardsleuth_cli.web.screens.workshop import MAKING, for_solvers, workshop_screen


def scene_of(asked: Request) -> Scene:
    return Scene(asked.game, asked.help, asked.turn, asked.practice)


def showing(asked: Request, said: Sequence[Block] = (), before: Record | None = None) -> Reply:
    """The table, or how to mend it. Warnings that `before` did not have are said too."""
    try:
        if MAKING in asked.game.marks:
            return {"screen": workshop_screen(asked.game), "said": said}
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
    return {"screen": for_solvers(screen_of(scene, said), scene), "said": said}


def started(asked: Request) -> Reply:
    """A record that needs mending opens all the same."""
    reply = showing(asked)
    reply.pop("error", None)
    return reply | {"text": asked.string("text"), "opened": True}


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
    mending: list[PageBlock] = []
    with suppress(CardsleuthError):
        view = asked.game.open_view()
        told, screens = asked.teller.sentence(text, line), GAMES[view.record.game]
        if text:
            mending += screens.mending(view, words_of(text), {"op": "edit", "line": line})
        for _, statement, how in Noting(asked.game).corrections(line):
            send: Send = {
                "op": "insert" if how == "insert" else "edit",
                "line": line,
                "statement": statement,
            }
            label = view.told(statement, line)
            corrections.append(button(f"Before it: {label}" if how == "insert" else label, send))
    return {"sheet": line_sheet(line, typed or text, told or f"Line {line}", corrections, mending)}


# Requests that keep a Guardians game.


def note(asked: Request) -> Reply:
    """Any number of lines as one change. With `follow`, it also chooses how the game is kept."""
    mine_only = {"mine": True, "all": False}.get(asked.string("follow"))
    lines = [*filter(str.strip, asked.string("statement").splitlines())]
    noting = Noting(asked.game)
    return make_change(asked, noting.adding(lines), noting.marks(mine_only=mine_only))


def tick(asked: Request) -> Reply:
    noting = Noting(asked.game)
    reply = make_change(asked, noting.ticking(asked.number("number") or 0), noting.marks())
    # The tick shows for itself, and a sentence would move the buttons.
    return reply | {"said": []}


def draw(asked: Request) -> Reply:
    noting = Noting(asked.game)
    return make_change(asked, noting.drawing(asked.string("statement")), noting.marks())


def take_advice(asked: Request) -> Reply:
    """The `statement` has a line for each move that the advice stood for."""
    noting, lines = Noting(asked.game), asked.string("statement").splitlines() or [""]
    question = advice_taken(asked.view, noting, lines)
    return {"sheet": question} if question else add(asked)


# Telling the Flower deck what its colours are called, and what a card asks.


def names_form(asked: Request, *refusal: Block) -> Reply:
    """After a refusal it holds what was typed."""
    fields: list[Field] = [
        {
            "name": (field := f"card {cards[0]}"),
            "label": f"Cards {' '.join(map(str, cards))}",
            "value": asked.string(field) if refusal else name,
        }
        for cards, name in colours_of(asked.view).items()
    ]
    how = say(
        "Look at these cards, and type what you call their colour. Later games keep the names."
    )
    submit = button("Use these names", {"op": "name_colours"})
    return {"sheet": sheet("Name the colours", how, *refusal, form("colours", submit, *fields))}


def name_them(asked: Request) -> Reply:
    names = {cards[0]: asked.string(f"card {cards[0]}") for cards in colours_of(asked.view)}
    try:
        own = change_cards(asked.game, own_deck(asked), lambda d: named(d, "colour", names))
    except ReadError as error:
        again = names_form(asked, say(complaint(error), "warning"))
        return again | {"error": fault_of(error)}
    reply = changed_reply(asked, None, [say("The colours have their names.", "good")])
    return reply | keeping_deck(own) if own else reply


def settle_asks(asked: Request) -> Reply:
    """The `statement` has a word such as `9:stem` for each card."""
    deck, asks = own_deck(asked), {}
    assert isinstance(deck, FlowerDeck)
    for card, _, name in (word.partition(":") for word in words_of(asked.string("statement"))):
        if name:
            asks[check_card(number(card, "9:stem"), deck)] = read_question([name], deck).name
    reply = changed_reply(asked, None, [say("Your deck keeps that.", "good")] if asks else [])
    return reply | keeping_deck(asking(deck, asks))


# Requests from one Flower seat's private sheet.


def whose_cards(asked: Request) -> Reply:
    bots = asked.practice.terms.bots if asked.practice else ()
    seats = asked.game.open_view().table.seats
    return {"sheet": seats_sheet(seat for seat in seats if seat.letter not in bots)}


def own_cards(asked: Request) -> Reply:
    """With a `statement`, that first replaces the seat's private lines."""
    _, seat = _seated(asked)
    if "statement" not in asked.fields:
        return _own(asked)
    before = asked.game.record
    try:
        asked.game.give_cards(asked.string("statement"), asked.repairs)
    except CardsleuthError as error:
        refused = change_sent(asked) | {"op": "private"}
        shown = own_sheet(seat, *explanation(error, refused, asked.teller), _form(asked))
        return {"sheet": shown, "error": fault_of(error)}
    return changed_reply(asked, before, told_of_change(asked, before)) | _own(asked)


def enter_cards(asked: Request) -> Reply:
    asks = {said.partition(":")[0]: said for said in asked.string("asks").split()}
    hand = " ".join(asks.get(card, card) for card in asked.string("hand").split())
    parts = {"row": asked.string("row"), "hand": hand}
    given = " ".join(f"{part} {cards}" for part, cards in parts.items() if cards)
    asked.fields["statement"] = given and f"private {asked.seat} {given}"
    return own_cards(asked)


def mend_in_private(asked: Request) -> Reply:
    reply = mend(asked)
    return reply | _own(asked) if asked.seat else reply


def own_form(asked: Request, *why: PageBlock) -> Reply:
    return {"sheet": own_sheet(_seated(asked)[1], *why, _form(asked))}


def _seated(asked: Request) -> tuple[FlowerTable, Seat]:
    game = asked.game
    view = game.open_view()
    if not isinstance(table := view.table, FlowerTable):
        raise ReadError("Only The Secret Flower has private cards.", code="usage")
    seat = table.seats[view.seats.chosen(asked.seat or "a")]
    game.seat = asked.practice.screen_seat(seat.letter) if asked.practice else seat.letter
    return table, seat


def _form(asked: Request) -> Form:
    table, seat = _seated(asked)
    with suppress(CardsleuthError):
        table = cast(FlowerTable, asked.game.view().table)
    return cards_form(table, seat, asks_known(asked.game.open_view().deck))


def _own(asked: Request) -> Reply:
    _, seat = _seated(asked)
    blocks: list[PageBlock] = []
    try:
        known, view = asked.game.open_view().warnings, asked.game.view()
        blocks += asked.teller.warnings(w for w in view.warnings if w not in known)
        table = cast(FlowerTable, view.table)
        if asked.practice:
            blocks += own_move(table, is_due=asked.practice.due == seat)
        else:
            blocks += cards_entered(table, seat)
        blocks += own_help(seat, asked.help, solve(view))
    except CardsleuthError as error:
        # Not raised: the private sheet is the one place where these lines can be mended.
        blocks += trouble_blocks(error, seat, asked.teller)
    return {"sheet": own_sheet(seat, *blocks)}


def as_private(asked: Request, shown: Sheet) -> Sheet:
    """Any sheet that answers one seat says whose it is, and leads back to that seat's own."""
    shown = shown | {"private": True}
    with suppress(CardsleuthError):
        _, seat = _seated(asked)
        own = own_sheet(seat)["title"]
        if shown["title"] != own or asked.string("op") == "cards_form":
            back = buttons(button("Back to my cards", {"op": "private", "seat": seat.letter}))
            title = own if shown["title"] == own else f"{own}. {shown['title']}"
            return shown | {"title": title, "blocks": [*shown["blocks"], back]}
    return shown
