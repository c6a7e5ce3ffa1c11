"""Cards as a player names them: by whose they are, and how far along they lie."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cardsleuth.model.phrases import listed, ordinal, runs
from cardsleuth.model.table import Seat

_SECRET, _THE_TABLES = "secret", "the table's"


@dataclass(frozen=True)
class Naming:
    """`owners` has `Ben's` for each seat's letter. `places` are those that hold a card.

    The number is the place's own, so `Ben's 2nd card` also tells a reader to type `b2` or `Ben2`.
    """

    owners: Mapping[str, str]
    places: Container[str]

    @classmethod
    def among(
        cls, seats: Sequence[Seat], places: Container[str], you: int | None = None
    ) -> "Naming":
        """`you` is the reader's seat, in a game whose answers are not read out to the table."""
        naming = cls({seat.letter: f"{seat.called}'s" for seat in seats}, places)
        return naming if you is None else naming.owned(seats[you].letter, "your")

    def owned(self, letter: str, whose: str) -> "Naming":
        """With a word such as `their` for one seat."""
        return replace(self, owners={**self.owners, letter: whose})

    def card(self, place: str, *, again: bool = False) -> str:
        """`Ben's 2nd card`, or `Ben's 2nd` in a sentence that has spoken of cards before."""
        return self.cards([place], again=again)

    def cards(self, places: Iterable[str], last: str = "and", *, again: bool = False) -> str:
        """`Ana's 1st and 3rd cards, and Ben's 2nd`: each owner once, and the noun once."""
        places, parts = set(places), list[str]()
        owned = sorted((place[0], int(place[1:])) for place in places - {_SECRET})
        for letter, same in groupby(owned, lambda place: place[0]):
            numbers = [number for _, number in same]
            parts.append(self._of_one(letter, numbers, last, again=again or bool(parts)))
        parts += ["the Secret Flower"] if _SECRET in places else []
        if 1 < len(parts) < len(places):
            return f"{', '.join(parts[:-1])}, {last} {parts[-1]}"
        return listed(parts, last)

    def _of_one(self, letter: str, numbers: Sequence[int], last: str, *, again: bool) -> str:
        whose = self.owners.get(letter, _THE_TABLES)
        if numbers == [1] and letter in self.owners and f"{letter}2" not in self.places:
            return f"{whose} card"
        noun = "" if again else " cards" if numbers[1:] and last == "and" else " card"
        return f"{whose} {listed(runs(numbers, ordinal), last)}{noun}"
