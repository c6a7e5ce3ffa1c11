"""The Guardians prompts for a turn's steps. Only the moves that the table lists as legal are offered."""

from collections.abc import Iterable, Sequence

from cardsleuth import GuardiansTable, LegalMove, Seat
from cardsleuth_cli.web.protocol import Button, Buttons, Prompt
from cardsleuth_cli.web.screens.controls import NOTE, buttons, leading, word
from cardsleuth_cli.web.screens.guardians_noting import fronts

_ACTIONS = {"flips": "Flip", "swaps": "Swap", "declares": "Declare", "discards": "Just discard"}
YES_OR_NO = buttons(word("Yes", "yes"), word("No", "no"), layout="even")
_UNHEARD = "Didn't catch it"


def move_prompts(table: GuardiansTable, *, mine_only: bool) -> dict[str, Prompt]:
    seat = table.me if mine_only else table.due
    if seat is None:
        seats = (leading(seat.called, seat.letter, "") for seat in table.seats)
        start: Prompt = {"title": ["Who draws next?"], "blocks": [buttons(*seats)]}
        return {"start": start} | {seat.letter: _Turn(table, seat).draw() for seat in table.seats}
    turn = _Turn(table, seat)
    if table.step == "act":
        return turn.action(mine_only=mine_only)
    steps = {"draw": turn.draw, "name": turn.name, "discard": turn.discard}
    return {"start": steps[table.step]()}


class _Turn:
    def __init__(self, table: GuardiansTable, seat: Seat) -> None:
        self._table, self._seat, self._mine = table, seat, seat == table.me

    def _moves(self, verb: str) -> list[LegalMove]:
        letter = self._seat.letter
        return [move for move in self._table.moves if move.line.startswith(f"{letter} {verb}")]

    def _does(self, verb: str) -> str:
        return f"you {verb.removesuffix('s')}" if self._mine else f"{self._seat.called} {verb}"

    def _unheard(self, line: str = "") -> Buttons:
        """With no `line` that could stand for it, the rest of the turn is a gap."""
        tap = word(_UNHEARD, line) if line else leading(_UNHEARD, "gap", "missed")
        return buttons(None if self._mine else tap)

    def _card(self, verb: str, taps: Iterable[Button] | None = None) -> Prompt:
        whole = (word(move.target, move.line) for move in self._moves(verb))
        return _tapping([f"Tap the card that {self._does(verb)}"], taps or whole)

    def draw(self) -> Prompt:
        vague = "" if self._table.spot_matters else f"{self._seat.letter} draws ?"
        title = f"Turn {self._table.turn}: tap the card that {self._does('draws')}"
        prompt = self._card("draws") | {"blocks": [self._unheard(vague)]}
        return prompt | {"title": [title]} if self._table.due else prompt

    def name(self) -> Prompt:
        rows = (
            buttons(
                *(
                    word(m.target, f"{m.line} {answer}") | {"detail": answer}
                    for m in self._moves("names")
                ),
                layout="fronts",
            )
            for answer in ("yes", "no")
        )
        who = "do you" if self._mine else f"does {self._seat.called}"
        return {
            "title": [f"Which guardian {who} name, and with what answer?"],
            "blocks": [*rows, self._unheard(f"{self._seat.letter} names ?")],
        }

    def discard(self) -> Prompt:
        return self._card("discards") | {"blocks": [self._unheard()]}

    def action(self, *, mine_only: bool) -> dict[str, Prompt]:
        actions = (
            leading(label, verb, "") for verb, label in _ACTIONS.items() if self._moves(verb)
        )
        declaring = (leading(move.target, "met", move.line) for move in self._moves("declares"))
        own = dict.fromkeys(move.target for move in self._moves("swaps"))
        giving = (
            leading(place, f"takes {place}", f"{self._seat.letter} swaps {place}") for place in own
        )
        prompts: dict[str, Prompt] = {
            "start": {
                "title": [f"What {'do you' if self._mine else f'does {self._seat.called}'} do?"],
                "blocks": [buttons(*actions, layout="even"), self._unheard()],
            },
            "flips": self._card("flips"),
            "discards": self._card("discards"),
            "declares": self._card("declares", declaring),
            "met": {
                "title": ["Do the four cards meet the condition on ", 1, "?"],
                "blocks": [YES_OR_NO],
            },
            "swaps": self._card("swaps", giving),
        }
        for place in own:
            prompts |= self._swap(place, mine_only=mine_only)
        return prompts

    def _swap(self, given: str, *, mine_only: bool) -> dict[str, Prompt]:
        """With my turns only, the front of the card taken has yet to be tied to it."""
        table = self._table
        taken = [
            table.places[m.using] for m in self._moves("swaps") if m.using and m.target == given
        ]
        taps = (
            leading(place.name, f"took {given}")
            if mine_only and place.front and not place.noted
            else word(place.name)
            for place in taken
        )
        prompts = {
            f"takes {given}": _tapping(
                [f"Tap the card that {self._does('takes')} for {given}"], taps
            )
        }
        if mine_only:
            seen = fronts(
                table, lambda look: word(look, f"\nseen {given} {look}", NOTE), table.in_sight
            )
            prompts[f"took {given}"] = {
                "title": ["Which front did ", 2, " show?"],
                "blocks": [seen, buttons(word("None of these, or not sure", ""))],
            }
        return prompts


def _tapping(title: Sequence[str | int], taps: Iterable[Button]) -> Prompt:
    return {"title": [*title], "taps": {tap["label"]: tap for tap in taps}, "offered": True}
