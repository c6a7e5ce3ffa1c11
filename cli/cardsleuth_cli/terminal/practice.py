"""A game against bots in `play`: my moves, the bots' as sentences, and the table that I may see."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from rich.cells import cell_len

from cardsleuth import (
    FlowerTable,
    GuardiansTable,
    Place,
    ReadError,
    RuleError,
    Seat,
    Slot,
    Table,
    View,
)
from cardsleuth.flower.notation import SETUP_WORDS
from cardsleuth.guardians.deck import Card, GuardiansDeck
from cardsleuth.model.errors import did_you_mean
from cardsleuth.model.phrases import capitalised, counted, listed
from cardsleuth.play.audience import Help
from cardsleuth.play.practice import Practice
from cardsleuth.records.words import after_keyword, words_of
from cardsleuth_cli.present.blocks import Block, deck_used, grid, items, say
from cardsleuth_cli.present.practice import cards_in_hand, how_it_ended, result_of
from cardsleuth_cli.terminal.looking import (
    COMMANDS,
    Looking,
    command_in,
    require_usage,
    show_help_on,
)
from cardsleuth_cli.terminal.screen import Printout, fitted, show, tell

_SECONDS_A_MOVE = 0.8
_LONGEST_LABEL, _GAP = 14, "   "
_NOTING = ("redo", "edit", "insert", "repair", "follow", "deck", "colour", "asks")
_HELPING = ("safe", "hint", "check", "ask", "why", "advise", "plan")
_COMMANDS = {
    "auto": ("", "Play the quick advice for you"),
    "coach": ("", "Switch the coach on or off"),
    "cards": ("", "List the cards of the deck"),
    **{name: about for name, about in COMMANDS.items() if name not in _NOTING},
    "undo": ("", "Take back your last move, and all since"),
    "history": ("", "Tell the moves so far"),
    "advise": ("", "Rank your moves"),
    "plan": ("", "Flower: share out the guesses; the bots keep to it"),
}
_MOVES = {
    "flower": {
        "12 b2": "Play your Question card 12 on seat b's 2nd card",
        "flip b2 9": "Turn up a card that the answers prove to be the 9",
        "guess 7": "After the last question, guess the Secret Flower",
    },
    "guardians": {
        "t2": "Step 1: draw that card from the table",
        "kirin": "Step 2: name a guardian",
        "flip a1": "Step 3, after a yes; or 'swap a1 b2', or 'declare a1'",
        "discard a3": "Step 4",
    },
}
_ASKED = {
    "ask": "Play a Question card on a Hidden card",
    "guess": "Guess the Secret Flower",
    "draw": "Draw a card",
    "name": "Name a guardian",
    "act": "You may act before you discard",
    "discard": "Discard a card",
}

_Row = tuple[str, tuple[str, ...]]
"""Its label, and its cards."""


class Sitting:
    """One person at a dealt game. `keep` saves its record, and is called before any move is told."""

    def __init__(
        self,
        practice: Practice,
        looking: Looking,
        keep: Callable[[], None],
        is_compiling: Callable[[], bool],
        *,
        paced: bool,
    ) -> None:
        self._practice, self._game, self._looking = practice, practice.game, looking
        self._keep, self._is_compiling, self._paced = keep, is_compiling, paced
        self._drawn: list[_Row] = []

    @property
    def is_over(self) -> bool:
        return self._practice.due is None

    def begin(self) -> None:
        """With the cards just dealt, or the game resumed."""
        practice, view = self._practice, self._game.view()
        practice.heed(self._looking.help)
        self._keep()
        called = view.table.seat(view.name).label
        others = listed(seat.label for seat in view.table.seats if seat != view.table.me)
        against = "with" if isinstance(view.table, FlowerTable) else "against"
        bots = counted(practice.terms.players - 1, f"{practice.terms.skill} bot")
        company = say(f"You are {called}, {against} {bots}: {others}.", "strong")
        last_round = [*self._turns_after(0).values()][-practice.terms.players :]
        show([company, *deck_used(view)], [*map(say, last_round)])
        if practice.bot_is_due:
            self._show_table(view)
        self._go_on()

    def hear(self, typed: str) -> bool:
        """False for a command that is the same in every game."""
        words, command = words_of(typed), command_in(typed)
        if command in ("quit", "save") or not words:
            return not words
        if self._practice.bot_is_due:
            # Ctrl-C has stopped them.
            self._go_on()
        if command in _NOTING or words[0] in (*SETUP_WORDS, "me"):
            cause = "The cards are dealt, and this game changes only by its moves."
            raise ReadError(cause, "'undo' takes your last one back.", "usage")
        if command:
            require_usage(typed, _COMMANDS)
        if command or words in (["auto"], ["coach"], ["cards"]):
            self._obey(command or words[0], typed)
        elif words[1:] and self._game.is_claim(typed):
            self._obey("ask", f"ask {typed}")
        else:
            self._move(typed)
        return True

    def _obey(self, command: str, typed: str) -> None:
        practice, looking = self._practice, self._looking
        if command == "back" and not practice.remembers(looking.help):
            looking.help.require(Help.HINTS)
        match command:
            case "auto" if self.is_over:
                tell("The game is over.")
            case "auto":
                self._tell_of(practice.play_auto)
                self._go_on()
            case "undo":
                self._undo()
            case "coach":
                practice.switch_coach()
                self._keep()
                tell(f"The coach is {'on' if 'coach' in practice.terms.marks else 'off'}.")
            case "cards":
                show([grid("The deck", self._game.view().deck.table())])
            case "level":
                looking.choose_level(after_keyword(typed))
                practice.heed(looking.help)
                self._keep()
                self._show_board()
            case "board":
                self._show_board()
            case "back":
                looking.back(after_keyword(typed), self._show_table)
            case "history":
                self._history()
            case "review":
                looking.review(is_revealed=self.is_over)
            case "help":
                show_help_on("Moves", _MOVES[self._game.record.game], _COMMANDS)
            case "plan":
                self._plan()
            case "advise":
                looking.advise(None, after_keyword(typed), at_once=self._is_compiling())
            case _:
                looking.answer(command, after_keyword(typed))
        if command in _HELPING:
            practice.mark("helped")
            self._keep()

    def _move(self, typed: str) -> None:
        try:
            remark = self._tell_of(lambda: self._practice.play(typed))
        except ReadError as error:
            if len(words := words_of(typed)) == 1:
                error.remedy += did_you_mean(words[0], _COMMANDS)
            raise
        if remark:
            way_back = "" if self.is_over else " 'undo' takes your move back."
            show([say(remark + way_back, "warning", lead="Coach: ")])
        self._go_on()

    def _plan(self) -> None:
        """It is how one agrees with the bots, so it is there for the asking at any level."""
        if self._game.view().table.step == "ask":
            raise RuleError("It is too early to plan.", "Ask after the last question.", "usage")
        self._looking.plan()
        self._practice.mark("plan")

    def _undo(self) -> None:
        if not self._practice.undo():
            raise ReadError("There is nothing to undo.", code="usage")
        self._keep()
        tell(("Took back your last move.", "bold"))
        self._drawn = []
        self._go_on()

    def _tell_of(self, move: Callable[[], str | None]) -> str | None:
        """A bot's turn of several moves is set apart."""
        practice = self._practice
        told = max(practice.story(Help.EVERYTHING), default=0)
        if practice.bot_is_due and self._game.open_view().table.step == "draw":
            tell()
        try:
            remark = move()
        finally:
            # A refused flip marks the record.
            self._keep()
        show([*map(say, self._turns_after(told).values())])
        return remark

    def _turns_after(self, line: int) -> dict[int | None, str]:
        """By turn, the moves below this line that the help level tells, in sentences."""
        view, story = self._game.view(), self._practice.story(self._looking.help)
        # The ending names the Secret Flower.
        lines = (n for n, text in story.items() if n > line and not text.startswith("secret "))
        return {
            turn: " ".join(f"{view.told(story[n], n)}." for n in its_lines)
            for turn, its_lines in groupby(lines, view.turn_of)
        }

    def _go_on(self) -> None:
        """The bots move until I must. Ctrl-C skips the waiting."""
        pause = _SECONDS_A_MOVE if self._paced else 0
        while self._practice.bot_is_due:
            try:
                time.sleep(pause)
            except KeyboardInterrupt:
                pause = 0
            self._drawn = []
            self._tell_of(self._practice.play_bot)
        self._show_board(self._drawn)

    def _history(self) -> None:
        moves = [(f"Turn {turn}", told) for turn, told in self._turns_after(0).items()]
        blocks: list[Block] = [items(moves) if moves else say("Nobody has moved yet.")]
        if not self._practice.remembers(self._looking.help):
            blocks.append(
                say("A referee tells only the last round. 'level hints' tells all.", "soft")
            )
        show(blocks)

    def _show_board(self, drawn: Sequence[_Row] = ()) -> None:
        """Within my turn, only the rows that differ from those just `drawn`."""
        practice, view = self._practice, self._game.view()
        self._show_table(view, () if self.is_over else drawn, face_up=self.is_over)
        if self.is_over:
            next_step = say("Type 'review' to go through the game.", "soft")
            result = say(f"{result_of(practice)}.", "good" if practice.won else "bad")
            tell()
            show([result, *how_it_ended(practice), next_step])
            return
        if self._looking.help.gives_answers:
            self._looking.board(patient=False)
        tell()
        lesson = [say(practice.lesson, "warning")] if practice.lesson else []
        show([*lesson, *cards_in_hand(view.table), *self._asking(view.table)])

    def _show_table(self, view: View, drawn: Sequence[_Row] = (), *, face_up: bool = False) -> None:
        table = self._practice.table(view.table, self._looking.help)
        revealed = self._practice.revealed if face_up else {}
        if isinstance(table, FlowerTable):
            rows = [*_flower_rows(table, revealed)]
        else:
            assert isinstance(table, GuardiansTable)
            assert isinstance(view.deck, GuardiansDeck)
            faces = {place: view.deck.faces[card] for place, card in revealed.items()}
            rows = [*_guardians_rows(table, faces)]
        self._drawn = rows
        _show_rows([row for row in rows if row not in drawn])

    def _asking(self, table: Table) -> Iterator[Block]:
        """With one example of each kind of move, from the middle so that it looks like no advice."""
        kinds = [[*same] for _, same in groupby(_typed_moves(table), lambda move: move[0])]
        examples = listed((f"'{same[len(same) // 2][1]}'" for same in kinds), "or")
        turn, first = f"Turn {table.turn}. ", []
        if isinstance(table, FlowerTable):
            turn = f"Turn {table.turn} of {table.turns}. "
            first = ["'flip' a card that is proven"] if table.played else []
        if table.step == "name":
            examples = listed((f"'{move.target}'" for move in table.moves), "or")
        if table.step == "guess":
            turn, examples = "", "'guess N'"
            first += [] if "plan" in self._practice.terms.marks else ["ask for the 'plan'"]
        yield say(f", as in {examples}.", "strong", lead=f"{turn}{_ASKED[table.step]}")
        if first:
            yield say(f"You may first {listed(first, 'or')}.", "soft")

    def next_words(self, words: list[str]) -> list[str]:
        """My legal moves, which my own view gives; and the commands."""
        table = self._game.view().table
        lines = [line.split() for _, line in _typed_moves(table) if not self.is_over]
        if isinstance(table, FlowerTable):
            lines += (["flip", slot.name] for slot in table.slots if not slot.card)
        lines += ([name] for name in _COMMANDS)
        lines += (["level", level] for level in Help)
        at = len(words)
        return [*dict.fromkeys(line[at] for line in lines if line[at:] and line[:at] == words)]


def _typed_moves(table: Table) -> Iterator[tuple[str, str]]:
    """Each legal move's verb, and the least that need be typed for it."""
    for move in table.moves:
        if isinstance(table, FlowerTable):
            yield move.verb, move.line
        elif table.step in ("draw", "name"):
            yield move.verb, move.target
        else:
            yield move.verb, " ".join([move.verb.removesuffix("s"), *move.line.split()[2:]])


# The table, as a row for each seat.


def _flower_rows(table: FlowerTable, revealed: Mapping[str, int]) -> Iterator[_Row]:
    def card(slot: Slot, own: int | None = None) -> str:
        known = own or revealed.get(slot.name)
        number = f"{slot.card}*" if slot.card else known or "?"
        answers = f" ({', '.join(dict.fromkeys(slot.answers))})" if slot.answers else ""
        return f"{slot.name} {number}{answers}"

    for row in (row for row in table.rows if row.slots):
        own = table.my_row if row.seat == table.me else [None] * len(row.slots)
        yield _owner(table, row.seat), tuple(map(card, row.slots, own))
    if table.played:
        yield "Played", (" ".join(map(str, sorted(table.played))),)
    # The cards' backs say as much at a real table. A range or a parity speaks for itself.
    heard = {answer for slot in table.slots for answer in slot.answers}
    for question, answers in table.questions.items():
        for answer in (answer for answer in answers if answer in heard):
            if question not in ("range", "parity"):
                yield capitalised(answer), (" ".join(map(str, answers[answer])),)


def _guardians_rows(table: GuardiansTable, revealed: Mapping[str, Card]) -> Iterator[_Row]:
    def card(place: Place) -> str:
        face = revealed.get(place.name, place)
        front = " ".join(filter(None, (face.guardian, face.colour)))
        back = "" if place.name in revealed else face.city
        known = ", ".join(filter(None, (front, face.condition, back)))
        return f"{place.name}{'*' * place.flipped} {known or '?'}"

    for seat in table.seats:
        yield _owner(table, seat), tuple(map(card, table.hands[seat.letter]))
    yield "Table", tuple(map(card, filter(None, table.spots.values())))


def _owner(table: Table, seat: Seat) -> str:
    return "You" if seat == table.me else seat.called


def _show_rows(rows: Sequence[_Row]) -> None:
    """In columns if they fit; or else each row runs on, and breaks only between cards."""
    if not rows:
        return
    screen = Printout()
    margin = min(max(cell_len(label) for label, _ in rows), _LONGEST_LABEL)
    room = screen.width - margin - 4
    column = max((cell_len(card) for _, cards in rows if cards[1:] for card in cards), default=0)
    if max(len(cards) for _, cards in rows) * (column + len(_GAP)) - len(_GAP) > room:
        column = 0
    for label, cards in rows:
        lines = [""]
        for card in cards:
            if lines[-1] and cell_len(lines[-1] + card) > room:
                lines.append("")
            lines[-1] += card + " " * (column - cell_len(card)) + _GAP
        for name, line in zip_longest([label], lines, fillvalue=""):
            screen.say((fitted(name, margin), "bold"), "  ", line, indent=2, hang=margin + 2)
    if any("*" in card for _, cards in rows for card in cards):
        screen.say(("* flipped", "dim"), indent=2)
    tell()
    screen.show()
