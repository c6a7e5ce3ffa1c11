"""How the table should share out its guesses, in one spoken line a player."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from cardsleuth.games.flower.rules import Setup
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.model.phrases import listed, percent
from cardsleuth.model.position import Position
from cardsleuth.reading.view import View, json_heading
from cardsleuth.strategy.flower.ending import Ending, Lists
from cardsleuth.strategy.flower.lists import best_lists


@dataclass(frozen=True)
class Ceiling:
    """The best guessing that was found wins `wins` worlds, and none can win more than `bound`."""

    wins: int
    bound: int

    @property
    def proved(self) -> bool:
        """Returns whether no guessing can do better than the one that was found."""
        return self.wins == self.bound


@dataclass(frozen=True)
class Plan:
    """Each seat guesses the first card on its list that is not in its own Hidden row.

    `lists` and `lines`, which say them aloud, are by seat's letter. The team then `wins` that many of
    the `worlds`, and `favourite_wins` if each seat guesses its own likeliest card. `why` explains it.
    """

    view: View
    lists: dict[str, tuple[int, ...]]
    lines: dict[str, str]
    worlds: int
    wins: int
    favourite_wins: int
    why: str
    ceiling: Ceiling | None = None

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `plan --json` prints."""
        found = {
            key: getattr(self, key) for key in ("lines", "worlds", "wins", "favourite_wins", "why")
        }
        lists = {"lists": {seat: list(cards) for seat, cards in self.lists.items()}}
        most = self.ceiling and {"ceiling": vars(self.ceiling) | {"proved": self.ceiling.proved}}
        return json_heading(self.view) | lists | found | (most or {})


@lru_cache(maxsize=4)
def planned(position: Position, setup: Setup) -> tuple[Ending, Lists]:
    ending = Ending(position, setup)
    return ending, best_lists(ending)


def plan_for(view: FlowerView) -> Plan:
    """Give it the public view."""
    ending, lists = planned(view.position, view.setup)
    seats = view.seats.all
    return Plan(
        view,
        {seat.letter: tuple(cards) for seat, cards in zip(seats, lists, strict=True)},
        {seat.letter: spoken(cards) for seat, cards in zip(seats, lists, strict=True)},
        len(ending.worlds),
        ending.won(lists).bit_count(),
        ending.favourite_wins(),
        _why(view, ending, lists),
    )


def spoken(cards: Sequence[int]) -> str:
    first, *others = cards
    line = f"{first}, or {others[0]} if you hold the {first}" if others else str(first)
    return f"{line}, or {others[1]} if you hold both" if others[1:] else line


def _why(view: FlowerView, ending: Ending, lists: Lists) -> str:
    setup, won = view.setup, ending.won(lists)
    need = (
        "every guess to be right"
        if setup.need == setup.players
        else f"only {setup.need} right guesses"
    )
    need = need.replace("only 1 right guesses", "only one right guess")
    if len(ending.secret) == 1:
        return "Open information fixes the Secret Flower."
    covered = {card: (worlds & won).bit_count() for card, worlds in ending.secret.items()}
    shares = listed(
        f"{card} ({percent(Fraction(covered[card], len(ending.worlds)))})"
        for card in sorted(covered, key=lambda card: -covered[card])
        if covered[card]
    )
    how = (
        "so everyone starts from the same card, and leaves it only when holding it proves it wrong"
    )
    if len({cards[0] for cards in lists}) > 1:
        how = "so a further guess on the same card would be wasted, and the lists cover different cards"
    return f"The team needs {need}, {how}. The wins come from {shares or 'nowhere'}."
