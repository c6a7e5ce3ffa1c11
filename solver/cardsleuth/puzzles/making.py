"""New puzzles: a random deal with every clue that could be told, less as many as the tier can spare."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice
from random import Random
from time import monotonic

from cardsleuth.catalogue import view_of, voice_of
from cardsleuth.explain.reasoner import Reasoner, follows
from cardsleuth.flower.dealer import Deal
from cardsleuth.flower.deck import spell
from cardsleuth.flower.rules import SECRET, setup_lines
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.deck import ANY, CARDS, Look, looks_of
from cardsleuth.guardians.rules import HAND, TABLE
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.model.cards import card_set
from cardsleuth.model.errors import LimitError, RuleError
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import (
    Claimed,
    Clue,
    Out,
    Position,
    Some,
    Within,
    World,
    clues_claimed,
)
from cardsleuth.model.proof import TIERS, Tier
from cardsleuth.puzzles.puzzle import Puzzle, cards_of, goal_slots, task_in_title
from cardsleuth.records.decks import Deck
from cardsleuth.records.heading import deck_statement
from cardsleuth.records.record import Record, record_of
from cardsleuth.records.view import View
from cardsleuth.records.words import words_of

# Random deals of each game, with every clue that could be told of them.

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
    clues: dict[str, Sequence[Clue]]
    favoured: list[str]
    goal: tuple[Within, ...]

    def solved_by(self, chosen: Sequence[str], tier: Tier) -> bool:
        position = self.position.plus(*(clue for line in chosen for clue in self.clues[line]))
        if tier == "fiendish":
            return follows(position, self.goal)
        return Reasoner(position).reaches(self.goal, tier)


class Drafter(ABC):
    """Deals onto the `empty` table. With `several`, it also tells clues about several cards."""

    def __init__(self, empty: View, goal: Sequence[int], *, several: bool) -> None:
        self.empty, self.several, self._goal = empty, several, goal
        self._places = {slot: place for place, slot in empty.slots.items()}
        self._kept_down = voice_of(empty).wanted() if len(goal) == len(self._places) else goal
        self._read = cache(self._clues_of)

    def draft(self, tier: Tier, rng: Random) -> Draft:
        world = self._deal(rng)
        standing = self._shown(world)
        clues = dict(self._answers(world, rng))
        others = [slot for slot in self.unknown if slot not in self._kept_down]
        turned = rng.sample(others, round(len(others) * rng.uniform(*_FACE_UP[tier])))
        favoured = dict(self._face_up(slot, world) for slot in sorted(turned))
        if self.several and (most := _JOINT_CLUES[tier]):
            down = [slot for slot in self.unknown if slot not in turned]
            favoured |= self._joint_clues(world, down, most, rng)
        position = self.empty.position.plus(*(clue for told in standing.values() for clue in told))
        goal = cards_of(world, self._goal)
        return Draft([*standing], position, favoured | clues, [*favoured], goal)

    def _face_up(self, slot: int, world: World) -> tuple[str, Sequence[Clue]]:
        line = f"clue {self._places[slot]} is {self.empty.card(world[slot])}"
        return line, cards_of(world, [slot])

    def _joint_clues(
        self, world: World, slots: Sequence[int], most: int, rng: Random
    ) -> dict[str, Sequence[Clue]]:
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
    def _shown(self, world: World) -> dict[str, Sequence[Clue]]:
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

    @property
    def unknown(self) -> list[int]:
        return [slot for slot in self._places if slot != SECRET and slot not in self._own_row]

    def _deal(self, rng: Random) -> World:
        cards = rng.sample(range(1, len(self.empty.deck) + 1), len(self.empty.deck))
        world = [cards.pop()]
        for size in self.empty.setup.rows:
            world += sorted(cards.pop() for _ in range(size))
        return tuple(world)

    def _shown(self, world: World) -> dict[str, Sequence[Clue]]:
        """Every Question card is out: else the Secret Flower could change places with one."""
        out = [card for card in range(1, len(self.empty.deck) + 1) if card not in world]
        lines: dict[str, Sequence[Clue]] = {}
        if out:
            lines[f"out {' '.join(map(str, out))}"] = [Out(card_set(out))]
        return lines | dict(self._face_up(slot, world) for slot in self._own_row)

    def _answers(self, world: World, rng: Random) -> Iterator[tuple[str, Sequence[Clue]]]:
        deck = self.empty.deck
        for slot in self.unknown:
            for question in (question for question in deck.questions if question.name in deck.asks):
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

    @property
    def unknown(self) -> list[int]:
        return [s for s, place in self._places.items() if place[0] in (self.empty.name, TABLE)]

    def _deal(self, rng: Random) -> World:
        return tuple(rng.sample(range(CARDS), CARDS))

    def _face_up(self, slot: int, world: World) -> tuple[str, Sequence[Clue]]:
        """It tells only the front, which several cards of a deck may share."""
        deck = self.empty.deck
        front = str(Look(deck.front(deck.faces[world[slot]])))
        cards = looks_of(deck).one(words_of(front)).cards
        return f"clue {self._places[slot]} is {front}", [Within(slot, cards)]

    def _shown(self, world: World) -> dict[str, Sequence[Clue]]:
        deck, lines = self.empty.deck, {}
        for owner in dict.fromkeys(place[0] for place in self._places.values()):
            looks = {}
            for slot in (slot for slot, place in self._places.items() if place[0] == owner):
                card = deck.faces[world[slot]]
                looks[slot] = str(Look((card.city,) if slot in self.unknown else deck.front(card)))
            line = " ".join(["table" if owner == TABLE else f"hand {owner}", *looks.values()])
            lines[line] = tuple(
                Within(slot, looks_of(deck).one(words_of(look)).cards)
                for slot, look in looks.items()
            )
        return dict(lines)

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


# Chooses a draft's clues, by taking them away for as long as the tier can still solve it.


def fewest_clues(draft: Draft, tier: Tier, rng: Random) -> list[str]:
    """None at all if the draft gives no puzzle of just this tier."""
    chosen = list(draft.clues)
    if not draft.solved_by(chosen, tier):
        return []
    for line in sorted(rng.sample(chosen, len(chosen)), key=draft.favoured.__contains__):
        if draft.solved_by(fewer := [other for other in chosen if other != line], tier):
            chosen = fewer
    easier = TIERS[: TIERS.index(tier)]
    return [] if easier and draft.solved_by(chosen, easier[-1]) else chosen


# New puzzles: one of a tier or a range of scores, or a book of them that rises evenly.

SECONDS = 20
USUAL_SCORES: dict[Tier, tuple[float, float]] = {
    "easy": (0, 18),
    "medium": (16, 32),
    "hard": (30, 48),
    "fiendish": (42, 75),
}
"""They only say which tiers are worth trying for a score."""

_FEWEST_STEPS, _MOST_EASY_STEPS, _MOST_STEPS = 3, 14, 36
_MOST_SPLIT = 20
_DRAFTS_COMPARED, _PUZZLES_COMPARED = 40, 30
_DRAFTS_FOR_A_SCORE = 400


@dataclass(frozen=True)
class Brief:
    """What a designer asks for, apart from the difficulty."""

    deck: Deck
    deal: Deal
    seed: int
    goal: str = ""
    seat: str | None = None
    several: bool = False


class Maker:
    """The clock only decides when to give up, so a seed gives the same puzzles on any machine."""

    def __init__(self, brief: Brief) -> None:
        self._brief, deal = brief, brief.deal
        self._setup = setup_lines(deal.setup) if deal.setup else [f"game guardians {deal.players}"]
        empty = view_of(self._record("", []))
        if brief.seat:
            letter = empty.table.seats[empty.seats.chosen(brief.seat)].letter
            self._setup += [] if deal.setup else [f"me {letter}"]
            empty = view_of(self._record("", []), letter)
        voice = voice_of(empty)
        goal = goal_slots(voice, brief.goal)
        kind = FlowerDrafter if deal.setup else GuardiansDrafter
        self._drafter: Drafter = kind(empty, goal, several=brief.several)
        if not {*goal} & {*self._drafter.unknown, *voice.wanted()}:
            cause = f"Seat {empty.name} sees {listed(map(voice.place, goal))} from the start."
            raise RuleError(cause, "Choose another goal or seat.", "goal_is_shown")
        as_seen = f", as seat {empty.name} sees it" if brief.seat and deal.setup else ""
        self._task = f"{as_seen}: {task_in_title(voice, goal)}"
        self._most_easy_steps = max(_MOST_EASY_STEPS, 2 * len(goal))

    def of_tier(self, tier: Tier, number: int) -> Puzzle:
        """Each key technique that some drafts turn up is as likely as another, however rare."""
        # The tier is in the seed, or one seed's puzzles of different tiers would share their answer.
        rng = Random(f"{self._brief.seed} {number} {tier}")
        drafts = self._tries([tier], number, rng, f"{tier} puzzle")
        if tier in ("medium", "hard") and not self._brief.several:
            compared = islice(filter(None, islice(drafts, _DRAFTS_COMPARED)), _PUZZLES_COMPARED)
            if by_technique := {puzzle.technique: puzzle for puzzle in compared}:
                return by_technique[rng.choice(sorted(by_technique))]
        return next(filter(None, drafts))

    def scoring(self, low: float, high: float, tiers: Sequence[Tier], number: int) -> Puzzle:
        rng = Random(f"{self._brief.seed} {number} {low:g} {high:g}")
        likely = _tiers_for(low, high, tiers) or tiers
        drafts = self._tries(likely, number, rng, f"puzzle with a score from {low:g} to {high:g}")
        return next(p for p in filter(None, drafts) if low <= p.measures.score <= high)

    def book(self, low: float, high: float, count: int) -> Iterator[Record]:
        """Each puzzle is the nearest found to its place on a straight line from `low` to `high`."""
        gap = (high - low) / max(count - 1, 1)
        spare: list[Puzzle] = []
        found = [self._near(low + gap * at, gap / 4, at + 1, spare) for at in range(count)]
        for number, puzzle in enumerate(sorted(found, key=lambda p: p.measures.score), 1):
            _, *lines = puzzle.view.record.lines
            title = self._title(number, puzzle.proof.tier)
            yield record_of(
                "\n".join([title, *lines]), f"puzzle {number}", None, self._brief.deck, None
            )

    def _near(self, score: float, leeway: float, number: int, spare: list[Puzzle]) -> Puzzle:
        """Takes the nearest out of `spare`, which keeps the misses for the book's other places."""

        def miss(puzzle: Puzzle) -> float:
            return abs(puzzle.measures.score - score)

        rng = Random(f"{self._brief.seed} {number} {score:g}")
        tiers = _tiers_for(score, score, TIERS) or TIERS[-1:]
        near = min(max(leeway, 0.5), 1.5)
        # Drafts are counted, not timed, so that a busy machine makes the same book.
        for _ in range(_DRAFTS_FOR_A_SCORE):
            if any(miss(puzzle) <= near for puzzle in spare):
                break
            if puzzle := self._attempt(rng.choice(tiers), number, rng):
                spare.append(puzzle)
        if not spare:
            return next(filter(None, self._tries(tiers, number, rng, f"puzzle near {score:.0f}")))
        spare.remove(nearest := min(spare, key=miss))
        return nearest

    def _tries(
        self, tiers: Sequence[Tier], number: int, rng: Random, sought: str
    ) -> Iterator[Puzzle | None]:
        """One for each draft, without end; None where it gave no fair puzzle."""
        deadline = monotonic() + SECONDS
        while monotonic() < deadline:
            yield self._attempt(rng.choice(tiers), number, rng)
        raise LimitError(
            f"No {sought} was found in {SECONDS} seconds; this setup and deck may have none.",
            "Choose another difficulty or setup.",
            "no_puzzle",
        )

    def _attempt(self, tier: Tier, number: int, rng: Random) -> Puzzle | None:
        draft = self._drafter.draft(tier, rng)
        chosen = fewest_clues(draft, tier, rng)
        joint = any(isinstance(clue, Claimed) for line in chosen for clue in draft.clues[line])
        if not chosen or (self._brief.several and tier != "easy" and not joint):
            return None
        puzzle = Puzzle(
            view_of(self._record(self._title(number, tier), draft.lines + chosen, number))
        )
        return puzzle if puzzle.proof.tier == tier and not self._is_outlier(puzzle) else None

    def _is_outlier(self, puzzle: Puzzle) -> bool:
        tier, steps = puzzle.proof.tier, puzzle.proof.steps
        most = self._most_easy_steps if tier == "easy" else _MOST_STEPS
        if not _FEWEST_STEPS <= len(steps) <= most or any(step.depth > 1 for step in steps):
            return True
        return tier == "fiendish" and puzzle.measures.split > _MOST_SPLIT

    def _title(self, number: int, tier: Tier) -> str:
        return f"Puzzle {number} of seed {self._brief.seed}, {tier}{self._task}"

    def _record(self, title: str, lines: Sequence[str], number: int = 1) -> Record:
        deck, (game_line, *setup) = self._brief.deck, self._setup
        text = "\n".join([title, game_line, deck_statement(deck), *setup, *lines])
        return record_of(text, f"puzzle {number}", None, deck, None)


def _tiers_for(low: float, high: float, tiers: Sequence[Tier]) -> Sequence[Tier]:
    return [t for t in tiers if USUAL_SCORES[t][0] <= high and low <= USUAL_SCORES[t][1]]
