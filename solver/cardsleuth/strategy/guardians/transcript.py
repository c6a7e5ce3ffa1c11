"""A dealt game's record, written from what one seat sees and hears."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.games.guardians.looks import Look
from cardsleuth.games.guardians.record import read_log
from cardsleuth.games.guardians.rules import TABLE, Flip, Layout, Move, Step
from cardsleuth.games.guardians.statements import Dealt, Played, Seen, Statement, spell
from cardsleuth.games.guardians.view import GuardiansView, view_of_log
from cardsleuth.reading.deck_line import deck_statement
from cardsleuth.reading.record import Record, record_of
from cardsleuth.reading.seats import LETTERS


class Transcript:
    def __init__(
        self, deck: GuardiansDeck, players: int, seat: int, look: Callable[[Layout, int, str], Look]
    ) -> None:
        """`look` gives the side of the card at a place that faces a seat."""
        self._seat, self._look, self._moves = seat, look, 0
        self._layout = layout = Layout(players)
        self._lines = [f"game guardians {players}", deck_statement(deck), f"me {LETTERS[seat]}"]
        record = record_of("\n".join(self._lines), "game", None, deck, None)
        self._log = read_log(record, None)
        self._noted: set[tuple[int, Look]] = set()
        for owner in LETTERS[: layout.players] + TABLE:
            looks = (self._note(place) for place in layout.places() if place[0] == owner)
            self._write(Dealt(owner, tuple(looks)))

    def catch_up(self, played: Sequence[tuple[Move, bool]]) -> None:
        layout = self._layout
        for move, yes in played[self._moves :]:
            mover = layout.seat
            layout.play(move, yes)
            look = self._note(move.place) if isinstance(move, Flip) else Look()
            self._write(Played(mover, move, look, yes))
            for place in layout.places() if layout.step is not Step.OVER else ():
                if (look := self._note(place)).names:
                    self._write(Seen(place, look))
        self._moves = len(played)

    def record(self) -> Record:
        return replace(self._log.record, lines=tuple(self._lines))

    def view(self) -> GuardiansView:
        """A copy, which later moves leave as it is."""
        log, record = self._log, self.record()
        return view_of_log(replace(log, record=record, entries=log.entries[:], clues=log.clues[:]))

    def _note(self, place: str) -> Look:
        """The side that faces the seat, or nothing if the record has it already."""
        look = self._look(self._layout, self._seat, place)
        key = self._layout.cards[place], look
        if key in self._noted:
            return Look()
        self._noted.add(key)
        return look

    def _write(self, statement: Statement) -> None:
        self._lines.append(spell(statement))
        self._log.take(len(self._lines), statement)
