"""Decks on screen."""

from collections import Counter
from typing import Any

from cardsleuth import Deck
from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.model.phrases import counted, listed
from cardsleuth.reading.view import JSON_FORMAT
from cardsleuth_cli.present.blocks import Block, grid, say
from cardsleuth_cli.terminal.drawing import draw, show
from cardsleuth_cli.terminal.screen import Screen

_STAND_IN = {
    "flower": "The 'asks' column is the sample's, which we invented.",
    "guardians": "These are the sample's cards. Their colours, conditions and cities are invented.",
}


def deck_json(deck: Deck) -> dict[str, Any]:
    header, *rows = deck.table()
    cards: list[dict[str, int | str]] = [dict(zip(header, row, strict=True)) for row in rows]
    for card, name in zip(cards, deck.card_names, strict=True):
        card["card"] = name
    return {
        "format": JSON_FORMAT,
        "game": deck.game,
        "deck": deck.name,
        "stand_in": deck.stand_in,
        "cards": cards,
        "warnings": [{"line": None, "text": warning} for warning in deck.warnings],
    }


def show_deck(deck: Deck) -> None:
    title = say(deck.name, "strong", lead=f"Deck for {deck.game}: ")
    show([title], [grid("Cards", deck.table())], _stand_in(deck))


def show_sound_deck(deck: Deck) -> None:
    screen = Screen()
    header, *rows = deck.table()
    state = "can be read as a" if deck.warnings else "is a sound"
    screen.say(f"{deck.name} {state} deck for {deck.game}, with {counted(len(rows), 'card')}.")
    # A misspelt name makes a sound deck too, but shows up here.
    for column, cells in zip(header, zip(*rows, strict=True), strict=True):
        if column != "card":
            names = (f"{name or 'not known'} ({cards})" for name, cards in Counter(cells).items())
            screen.say((f"{column}: ", "bold"), ", ".join(names), indent=2, hang=2)
    draw(screen, (say(warning, "warning", lead="Warning: ") for warning in deck.warnings))
    if about := _stand_in(deck):
        draw(screen, [say(""), *about])
    screen.show()


def _stand_in(deck: Deck) -> list[Block]:
    if deck.stand_in:
        return [say(_STAND_IN[deck.game])]
    if isinstance(deck, GuardiansDeck) and (lacking := deck.lacking()):
        return [say(f"It has no {listed(lacking, 'or')}. Each that you add sharpens the odds.")]
    return []
