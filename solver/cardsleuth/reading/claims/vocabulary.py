"""What a game lends to the claim language."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from cardsleuth.model.cards import CardSet
from cardsleuth.model.errors import ReadError
from cardsleuth.model.formulas import is_one_of
from cardsleuth.reading.claims.claim import Claim
from cardsleuth.reading.seats import Seats


class Trait(NamedTuple):
    """Something that a card can be: the `cards` that are, and the `words` for it after 'is'."""

    cards: CardSet
    words: str


@dataclass(frozen=True)
class Vocabulary(ABC):
    """`rows` are the slots that each seat holds now, and `me` the seat that may say 'I'.

    `questions` part the deck by their answers. The cards have numbers to compare only if `numbered`.
    """

    numbered: ClassVar[bool]
    examples: ClassVar[tuple[str, ...]]
    seats: Seats
    me: int | None
    cards: CardSet
    places: Mapping[str, int]
    rows: Sequence[tuple[int, ...]]
    questions: Mapping[str, tuple[CardSet, ...]]
    unsorted: Container[int] = ()

    def name(self, slot: int) -> str:
        place = next(place for place, other in self.places.items() if other == slot)
        return "the Secret Flower" if place == "secret" else place

    def who(self, seat: int) -> str:
        return self.seats.all[seat].name or self.seats.label(seat)

    def being(self, slot: int, trait: Trait) -> Claim:
        name, plain = self.name(slot), trait.words.removeprefix("not ")
        denial = f"{name} is {plain if plain != trait.words else f'not {plain}'}"
        compound = {"and", "but", "not"} & set(plain.split())
        return Claim(
            is_one_of(slot, trait.cards), f"{name} is {trait.words}", "" if compound else denial
        )

    @abstractmethod
    def slot(self, word: str) -> int:
        """Raises ReadError if the word is no place, and RuleError if it names one that is empty."""

    @abstractmethod
    def trait(self, words: Sequence[str]) -> Trait | None:
        """What these words name in the deck, if anything."""

    @abstractmethod
    def plain(self, words: list[str]) -> tuple[int, CardSet]:
        """A place and an answer, as a record's own lines give them. Raises for anything else."""

    @abstractmethod
    def known_words(self) -> Iterable[str]:
        """The deck's own, for suggestions."""

    def explain(self, word: str) -> ReadError | None:
        """A better error than the usual for a word that cannot be read, if the game has one."""
        return None
