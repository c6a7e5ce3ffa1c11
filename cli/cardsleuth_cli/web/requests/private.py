"""One Flower seat's own cards, for the private view."""

from dataclasses import replace

import cardsleuth
from cardsleuth import CardsleuthError, FlowerSolution, ReadError
from cardsleuth.flower.grammar import Unsorted
from cardsleuth.flower.private import Private
from cardsleuth.flower.view import FlowerView
from cardsleuth.record import is_private, owner_word
from cardsleuth_cli.web.requests.boards import Json, flower_odds
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.requests.wording import reworded, shown_error


def own_cards(asked: Request) -> Json:
    """With a `statement`, that first replaces the seat's private lines."""
    public = asked.game.view()
    if not isinstance(public, FlowerView):
        raise ReadError("Only The Secret Flower has private cards.")
    name = asked.seat or "a"
    seat = public._seats.chosen(name)
    if "statement" in asked.fields:
        _replace_lines(asked, public, seat)
        public = asked.game.view()
        assert isinstance(public, FlowerView)
    in_order = all(entry.statement != Unsorted(seat) for entry in public._log.entries)
    own: Json = {"row": [], "hand": [], "asks": {}, "sorted": in_order, "warnings": []}
    try:
        view = asked.game.view(name)
        assert isinstance(view, FlowerView)
        own |= _cards(view)
        own["warnings"] = [
            {"line": warning.line, "text": reworded(warning.text)}
            for warning in view.warnings
            if warning not in public.warnings
        ]
        solution = cardsleuth.solve(view)
        assert isinstance(solution, FlowerSolution)
        if asked.string("help") == "everything":
            own |= flower_odds(solution)
    except CardsleuthError as error:
        # Not raised: the private view is the one place where these lines can be mended.
        own["trouble"] = shown_error(error)
    return {"text": asked.game.text, "private": own}


def _cards(view: FlowerView) -> Json:
    own = [e.statement for e in view._log.entries if isinstance(e.statement, Private)]
    return {
        "row": next((private.row for private in reversed(own) if private.row), ()),
        "hand": list(dict.fromkeys(card for private in own for card in private.hand)),
        "asks": {card: name for private in own for card, name in private.asks},
    }


def _replace_lines(asked: Request, public: FlowerView, seat: int) -> None:
    seats, record = public._seats, asked.game.record

    def is_own(line: str) -> bool:
        return is_private(line) and seats.find(owner_word(line, seats)) == seat

    lines = tuple("" if is_own(line) else line for line in record.lines)
    asked.game = cardsleuth.Game(replace(record, lines=lines))
    if statement := asked.string("statement"):
        asked.game.add(statement, repair=asked.repairs)
