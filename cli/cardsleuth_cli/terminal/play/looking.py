"""The commands that look at a game and change nothing."""

from pathlib import Path

import cardsleuth
from cardsleuth import CardsleuthError, FlowerTable, ReadError, RuleError, Table
from cardsleuth.api.explaining import reasons_for
from cardsleuth.reading.words import number
from cardsleuth.session.session import Session
from cardsleuth.session.story import Chapter, chapters
from cardsleuth_cli.present.blocks import quoted_lines, say
from cardsleuth_cli.present.plans import plan_blocks
from cardsleuth_cli.present.reasons import best_moves, reasons_why
from cardsleuth_cli.present.views import ending, whose_turn
from cardsleuth_cli.terminal.drawing import show, show_about
from cardsleuth_cli.terminal.results import show_hint, show_review, show_verdict
from cardsleuth_cli.terminal.screen import tell
from cardsleuth_cli.terminal.solution import show_solution
from cardsleuth_cli.terminal.waiting import wait_for

_REVIEW = "Type 'review' to go through the game."


class Looking:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._hinted = ("", "")
        self._number, self._degree = 1, 1

    def board(self, *, patient: bool) -> None:
        session = self._session
        solution = cardsleuth.solve(session.view()) if patient else session.glance()
        if solution is None:
            turn = whose_turn(session.view().table)
            show([say(f"{turn}. Too little is noted to count at once; 'board' tries for longer.")])
            return
        table, last = solution.view.table, []
        if table.step == "over":
            result = f"{ending(table)} " if isinstance(table, FlowerTable) else ""
            last = [say(_REVIEW, "strong", lead=result)]
        elif table.step == "guess":
            last = [say("Type 'plan' to see how the table should guess.", "strong")]
        tell()
        show_solution(solution, last)

    def back(self, typed: str) -> None:
        turn, turns = number(typed, "back 2"), self._session.turns
        if turn > turns:
            remedy = f"Type a number from 0 to {turns}."
            raise ReadError(f"Turn {turn} is not in the record.", remedy, "out_of_range")
        then = f"after turn {turn}" if turn else "before the first turn"
        reminder = say(f"That was the board {then}. 'board' shows it as it is now.", "warning")
        show_solution(cardsleuth.solve(self._session.view(turn)), [reminder])

    def hint(self, about: str) -> None:
        view = self._session.view()
        if self._hinted != (asked := (view.record.text, about)):
            self._hinted, self._number, self._degree = asked, 1, 1
        hint = cardsleuth.hint(view, about=about or None, number=self._number)
        again = f"type '{f'hint {about}'.strip()}' again"
        show_hint(hint, self._degree, again, again)
        self._number, self._degree = hint.after(self._degree) or (self._number, self._degree)

    def check(self, claim: str) -> None:
        show_verdict(cardsleuth.check(self._session.view(), claim))

    def why(self) -> None:
        show(reasons_why(reasons_for(self._session.view()).values()))

    def advise(self, file: Path | None) -> None:
        view = self._session.view()
        if view.table.me is None:
            raise _own_screen(view.table, file)
        show_about(view, best_moves(wait_for(lambda: cardsleuth.advise(view))))

    def plan(self) -> None:
        view = self._session.open_view()
        show_about(view, plan_blocks(cardsleuth.plan(view)))

    def review(self) -> None:
        session = self._session
        show_review(wait_for(lambda: cardsleuth.review(session.record, seat=session.seat)))

    def history(self) -> None:
        statements = self._session.audience.statements()
        try:
            story = chapters(self._session.open_view(), statements)
        except CardsleuthError:
            story = [Chapter("The record", statements)]
        show(
            [
                block
                for title, lines in story
                for block in (say(title, "strong"), quoted_lines(lines))
            ]
        )


def _own_screen(table: Table, file: Path | None) -> RuleError:
    """How to get advice, since the prompt takes no `--seat`."""
    saving = "" if file else "'save FILE' and "
    name = f'"{file}"' if " " in str(file) else file or "FILE"
    return RuleError(
        "Advice rests on one seat's cards, and this screen is the whole table's.",
        f"For a seat's own screen, type {saving}'quit', then run 'cardsleuth play {name} --seat "
        f"{(table.due or table.seats[0]).letter}'. 'hint' needs no seat.",
        "advice_needs_seat",
    )
