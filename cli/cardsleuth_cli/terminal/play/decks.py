"""The game's deck in `play`: giving it another, and what it teaches the user's default."""

from contextlib import suppress
from dataclasses import replace

from cardsleuth import CardsleuthError, Deck, take_view
from cardsleuth.games.catalogue import deck_of_record
from cardsleuth.games.flower.answers import check_card, read_question
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.learning import asking, named
from cardsleuth.reading.deck_line import deck_line, holding
from cardsleuth.reading.record import GameRecord, with_lines
from cardsleuth.reading.words import after_keyword, exactly, number, uncommented, words_of
from cardsleuth.session.decks import change_cards, lesson_of, take_deck
from cardsleuth.session.session import Session
from cardsleuth_cli.present.changes import disputed, learnt
from cardsleuth_cli.storage.settings import own_deck, set_default
from cardsleuth_cli.terminal.drawing import show
from cardsleuth_cli.terminal.screen import note, tell


def with_given_deck(record: GameRecord) -> GameRecord:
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


def take_named_deck(session: Session, statement: str) -> None:
    record = session.record
    alone = replace(record, lines=("", statement), game_line=1, deck=None)
    try:
        deck = deck_of_record(alone)
    except CardsleuthError as error:
        error.line = None
        raise
    take_deck(session, deck)


def tell_deck(session: Session, command: str, typed: str) -> None:
    """`colour 10 yellow`, `asks 9 stem`, or `asks 9 ?` to forget that."""
    example = "colour 10 yellow" if command == "colour" else "asks 9 stem"
    first, _ = exactly(words_of(typed)[:2], 2, example)

    def change(deck: FlowerDeck) -> FlowerDeck:
        card = check_card(number(first, example), deck)
        if command == "colour":
            return named(deck, "colour", {card: after_keyword(typed)})
        question = words_of(typed)[1:]
        return asking(deck, {card: "" if question == ["?"] else read_question(question, deck).name})

    own = change_cards(session, own_deck("flower"), change)
    if own and _is_kept(own):
        tell("Your default deck keeps that for later games.")


def learn(session: Session, before: GameRecord) -> None:
    with suppress(CardsleuthError):
        lesson = lesson_of(session, before, own_deck(before.game))
        if lesson and _is_kept(lesson.deck):
            show(learnt(lesson))
            for card, names in lesson.disputed.items():
                choices = " or ".join(f"'asks {card} {name}'" for name in names)
                tell((disputed(card, *names), "bold"), f" Then type {choices}.")


def _is_kept(deck: Deck) -> bool:
    try:
        set_default(deck)
    except CardsleuthError as error:
        note((str(error), "yellow"))
        return False
    return True
