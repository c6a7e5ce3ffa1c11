"""Requests from one Flower seat's private sheet."""

from contextlib import suppress
from typing import cast

from cardsleuth import CardsleuthError, FlowerTable, ReadError, Seat, solve
from cardsleuth_cli.present.flower import asks_known
from cardsleuth_cli.web.protocol import Form, PageBlock, Reply, Sheet
from cardsleuth_cli.web.requests.playing import change_sent, changed_reply, mend, told_of_change
from cardsleuth_cli.web.requests.remedies import fault_of
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.controls import button, buttons
from cardsleuth_cli.web.screens.private import (
    cards_blocks,
    cards_form,
    own_sheet,
    seats_sheet,
    trouble_blocks,
)
from cardsleuth_cli.web.screens.sheets import explanation


def whose_cards(asked: Request) -> Reply:
    return {"sheet": seats_sheet(asked.game.open_view().table)}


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
    game.seat = seat.letter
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
        blocks += cards_blocks(cast(FlowerTable, view.table), seat, asked.help, solve(view))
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
