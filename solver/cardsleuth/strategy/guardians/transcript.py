"""A dealt game's record, written as it goes from what one seat sees and hears."""

from dataclasses import replace

from cardsleuth.games.guardians.looks import Look
from cardsleuth.games.guardians.record import read_log
from cardsleuth.games.guardians.rules import TABLE, Flip, Move, Step
from cardsleuth.games.guardians.statements import Dealt, Played, Seen, Statement, spell
from cardsleuth.games.guardians.view import GuardiansView, view_of_log
from cardsleuth.reading.deck_line import deck_statement
from cardsleuth.reading.record import record_of
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.guardians.game import Game


class Transcript:
    def __init__(self, game: Game, seat: int) -> None:
        self._game, self._seat = game, seat
        layout = game.layout
        deck = deck_statement(game.deck)
        self.lines = [f"game guardians {layout.players}", deck, f"me {LETTERS[seat]}"]
        record = record_of("\n".join(self.lines), "game", None, game.deck, None)
        self._log = read_log(record, None)
        self._noted: set[tuple[int, Look]] = set()
        for owner in LETTERS[: layout.players] + TABLE:
            looks = (self._note(place) for place in layout.places() if place[0] == owner)
            self._write(Dealt(owner, tuple(looks)))

    def add(self, seat: int, move: Move, yes: bool) -> None:
        """Call it once the game has played the move."""
        layout = self._game.layout
        look = self._note(move.place) if isinstance(move, Flip) else Look()
        self._write(Played(seat, move, look, yes))
        for place in layout.places() if layout.step is not Step.OVER else ():
            if (look := self._note(place)).names:
                self._write(Seen(place, look))

    def view(self) -> GuardiansView:
        """A copy, which later moves leave as it is."""
        log = self._log
        record = replace(log.record, lines=tuple(self.lines))
        return view_of_log(replace(log, record=record, entries=log.entries[:], clues=log.clues[:]))

    def _note(self, place: str) -> Look:
        """The side that faces the seat, or nothing if the record has it already."""
        look = self._game.look(self._seat, place)
        key = self._game.layout.cards[place], look
        if key in self._noted:
            return Look()
        self._noted.add(key)
        return look

    def _write(self, statement: Statement) -> None:
        self.lines.append(spell(statement))
        self._log.take(len(self.lines), statement)
