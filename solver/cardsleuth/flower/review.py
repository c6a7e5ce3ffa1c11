"""A Flower game, gone through afterwards."""

from collections.abc import Iterator
from dataclasses import replace
from math import log2
from typing import Any

from cardsleuth.cards import CardSet, lowest
from cardsleuth.clues import Out, Position, Within
from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.flower.answers import Answer, questions_with
from cardsleuth.flower.grammar import Ask, Flip, Told
from cardsleuth.flower.private import Private
from cardsleuth.flower.record import Entry
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.slips import spell_line
from cardsleuth.flower.view import FlowerView, table_view, view_of
from cardsleuth.record import Record, is_private
from cardsleuth.text.seats import LETTERS


class GameReview:
    """Private lines are used for `seat` alone if it is given, else for all once the game is over."""

    def __init__(self, record: Record, seat: str | None) -> None:
        self.view = view_of(record, seat)
        self.public = public = self.view.public
        # The last question does not end the game: the guesses are still to come.
        self.finished = bool(public._guesses) or public._secret is not None
        views = [self.view] if seat is not None else []
        if seat is None and self.finished and any(map(is_private, record.lines)):
            self.view = table_view(record, public)
            views = [view_of(record, letter) for letter in LETTERS[: public._setup.players]]
        self.seats = {view._seat: view for view in views if any(_private(view))}

    def must_be_consistent(self) -> list[FlowerView]:
        """A wrong answer explains a contradiction, if the true cards that show it make a deal."""
        return [] if self.view._refuted and find_world(self.view._deal) else [self.view]

    def _wrong_lines(self) -> Iterator[dict[str, Any]]:
        """Found from the private rows alone: a `secret` line is as likely to be the mistake."""
        view = self.view
        entries = {entry.line: entry for entry in view._log.entries}
        for clue in view._refuted:
            for slot in view._refuting(clue):
                card, played = view._true_cards[slot], isinstance(clue, Out)
                yield {
                    "line": clue.line,
                    "slot": view._setup.slot_names[slot],
                    "card": card,
                    "right": None if played else self._right_line(entries[clue.line], card),
                    "played": played,
                }

    def _right_line(self, entry: Entry, card: int) -> str | None:
        statement, grammar = entry.statement, self.public._log.grammar
        if isinstance(statement, Flip):
            return spell_line(replace(statement, card=card), grammar)
        assert isinstance(statement, Ask | Told)
        for question in questions_with(statement.answer.named, grammar.deck):
            right = Answer(question.answer_for(card)[1])
            return spell_line(replace(statement, answer=right), grammar)
        return None

    def findings(self) -> dict[str, Any]:
        wrong = list(self._wrong_lines())
        return {
            "finished": self.finished,
            "answers": "wrong" if wrong else "correct" if self._all_checked() else "consistent",
            "wrong": wrong,
            **self._course(),
            "guesses": list(self._guesses()),
            "secret": self.view._secret,
            "won": self.view._won,
        }

    def _all_checked(self) -> bool:
        view = self.view
        told = [c for c in view._position.clues if isinstance(c, Within) and c.slot == SECRET]
        return all(map(self._row_is_given, range(view._setup.players))) and all(
            view._secret is not None and clue.cards >> view._secret & 1 for clue in told
        )

    def _row_is_given(self, seat: int) -> bool:
        given = seat in self.seats and any(private.row for private in _private(self.seats[seat]))
        return given or not self.public._setup.rows[seat]

    def _course(self) -> dict[str, Any]:
        """Turn by turn, as far as the public lines leave a world."""
        public, setup = self.public, self.public._setup
        position, names = public._position, setup.slot_names
        turns: list[dict[str, Any]] = []
        missed: dict[int, dict[str, Any]] = {}
        early, flipped, broken = [], set(), None
        tally = count(position.through(0))
        start, entries = tally.worlds, {entry.line: entry for entry in public._log.entries}
        known: list[CardSet] = []

        def open_flips() -> dict[int, int]:
            fixed = (s for s, cards in enumerate(tally.slots) if len(cards) == 1 and s != SECRET)
            return {slot: lowest(tally.possible[slot]) for slot in fixed if slot not in flipped}

        def note_missed(turn: int) -> None:
            for slot, card in open_flips().items():
                missed.setdefault(slot, {"slot": names[slot], "card": card, "after_turn": turn})

        for line, after in position.line_by_line():
            entry = entries[line]
            statement, before = entry.statement, tally
            if isinstance(statement, Ask):
                note_missed(entry.turn - 1)
            elif isinstance(statement, Flip):
                if len(before.slots[statement.slot]) > 1:
                    early.append({"line": entry.line, "slot": names[statement.slot]})
                flipped.add(statement.slot)
            if known != (known := after.domains()):
                tally = count(after)
            if not tally.worlds:
                broken = entry.line
                break
            if isinstance(statement, Ask):
                turns.append(
                    {
                        "turn": entry.turn,
                        "line": entry.line,
                        "seat": LETTERS[setup.turn_order[entry.turn - 1]],
                        "text": spell_line(statement, public._log.grammar),
                        "worlds": tally.worlds,
                        "bits": log2(before.worlds / tally.worlds),
                        "candidates": len(tally.slots[SECRET]),
                        "flips": {names[slot]: card for slot, card in open_flips().items()},
                    }
                )
        if self.finished:
            note_missed(public._log.turns)
        flips = {"missed_flips": list(missed.values()), "early_flips": early}
        return {"start": start, "turns": turns, "no_world_from": broken, **flips}

    def _guesses(self) -> Iterator[dict[str, Any]]:
        secret = self.view._secret
        for seat, guess in enumerate(self.view._guesses):
            view = self.seats.get(seat, self.public)
            yield {
                "seat": LETTERS[seat],
                "guess": guess,
                "view": view.name,
                "right": None if secret is None else guess == secret,
                **_judged(view._position, guess),
            }


def _private(view: FlowerView) -> Iterator[Private]:
    return (e.statement for e in view._log.entries if isinstance(e.statement, Private))


def _judged(position: Position, guess: int) -> dict[str, Any]:
    tally = count(position)
    if not tally.worlds:
        return {"chance": None, "best": [], "best_chance": None}
    odds = tally.slots[SECRET]
    most = max(odds.values())
    return {
        "chance": odds.get(guess, 0) / tally.worlds,
        "best": [card for card, worlds in odds.items() if worlds == most],
        "best_chance": most / tally.worlds,
    }
