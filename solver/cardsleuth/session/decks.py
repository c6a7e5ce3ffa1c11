"""Giving the game in hand another deck, and what a finished game teaches the user's own."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from cardsleuth.games.catalogue import deck_of_record, for_game, view_of
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.learning import Lesson, asks_shown, is_same_box, lesson
from cardsleuth.games.flower.record import read_log
from cardsleuth.model.errors import CardsleuthError, ReadError
from cardsleuth.reading.deck import BUILT_IN, Deck
from cardsleuth.reading.deck_line import holding
from cardsleuth.reading.record import Record, statements, with_lines
from cardsleuth.reading.words import fold, words_of
from cardsleuth.session.session import Game

_FINISHED = ("reveal", "over")


def take_deck(game: Game, deck: Deck) -> None:
    """One step of Undo. It is taken even if the game then needs mending: the deck may be the right one."""
    record = game.record
    for_game(record.game, deck)
    with suppress(CardsleuthError):
        for old, new in _renamed(deck_of_record(record), deck):
            record = _respelt(record, old, new)
    record = holding(record, deck)
    try:
        view_of(record)
    except CardsleuthError as error:
        if error.code == "bad_deal":
            raise
    if record.lines != game.record.lines:
        game.become(record, game.marks)


def held(record: Record) -> Record:
    """The record as we write it: holding whichever deck it is read with, if that can be had."""
    with suppress(CardsleuthError):
        return holding(record, deck_of_record(record))
    return record


def _renamed(old: Deck, new: Deck) -> Iterator[tuple[str, str]]:
    """The names that are gone, each with the one that the very same cards have now."""
    if old.name == BUILT_IN:
        return
    before, after = _names(old), _names(new)
    kept = {fold(name) for name in after.values()}
    for (column, cards), name in before.items():
        is_a_word = re.search(r"[^\W\d]", name) and not name.startswith(f"{column} of ")
        if is_a_word and fold(name) not in kept and (column, cards) in after:
            yield name, after[column, cards]


def _names(deck: Deck) -> dict[tuple[str, frozenset[int]], str]:
    """By column and the cards that have it."""
    return {
        (column, frozenset(card for card, cell in enumerate(cells) if cell == name)): name
        for column, *cells in zip(*deck.table(), strict=True)
        for name in set(cells)
        if name and column not in ("card", "asks", "condition")
    }


def _respelt(record: Record, old: str, new: str) -> Record:
    spelling = "[ -]?".join(map(re.escape, re.split("[ -]+", old)))
    pattern, edits = re.compile(rf"(?i)(?<!\w){spelling}(?![\w'])"), {}
    if record.game == "guardians":
        new = new.replace(" ", "-")
    for line, words in statements(record):
        said, mark, remark = record.lines[line - 1].partition("#")
        if words[0] == "players" and words_of(old)[0] in words:
            # A player has that name too, so only the user can tell which is meant.
            return record
        if line > record.game_line and words[0] != "deck":
            edits[line] = pattern.sub(lambda _: new, said) + mark + remark
    return with_lines(record, edits)


def change_cards(
    game: Game, own: Deck, change: Callable[[FlowerDeck], FlowerDeck]
) -> FlowerDeck | None:
    """Changes the game's Flower deck, and gives the user's `own` changed alike if it is the same box."""
    deck = deck_of_record(game.record)
    if not isinstance(deck, FlowerDeck):
        raise ReadError("That is only for The Secret Flower.", code="usage")
    changed = change(own) if isinstance(own, FlowerDeck) and is_same_box(own, deck) else None
    take_deck(game, change(deck))
    return changed


def lesson_of(game: Game, before: Record, own: Deck) -> Lesson | None:
    """What the user's `own` deck learns, if the change since `before` has finished a game on its cards."""
    with suppress(CardsleuthError):
        view = game.open_view()
        if not (isinstance(own, FlowerDeck) and isinstance(view.deck, FlowerDeck)):
            return None
        if view.table.step not in _FINISHED or not is_same_box(own, view.deck):
            return None
        if Game(before).open_view().table.step in _FINISHED:
            return None
        shown = asks_shown(read_log(game.record, None))
        # Every Question card is down by now, so the private lines have nothing left to hide.
        with suppress(CardsleuthError):
            shown = asks_shown(read_log(game.record, None, every_seat=True))
        found = lesson(own, shown)
        return found if found.learnt or found.disputed else None
    return None
