"""The game's deck in `play`: giving it another, and what it teaches the user's default."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from cardsleuth import CardsleuthError, Game, take_view
from cardsleuth.games.catalogue import deck_of_record
from cardsleuth.games.flower.answers import check_card, read_question
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.learning import asking, changed_alike, named
from cardsleuth.reading.deck_line import deck_line, holding
from cardsleuth.reading.record import Record, with_lines
from cardsleuth.reading.words import after_keyword, exactly, number, uncommented, words_of
from cardsleuth.session.decks import change_cards, lesson_of, take_deck
from cardsleuth_cli.present.changes import disputed, learnt
from cardsleuth_cli.storage.settings import clear_default, default_file, own_deck, set_default
from cardsleuth_cli.terminal.drawing import show
from cardsleuth_cli.terminal.screen import note, tell


def with_given_deck(record: Record) -> Record:
    """A resumed record, holding the deck that `--deck` gave. Any other is kept as a remark."""
    if record.deck is None:
        return record
    try:
        take_view(record)
    except CardsleuthError:
        note(("The record does not read with that deck, so it is left as it is.", "yellow"))
        return record
    given, line = holding(record, record.deck), deck_line(record)
    if line is None or uncommented(given.lines[line - 1]) == uncommented(record.lines[line - 1]):
        return given
    new, old = (uncommented(one.lines[line - 1]).strip() for one in (given, record))
    return with_lines(given, {line: f"{new}  # was: {old}"})


def take_named_deck(game: Game, statement: str) -> None:
    record = game.record
    alone = replace(record, lines=("", statement), game_line=1, deck=None)
    try:
        deck = deck_of_record(alone)
    except CardsleuthError as error:
        error.line = None
        raise
    take_deck(game, deck)


def tell_deck(game: Game, command: str, typed: str) -> FlowerDeck | None:
    """`colour 10 yellow`, `asks 9 stem`, or `asks 9 ?` to forget that.

    Gives what the default deck should become, if it is the same box.
    """
    example = "colour 10 yellow" if command == "colour" else "asks 9 stem"
    first, _ = exactly(words_of(typed)[:2], 2, example)

    def change(deck: FlowerDeck) -> FlowerDeck:
        card = check_card(number(first, example), deck)
        if command == "colour":
            return named(deck, "colour", {card: after_keyword(typed)})
        question = words_of(typed)[1:]
        return asking(deck, {card: "" if question == ["?"] else read_question(question, deck).name})

    depth = game.depth
    own = change_cards(game, own_deck("flower"), change)
    if own and game.depth == depth and own != own_deck("flower"):
        # Only the default changes, and that too is a step of Undo.
        game.become(game.record, game.marks)
    return own


class _Taught(NamedTuple):
    """The default deck around one step of Undo, and whether the user `had_one` before it."""

    before: FlowerDeck
    after: FlowerDeck
    had_one: bool


class Teacher:
    """Changes the default deck along with a game, and in step with that game's Undo."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._taught: dict[int, _Taught] = {}
        self._depth = game.depth

    def follow_change(self) -> None:
        """A new step takes the place of those that were undone."""
        if self._game.depth > self._depth:
            self._taught = {at: step for at, step in self._taught.items() if at <= self._depth}
        self._depth = self._game.depth

    def tell(self, deck: FlowerDeck) -> None:
        if self._teach(deck):
            tell("Your default deck keeps that for later games.")

    def learn(self, before: Record) -> None:
        with suppress(CardsleuthError):
            lesson = lesson_of(self._game, before, own_deck(before.game))
            if lesson and self._teach(lesson.deck):
                show(learnt(lesson))
                for card, names in lesson.disputed.items():
                    choices = " or ".join(f"'asks {card} {name}'" for name in names)
                    tell((disputed(card, *names), "bold"), f" Then type {choices}.")

    def follow_undo_or_redo(self) -> None:
        was, self._depth = self._depth, self._game.depth
        undone = self._depth < was
        if self._depth == was:
            # A resumed game gave up a statement, so each step now lies one deeper.
            self._taught = {at + 1: step for at, step in self._taught.items()}
        if not (taught := self._taught.get(max(was, self._depth))):
            return
        old, new = (taught.after, taught.before) if undone else (taught.before, taught.after)
        with _noting_failure():
            deck = changed_alike(_own_flower_deck(), old, new)
            if undone and not taught.had_one and deck == taught.before:
                clear_default(deck.game)
            else:
                set_default(deck)
            tell(f"That is {'taken back' if undone else 'put back'} in your default deck too.")

    def _teach(self, deck: FlowerDeck) -> bool:
        with _noting_failure():
            before, had_one = _own_flower_deck(), default_file(deck.game) is not None
            if deck != before:
                set_default(deck)
                self._taught[self._game.depth] = _Taught(before, _own_flower_deck(), had_one)
            return True
        return False


def _own_flower_deck() -> FlowerDeck:
    deck = own_deck("flower")
    assert isinstance(deck, FlowerDeck)
    return deck


@contextmanager
def _noting_failure() -> Iterator[None]:
    """A default deck that cannot be read or written does not stop the game."""
    try:
        yield
    except CardsleuthError as error:
        note((str(error), "yellow"))
