"""Requests about the player's own decks, and about stored games that keep one beside their record."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import cardsleuth
from cardsleuth import CardsleuthError, Deck, Game, Record
from cardsleuth.catalogue import deck_of_record, view_of
from cardsleuth.play.edits import Memory, State, changed, packed, unpacked
from cardsleuth.play.game import take_deck
from cardsleuth.play.noting import Noting
from cardsleuth.records.decks import BUILT_IN, RULEBOOK, csv_line
from cardsleuth.records.heading import deck_file, deck_line, holding
from cardsleuth.records.record import record_of
from cardsleuth_cli.present.blocks import say
from cardsleuth_cli.web.protocol import KeptGame, ListedDeck, Reply
from cardsleuth_cli.web.requests.moves import changed_reply
from cardsleuth_cli.web.requests.request import DECK_NAME, Request
from cardsleuth_cli.web.screens.controls import button, buttons, sheet

# Requests about the player's own decks, and about which deck a game is on.


def deck_from(game: str, text: str) -> Deck:
    """The deck of this CSV, or with none the rulebook's."""
    return cardsleuth.parse_deck(text, source=DECK_NAME) if text else cardsleuth.rulebook_deck(game)


def with_a_deck(record: Record, asked: Request) -> Record:
    """A record that names no deck takes the one in use for new games, if that is for its setup."""
    if deck_line(record):
        return record
    deck, in_use = deck_of_record(record), asked.part("decks").string(record.game)
    if deck.name != RULEBOOK or not in_use:
        return holding(record, deck)
    on_mine = holding(record, deck_from(record.game, in_use))
    try:
        view_of(on_mine)
    except CardsleuthError as error:
        if error.line == record.game_line:
            return holding(record, deck)
    return on_mine


def brought_by(record: Record, source: str) -> list[ListedDeck]:
    """The record's deck, if it is somebody's own."""
    with suppress(CardsleuthError):
        deck = deck_of_record(record)
        if deck.name not in (RULEBOOK, BUILT_IN):
            name = f"From {source}" if deck.name == DECK_NAME else deck.name
            return [{"game": deck.game, "name": name, "text": deck.to_csv()}]
    return []


def without_inventions(deck: Deck) -> Deck:
    """A deck without the cells that it has from the sample. Names given to Flower colours stay."""
    sample = cardsleuth.built_in_deck(deck.game)
    if deck.game != "flower":
        return cardsleuth.rulebook_deck(deck.game) if deck.stand_in else deck
    header, *cards = deck.table()
    if [card[1] for card in cards] != [card[1] for card in sample.table()[1:]]:
        return deck
    blanked = _deck_of([header, *([card, "", *answers] for card, _, *answers in cards)])
    return replace(blanked, name=DECK_NAME if deck.name == BUILT_IN else deck.name)


def _deck_of(rows: Iterable[Iterable[str]]) -> Deck:
    return cardsleuth.parse_deck("".join(map(csv_line, rows)), source=DECK_NAME)


def read_deck(asked: Request) -> Reply:
    """For the editor: the deck of `csv`, or of the game in hand; or the one that `rows` make, which
    has no CSV if it says no more than the rulebook.
    """
    if "rows" in asked.fields:
        try:
            deck = _deck_of(asked.table("rows"))
        except CardsleuthError as error:
            # The editor numbers the cards' rows, where a file's lines count the header too.
            error.line = error.line - 1 if error.line and error.line > 1 else None
            raise
        return deck_reply(deck) | ({"csv": ""} if deck == deck_from(deck.game, "") else {})
    deck = deck_from(asked.string("game"), asked.string("csv"))
    if "csv" not in asked.fields and (held := _held(asked)) and held.game == deck.game:
        deck = held
    return deck_reply(without_inventions(deck))


def deck_reply(deck: Deck) -> Reply:
    return {"game": deck.game, "csv": deck.to_csv(), "rows": deck.table(), "doubts": deck.warnings}


def _held(asked: Request) -> Deck | None:
    with suppress(CardsleuthError):
        return deck_of_record(asked.game.record)
    return None


def offer_deck(asked: Request) -> Reply:
    """A deck has come into use for new games. The game in hand takes it too, if it is that game's.

    `was` is the deck that it corrects, and `statement` the name of its file.
    """
    game, text = asked.string("game"), asked.string("csv")
    deck = deck_from(game, text)
    news = f"Your {game.title()} deck is saved" if text else "The rulebook's deck is in use"
    held = _held(asked)
    if not _is_playing(asked, game) or held == deck:
        return {"said": [say(f"{news}, for new games.")]}
    if held is None:
        is_its_own = asked.string("statement") == deck_file(asked.game.record)
    else:
        versions = (deck, deck_from(game, was)) if (was := asked.string("was")) else (deck,)
        is_its_own = held.name != BUILT_IN and any(_adds_to(held, one) for one in versions)
    if is_its_own:
        take_deck(asked.game, deck)
        return changed_reply(asked, None, [say(f"{news}, for this game and new ones.")])
    too = button("Use it for this game too", {"op": "take_deck", "csv": text}, main=True)
    other = say(f"{news}, for new games. The game in hand is on another deck.")
    return {"sheet": sheet("This game's deck", other, buttons(too))}


def _is_playing(asked: Request, game: str) -> bool:
    """Whether a game of this kind is in hand. What we dealt is none: its cards are part of it."""
    try:
        if asked.game.record.game != game or asked.practice:
            return False
    except CardsleuthError:
        return False
    with suppress(CardsleuthError):
        return not asked.game.open_view().is_puzzle
    return True


def _adds_to(old: Deck, new: Deck) -> bool:
    """Whether the new deck has the old one's cards, and at most says more of them.

    What a card asks does not count, since each finished game may teach the deck otherwise.
    """
    (header, *cards), (new_header, *new_cards) = old.table(), new.table()
    if len(cards) != len(new_cards) or not set(header) <= set(new_header):
        return False
    return old.name == RULEBOOK or all(
        column == "asks" or cell in ("", new_card[new_header.index(column)])
        for card, new_card in zip(cards, new_cards, strict=True)
        for column, cell in zip(header, card, strict=True)
    )


def give_deck(asked: Request) -> Reply:
    """The player has chosen this deck for the game in hand."""
    take_deck(asked.game, deck_from(asked.game.record.game, asked.string("csv")))
    name = "your deck" if asked.string("csv") else "the rulebook's deck"
    return changed_reply(asked, None, [say(f"This game is on {name} now.")])


# Opens the games of releases 0.1.0 and 0.2.0, which kept a deck beside a record's text.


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
            change, marks = Noting(game).with_old_ticks()
            state = State(changed(record, change).lines, marks)
    return state


def _text(state: State) -> str:
    return "".join(f"{line}\n" for line in state.lines)
