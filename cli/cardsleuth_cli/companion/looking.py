"""The commands that look at a game and change nothing."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

import cardsleuth
from cardsleuth import Game, ReadError, Record, RuleError, View
from cardsleuth.api.explaining import reasons_for
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.rules import Step
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.text.seats import LETTERS
from cardsleuth.text.words import number, words_of
from cardsleuth_cli import terminal
from cardsleuth_cli.companion.secrecy import MASK, masking
from cardsleuth_cli.screens.advice import show_advice
from cardsleuth_cli.screens.errors import quote_line
from cardsleuth_cli.screens.reasons import show_hint, show_reasons, show_verdict
from cardsleuth_cli.screens.review import ending, show_review
from cardsleuth_cli.screens.solution import show_solution
from cardsleuth_cli.terminal import Screen
from cardsleuth_cli.waiting import wait_for

_REVIEW = "Type 'review' to go through the game."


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
        self._say_if_over(solution.view)

    def _say_if_over(self, view: View) -> None:
        if isinstance(view, FlowerView) and view._secret is not None:
            terminal.tell()
            terminal.tell((ending(view), "bold"), f" {_REVIEW}")
        elif isinstance(view, GuardiansView) and view._table.step is Step.OVER:
            terminal.tell()
            terminal.tell(_REVIEW)

    def back(self, typed: str) -> None:
        turn, turns = number(typed, "back 2"), self._game.turns
        if turn > turns:
            raise ReadError(f"Turn {turn} is not in the record. Type a number from 0 to {turns}.")
        show_solution(cardsleuth.solve(self._game.view(self._seat, turn=turn)))
        then = f"after turn {turn}" if turn else "before the first turn"
        terminal.tell((f"That was the board {then}. 'board' shows it as it is now.", "yellow"))

    def hint(self, about: str) -> None:
        view = self._game.view(self._seat)
        hint, asked = cardsleuth.hint(view, about=about or None), (view.record.text, about)
        self._degree = self._degree + 1 if asked == self._hinted else 1
        self._hinted = asked
        show_hint(hint, self._degree, f"For more, type '{f'hint {about}'.strip()}' again.")

    def check(self, claim: str) -> None:
        show_verdict(cardsleuth.check(self._game.view(self._seat), claim))

    def why(self) -> None:
        show_reasons(list(reasons_for(cardsleuth.solve(self._game.view(self._seat))).values()))

    def advise(self, file: Path | None) -> None:
        view = self._game.view(self._seat)
        if isinstance(view, FlowerView) and self._seat is None:
            raise RuleError(_own_screen(view, file))
        show_advice(wait_for(lambda: cardsleuth.advise(view)))

    def review(self) -> None:
        show_review(wait_for(lambda: cardsleuth.review(self._game.record, seat=self._seat)))

    def history(self) -> None:
        screen, record = Screen(), self._game.record
        shown = self._showing(record)
        for line, text in enumerate(record.lines, 1):
            # Not bare comments: undoing a private line leaves its comment behind.
            if words_of(text):
                quote_line(screen, line, shown(text))
        screen.show()

    def changes(self, before: Record | None, verb: str) -> None:
        """Each line that differs from what it was."""
        screen, record = Screen(), self._game.record
        shown = self._showing(record)
        pairs = zip_longest(before.lines if before else (), record.lines, fillvalue="")
        for line, (old, new) in enumerate(pairs, 1):
            if old != new and words_of(old) and not words_of(new):
                screen.say((f"{verb} without line {line}: ", "green"), shown(old))
            elif old != new and new:
                screen.say((f"{verb} line {line}: ", "green"), shown(new), hang=2)
            elif old != new:
                screen.say((f"{verb} without line {line}, a comment.", "green"))
        if before and before.lines == record.lines:
            screen.say("The line was that already.")
        screen.show()

    def _showing(self, record: Record) -> Callable[[str], str]:
        is_masked = masking(record, self._seat)
        return lambda text: MASK if is_masked(text) else text


def _own_screen(view: FlowerView, file: Path | None) -> str:
    """How to get advice, since the prompt takes no `--seat`."""
    due = view._setup.turn_order[view._log.turns :]
    saving = "'save FILE' and " * (file is None)
    name = f'"{file}"' if " " in str(file) else file or "FILE"
    return (
        "Advice rests on one seat's cards, and this screen is the whole table's. For a seat's own "
        f"screen, type {saving}'quit', then run 'cardsleuth play {name} --seat "
        f"{LETTERS[due[0] if due else 0]}'. 'hint' needs no seat."
    )
