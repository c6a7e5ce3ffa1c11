"""`play` for someone at a terminal: the guided set-up, the prompt and its completion."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from cardsleuth import CardsleuthError, FlowerTable, GuardiansTable, View
from cardsleuth.flower.rules import CUSTOM, LEVELS
from cardsleuth.records.record import GAMES
from cardsleuth.records.words import fold, is_number, words_of
from cardsleuth_cli.present.blocks import whose_turn
from cardsleuth_cli.present.solutions import asks_known
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.conversation import Conversation
from cardsleuth_cli.terminal.looking import COMMANDS, HOW_TO_FOLLOW, command_in, examples_from

# The words that may follow those typed.


def next_words(view: View, words: list[str]) -> list[str]:
    """Give it the open view: what it offers is there for all to see."""
    table = view.table
    if words[:1] == ["edit"] and len(words) > 1:
        return [word for word in next_words(view, words[2:]) if word not in COMMANDS]
    if isinstance(table, FlowerTable):
        found = _flower(table, asks_known(view.deck), words)
    else:
        assert isinstance(table, GuardiansTable)
        found = _guardians(table, words)
    return list(dict.fromkeys(found if words else [*found, *COMMANDS]))


def _flower(table: FlowerTable, asks: Mapping[int, str], words: list[str]) -> list[str]:
    slots = [slot.name for slot in table.slots]
    match words:
        case []:
            cards = (move.using for move in table.moves if move.using)
            return [*cards, "flip", "clue", "out", "private", "unsorted", "guess", "secret"]
        case ["flip"]:
            return [slot.name for slot in table.slots if not slot.card]
        case ["hint" | "check" | "clue"]:
            return ["secret", *slots]
        case [first] if first == "?" or is_number(first):
            return slots
        case [first, _] | [first, _, "not"] if first in ("?", "clue", "check") or is_number(first):
            own = table.questions.get(asks.get(int(first[:9]), "") if is_number(first) else "", {})
            return [*own, *(answer for answers in table.questions.values() for answer in answers)]
    return []


def _guardians(table: GuardiansTable, words: list[str]) -> list[str]:
    looks = [*table.fronts, *(name for names in table.names.values() for name in names)]
    match words:
        case []:
            dealing = table.turn == 1 and table.step == "draw"
            return [
                *(move.line for move in table.moves),
                *(move.line.partition(" ")[2] for move in table.moves),
                *("seen", "elsewhere", "missed"),
                *(("hand", "table") if dealing else ()),
            ]
        case ["seen" | "hint" | "check"]:
            return list(table.places)
        case ["hand"]:
            return list(table.hands)
        case ["seen" | "check" | "hand" | "table" | "elsewhere", *_]:
            return looks
    mover = (table.due.letter, fold(table.due.name)) if table.due else ()
    rest = words[1:] if words[0] in mover else words
    tails = [move.line.split()[1:] for move in table.moves]
    if not rest or rest not in tails:
        return [" ".join(tail[len(rest) :]) for tail in tails if tail[: len(rest)] == rest]
    if rest[0] in ("names", "declares"):
        return ["yes", "no"]
    return looks if rest[0] in ("draws", "flips") else []


# The guided set-up: questions whose answers become a record's first lines.

_USUAL = "game flower regular 3"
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
        with_bots = conversation.seating.bots.wanted
        usual = "Enter alone starts the usual one. Or answer" if with_bots else "Answer"
        terminal.tell(f"A new game. {usual} the questions, or type a line: '{_USUAL}'.")
        while conversation.game is None and not conversation.over:
            try:
                self._seat_at_bots() if with_bots else self._interview()
            except _TypedAheadError as typed:
                conversation.hear(str(typed))

    def _seat_at_bots(self) -> None:
        conversation = self._conversation
        if not conversation.seating.setup:
            self._choose_game(has_usual=True)
            conversation.deal()
        else:
            conversation.hear(self._answer("More of the set-up (Enter deals)", ()) or "deal")

    def _choose_game(self, *, has_usual: bool = False) -> None:
        conversation = self._conversation

        def choose(question: str, choices: Sequence[str], usual: str) -> str:
            return self._choose(question, choices, usual if has_usual else None)

        if not conversation.opening.custom:
            if not (game := choose("Which game?", GAMES, "")):
                conversation.hear(_USUAL)
                return
            level = choose("Which level?", (*LEVELS, CUSTOM), "regular") if game == "flower" else ""
            players = "" if level == CUSTOM else choose("How many players?", tuple("2345"), "3")
            conversation.hear(" ".join(filter(None, ("game", game, level, players))))
        if conversation.opening.custom:
            self._line("rows", "Hidden cards of each seat, such as 5 5")
            self._line("hands", "Question cards of each seat, such as 3 2")
            if not (conversation.game or conversation.seating.setup):
                terminal.note((conversation.opening.waiting, "yellow"))

    def _interview(self) -> None:
        conversation = self._conversation
        self._choose_game()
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
        noting = self._conversation.noting
        examples = examples_from(self._conversation.game.view().deck)
        front, back = examples["front"], examples["back"]
        if noting and noting.mine_only:
            me = self._conversation.game.view().name
            such_as = "" if back == "?" else f", such as {back} ? {back}"
            self._line(f"hand {me}", f"The cities on your three backs{such_as} (Enter skips)")
            terminal.tell(HOW_TO_FOLLOW[True])
            return
        terminal.tell(f"What do you see of each card? Type, for example, '{front} {back} ?'.")
        for seat in seats:
            self._line(f"hand {seat.letter}", f"The 3 cards of {seat.label} (Enter skips)")
        self._line("table", "The table, from t1 (Enter skips)")

    def _choose(self, question: str, choices: Sequence[str], usual: str | None) -> str:
        on_enter = f"; Enter for {usual}" if usual else ""
        while True:
            answer = self._answer(
                f"{question} ({', '.join(choices)}{on_enter})", choices
            ).casefold()
            if not answer and usual is not None:
                return usual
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


# Lines from someone at a terminal: the prompt, its completion and its history.

Offer = Callable[[list[str]], Sequence[str]]


class DiscreetHistory(InMemoryHistory):
    def __init__(self, is_secret: Callable[[str], bool]) -> None:
        super().__init__()
        self._is_secret = is_secret

    def append_string(self, string: str) -> None:
        if not self._is_secret(string):
            super().append_string(string)


class _Words(Completer):
    def __init__(self, offer: Offer) -> None:
        self._offer = offer

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        done, _, begun = document.text_before_cursor.rpartition(" ")
        for word in self._offer(words_of(done)):
            if fold(word).startswith(fold(begun)):
                yield Completion(terminal.plain(word), -len(begun))


class _Prompt:
    def __init__(self, conversation: Conversation) -> None:
        self._shown = conversation.shown
        # Each line is erased and printed again, which is how a private one leaves the screen.
        self._prompt: PromptSession[str] = PromptSession(
            history=DiscreetHistory(conversation.looks_private),
            erase_when_done=True,
            complete_while_typing=False,
        )

    def read(self, label: str, offer: Offer, start: str = "") -> list[str]:
        """One line, or several if they were pasted. `start` is typed already."""
        label = f"{terminal.plain(label)}> "
        lines = self._prompt.prompt(
            [("bold", label)], completer=_Words(offer), default=start
        ).splitlines()
        for line in lines or [""]:
            terminal.tell((label, "bold"), self._shown(line))
        return lines


def read_keyboard(conversation: Conversation) -> None:
    prompt, pasted = _Prompt(conversation), list[str]()

    def ask(question: str, choices: Sequence[str]) -> str:
        if not pasted:
            pasted.extend(prompt.read(question, lambda words: () if words else choices) or [""])
        return pasted.pop(0)

    with suppress(EOFError, KeyboardInterrupt):
        if conversation.game is None:
            Guide(conversation, ask).set_up()
        if not conversation.over:
            terminal.tell(("Tab completes; 'help' lists what you can type.", "dim"))
        while not conversation.over:
            if not pasted:
                terminal.tell()
                pasted.extend(prompt.read(*_label_and_offer(conversation)))
                continue
            try:
                conversation.hear(pasted.pop(0))
            except KeyboardInterrupt:
                # Ctrl-C during a long job stops only that job.
                pasted.clear()
                terminal.note("Stopped.")
    if conversation.game and conversation.keeper.saved == conversation.game.record.text:
        terminal.tell(f"The game is saved in {conversation.keeper.file}")


def _label_and_offer(conversation: Conversation) -> tuple[str, Offer, str]:
    assert conversation.game
    if sitting := conversation.sitting:
        return "Game over" if sitting.is_over else "Your move", sitting.next_words, ""
    try:
        view = conversation.game.open_view()
    except CardsleuthError as error:
        label = f"Mend line {error.line}" if error.line else "Mend the record"
        return label, lambda words: () if words else list(COMMANDS), ""
    noting, label = conversation.noting, whose_turn(view.table)
    if noting and noting.mine_only and noting.between_my_turns:
        has_cities = "city" in view.deck.table()[0]
        label = f"Your next turn: {'the back that you draw' if has_cities else 'type draw'}"
    return (
        label,
        lambda words: next_words(view, words),
        noting.fronts_to_confirm if noting else "",
    )
