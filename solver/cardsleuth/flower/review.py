"""A Flower game, gone through afterwards."""

from collections.abc import Iterator
from dataclasses import replace
from math import log2
from typing import Any

from cardsleuth.cards import CardSet, lowest
from cardsleuth.clues import Out, Position, Within
from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.errors import ContradictionError
from cardsleuth.explain.lines import none_to_spare
from cardsleuth.flower.answers import Answer, questions_with
from cardsleuth.flower.grammar import Ask, Flip, Guesses, Reveal, Told
from cardsleuth.flower.private import Private
from cardsleuth.flower.record import Entry
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.slips import spell_line
from cardsleuth.flower.view import FlowerView, view_of
from cardsleuth.record import Record, is_private
from cardsleuth.text.phrases import listed
from cardsleuth.text.seats import LETTERS


class GameReview:
    """Private lines are used for `seat` alone if it is given, else for all once the game is over."""

    def __init__(self, record: Record, seat: str | None) -> None:
        self.view = view_of(record, seat)
        self.public = public = self.view.public
        self._ending = {type(e.statement): e.statement for e in public._log.entries}
        # The last question does not end the game: the guesses are still to come.
        self.finished = Guesses in self._ending or Reveal in self._ending
        views = [self.view] if seat is not None else []
        if seat is None and self.finished:
            views = [view_of(record, letter) for letter in LETTERS[: public._setup.players]]
        self.seats = {view._seat: view for view in views if any(_private(view))}
        self._truth = self._true_cards(record)
        self._wrong = list(self._wrong_lines())

    def must_be_consistent(self) -> list[FlowerView]:
        """A wrong answer that is found explains a contradiction; otherwise it is an error."""
        return [] if self._wrong else [self.public, *self.seats.values()]

    def _true_cards(self, record: Record) -> dict[int, int]:
        """From the private rows and the `secret` line, which must make a deal between them."""
        public = self.public
        clues = [
            clue
            for view in self.seats.values()
            for clue in view._position.clues
            if is_private(record.lines[clue.line - 1])
        ]
        for entry in public._log.entries:
            if isinstance(entry.statement, Reveal):
                clues.append(Within(SECRET, 1 << entry.statement.card, entry.line))
        deal = replace(public._position, clues=tuple(clues))
        if find_world(deal) is None:
            lines = none_to_spare(deal, None, deal.lines)
            error = ContradictionError(
                "The true cards make no deal: a card stands twice, or a row is out of order. Check "
                f"line{'s' * (len(lines) > 1)} {listed(lines)} against the cards.",
                line=lines[-1],
                source=record.source,
            )
            error.conflict = {line: record.lines[line - 1] for line in lines}
            raise error
        return {clue.slot: lowest(clue.cards) for clue in clues if isinstance(clue, Within)}

    def _wrong_lines(self) -> Iterator[dict[str, Any]]:
        names, truth = self.public._setup.slot_names, self._truth
        entries = {entry.line: entry for entry in self.public._log.entries}
        for clue in self.public._position.clues:
            if isinstance(clue, Within) and clue.slot in truth:
                slots = [] if clue.cards >> truth[clue.slot] & 1 else [clue.slot]
                right = self._right_line(entries[clue.line], truth[clue.slot]) if slots else None
            else:
                slots = [
                    s for s, c in truth.items() if isinstance(clue, Out) and clue.cards >> c & 1
                ]
                right = None
            for slot in slots:
                yield {
                    "line": clue.line,
                    "slot": names[slot],
                    "card": truth[slot],
                    "right": right,
                    "played": isinstance(clue, Out),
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
        told = [c for c in self.public._position.clues if isinstance(c, Within)]
        checked = sum(clue.slot in self._truth for clue in told)
        every_row = all(self._row_is_given(seat) for seat in range(self.public._setup.players))
        sound = "correct" if every_row and checked == len(told) else "consistent"
        return {
            "view": "all" if self.seats and self.view is self.public else self.view.name,
            "finished": self.finished,
            "answers": "wrong" if self._wrong else sound,
            "wrong": self._wrong,
            **self._course(),
            **self._guesses(),
        }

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

    def _guesses(self) -> dict[str, Any]:
        guesses, secret = self._ending.get(Guesses), self._truth.get(SECRET)
        rows = []
        for seat, guess in enumerate(guesses.cards if isinstance(guesses, Guesses) else ()):
            view = self.seats.get(seat, self.public)
            row = {"seat": LETTERS[seat], "guess": guess, "view": view.name}
            rows.append(row | {"right": None if secret is None else guess == secret})
            rows[-1] |= _judged(view._position, guess)
        right = sum(bool(row["right"]) for row in rows)
        won = right >= self.public._setup.need if rows and secret is not None else None
        lost = secret is not None and not self._wrong and not _allows(self.public._position, secret)
        return {"guesses": rows, "secret": secret, "won": won} | (
            {"answers": "wrong"} if lost else {}
        )


def _private(view: FlowerView) -> Iterator[Private]:
    return (e.statement for e in view._log.entries if isinstance(e.statement, Private))


def _allows(position: Position, secret: int) -> bool:
    return find_world(position.plus(Within(SECRET, 1 << secret))) is not None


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
