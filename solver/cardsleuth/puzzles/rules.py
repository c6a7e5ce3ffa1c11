"""What a solver must know of a game before starting on its puzzles."""

from cardsleuth.reading.deck import Deck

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
