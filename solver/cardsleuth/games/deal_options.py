"""The keywords with which a caller describes a deal."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from cardsleuth.games.dealing import Deal, chosen_deal
from cardsleuth.reading.deck import Deck


class DealOptions(TypedDict, total=False):
    level: str | None
    players: int | None
    rows: Sequence[int] | None
    hands: Sequence[int] | None


def deal_of(deck: Deck, options: DealOptions, need: int | None = None) -> Deal:
    level, players = options.get("level"), options.get("players")
    rows, hands = options.get("rows"), options.get("hands")
    return chosen_deal(deck, level=level, players=players, rows=rows, hands=hands, need=need)


def check_keywords(function: str, options: Mapping[str, object], kind: type) -> None:
    """Python itself lets any keyword into `**options`, and a misspelt one would do nothing."""
    for name in options:
        if name not in kind.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
