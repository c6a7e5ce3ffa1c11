"""A Guardians game, gone through afterwards."""

from itertools import pairwise
from math import log2
from typing import Any

from cardsleuth.engines.count import count
from cardsleuth.guardians.clues import declaration
from cardsleuth.guardians.grammar import Played, spell
from cardsleuth.guardians.rules import Name
from cardsleuth.guardians.rules import Step as TurnStep
from cardsleuth.guardians.view import GuardiansView, view_of
from cardsleuth.record import Record
from cardsleuth.text.seats import LETTERS


class GameReview:
    def __init__(self, record: Record, seat: str | None) -> None:
        self.view = view_of(record, seat)

    def must_be_consistent(self) -> list[GuardiansView]:
        return [self.view]

    def findings(self) -> dict[str, Any]:
        view, turns = self.view, []
        entries = {entry.line: entry for entry in view._log.entries}
        steps = [(0, view._position.through(0)), *view._position.line_by_line()]
        for (_, earlier), (line, position) in pairwise(steps):
            entry = entries[line]
            played, table = entry.statement, entry.table
            if not (isinstance(played, Played) and isinstance(played.move, Name)):
                continue
            mine = played.yes and played.seat == view._log.me
            flipped = [
                p for p in table.hand(played.seat) if mine and table.cards[p] in table.flipped
            ]
            questions = [
                declaration(view.deck, table.held(played.seat), table.cards[p]) for p in flipped
            ]
            before = count(earlier).worlds
            tally = count(position, questions)
            declaring = dict(zip(flipped, tally.holds, strict=True))
            turns.append(
                {
                    "turn": table.turn,
                    "line": entry.line,
                    "seat": LETTERS[played.seat],
                    "text": spell(played),
                    "worlds": tally.worlds,
                    "bits": log2(before / tally.worlds),
                    "declaring": declaring,
                    "safe": [place for place, wins in declaring.items() if wins == tally.worlds],
                }
            )
        over = view._table.step is TurnStep.OVER
        return {
            "finished": over,
            "answers": "consistent",
            "turns": turns,
            "first_safe_turn": next((turn["turn"] for turn in turns if turn["safe"]), None),
            "winner": LETTERS[view._table.seat] if over else None,
        }
