"""One line of `play` at a time: what it changes, and what is said back."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from cardsleuth import CardsleuthError, ContradictionError, Deck, Game, ReadError, Record, Repair
from cardsleuth.catalogue import deck_of_record
from cardsleuth.model.errors import did_you_mean, one_of
from cardsleuth.play.audience import Help, before_any_game
from cardsleuth.play.edits import Change, Edit, keeping_remark
from cardsleuth.play.game import held
from cardsleuth.play.noting import Noting
from cardsleuth.play.practice import Practice
from cardsleuth.records.files import text_lines
from cardsleuth.records.heading import is_deck_line
from cardsleuth.records.privacy import before_numbers, holds_cards, is_open_title, is_private
from cardsleuth.records.record import MAX_RECORD_BYTES
from cardsleuth.records.words import after_keyword, number, words_of
from cardsleuth_cli.present.blocks import noted, say, taken_back
from cardsleuth_cli.storage import Chosen
from cardsleuth_cli.terminal.keeper import (
    Keeper,
    Opening,
    Teacher,
    hand_back,
    is_set_up,
    take_named_deck,
    tell_deck,
    with_given_deck,
)
from cardsleuth_cli.terminal.looking import (
    COMMANDS,
    HOW_TO_FOLLOW,
    Looking,
    command_in,
    require_usage,
    show_help,
    statement_in,
)
from cardsleuth_cli.terminal.practice import Sitting
from cardsleuth_cli.terminal.screen import (
    EXIT_CODES,
    REPAIRS_SHOWN,
    note,
    numbered,
    show,
    show_error,
    tell,
)
from cardsleuth_cli.terminal.seating import Bots, Seating

# One typed line at a time: what it changes, and what is said back.

# The board waits until the cards are dealt.
_SET_UP = ("players", "me", "need", "hand")
_CHANGING = (None, "undo", "redo", "edit", "insert", "repair", "deck", "colour", "asks")


class _Offer(NamedTuple):
    """The `repairs` of a `refused` change. They assume those `taken`, which led to another fault."""

    repairs: tuple[Repair, ...] = ()
    refused: Change = ()
    taken: tuple[Repair, ...] = ()


class Conversation:
    def __init__(
        self,
        file: Path | None,
        seat: str | None,
        deck: Chosen,
        help: Help | None = None,
        bots: Bots | None = None,
        *,
        at_keyboard: bool = False,
    ) -> None:
        self.seat, self._help, self._at_keyboard = seat, help, at_keyboard
        self.opening = Opening(file, deck)
        self.seating = Seating(self.opening, bots or Bots(), seat)
        self.sitting: Sitting | None = None
        self.keeper = Keeper(file)
        self.game: Game | None = None
        self.is_compiling: Callable[[], bool] = lambda: False
        self.over = False
        self.exit_code = 0
        self._file_is_foreign = False
        self._looking: Looking | None = None
        self._teacher: Teacher | None = None
        self._offer = _Offer()

    @property
    def noting(self) -> Noting | None:
        """For a Guardians game that can be read."""
        with suppress(CardsleuthError):
            return Noting(self.game) if self.game else None
        return None

    def resume(self) -> None:
        lines, seating = self.keeper.read(), self.seating
        record = self.opening.parse(lines) if any(map(words_of, lines)) else None
        if record and record.practice_line:
            self._sit(seating.resumed(record))
            return
        if not seating.bots.wanted:
            seating.bots.refuse_options()
        if record is None:
            self.opening.lines = lines
            return
        if seating.bots.wanted:
            self._sit(seating.dealt(record))
            return
        try:
            self._begin(record).view()
        except CardsleuthError as error:
            # A bad line can be mended from here; a wrong --seat or --deck cannot.
            if error.line is None:
                raise
        if (given := with_given_deck(record)).lines != record.lines:
            self._keep(self._begin(given), replace(record, deck=None))
        self.show_board()

    def deal(self) -> bool:
        """Ends the set-up of a game against bots, if one waits. False if it cannot be dealt."""
        try:
            if self.seating.setup:
                self._sit(self.seating.dealt(self.seating.setup))
        except CardsleuthError as error:
            self.refuse(error)
            return False
        return True

    def hear(self, typed: str) -> bool:
        """Acts on a line. False if it was refused."""
        typed = typed.strip()
        try:
            if typed:
                self._follow_the_file(typed)
            if typed and self.sitting and self.sitting.hear(typed):
                return True
            if typed and self.game and self._looking and self._teacher:
                self._play(typed, self.game, self._looking, self._teacher)
            elif typed and self.seating.setup and command_in(typed) not in ("help", "undo", "quit"):
                if self.seating.takes(typed):
                    return True
                return self.deal() and (words_of(typed) == ["deal"] or self.hear(typed))
            elif typed:
                self._set_up(typed)
        except CardsleuthError as error:
            self.refuse(error)
            return False
        return True

    def refuse(self, error: CardsleuthError) -> None:
        self.exit_code = self.exit_code or EXIT_CODES[error.kind]
        show_error(error)
        if isinstance(error, ContradictionError):
            yet = " yet: the repair that you took needs another" if self._offer.taken else ""
            note((f"Nothing has changed{yet}. {self._ways_out(error)}", "yellow"))

    def shown(self, typed: str) -> str:
        """What may stay on the screen of a typed line."""
        statement = statement_in(typed)
        if self.game is None and statement and not (is_set_up(typed) or is_open_title(typed)):
            return before_numbers(before_any_game(typed))
        if self.game is None or not statement:
            return before_any_game(typed)
        if (self.sitting and not is_private(typed)) or self.game.is_claim(typed):
            return typed
        return typed.removesuffix(statement) + self.game.audience.typed(statement)

    def looks_private(self, typed: str) -> bool:
        return self.shown(typed) != typed and holds_cards(statement_in(typed) or typed)

    def show_board(self, *, patient: bool = False, new_deck: bool = False) -> None:
        try:
            if self._looking:
                self._looking.board(patient=patient)
        except CardsleuthError as error:
            self._offer = _Offer(_repairs_of(error))
            show_error(error)
            if new_deck:
                ways_out = self._ways_out(error, new_deck=True)
                note((f"The game now has that deck, and does not fit it. {ways_out}", "yellow"))
            elif isinstance(error, ContradictionError):
                note((self._ways_out(error), "yellow"))

    def close(self) -> int:
        """Sees that nothing typed is lost, and gives the exit code for a save that failed."""
        text = shown = self._text
        if self.game:
            shown = self.game.audience.printout()
            if self.sitting:
                # Even its open lines would do the remembering that a referee leaves to the player.
                shown = text if self.sitting.is_over else ""
            self.keeper.keep(text)
        if text != self.keeper.saved:
            hand_back(text, shown)
        return EXIT_CODES["syntax"] if self.keeper.failing else 0

    def _follow_the_file(self, typed: str) -> None:
        """Takes in another program's change, unless that would lose something of this game."""
        saved = self.keeper.saved
        if self._text != saved or self._file_is_foreign or not self.keeper.is_outdated:
            return
        note((f"Another program has changed {self.keeper.file}.", "yellow"))
        try:
            self.resume()
        finally:
            if self._text != self.keeper.saved:
                # It could not be taken in, so it must not be written over either.
                self.keeper.saved, self._file_is_foreign = saved, True
        self._offer = _Offer()
        if self._text != saved and command_in(typed) in _CHANGING:
            cause = "That was typed for the game as it was, so nothing has changed."
            raise ReadError(
                cause, "Look at the board, and type it again if it still holds.", "outdated"
            )

    @property
    def _text(self) -> str:
        opening = "".join(f"{line}\n" for line in self.opening.lines)
        return self.game.record.text if self.game else opening

    def _begin(self, record: Record) -> Game:
        # A seat's screen follows its owner when the names change.
        self.game = Game(record, self.game.seat if self.game else self.seat)
        self._look_at(self.game, Help.REFEREE if self._at_keyboard else None)
        return self.game

    def _sit(self, practice: Practice) -> None:
        game = self.game = practice.game
        self.sitting = Sitting(
            practice,
            self._look_at(game, Help.REFEREE),
            lambda: self.keeper.keep(game.text),
            lambda: self.is_compiling(),
            paced=self._at_keyboard,
        )
        self.sitting.begin()

    def _look_at(self, game: Game, usual: Help | None) -> Looking:
        """At a keyboard the `usual` level is the referee's, since friends may be looking on."""
        chosen = self._looking.chosen if self._looking else self._help
        self._looking, self._teacher = Looking(game, chosen or usual), Teacher(game)
        self.sitting = None
        return self._looking

    def _set_up(self, typed: str) -> None:
        # Anything longer may be a title: 'Back at the lake'.
        match command_in(typed) if len(words_of(typed)) == 1 else None:
            case "quit":
                self.over = True
            case "help":
                show_help("")
            case "undo":
                self.opening.undo()
                self.seating.reopen()
            case None:
                self._open_with(typed)
            case _:
                raise ReadError(self.opening.waiting, code="no_game_line")

    def _open_with(self, typed: str) -> None:
        while True:
            try:
                record = self.opening.take(typed)
                break
            except CardsleuthError as error:
                if not self.opening.drop_stray(error):
                    raise
                self.refuse(error)
        if record and self.seating.bots.wanted:
            self.seating.hold(record)
        elif record:
            self._keep(self._begin(held(record)), None)

    def _play(self, typed: str, game: Game, looking: Looking, teacher: Teacher) -> None:
        command, rest, before = command_in(typed), after_keyword(typed), game.record
        if command == "deck" and self.opening.deck and not self._has_turns(game):
            note("That line is left out, since --deck names the deck.")
            return
        # On a deck with no cities, 'unod' would pass for the back of a card.
        is_move = command is None and not did_you_mean(typed.lower(), COMMANDS, 0.75)
        if is_move and (noting := self.noting) and (move := noting.short_move(typed)):
            self._change(game, move)
            self.show_board()
            return
        if command is None and game.is_claim(typed):
            looking.answer("ask", typed)
            return
        if command is None:
            self._add(game, typed)
            return
        require_usage(typed, COMMANDS)
        match command:
            case "undo" | "redo":
                if not (game.undo() if command == "undo" else game.redo()):
                    raise ReadError(f"There is nothing to {command}.", code="usage")
                teacher.follow_undo_or_redo()
                self._keep(game, before, undone=command == "undo")
                self.show_board()
            case "edit" | "insert":
                line = number(rest.split()[0], f"{command} 4 12 b2 red")
                edit = Edit(
                    line, statement_in(typed), "insert" if command == "insert" else "replace"
                )
                self._change(game, [keeping_remark(before, edit)])
                self.show_board()
            case "repair":
                self._repair(game, rest)
            case "deck":
                take_named_deck(game, typed)
                self._keep(game, before)
                if self._has_turns(game) or game.has_evidence:
                    self.show_board(new_deck=game.record.lines != before.lines)
            case "colour" | "asks":
                own = tell_deck(game, command, rest)
                self._keep(game, before)
                if own:
                    teacher.tell(own)
            case "save":
                self._save_as(Path(os.path.expanduser(rest.strip("\"'"))), game)  # noqa: PTH111 - never raises
            case "help":
                show_help(before.game, _deck_of(before))
            case "quit":
                self.over = True
            case "board":
                self.show_board(patient=True)
            case "follow":
                self._follow(game, rest)
            case "review":
                try:
                    looking.review()
                except CardsleuthError as error:
                    # It may read private lines that no board has judged.
                    self._offer = _Offer(_repairs_of(error))
                    raise
            case "advise":
                looking.advise(self.keeper.file, rest, at_once=self.is_compiling())
            case "level":
                looking.choose_level(rest)
                self.show_board()
            case "back":
                looking.back(rest)
            case "plan":
                looking.help.require(Help.EVERYTHING)
                looking.plan()
            case "history":
                looking.history()
            case _:
                looking.answer(command, rest)

    def _has_turns(self, game: Game) -> bool:
        """A record that needs mending is taken to."""
        with suppress(CardsleuthError):
            return bool(game.turns)
        return True

    def _follow(self, game: Game, typed: str) -> None:
        mine_only = one_of(typed.strip().lower(), ("mine", "all"), "way to follow") == "mine"
        game.mark(Noting(game).marks(mine_only=mine_only))
        tell(HOW_TO_FOLLOW[mine_only])

    def _save_as(self, file: Path, game: Game) -> None:
        game.record = held(game.record)
        self.keeper.move_to(file, game.record.text)
        self._file_is_foreign = False
        tell((f"Saved to {file}", "green"))

    def _repair(self, game: Game, typed: str) -> None:
        repairs, refused, taken = self._offer
        if not repairs:
            raise ReadError(
                "No repair is on offer. They are listed after a contradiction.", code="usage"
            )
        if not typed:
            show([numbered(repairs)])
            return
        choice = number(typed, "repair 1")
        if not 1 <= choice <= len(repairs):
            raise ReadError(f"Type a number from 1 to {len(repairs)}.", code="out_of_range")
        self._change(game, refused, *taken, repairs[choice - 1])
        self.show_board()

    def _add(self, game: Game, statement: str) -> None:
        words = words_of(statement)
        try:
            self._change(game, [Edit(None, statement)])
        except ReadError as error:
            if words and (len(words) == 1 or error.code == "may_be_private") and words[0].isalpha():
                error.remedy += did_you_mean(words[0], COMMANDS) or " 'help' lists the commands."
            raise
        if words and words[0] not in _SET_UP:
            self.show_board()

    def _change(self, game: Game, change: Change, *repairs: Repair) -> None:
        before = game.record
        try:
            game.change(change, repairs, self._marks_after(change))
        except CardsleuthError as error:
            self._offer = _Offer(_repairs_of(error), change, repairs)
            raise
        self._keep(game, before)
        if self._teacher:
            self._teacher.learn(before)

    def _marks_after(self, change: Change) -> frozenset[str] | None:
        """A gap among every move must not switch to the other way of keeping."""
        is_gap = any(words_of(edit.text)[:1] == ["missed"] for edit in change)
        return noting.marks() if is_gap and (noting := self.noting) else None

    def _keep(self, game: Game, before: Record | None, *, undone: bool = False) -> None:
        self._offer = _Offer()
        if self._teacher:
            self._teacher.follow_change()
        was_held = before and held(before)
        game.record = held(game.record)
        # Saved first: a line that was acknowledged must outlive the process.
        self.keeper.keep(game.record.text)
        verb = "Saved" if self.keeper.saved == game.record.text else "Noted"
        # Holding the deck that the game had all along is no news.
        changes = [c for c in game.since(was_held) if before or not is_deck_line(c.after)]
        show(
            (taken_back(changes) if undone else noted(changes, verb))
            or [say(f"{verb}; no statement has changed.")]
        )

    def _ways_out(self, error: CardsleuthError, *, new_deck: bool = False) -> str:
        repairs, refused, _ = self._offer
        ways = {
            "'undo' to take the deck back": new_deck,
            "'deck FILE' once you have corrected the deck's file": new_deck
            or error.fields.get("doubts_deck"),
            "'repair N' to take a repair": repairs,
            "'repair' to list them all": repairs[REPAIRS_SHOWN:],
        }
        offered = [way for way, applies in ways.items() if applies]
        last = "the right line" if refused else "'edit N STATEMENT'"
        return f"Type {', '.join([*offered, f'or {last}']) if offered else last}."


def _deck_of(record: Record) -> Deck | None:
    with suppress(CardsleuthError):
        return deck_of_record(record)
    return None


def _repairs_of(error: CardsleuthError) -> tuple[Repair, ...]:
    return error.repairs if isinstance(error, ContradictionError) else ()


# Lines from a pipe, each answered as it arrives.


def read_pipe(conversation: Conversation) -> None:
    for line in _lines():
        was_set_up = conversation.seating.setup is not None
        conversation.hear(line)
        if conversation.over:
            break
        if conversation.seating.setup and not was_set_up:
            tell("Add to the set-up, or type 'deal' to see your cards.")
    if conversation.seating.setup:
        conversation.deal()
    elif conversation.game is None and any(map(words_of, conversation.opening.lines)):
        conversation.refuse(ReadError(conversation.opening.waiting, code="no_game_line"))


def _lines() -> Iterator[str]:
    """Whatever has arrived is read together, as far as it ends a line."""
    data = b""
    while sys.stdin and (more := cast(BufferedReader, sys.stdin.buffer).read1(MAX_RECORD_BYTES)):
        data += more
        if data.rstrip(b"\0").endswith(b"\n") or len(data) > MAX_RECORD_BYTES:
            yield from text_lines(data, "standard input", MAX_RECORD_BYTES)
            data = b""
    yield from text_lines(data, "standard input", MAX_RECORD_BYTES)
