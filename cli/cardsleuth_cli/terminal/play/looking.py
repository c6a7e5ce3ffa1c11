"""The commands that look at a game and change nothing."""

from contextlib import suppress
from pathlib import Path

import cardsleuth
from cardsleuth import (
    Answer,
    CardsleuthError,
    FlowerTable,
    Game,
    ReadError,
    RuleError,
    Table,
    Verdict,
)
from cardsleuth.api.advising import advise_at_once
from cardsleuth.api.explaining import reasons_for
from cardsleuth.games.consistency import working_on
from cardsleuth.puzzles.goal import task
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth.reading.words import number, words_of
from cardsleuth.session.help import Help
from cardsleuth.session.privacy import Audience
from cardsleuth.session.story import Chapter, chapters
from cardsleuth_cli.present.blocks import quoted_lines, say
from cardsleuth_cli.present.plans import plan_blocks
from cardsleuth_cli.present.reasons import answered, best_moves, judgement, reason, reasons_why
from cardsleuth_cli.present.solutions import ruling
from cardsleuth_cli.present.views import ending, warned, whose, whose_turn
from cardsleuth_cli.terminal.drawing import show, show_about
from cardsleuth_cli.terminal.results import show_hint, show_review
from cardsleuth_cli.terminal.screen import tell
from cardsleuth_cli.terminal.solution import show_solution
from cardsleuth_cli.terminal.waiting import wait_for

_REVIEW = "Type 'review' to go through the game."


class Looking:
    def __init__(self, game: Game, chosen: Help | None) -> None:
        self._game, self.chosen = game, chosen
        self._opened_as_puzzle = False
        with suppress(CardsleuthError):
            self._opened_as_puzzle = game.open_view().is_puzzle
        self._hinted = ("", "")
        self._checked: Verdict | None = None
        self._number, self._degree = 1, 1

    @property
    def help(self) -> Help:
        """Unless one was chosen, a puzzle is kept unspoiled, and a game is told in full."""
        return self.chosen or (Help.REFEREE if self._opened_as_puzzle else Help.EVERYTHING)

    def _table(self, turn: int | None = None) -> None:
        """The board with nothing worked out."""
        with working_on(view := self._game.view(turn=turn)):
            blocks = whose(view, "" if view.is_puzzle else f"{whose_turn(view.table)}.")
        if view.is_puzzle:
            puzzle = Puzzle(view)
            blocks.append(quoted_lines(Audience(view.record).open_statements()))
            blocks.append(say(task(puzzle.voice, puzzle.slots), "strong"))
        elif isinstance(view.table, FlowerTable) and view.table.step == "over":
            blocks.append(say(_REVIEW, "strong", lead=f"{ending(view.table)} "))
        how = (
            f"The help level is {self.help}. Type a claim or a question, or 'level' for more help."
        )
        tell()
        show(blocks, warned(view.warnings), [say(how, "soft")])

    def safe(self) -> None:
        show(ruling(cardsleuth.solve(self._game.view())))

    def board(self, *, patient: bool) -> None:
        game = self._game
        if not self.help.gives_answers:
            self._table()
            return
        solution = cardsleuth.solve(game.view()) if patient else game.glance()
        if solution is None:
            turn = whose_turn(game.view().table)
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
        turn, turns = number(typed, "back 2"), self._game.turns
        if turn > turns:
            remedy = f"Type a number from 0 to {turns}."
            raise ReadError(f"Turn {turn} is not in the record.", remedy, "out_of_range")
        if not self.help.gives_answers:
            self._table(turn)
            return
        then = f"after turn {turn}" if turn else "before the first turn"
        reminder = say(f"That was the board {then}. 'board' shows it as it is now.", "warning")
        show_solution(cardsleuth.solve(self._game.view(turn=turn)), [reminder])

    def hint(self, about: str) -> None:
        self.help.require(Help.HINTS)
        view = self._game.view()
        if self._hinted != (asked := (view.record.text, about)):
            self._hinted, self._number, self._degree = asked, 1, 1
        if view.is_puzzle and not about:
            with working_on(view):
                hint = Puzzle(view).hint(self._number)
        else:
            hint = cardsleuth.hint(view, about=about or None, number=self._number)
        again = f"type '{f'hint {about}'.strip()}' again"
        show_hint(hint, self._degree, again, again)
        self._number, self._degree = hint.after(self._degree) or (self._number, self._degree)

    def ask(self, sentence: str) -> None:
        found = cardsleuth.ask(self._game.view(), sentence)
        if isinstance(found, Answer):
            show_about(found.view, answered(found, self.help))
            return
        why = reason(found, self.help)
        if why and not (self.help.gives_answers or words_of(sentence)[:1] == ["why"]):
            self._checked, why = found, [say("Type 'why' for the reason.", "soft")]
        show_about(found.view, [*judgement(found), *why])

    def why(self) -> None:
        checked, self._checked = self._checked, None
        if checked and checked.view.record.text == self._game.view().record.text:
            show(reason(checked, self.help))
            return
        self.help.require(Help.EVERYTHING)
        show(reasons_why(reasons_for(self._game.view()).values()))

    def advise(self, file: Path | None, *, at_once: bool) -> None:
        self.help.require(Help.EVERYTHING)
        view = self._game.view()
        if view.table.me is None:
            raise _own_screen(view.table, file)
        advise = advise_at_once if at_once else cardsleuth.advise
        show_about(view, best_moves(wait_for(lambda: advise(view))))

    def plan(self) -> None:
        self.help.require(Help.EVERYTHING)
        view = self._game.open_view()
        show_about(view, plan_blocks(cardsleuth.plan(view)))

    def review(self) -> None:
        game = self._game
        if not self.help.gives_answers and game.open_view().table.step != "over":
            self.help.require(Help.EVERYTHING)
        show_review(wait_for(lambda: cardsleuth.review(game.record, seat=game.seat)))

    def history(self) -> None:
        statements = self._game.audience.statements()
        try:
            story = chapters(self._game.open_view(), statements)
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
