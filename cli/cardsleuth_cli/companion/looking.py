"""The commands that look at a game and change nothing."""

from itertools import zip_longest

import cardsleuth
from cardsleuth import Game, ReadError, Record
from cardsleuth.api.explaining import reasons_for
from cardsleuth.text.words import number, words_of
from cardsleuth_cli import terminal
from cardsleuth_cli.companion.secrecy import MASK, is_hidden
from cardsleuth_cli.screens.advice import show_advice
from cardsleuth_cli.screens.errors import quote_line
from cardsleuth_cli.screens.reasons import show_hint, show_reasons, show_verdict
from cardsleuth_cli.screens.solution import show_solution
from cardsleuth_cli.terminal import Screen
from cardsleuth_cli.waiting import wait_for


class Looking:
    def __init__(self, game: Game, seat: str | None) -> None:
        self._game = game
        self._seat = seat
        self._hinted = ("", "")
        self._degree = 0

    def board(self) -> None:
        solution = cardsleuth.solve(self._game.view(self._seat))
        terminal.tell()
        show_solution(solution)

    def back(self, typed: str) -> None:
        turn, turns = number(typed, "back 2"), self._game.turns
        if turn > turns:
            raise ReadError(f"Turn {turn} is not in the record. Type a number from 0 to {turns}.")
        show_solution(cardsleuth.solve(self._game.view(self._seat, turn=turn)))
        then = f"after turn {turn}" if turn else "before the first turn"
        terminal.tell((f"That was the board {then}. 'board' shows it as it is now.", "yellow"))

    def hint(self, about: str) -> None:
        view = self._game.view(self._seat)
        hint, asked = cardsleuth.hint(view, about or None), (view.record.text, about)
        self._degree = self._degree + 1 if asked == self._hinted else 1
        self._hinted = asked
        show_hint(hint, self._degree, f"For more, type '{f'hint {about}'.strip()}' again.")

    def check(self, claim: str) -> None:
        show_verdict(cardsleuth.check(self._game.view(self._seat), claim))

    def why(self) -> None:
        show_reasons(list(reasons_for(cardsleuth.solve(self._game.view(self._seat))).values()))

    def advise(self) -> None:
        advice = wait_for(lambda: cardsleuth.advise(self._game.view(self._seat)))
        show_advice(advice)

    def history(self) -> None:
        screen, record = Screen(), self._game.record
        for line, text in enumerate(record.lines, 1):
            # Not bare comments: undoing a private line leaves its comment behind.
            if words_of(text):
                quote_line(screen, line, self._shown(text, record))
        screen.show()

    def changes(self, before: Record | None, verb: str) -> None:
        """Each line that differs from what it was."""
        screen, record = Screen(), self._game.record
        pairs = zip_longest(before.lines if before else (), record.lines, fillvalue="")
        for line, (old, new) in enumerate(pairs, 1):
            if old != new and words_of(old) and not words_of(new):
                screen.say((f"{verb} without line {line}: ", "green"), self._shown(old, record))
            elif old != new and new:
                screen.say((f"{verb} line {line}: ", "green"), self._shown(new, record), hang=2)
            elif old != new:
                screen.say((f"{verb} without line {line}, a comment.", "green"))
        if before and before.lines == record.lines:
            screen.say("The line was that already.")
        screen.show()

    def _shown(self, text: str, record: Record) -> str:
        return MASK if is_hidden(text, record, self._seat) else text
