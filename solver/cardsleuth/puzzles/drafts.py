"""Random deals of each game, with every clue that could be told of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from random import Random
from typing import TypeAlias

from cardsleuth.catalogue import voice_of
from cardsleuth.explain.reasoner import Reasoner, follows
from cardsleuth.flower.deck import answer_names, spell
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.deck import ANY, CARDS, Look, looks_of
from cardsleuth.guardians.rules import HAND, TABLE
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.model.cards import CardSet, card_set, members
from cardsleuth.model.position import Clue, Out, Position, Some, Within, World, clues_claimed
from cardsleuth.model.proof import Tier
from cardsleuth.puzzles.puzzle import cards_of
from cardsleuth.records.view import View
from cardsleuth.records.words import words_of

Lines: TypeAlias = dict[str, Sequence[Clue]]
"""Lines of a record, with what each tells."""

_NAMINGS = 45
_JOINT_CLUES: dict[Tier, int] = {"easy": 0, "medium": 10, "hard": 3, "fiendish": 10}
"""How many are offered. With more, a hard draft seldom needs a hard technique."""

_FACE_UP: dict[Tier, tuple[float, float]] = {
    "easy": (0.3, 0.8),
    "medium": (0, 0.8),
    "hard": (0, 0.3),
    "fiendish": (0, 0.3),
}
"""The least and the greatest share of the unknown cards that may start face up."""


@dataclass(frozen=True)
class Draft:
    """A deal: the `lines` that always stand, what they tell, and true `clues` to choose from.

    The `favoured` clues are the last to be taken away, and so the likeliest to stay.
    """

    lines: list[str]
    position: Position
    clues: Lines
    favoured: list[str]
    goal: tuple[Within, ...]

    def solved_by(self, chosen: Sequence[str], tier: Tier) -> bool:
        position = self.position.plus(*(clue for line in chosen for clue in self.clues[line]))
        if tier == "fiendish":
            return follows(position, self.goal)
        return Reasoner(position).reaches(self.goal, tier)


class Drafter(ABC):
    """Tells true clues about the table of a view, which for a new puzzle is empty."""

    def __init__(self, empty: View, goal: Sequence[int]) -> None:
        self.empty, self._goal = empty, goal
        self._places = {slot: place for place, slot in empty.slots.items()}
        self._kept_down = voice_of(empty).wanted() if len(goal) == len(self._places) else goal
        self._read = cache(self._clues_of)

    def draft(self, tier: Tier, rng: Random, *, several: bool) -> Draft:
        """With `several`, it has clues about several cards too."""
        world = self._deal(rng)
        standing = self._shown(world)
        clues = dict(self._answers(world, rng))
        others = self._may_face_up
        turned = rng.sample(others, round(len(others) * rng.uniform(*_FACE_UP[tier])))
        favoured = dict(self._face_up(slot, world[slot]) for slot in sorted(turned))
        if several and (most := _JOINT_CLUES[tier]):
            down = [slot for slot in self.unknown if slot not in turned]
            favoured |= self._joint_clues(world, down, most, rng)
        position = self.empty.position.plus(*(clue for told in standing.values() for clue in told))
        goal = cards_of(world, self._goal)
        return Draft([*standing], position, favoured | clues, [*favoured], goal)

    def true_clues(
        self, world: World, rng: Random, *, several: bool, face_up: bool = True
    ) -> Lines:
        """What could be added to a puzzle that has this world."""
        clues = dict(self._answers(world, rng))
        clues |= (self._face_up(slot, world[slot]) for slot in self._may_face_up if face_up)
        most = _JOINT_CLUES["medium"]
        return clues | self._joint_clues(world, self.unknown, most, rng) if several else clues

    def turned_up(self, possible: Sequence[CardSet]) -> Lines:
        """Each way to turn up one card that is not asked for."""
        slots = self._may_face_up
        return dict(self._face_up(slot, card) for slot in slots for card in members(possible[slot]))

    @property
    def _may_face_up(self) -> list[int]:
        return [slot for slot in self.unknown if slot not in self._kept_down]

    def _joint_clues(self, world: World, slots: Sequence[int], most: int, rng: Random) -> Lines:
        claims = [*self._claims(world, slots)]
        chosen = rng.sample(claims, min(len(claims), most))
        return {f"clue {claim}": self._read(claim) for claim in chosen}

    def _clues_of(self, text: str) -> Sequence[Clue]:
        claim = self.empty.claim(text)
        return clues_claimed(claim.formula, claim.words, self.empty.position.cards)

    @property
    @abstractmethod
    def unknown(self) -> list[int]:
        """The slots that clues are about."""

    @abstractmethod
    def _deal(self, rng: Random) -> World: ...

    @abstractmethod
    def _face_up(self, slot: int, card: int) -> tuple[str, Sequence[Clue]]: ...

    @abstractmethod
    def _shown(self, world: World) -> Lines:
        """The lines that every puzzle on this deal has."""

    @abstractmethod
    def _answers(self, world: World, rng: Random) -> Iterator[tuple[str, Sequence[Clue]]]:
        """Clues such as the game itself gives."""

    @abstractmethod
    def _claims(self, world: World, slots: Sequence[int]) -> Iterator[str]:
        """True claims about several of these slots."""


class FlowerDrafter(Drafter):
    """A seat's view shows that seat's row. No clue is about the Secret Flower."""

    empty: FlowerView

    @property
    def _own_row(self) -> Sequence[int]:
        return () if self.empty.seat is None else self.empty.setup.row_slots[self.empty.seat]

    @cached_property
    def unknown(self) -> list[int]:
        return [slot for slot in self._places if slot != SECRET and slot not in self._own_row]

    def _deal(self, rng: Random) -> World:
        cards = rng.sample(range(1, len(self.empty.deck) + 1), len(self.empty.deck))
        world = [cards.pop()]
        for size in self.empty.setup.rows:
            world += sorted(cards.pop() for _ in range(size))
        return tuple(world)

    def _face_up(self, slot: int, card: int) -> tuple[str, Sequence[Clue]]:
        """A number alone could be an answer of the deck's, such as 5 petals."""
        name = f"card {card}" if (str(card),) in answer_names(self.empty.deck) else card
        return f"clue {self._places[slot]} is {name}", [Within(slot, 1 << card)]

    def _shown(self, world: World) -> Lines:
        return self._out(world) | dict(self._face_up(slot, world[slot]) for slot in self._own_row)

    def true_clues(
        self, world: World, rng: Random, *, several: bool, face_up: bool = True
    ) -> Lines:
        return self._out(world) | super().true_clues(world, rng, several=several, face_up=face_up)

    def _out(self, world: World) -> Lines:
        """Every Question card is out: else the Secret Flower could change places with one."""
        out = self.empty.deck.cards & ~card_set(world) & ~self.empty.out
        return {f"out {' '.join(map(str, members(out)))}": [Out(out)]} if out else {}

    def _answers(self, world: World, rng: Random) -> Iterator[tuple[str, Sequence[Clue]]]:
        deck = self.empty.deck
        asked = [q for q in deck.questions if q.name in deck.asks] or deck.questions
        for slot in self.unknown:
            for question in asked:
                answer = question.answer_for(world[slot])[1]
                yield f"clue {self._places[slot]} {spell(answer, deck)}", [Within(slot, answer)]

    def _claims(self, world: World, slots: Sequence[int]) -> Iterator[str]:
        for one, other in combinations(sorted(slots, key=world.__getitem__), 2):
            low, high = self._places[one], self._places[other]
            if low[0] != high[0]:
                yield f"{low} is lower than {high}"
                yield f"{low} + {high} = {world[one] + world[other]}"
            for question in self.empty.deck.questions:
                if question.answer_for(world[one]) == question.answer_for(world[other]):
                    yield f"{low} and {high} have the same {question.name}"


class GuardiansDrafter(Drafter):
    """All that the seat sees of the deal, and answers about cards whose fronts it cannot see."""

    empty: GuardiansView

    @cached_property
    def unknown(self) -> list[int]:
        return [s for s, place in self._places.items() if place[0] in (self.empty.name, TABLE)]

    def _deal(self, rng: Random) -> World:
        return tuple(rng.sample(range(CARDS), CARDS))

    def _face_up(self, slot: int, card: int) -> tuple[str, Sequence[Clue]]:
        """It tells only the front, which several cards of a deck may share."""
        front = self._fronts[card]
        return f"clue {self._places[slot]} is {front}", [Within(slot, front.cards)]

    @cached_property
    def _fronts(self) -> list[Look]:
        return [self._look(self.empty.deck.front(face)) for face in self.empty.deck.faces]

    @cached_property
    def _backs(self) -> list[Look]:
        return [self._look((face.city,)) for face in self.empty.deck.faces]

    def _look(self, names: tuple[str, ...]) -> Look:
        return Look(names, looks_of(self.empty.deck).one(words_of(str(Look(names)))).cards)

    def _shown(self, world: World) -> Lines:
        lines: Lines = {}
        for owner in dict.fromkeys(place[0] for place in self._places.values()):
            looks = {
                slot: (self._backs if slot in self.unknown else self._fronts)[world[slot]]
                for slot, place in self._places.items()
                if place[0] == owner
            }
            start = "table" if owner == TABLE else f"hand {owner}"
            line = " ".join([start, *map(str, looks.values())])
            lines[line] = [Within(slot, look.cards) for slot, look in looks.items()]
        return lines

    def _answers(self, world: World, rng: Random) -> Iterator[tuple[str, Sequence[Clue]]]:
        # Some deals get few noes, which give too much away for the harder tiers.
        share_of_noes, unknown = rng.choice((0.1, 0.4, 1)), self.unknown
        for _ in range(_NAMINGS):
            slots = sorted(rng.sample(unknown, rng.randint(2, HAND + 1)))
            guardian, cards = rng.choice(list(self.empty.deck.sets["guardian"].items()))
            said = " ".join(["clue", *(self._places[slot] for slot in slots), guardian])
            if (yes := Some(tuple(slots), cards)).holds(world):
                yield f"{said} yes", [yes]
            elif rng.random() < share_of_noes:
                yield f"{said} no", [Within(slot, ANY & ~cards) for slot in slots]

    def _claims(self, world: World, slots: Sequence[int]) -> Iterator[str]:
        for one, other in combinations(slots, 2):
            both = 1 << world[one] | 1 << world[other]
            for column in ("guardian", "colour"):
                if any(not both & ~cards for cards in self.empty.deck.sets[column].values()):
                    yield f"{self._places[one]} and {self._places[other]} have the same {column}"


def drafter_for(view: View, goal: Sequence[int]) -> Drafter:
    return (FlowerDrafter if isinstance(view, FlowerView) else GuardiansDrafter)(view, goal)
