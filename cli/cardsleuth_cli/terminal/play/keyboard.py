"""Lines from someone at a terminal: the prompt, its completion and its history."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from cardsleuth import CardsleuthError
from cardsleuth.reading.words import fold, words_of
from cardsleuth_cli.present.views import whose_turn
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.play.commands import COMMANDS
from cardsleuth_cli.terminal.play.conversation import Conversation
from cardsleuth_cli.terminal.play.guide import Guide
from cardsleuth_cli.terminal.play.next_words import next_words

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
    try:
        view = conversation.game.open_view()
    except CardsleuthError as error:
        label = f"Mend line {error.line}" if error.line else "Mend the record"
        return label, lambda words: () if words else list(COMMANDS), ""
    keeping, label = conversation.keeping, whose_turn(view.table)
    if keeping and keeping.mine_only and keeping.between_my_turns:
        has_cities = "city" in view.deck.table()[0]
        label = f"Your next turn: {'the back that you draw' if has_cities else 'type draw'}"
    return (
        label,
        lambda words: next_words(view, words),
        keeping.fronts_to_confirm if keeping else "",
    )
