"""What a solver is taught: each game's rules, and each technique that a solution can name."""

import re

from cardsleuth.flower.deck import FlowerDeck, described
from cardsleuth.model.cards import CardSet, members
from cardsleuth.records.decks import Deck

# What a solver must know of a game before starting on its puzzles.

_RULES = {
    "flower": (
        "Every card is used once: it is the Secret Flower, or lies in a row, or is out.",
        "Each row rises from left to right, unless it is said to be in any order.",
        "Every clue is true, and logic alone reaches the one answer.",
    ),
    "guardians": (
        "Every card is used once. Its front shows a guardian and a colour, and its back shows a city.",
        "You see the backs of your own cards, and never their fronts.",
        "Every clue is true, and logic alone reaches the one answer.",
    ),
}


def rules_of_puzzles(deck: Deck) -> tuple[str, ...]:
    return _RULES[deck.game]


def deck_for_solvers(deck: Deck) -> list[tuple[str, ...]]:
    """The deck's table, without the question that each card asks, which no puzzle needs."""
    columns = (column for column in zip(*deck.table(), strict=True) if column[0] != "asks")
    return list(zip(*columns, strict=True))


def explained(clue: str, deck: Deck) -> str:
    """The clue, with the cards that each of the deck's words stands for: 'red (9, 12, 14, 15)'."""
    if not isinstance(deck, FlowerDeck):
        # A Guardians card's name holds its guardian and its colour.
        return clue

    def numbers(cards: CardSet) -> str:
        return ", ".join(map(str, members(cards)))

    meanings = {}
    for question in deck.questions:
        groups = [cards for _, cards in question.answers]
        for words in (f"same {question.name}", f"different {question.name}s"):
            meanings[words] = " / ".join(map(numbers, groups))
        for cards in groups:
            if not re.fullmatch(r"odd|even|\d+ to \d+", words := described(cards, deck)):
                meanings[words] = numbers(cards)
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    # Each is explained once.
    return re.sub(
        rf"(?<!\w)({longest_first})s?(?![\w'])",
        lambda word: f"{word[0]} ({meanings.pop(word[1])})" if word[1] in meanings else word[0],
        clue,
    )


# Each technique that a solution can name, as it is taught to a solver.

LESSONS = {
    "answers combined": "A card fits every clue about it. Go down its column of the sheet, and "
    "cross out each card that some clue rules out.",
    "cards seen elsewhere": "A card that is out, or face up, is in no other place. Cross out its "
    "whole line of the sheet.",
    "one card left": "When a place has only one card left, that card is there. Ring it, and cross "
    "it out for every other place.",
    "counting the Question cards": "No more cards can be out, or in one hand, than were dealt.",
    "row order": "A card is higher than its left neighbour and lower than its right. If a1 is at "
    "least 9, then a2 is at least 10; if a3 is at most 6, then a2 is at most 5.",
    "one place left": "A card that is not out must be somewhere. If its line of the sheet has one "
    "box left, it is there, whatever else that place could have held.",
    "a yes with one card to account for it": "At least one of some places shows a guardian. If all "
    "but one of them cannot, the last one does.",
    "a declaration's outcome": "Cross out any card that would have made a declaration end "
    "otherwise.",
    "a clue about several cards": "Keep only the cards that let the clue hold with some card that "
    "is left in its other places. If a1 + b1 = 7 and a1 is 2 or 3, then b1 is 5 or 4.",
    "a card that is spoken for": "At least one of some places shows a guardian, and only one such "
    "card can be in any of them. Then that card is among them, and in no other place.",
    "clues set side by side": "Two or three clues about several cards may settle a matter between "
    "them, whatever else is known.",
    "suppose the opposite": "Suppose that a claim is false. If that comes to a dead end, it is true.",
    "counting the cards of a kind": "If two groups with no place in common each need one of a "
    "kind, and only two such cards can go there, they use both. No other place has either. The "
    "same holds for three or four.",
    "places that share their cards": "If two places have only two cards between them, they use "
    "both, so cross those out for every other place. The same holds for three or more.",
    "cards that share their places": "If two cards that are not out have only two places between "
    "them, they fill both, so cross out every other card there. The same holds for three or more.",
    "suppose it": "When nothing else helps, pencil in a card and follow it through. If that leaves "
    "a place with no card, or a card with no place, rub it all out and cross out that card.",
}
