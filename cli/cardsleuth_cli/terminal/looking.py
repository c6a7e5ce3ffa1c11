"""The commands of `play`, and what those do that look at a game and change nothing."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import cardsleuth
from cardsleuth import (
    Answer,
    CardsleuthError,
    Deck,
    FlowerTable,
    Game,
    GuardiansTable,
    ReadError,
    RuleError,
    Table,
    Verdict,
    View,
)
from cardsleuth.api.answers import reasons_for
from cardsleuth.api.games import advise_at_once
from cardsleuth.catalogue import working_on
from cardsleuth.guardians.deck import GuardiansDeck, Look, rulebook
from cardsleuth.model.errors import one_of
from cardsleuth.play.audience import Audience, Chapter, Help, chapters, help_named
from cardsleuth.play.noting import Noting, on_backs
from cardsleuth.puzzles.puzzle import Puzzle, task
from cardsleuth.records.words import after_keyword, is_number, number, words_of
from cardsleuth_cli.present.blocks import ending, quoted_lines, say, warned, whose, whose_turn
from cardsleuth_cli.present.reasons import (
    answered,
    best_moves,
    judgement,
    plan_blocks,
    reason,
    reasons_why,
)
from cardsleuth_cli.present.solutions import ruling
from cardsleuth_cli.terminal.results import show_hint, show_review
from cardsleuth_cli.terminal.screen import Printout, show, show_about, show_solution, tell, wait_for

# The companion's own words, as against a record's statements.

COMMANDS = {
    "undo": ("", "Take back the last change"),
    "redo": ("", "Put it back"),
    "edit": ("N STATEMENT", "Replace line N; with no statement, clear it"),
    "insert": ("N STATEMENT", "Put a new line before line N"),
    "repair": ("[N]", "Take one of the repairs on offer, or list them all"),
    "history": ("", "List the statements, with their line numbers"),
    "board": ("", "Show the board again"),
    "back": ("TURN", "Look at the board as it was after that turn"),
    "follow": ("mine|all", "Guardians: note your own turns only, or every move"),
    "deck": ("FILE", "Add your cards to this game, or correct them, at any turn"),
    "colour": ("CARD NAME", "Flower: name the colour of that card, for later games too"),
    "asks": ("CARD QUESTION", "Flower: say what that card asks, for later games too"),
    "level": ("LEVEL", "How much help: referee, hints or everything"),
    "safe": ("", "Say where a flip or a declaration is safe, and no more"),
    "hint": ("[PLACE]", "The easiest deduction; repeat it to see more"),
    "check": ("CLAIM", "Say whether a deduction is right; or type it alone"),
    "ask": ("QUESTION", "Such as 'what can b2 be?'; or type it alone"),
    "why": ("", "Explain the last verdict, or each card that is newly fixed"),
    "advise": ("[BACKS]", "Rank your moves; or the backs that you may draw"),
    "plan": ("", "Flower: how the table should share out its guesses"),
    "review": ("", "Go through the game: answers, flips and guesses"),
    "save": ("FILE", "Save to this new file from now on"),
    "help": ("", "Show this list"),
    "quit": ("", "Leave; so do Ctrl-C and Ctrl-D"),
}
_OTHER_NAMES = {"exit": "quit", "solve": "board"}
VERBS = ("draws", "names", "flips", "swaps", "declares", "discards")
_STATEMENTS = {
    "flower": {
        "12 b2 red": "A turn: the card (or ?), the slot, the answer (or ?)",
        "flip b2 9": "A card was turned up",
        "private a row 2 7 14": "A seat's own row; add 'hand 5 12' for its hand",
        "guess 10 10 4": "Each seat's guess, and then 'secret 10'",
    },
    "guardians": {
        "hand b {front} ? ?": "What you saw of a hand at the deal; 'table' likewise",
        "a draws t2 {back}": "Step 1, and what you saw of the card",
        "a names {guardian} yes": "Step 2",
        "a flips a1 {front}": "Step 3; or 'a swaps a1 b2', or 'a declares a1 no'",
        "a discards a3": "Step 4",
        "t2, {guardian} yes, flip a2": "The same moves in short, for the seat that is due",
        "seen b1 {front}": "Anything seen, at any time",
        "elsewhere {front}": "Fronts that you can see, wherever they are",
        "b names ?": "A call that you did not hear",
        "missed a2": "You stopped following; name any card that you lost",
    },
    "": {
        "game flower regular 3": "simple, regular or expert, and the number of players",
        "game flower custom": "Your own setup; then 'rows 5 5' and 'hands 3 2'",
        "game guardians 2": "Secret Guardians, and the number of players",
    },
}
_COLUMN = 24
HOW_TO_FOLLOW = {
    True: "Noting your turns only. Start each with 'draw', or with the city on the back that you "
    "draw. Then list the fronts that you see after 'elsewhere'. If you lost a card, first type "
    "'missed' and its place. 'follow all' notes every move.",
    False: "Noting every move. To catch up with the table as it lies, type 'missed', then the 'hand', "
    "'flipped' and 'table' lines. 'follow mine' notes your turns only.",
}


def command_in(typed: str) -> str | None:
    first, second, *_ = [*words_of(typed), "", ""]
    first = _OTHER_NAMES.get(first, first)
    if first in ("colour", "asks") and not is_number(second or "1"):
        return None
    # A player may be called Hint.
    return first if first in COMMANDS and second not in VERBS else None


def statement_in(typed: str) -> str:
    """The part of a line that is meant for the record."""
    command = command_in(typed)
    if command in ("edit", "insert"):
        _, *rest = typed.split(maxsplit=2)
        # Without its line's number, all the rest may be a statement.
        return "".join(rest[1:]) if rest and is_number(rest[0]) else " ".join(rest)
    return "" if command else typed


def require_usage(typed: str, commands: Mapping[str, tuple[str, str]]) -> None:
    command = command_in(typed) or ""
    takes = commands[command][0]
    is_free = takes.startswith("[") or command == "why"
    if bool(after_keyword(typed)) != bool(takes) and not is_free:
        raise ReadError(f"Type '{f'{command} {takes}'.strip()}'.", code="usage")


def examples_from(deck: Deck | None) -> dict[str, str]:
    """A `guardian`, a `front` and a `back` as typed. What the deck does not give is '?'."""
    card = (deck if isinstance(deck, GuardiansDeck) else rulebook()).faces[0]
    names = {"guardian": card[:1], "front": card[:2], "back": (card.city,)}
    return {part: str(Look(tuple(filter(None, name)))) for part, name in names.items()}


def show_help(game: str, deck: Deck | None = None) -> None:
    examples = examples_from(deck)
    statements = {typed.format_map(examples): job for typed, job in _STATEMENTS[game].items()}
    show_help_on("Statements", statements, COMMANDS)


def show_help_on(
    title: str, lines: Mapping[str, str], commands: Mapping[str, tuple[str, str]]
) -> None:
    screen = Printout()
    jobs = {f"{name} {takes}": job for name, (takes, job) in commands.items()}
    for heading, rows in ((title, lines), ("Commands", jobs)):
        screen.heading(heading)
        for typed, job in rows.items():
            screen.say((f"{typed} ".ljust(_COLUMN), "cyan"), job, indent=2, hang=_COLUMN)
    screen.show()


# The commands that look at a game and change nothing.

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

    def choose_level(self, typed: str) -> None:
        self.chosen = help_named(typed)

    def answer(self, command: str, rest: str) -> None:
        """The commands that ask about the cards."""
        match command:
            case "safe":
                show(ruling(cardsleuth.solve(self._game.view())))
            case "hint":
                self._hint(rest)
            case "why" if not rest:
                self._why()
            case _:
                self._ask(f"why {rest}" if command == "why" else rest)

    def _table(self, view: View) -> None:
        """The board with nothing worked out."""
        with working_on(view):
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

    def board(self, *, patient: bool) -> None:
        game = self._game
        if not self.help.gives_answers:
            self._table(game.view())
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

    def back(self, typed: str, draw: Callable[[View], None] | None = None) -> None:
        """Turns go by the history's numbers, which count those that were not noted too."""
        turn, noted = number(typed, "back 2"), self._game.open_view().turns
        if turn > (last := noted[-1].number if noted else 0):
            remedy = f"Type a number from 0 to {last}."
            raise ReadError(f"Turn {turn} is not in the record.", remedy, "out_of_range")
        view = self._game.view(turn=sum(start.number <= turn for start in noted))
        then = f"after turn {turn}" if turn else "before the first turn"
        reminder = say(f"That was the board {then}. 'board' shows it as it is now.", "warning")
        if draw:
            draw(view)
        if self.help.gives_answers:
            show_solution(cardsleuth.solve(view), [reminder])
        elif draw:
            show([reminder])
        else:
            self._table(view)

    def _hint(self, about: str) -> None:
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

    def _ask(self, sentence: str) -> None:
        found = cardsleuth.ask(self._game.view(), sentence)
        if isinstance(found, Answer):
            show_about(found.view, answered(found, self.help))
            return
        why = reason(found, self.help)
        if why and not (self.help.gives_answers or words_of(sentence)[:1] == ["why"]):
            self._checked, why = found, [say("Type 'why' for the reason.", "soft")]
        show_about(found.view, [*judgement(found), *why])

    def _why(self) -> None:
        checked, self._checked = self._checked, None
        if checked and checked.view.record.text == self._game.view().record.text:
            show(reason(checked, self.help))
            return
        self.help.require(Help.EVERYTHING)
        show(reasons_why(reasons_for(self._game.view()).values()))

    def advise(self, file: Path | None, typed: str, *, at_once: bool) -> None:
        """Before my draw from a table that is not followed, the backs on offer may be `typed`."""
        self.help.require(Help.EVERYTHING)
        view = self._game.view()
        if view.table.me is None:
            raise _own_screen(view.table, file)
        advise = advise_at_once if at_once else cardsleuth.advise
        if not (isinstance(view.table, GuardiansTable) and (noting := Noting(self._game)).waiting):
            if typed:
                cause = "Backs are weighed only before your draw, when only your turns are noted."
                raise ReadError(cause, "Type 'advise' alone.", "usage")
            show_about(view, best_moves(wait_for(lambda: advise(view))))
            return
        backs = _backs_in(typed, cities := view.table.names["city"])
        supposed = noting.before_my_draw(backs)
        blocks = best_moves(on_backs(wait_for(lambda: advise(supposed)), backs))
        if cities[1:] and len(view.table.spots) > 1 and not backs:
            how = (
                f"To weigh the backs that you may draw, name them: 'advise {' '.join(cities[:2])}'."
            )
            blocks.insert(0, say(how, "strong"))
        show_about(view, blocks)

    def plan(self) -> None:
        view = self._game.open_view()
        show_about(view, plan_blocks(cardsleuth.plan(view)))

    def review(self, *, is_revealed: bool = False) -> None:
        """Once a dealt game `is_revealed`, every seat's cards may be read."""
        game = self._game
        if not is_revealed and game.open_view().table.step != "over":
            self.help.require(Help.EVERYTHING)
        seat = None if is_revealed else game.seat
        show_review(wait_for(lambda: cardsleuth.review(game.record, seat=seat)))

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


def _backs_in(typed: str, cities: Sequence[str]) -> list[str]:
    """A city's words may be joined by spaces or by hyphens."""
    if typed and not cities:
        raise ReadError("This deck does not give the backs.", "Type 'advise' alone.", "usage")
    text, spelt = " ".join(words_of(typed)), {"-".join(words_of(city)): city for city in cities}
    for name in sorted(spelt, key=len, reverse=True):
        text = text.replace(name.replace("-", " "), name)
    return [*dict.fromkeys(spelt[one_of(word, [*spelt], "city")] for word in text.split())]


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
