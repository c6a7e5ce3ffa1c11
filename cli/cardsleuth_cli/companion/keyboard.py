"""Lines from someone at a terminal: the prompt, its completion and its history."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from cardsleuth import CardsleuthError, View
from cardsleuth.text.words import fold, words_of
from cardsleuth_cli import terminal
from cardsleuth_cli.companion.commands import COMMANDS
from cardsleuth_cli.companion.conversation import Conversation
from cardsleuth_cli.companion.guide import Guide
from cardsleuth_cli.companion.next_words import next_words, whose_turn
from cardsleuth_cli.companion.secrecy import MASK, looks_private

Offer = Callable[[list[str]], Sequence[str]]


class DiscreetHistory(InMemoryHistory):
    def __init__(self, is_secret: Callable[[str], bool] = looks_private) -> None:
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
    def __init__(self, is_secret: Callable[[str], bool]) -> None:
        self._is_secret = is_secret
        # Each line is erased and printed again, which is how a private one leaves the screen.
        self._prompt: PromptSession[str] = PromptSession(
            history=DiscreetHistory(is_secret), erase_when_done=True, complete_while_typing=False
        )

    def read(self, label: str, offer: Offer) -> list[str]:
        """One line, or several if they were pasted."""
        label = f"{terminal.plain(label)}> "
        lines = self._prompt.prompt([("bold", label)], completer=_Words(offer)).splitlines()
        for line in lines or [""]:
            terminal.tell((label, "bold"), MASK if self._is_secret(line) else line)
        return lines


def read_keyboard(conversation: Conversation) -> None:
    prompt, pasted = _Prompt(conversation.looks_private), list[str]()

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
    if conversation.game and conversation.keeper.saved == conversation.game.text:
        terminal.tell(f"The game is saved in {conversation.keeper.file}")


def _label_and_offer(conversation: Conversation) -> tuple[str, Offer]:
    assert conversation.game
    try:
        view: View = conversation.game.view()
    except CardsleuthError as error:
        label = f"Mend line {error.line}" if error.line else "Mend the record"
        return label, lambda words: () if words else list(COMMANDS)
    return whose_turn(view), lambda words: next_words(view, view._seats.joined(words))
