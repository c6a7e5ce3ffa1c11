"""Opens the games of releases 0.1.0 and 0.2.0, which kept a deck beside a record's text."""

from contextlib import suppress

import cardsleuth
from cardsleuth import CardsleuthError, Deck, Game
from cardsleuth.games.catalogue import deck_of_record
from cardsleuth.reading.deck_line import deck_line, holding
from cardsleuth.reading.record import Record, record_of
from cardsleuth.session.change import changed
from cardsleuth.session.history import Memory, State, packed, unpacked
from cardsleuth.session.keeping import Keeping
from cardsleuth_cli.web.protocol import KeptGame, Reply
from cardsleuth_cli.web.requests.decks import without_inventions
from cardsleuth_cli.web.requests.request import DECK_NAME, Request


def old_record(record: Record, beside: str) -> Record:
    """The record, holding the deck that it was played on."""
    deck = _old_deck(record, beside)
    return holding(record, deck) if deck else record


def _old_deck(record: Record, beside: str) -> Deck | None:
    if beside:
        return own_deck(beside)
    if deck_line(record):
        return None
    if record.game == "guardians":
        # The page offered only the sample's cards to tap.
        return cardsleuth.built_in_deck(record.game)
    return deck_of_record(record)


def own_deck(text: str) -> Deck:
    """Naming the Flower colours made a deck in which the cards asked what the sample's do."""
    deck = cardsleuth.parse_deck(text, source=DECK_NAME)
    return without_inventions(deck) if deck.game == "flower" else deck


def upgrade(asked: Request) -> Reply:
    """Stored `games`, and the `listed` decks, as they are kept today."""
    listed = asked.strings("listed")
    for at, text in enumerate(listed):
        with suppress(CardsleuthError):
            listed[at] = own_deck(text).to_csv()
    return {"games": [*map(_upgraded, asked.parts("games"))], "listed": listed}


def _upgraded(game: Request) -> KeptGame:
    try:
        opened = game.game
        deck = _old_deck(opened.record, game.string("deck"))
    except CardsleuthError:
        # What cannot be read stays for the player to mend, and its deck with it.
        remarks = "".join(f"\n# {row}" for row in game.string("deck").splitlines())
        return {"text": game.string("text") + remarks}
    old, stored = State(opened.record.lines, opened.marks), opened.memory
    now = _state(old, deck)
    past, future = (
        packed(now, [_state(state, deck) for state in unpacked(old, revisions)])
        for revisions in (stored["past"], stored["future"])
    )
    memory: Memory = {"marks": sorted(now.marks), "past": past, "future": future}
    return {"text": _text(now), "memory": memory}


def _state(state: State, deck: Deck | None) -> State:
    with suppress(CardsleuthError):
        record = record_of(_text(state), "record", None, None, None)
        record = holding(record, deck) if deck else record
        state = State(record.lines, state.marks)
        if any(mark.startswith("tick ") for mark in state.marks):
            game = Game(record)
            game.marks = state.marks
            change, marks = Keeping(game).with_old_ticks()
            state = State(changed(record, change).lines, marks)
    return state


def _text(state: State) -> str:
    return "".join(f"{line}\n" for line in state.lines)
