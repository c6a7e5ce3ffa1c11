"""What a game lends to explanations: its words and its likely slips."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardsleuth.model.cards import CardSet
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import Claimed, Clue, Out, Position, Within
from cardsleuth.records.view import View


@dataclass(frozen=True, slots=True)
class Slip:
    """A line as it may have been meant, the position that it would give, and how likely that is.

    `line` is None for a line to add. `weight` is the chance of this slip, up to a common factor.
    """

    line: int | None
    text: str
    position: Position
    weight: float


class Voice(ABC):
    def __init__(self, view: View) -> None:
        self.view = view
        self.places = {slot: place for place, slot in view.slots.items()}
        self.every_place = dict(self.places)
        """With the cards from before each gap, which only a proof speaks of."""
        self.in_play = view.position.cards
        """The cards that 'anything but' chooses among."""

    def place(self, slot: int, *, again: bool = False) -> str:
        return self.several([slot], again=again)

    def several(self, slots: Iterable[int], last: str = "and", *, again: bool = False) -> str:
        """`again` leaves out the word 'card', for a sentence that has had it."""
        eras: dict[str, list[str]] = {}
        for slot in slots:
            place, _, era = self.every_place[slot].partition(" ")
            eras.setdefault(era, []).append(place)
        cards = self.view.naming.cards
        return listed(
            (f"{cards(ps, last, again=again)} {era}".strip() for era, ps in eras.items()), last
        )

    def as_on(self, line: int, slots: Sequence[int]) -> str:
        """The cards, for a reader who is looking at this line."""
        return self.several(slots)

    @abstractmethod
    def named(self, cards: CardSet, last: str = "or") -> str:
        """The cards themselves, to follow 'is not'."""

    def cards(self, cards: CardSet) -> str:
        """To follow 'is': the cards, or the others if those are quicker to name."""
        others = self.in_play & ~cards
        if not others:
            return "any card"
        own, but = self.named(cards), self.named(others)
        shorter = cards.bit_count() > 4 and len(but.split()) < len(own.split())
        return f"anything but {but}" if shorter else own

    def introduced(self, cards: CardSet) -> str:
        """The cards, with whatever a reader needs to see where they can lie."""
        return self.named(cards, "and")

    @abstractmethod
    def told(self, clue: Within) -> str:
        """What the clue says, to follow its place's name."""

    def heard(self, clue: Clue) -> str:
        """A clause that recalls a clue about several slots."""
        return "something was heard"

    def moved_since(self, claim: Claimed) -> str:
        """Where its cards lie now, if that is not where its words have them."""
        return ""

    def gone(self, outs: Sequence[Out], cards: CardSet) -> str:
        """A clause that says why these cards are in no slot."""
        return f"{self.named(cards, 'and')} cannot be in play"

    def misdealt(self, outs: Sequence[Out]) -> str:
        """A clause that says why these clues do not fit the hands."""
        return "These cards do not fit the hands"

    def remedy(self, line: int) -> str:
        """What to type for a line that cannot be true, where that takes more than a repair."""
        return ""

    @abstractmethod
    def doubts_deck(self) -> bool:
        """Whether a slip in the deck could be why the record has no world."""

    @abstractmethod
    def slot(self, word: str) -> int: ...

    @abstractmethod
    def wanted(self) -> list[int]:
        """The slots that the player most wants to know."""

    @abstractmethod
    def worth_fixing(self) -> list[int]:
        """The slots whose one card, once it is known, is news."""

    @abstractmethod
    def announced(self) -> list[Within]:
        """The certain cards that a solution shows as news, and so are worth explaining."""

    def not_held(self, cards: CardSet) -> str:
        """Why nobody 'has' these cards, where the word itself may have misled."""
        return ""

    @abstractmethod
    def settling(self, slot: int) -> dict[str, int]:
        """For each question, the worlds in which its answer alone would fix the slot's card."""

    def may_flip(self, claim: Within, open_to_all: bool) -> bool | None:
        """Whether a claim lets its card be flipped; None where that is not the question."""
        return None

    @abstractmethod
    def slips(self, line: int) -> Iterator[Slip]:
        """Every change of one thing in the line that keeps to the rules."""

    @abstractmethod
    def possible_clues(self) -> Iterator[tuple[str, Sequence[Clue]]]:
        """Every single line that a puzzle could add, and what it tells."""

    @abstractmethod
    def slips_elsewhere(self, conflict: Sequence[int]) -> Iterator[Slip]:
        """Changes that leave the lines of a conflict as they are, but may alter what they tell."""
