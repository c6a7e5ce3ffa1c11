"""What the sentences' meanings are written in. It shares no code with the product."""

from types import SimpleNamespace

ODD, EVEN = set(range(1, 17, 2)), set(range(2, 17, 2))
RED = {9, 12, 14, 15}
HERBACEOUS = {1, 2, 5, 6, 9, 10, 13, 14}
WOODY = set(range(1, 17)) - HERBACEOUS
_COLOURS = [{1, 4, 6, 7}, {2, 3, 5, 8}, RED, {10, 11, 13, 16}]
OPENINGS = {
    "flower": "game flower regular 3\nplayers Ana Ben Cy\n",
    "guardians": "game guardians 2\ndeck built-in\nplayers Ana Ben\na draws t1\n",
}


def n(cards, kind):
    return sum(card in kind for card in cards)


def colour(card):
    return next(at for at, cards in enumerate(_COLOURS) if card in cards)


def stem(card):
    return card in WOODY


def quarter(card):
    return (card - 1) // 4


def as_world(view, named):
    """With each place, and each seat's cards, as attributes."""
    if view.record.game == "guardians":
        header, *rows = view.deck.table()
        faces = [SimpleNamespace(**dict(zip(header, row, strict=True))) for row in rows]
        named = {place: faces[view.deck.card_names.index(card)] for place, card in named.items()}
    owners = {"ana": "a", "ben": "b", "cy": "c", "table": "t", "hidden": "abc"}
    rows = {
        name: tuple(card for place, card in named.items() if place[0] in letters)
        for name, letters in owners.items()
    }
    return SimpleNamespace(**named, **rows)
