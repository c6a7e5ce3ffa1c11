"""The guided set-up: questions whose answers become a record's first lines."""

from collections.abc import Callable, Sequence

from cardsleuth.games.flower.rules import CUSTOM, LEVELS
from cardsleuth.reading.record import GAMES
from cardsleuth.reading.words import words_of
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.play.commands import HOW_TO_FOLLOW, command_in, examples_from
from cardsleuth_cli.terminal.play.conversation import Conversation

Ask = Callable[[str, Sequence[str]], str]
"""Puts a question, with the answers to complete from."""


class _TypedAheadError(Exception):
    """The user typed a `game` line or a command in place of an answer."""


class Guide:
    def __init__(self, conversation: Conversation, ask: Ask) -> None:
        self._conversation = conversation
        self._ask = ask

    def set_up(self) -> None:
        conversation = self._conversation
        terminal.tell("A new game. Answer the questions, or type a line: 'game flower regular 3'.")
        while conversation.game is None and not conversation.over:
            try:
                self._interview()
            except _TypedAheadError as typed:
                conversation.hear(str(typed))

    def _interview(self) -> None:
        conversation = self._conversation
        if not conversation.opening.custom:
            game = self._choose("Which game?", GAMES)
            level = self._choose("Which level?", (*LEVELS, CUSTOM)) if game == "flower" else ""
            players = "" if level == CUSTOM else self._choose("How many players?", tuple("2345"))
            conversation.hear(" ".join(filter(None, ("game", game, level, players))))
        if conversation.opening.custom:
            self._line("rows", "Hidden cards of each seat, such as 5 5")
            self._line("hands", "Question cards of each seat, such as 3 2")
            if conversation.game is None:
                terminal.note((conversation.opening.waiting, "yellow"))
        if conversation.game is None:
            return
        self._line("players", "Names, from the starting player (Enter skips)")
        if conversation.game.record.game == "guardians":
            self._deal()
        else:
            conversation.show_board()

    def _deal(self) -> None:
        assert self._conversation.game
        seats = self._conversation.game.view().table.seats
        if self._conversation.seat is None or not self._conversation.hear(
            f"me {self._conversation.seat}"
        ):
            self._line("me", "Your seat (Enter for a)")
        keeping = self._conversation.keeping
        examples = examples_from(self._conversation.game.view().deck)
        front, back = examples["front"], examples["back"]
        if keeping and keeping.mine_only:
            me = self._conversation.game.view().name
            such_as = "" if back == "?" else f", such as {back} ? {back}"
            self._line(f"hand {me}", f"The cities on your three backs{such_as} (Enter skips)")
            terminal.tell(HOW_TO_FOLLOW[True])
            return
        terminal.tell(f"What do you see of each card? Type, for example, '{front} {back} ?'.")
        for seat in seats:
            self._line(f"hand {seat.letter}", f"The 3 cards of {seat.label} (Enter skips)")
        self._line("table", "The table, from t1 (Enter skips)")

    def _choose(self, question: str, choices: Sequence[str]) -> str:
        while True:
            answer = self._answer(f"{question} ({', '.join(choices)})", choices).casefold()
            fitting = [choice for choice in choices if choice.startswith(answer)]
            if len(fitting) == 1:
                return fitting[0]
            terminal.note(f"Type one of {', '.join(choices)}.")

    def _line(self, start: str, question: str) -> None:
        while answer := self._answer(question, ()):
            whole = words_of(answer)[:1] == start.split()[:1]
            if self._conversation.hear(answer if whole else f"{start} {answer}"):
                return

    def _answer(self, question: str, choices: Sequence[str]) -> str:
        answer = self._ask(question, choices).strip()
        words = words_of(answer)
        if words[:1] in (["game"], ["deck"]) or (len(words) == 1 and command_in(answer)):
            raise _TypedAheadError(answer)
        return answer
