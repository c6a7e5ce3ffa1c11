"""Everything that the page can ask. It is for the page alone, and may change with it."""

from collections.abc import Callable
from typing import TypeAlias

from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests import (
    archives,
    asking,
    colours,
    decks,
    keeping,
    opening,
    playing,
    private,
    puzzling,
    shelving,
    upgrading,
)
from cardsleuth_cli.web.requests.request import Request

Operation: TypeAlias = Callable[[Request], Reply]

OPERATIONS: dict[str, Operation] = {
    "board": playing.showing,
    "looks_private": playing.looks_private,
    "add": playing.add,
    "edit": playing.edit,
    "mend": private.mend_in_private,
    "undo": playing.undo,
    "private": private.own_cards,
    "check": asking.check_claim,
    "hint": asking.give_hint,
    "referee": asking.referee,
    "advise": asking.give_advice,
    "review": asking.give_review,
    "link": opening.share,
    "open_link": opening.open_link,
    "import": opening.open_files,
    "file_name": shelving.file_name,
    "deck": decks.read_deck,
    "plan": asking.give_plan,
    "why": asking.give_reasons,
    "colours_form": colours.names_form,
    "name_colours": colours.name_them,
    "settle_asks": colours.settle_asks,
    "redo": playing.redo,
    "insert": playing.insert,
    "note": keeping.note,
    "tick": keeping.tick,
    "draw": keeping.draw,
    "take_advice": keeping.take_advice,
    "mark": playing.mark,
    "unmark": playing.mark,
    "make_puzzle": puzzling.make_puzzle,
    "next_puzzle": puzzling.next_puzzle,
    "pencil": puzzling.pencil,
    "answer": puzzling.answer,
    "results": puzzling.results,
    "line_form": playing.line_form,
    "claim_form": asking.claim_form,
    "whose_cards": private.whose_cards,
    "cards_form": private.own_form,
    "enter_cards": private.enter_cards,
    "new_game": opening.new_game,
    "offer_deck": decks.offer_deck,
    "take_deck": decks.give_deck,
    "upgrade": upgrading.upgrade,
    "pack": archives.pack,
    "summaries": shelving.summaries,
    "review_kept": asking.review_kept,
}
