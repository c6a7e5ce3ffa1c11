"""One typed line at a time: what it changes, and what is said back."""

import os
from pathlib import Path

from cardsleuth import (
    CardsleuthError,
    ContradictionError,
    Game,
    ReadError,
    Record,
    Repair,
)
from cardsleuth.errors import did_you_mean
from cardsleuth.record import MAX_RECORD_BYTES, is_private
from cardsleuth.text.files import read_bytes, text_lines
from cardsleuth.text.words import after_keyword, number, words_of
from cardsleuth_cli import terminal
from cardsleuth_cli.companion.commands import COMMANDS, command_in, show_help, usage
from cardsleuth_cli.companion.deck_line import deck_line, moved_to, naming_its_deck
from cardsleuth_cli.companion.keeper import Keeper, hand_back
from cardsleuth_cli.companion.looking import Looking
from cardsleuth_cli.companion.opening import Opening
from cardsleuth_cli.companion.scribe import Change, write
from cardsleuth_cli.companion.secrecy import MASK, is_hidden, looks_private, masked
from cardsleuth_cli.default_deck import Chosen
from cardsleuth_cli.screens.errors import EXIT_CODES, REPAIRS_SHOWN, list_repairs, show_error

# The board waits until the cards are dealt.
_SET_UP = ("players", "me", "deck", "need", "hand")


class Conversation:
    def __init__(self, file: Path | None, seat: str | None, deck: Chosen) -> None:
        self.seat = seat
        self.opening = Opening(file, deck)
        self.keeper = Keeper(file)
        self.game: Game | None = None
        self.over = False
        self.exit_code = 0
        self._looking: Looking | None = None
        self._repairs: tuple[Repair, ...] = ()
        self._refused: Change | None = None
        # Repairs that led to another contradiction. Those on offer assume them.
        self._taken: tuple[Repair, ...] = ()

    def resume(self) -> None:
        file = self.keeper.file
        if file is None or not os.path.lexists(file):
            return
        lines = text_lines(read_bytes(file, MAX_RECORD_BYTES), str(file), MAX_RECORD_BYTES)
        self.keeper.saved = "".join(f"{line}\n" for line in lines)
        if not any(map(words_of, lines)):
            self.opening.lines = lines
            return
        record = self.opening.parse(lines)
        try:
            self._begin(record).view(self.seat)
        except CardsleuthError as error:
            # A bad line can be mended from here; a wrong --seat or --deck cannot.
            if error.line is None:
                raise
        if (named := naming_its_deck(record)) != record:
            self._begin(named)
            self._changed(record, board=False)
        self.show_board()

    def hear(self, typed: str) -> bool:
        """Acts on a line. False if it was refused."""
        typed = typed.strip()
        try:
            if typed and self.game and self._looking:
                self._play(typed, self.game, self._looking)
            elif typed:
                self._set_up(typed)
        except CardsleuthError as error:
            self.refuse(error)
            return False
        return True

    def refuse(self, error: CardsleuthError) -> None:
        self.exit_code = self.exit_code or EXIT_CODES[error.kind]
        self._explain(error)

    def looks_private(self, typed: str) -> bool:
        return looks_private(typed, self.game.record if self.game else None)

    def show_board(self) -> None:
        try:
            if self._looking:
                self._looking.board()
        except CardsleuthError as error:
            self._offer(error, None, ())
            self._explain(error)

    def close(self) -> int:
        """Sees that nothing typed is lost, and gives the exit code for a save that failed."""
        record = self.game.record if self.game else None
        lines = record.lines if record else self.opening.lines
        text = "".join(f"{line}\n" for line in lines)
        if record:
            self.keeper.keep(text)
        if text != self.keeper.saved:
            hand_back(text, "".join(f"{line}\n" for line in masked(lines, record, self.seat)))
        return EXIT_CODES["syntax"] if self.keeper.failing else 0

    def _begin(self, record: Record) -> Game:
        self.game = Game(record)
        self._looking = Looking(self.game, self.seat)
        return self.game

    def _set_up(self, typed: str) -> None:
        # Anything longer may be a title: 'Back at the lake'.
        match command_in(typed) if len(words_of(typed)) == 1 else None:
            case "quit":
                self.over = True
            case "help":
                show_help("")
            case "undo":
                self.opening.undo()
            case None:
                self._open_with(typed)
            case _:
                raise ReadError(self.opening.waiting)

    def _open_with(self, typed: str) -> None:
        while True:
            try:
                record = self.opening.take(typed)
                break
            except CardsleuthError as error:
                if not self.opening.drop_stray(error):
                    raise
                self.refuse(error)
        if record:
            self._begin(naming_its_deck(record))
            self._changed(None, board=False)

    def _play(self, typed: str, game: Game, looking: Looking) -> None:
        command, rest, before = command_in(typed), after_keyword(typed), game.record
        if words_of(typed)[:1] == ["deck"] and before._deck and deck_line(before):
            terminal.note("That line is left out, since --deck names the deck.")
            return
        if command is None:
            self._write(game, Change(None, typed))
            return
        takes = COMMANDS[command][0]
        if bool(rest) != bool(takes) and not takes.startswith("["):
            raise ReadError(f"Type '{usage(command)}'.")
        match command:
            case "undo" | "redo":
                if not (game.undo() if command == "undo" else game.redo()):
                    raise ReadError(f"There is nothing to {command}.")
                self._changed(before)
            case "edit":
                _, line, *statement = [*typed.split(maxsplit=2), ""]
                self._write(game, Change(number(line, "edit 4 12 b2 red"), statement[0]))
            case "repair":
                self._repair(game, rest)
            case "save":
                self._save_as(Path(rest.strip("\"'")), before)
            case "help":
                show_help(before.game)
            case "quit":
                self.over = True
            case "board":
                self.show_board()
            case "review":
                try:
                    looking.review()
                except CardsleuthError as error:
                    # It may read private lines that no board has judged.
                    self._offer(error, None, ())
                    raise
            case "advise":
                looking.advise(self.keeper.file)
            case "back" | "hint" | "check":
                getattr(looking, command)(rest)
            case _:
                getattr(looking, command)()

    def _save_as(self, file: Path, record: Record) -> None:
        moved = moved_to(record, file)
        self.keeper.move_to(file, moved.text)
        if moved != record:
            self._begin(moved)
        terminal.tell((f"Saved to {file}", "green"))

    def _repair(self, game: Game, typed: str) -> None:
        if not self._repairs:
            raise ReadError("No repair is on offer. They are listed after a contradiction.")
        if not typed:
            screen = terminal.Screen()
            list_repairs(screen, self._repairs)
            screen.show()
            return
        choice = number(typed, "repair 1")
        if not 1 <= choice <= len(self._repairs):
            raise ReadError(f"Type a number from 1 to {len(self._repairs)}.")
        self._write(game, self._refused, *self._taken, self._repairs[choice - 1])

    def _write(self, game: Game, change: Change | None, *repairs: Repair) -> None:
        before, words = game.record, words_of(change.statement) if change else []
        try:
            write(game, self.seat, change, repairs)
        except CardsleuthError as error:
            self._offer(error, change, repairs)
            if error.kind == "syntax" and 0 < len(words) <= 1:
                error.text += did_you_mean(words[0], COMMANDS) or " 'help' lists the commands."
            raise
        adds = change is not None and change.line is None
        self._changed(before, board=not adds or (bool(words) and words[0] not in _SET_UP))

    def _changed(self, before: Record | None, *, board: bool = True) -> None:
        self._repairs, self._refused, self._taken = (), None, ()
        if self.game and self._looking:
            # Saved first: a line that was acknowledged must outlive the process.
            self.keeper.keep(self.game.text)
            on_disk = self.keeper.saved == self.game.text
            self._looking.changes(before, "Saved" if on_disk else "Noted")
        if board:
            self.show_board()

    def _offer(
        self, error: CardsleuthError, change: Change | None, taken: tuple[Repair, ...]
    ) -> None:
        repairs = error.repairs if isinstance(error, ContradictionError) else ()
        self._repairs, self._refused, self._taken = repairs, change, taken

    def _explain(self, error: CardsleuthError) -> None:
        record = self.game.record if self.game else None
        own = is_private(error.typed) and not is_hidden(error.typed, record, self.seat)
        if self.looks_private(error.typed) and not own:
            error.typed = MASK
        show_error(error)
        if isinstance(error, ContradictionError):
            repair = "'repair N' to take a repair, or " if self._repairs else ""
            if self._repairs[REPAIRS_SHOWN:]:
                repair = "'repair N' to take a repair, 'repair' to list them all, or "
            fix = "the right line" if self._refused else "'edit N STATEMENT'"
            held = " yet: the repair that you took needs another" if self._taken else ""
            terminal.note((f"Nothing has changed{held}. Type {repair}{fix}.", "yellow"))
