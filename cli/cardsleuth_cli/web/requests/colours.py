"""Telling the Flower deck what its colours are called, and what a card asks."""

from cardsleuth import ReadError
from cardsleuth.games.flower.answers import check_card, read_question
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.learning import asking, named
from cardsleuth.reading.words import number, words_of
from cardsleuth.session.decks import change_cards
from cardsleuth_cli.present.blocks import Block, say
from cardsleuth_cli.present.errors import complaint
from cardsleuth_cli.web.protocol import Field, Reply
from cardsleuth_cli.web.requests.playing import changed_reply, keeping_deck, own_deck
from cardsleuth_cli.web.requests.remedies import fault_of
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.controls import button, form, sheet
from cardsleuth_cli.web.screens.flower import colours_of


def names_form(asked: Request, *refusal: Block) -> Reply:
    """After a refusal it holds what was typed."""
    fields: list[Field] = [
        {
            "name": (field := f"card {cards[0]}"),
            "label": f"Cards {' '.join(map(str, cards))}",
            "value": asked.string(field) if refusal else name,
        }
        for cards, name in colours_of(asked.view.table).items()
    ]
    how = say(
        "Look at these cards, and type what you call their colour. Later games keep the names."
    )
    submit = button("Use these names", {"op": "name_colours"})
    return {"sheet": sheet("Name the colours", how, *refusal, form("colours", submit, *fields))}


def name_them(asked: Request) -> Reply:
    names = {cards[0]: asked.string(f"card {cards[0]}") for cards in colours_of(asked.view.table)}
    try:
        own = change_cards(asked.game, own_deck(asked), lambda d: named(d, "colour", names))
    except ReadError as error:
        again = names_form(asked, say(complaint(error), "warning"))
        return again | {"error": fault_of(error)}
    reply = changed_reply(asked, None, [say("The colours have their names.", "good")])
    return reply | keeping_deck(own) if own else reply


def settle_asks(asked: Request) -> Reply:
    """The `statement` has a word such as `9:stem` for each card."""
    deck, asks = own_deck(asked), {}
    assert isinstance(deck, FlowerDeck)
    for card, _, name in (word.partition(":") for word in words_of(asked.string("statement"))):
        if name:
            asks[check_card(number(card, "9:stem"), deck)] = read_question([name], deck).name
    reply = changed_reply(asked, None, [say("Your deck keeps that.", "good")] if asks else [])
    return reply | keeping_deck(asking(deck, asks))
