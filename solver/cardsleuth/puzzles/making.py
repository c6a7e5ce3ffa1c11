"""New puzzles: a random deal with every clue that could be told, less as many as the tier can spare."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from time import monotonic
from typing import NamedTuple

from cardsleuth.catalogue import view_of, voice_of
from cardsleuth.flower.dealer import Deal
from cardsleuth.flower.rules import setup_lines
from cardsleuth.model.errors import CardsleuthError, LimitError, RuleError
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import Claimed
from cardsleuth.model.proof import TIERS, Tier
from cardsleuth.puzzles.drafts import Draft, drafter_for
from cardsleuth.puzzles.puzzle import Puzzle, goal_slots, task_in_title
from cardsleuth.records.decks import Deck
from cardsleuth.records.heading import deck_statement
from cardsleuth.records.record import Record, record_of

# Chooses a draft's clues, by taking them away for as long as the tier can still solve it.


def fewest_clues(draft: Draft, tier: Tier, rng: Random) -> list[str]:
    """None at all if the draft gives no puzzle of just this tier."""
    chosen = list(draft.clues)
    if not draft.solved_by(chosen, tier):
        return []
    untried = sorted(rng.sample(chosen, len(chosen)), key=draft.favoured.__contains__)
    # Most of the first can go. If several can together, so could each in its turn.
    stride = max(len(untried) // 6, 1)
    while untried:
        going = {*untried[:stride]}
        if draft.solved_by(fewer := [line for line in chosen if line not in going], tier):
            chosen, untried = fewer, untried[stride:]
        elif stride > 1:
            stride //= 2
        else:
            untried = untried[1:]
    easier = TIERS[: TIERS.index(tier)]
    return [] if easier and draft.solved_by(chosen, easier[-1]) else chosen


# New puzzles, of a tier or a range of scores.

SECONDS = 20
USUAL_SCORES: dict[Tier, tuple[float, float]] = {
    "easy": (0, 16),
    "medium": (14, 34),
    "hard": (30, 54),
    "fiendish": (48, 90),
}
"""They only say which tiers are worth trying for a score."""

_FEWEST_STEPS, _MOST_EASY_STEPS, _MOST_STEPS = 3, 14, 36
_MOST_SPLIT = 20
_WITH_A_CHOICE = ("medium", "hard")
"""The tiers that have several key steps."""
_DRAFTS_COMPARED, _PUZZLES_COMPARED = 40, 30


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
        self._drafter = drafter_for(empty, goal)
        if not {*goal} & {*self._drafter.unknown, *voice.wanted()}:
            cause = f"Seat {empty.name} sees {listed(map(voice.place, goal))} from the start."
            raise RuleError(cause, "Choose another goal or seat.", "goal_is_shown")
        as_seen = f", as seat {empty.name} sees it" if brief.seat and deal.setup else ""
        self._task = f"{as_seen}: {task_in_title(voice, goal)}"
        self.unknown = [voice.places[slot] for slot in self._drafter.unknown]
        self._most_easy_steps = max(_MOST_EASY_STEPS, 2 * len(goal))

    def of_tier(self, tier: Tier, number: int) -> Puzzle:
        """Each key technique that some drafts turn up is as likely as another, however rare."""
        # The tier is in the seed, or one seed's puzzles of different tiers would share their answer.
        rng = Random(f"{self._brief.seed} {number} {tier}")
        drafts = self._tries([tier], number, rng, f"{tier} puzzle")
        if tier in _WITH_A_CHOICE and not self._brief.several:
            compared = islice(filter(None, islice(drafts, _DRAFTS_COMPARED)), _PUZZLES_COMPARED)
            if by_technique := {puzzle.technique: puzzle for puzzle in compared}:
                return by_technique[rng.choice(sorted(by_technique))]
        return next(filter(None, drafts))

    def scoring(self, low: float, high: float, tiers: Sequence[Tier], number: int) -> Puzzle:
        rng = Random(f"{self._brief.seed} {number} {low:g} {high:g}")
        likely = _tiers_for(low, high, tiers) or tiers
        drafts = self._tries(likely, number, rng, f"puzzle with a score from {low:g} to {high:g}")
        return next(p for p in filter(None, drafts) if low <= p.measures.score <= high)

    def _tries(
        self, tiers: Sequence[Tier], number: int, rng: Random, sought: str
    ) -> Iterator[Puzzle | None]:
        deadline = monotonic() + SECONDS
        while monotonic() < deadline:
            yield self.attempt(rng.choice(tiers), number, rng)
        raise _none_found(sought)

    def attempt(self, tier: Tier, number: int, rng: Random) -> Puzzle | None:
        """From one draft; None if that gives no fair puzzle of the tier."""
        draft = self._drafter.draft(tier, rng, several=self._brief.several)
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

    def numbered(self, puzzle: Puzzle, number: int) -> Record:
        _, *lines = (record := puzzle.view.record).lines
        title = self._title(number, puzzle.proof.tier)
        return replace(record, source=f"puzzle {number}", lines=(title, *lines))

    def _title(self, number: int, tier: Tier) -> str:
        # On the title's line, the remark goes when an author gives the puzzle a title of their own.
        return f"Puzzle {number}, {tier}{self._task}  # Made from seed {self._brief.seed}."

    def _record(self, title: str, lines: Sequence[str], number: int = 1) -> Record:
        deck, (game_line, *setup) = self._brief.deck, self._setup
        text = "\n".join([title, game_line, deck_statement(deck), *setup, *lines])
        return record_of(text, f"puzzle {number}", None, deck, None)


def _tiers_for(low: float, high: float, tiers: Sequence[Tier]) -> Sequence[Tier]:
    return [t for t in tiers if USUAL_SCORES[t][0] <= high and low <= USUAL_SCORES[t][1]]


def _none_found(sought: str) -> LimitError:
    return LimitError(
        f"No {sought} was found in {SECONDS} seconds; this setup and deck may have none.",
        "Choose another difficulty or setup.",
        "no_puzzle",
    )


# What a made puzzle says of itself. Earlier releases put the seed in the title.

_TITLE = re.compile(rf"Puzzle (\d{{1,6}})(?: of seed (\d+))?, ({'|'.join(TIERS)})[:,]")


class Origin(NamedTuple):
    """A link holds no remarks, so the `seed` may not be known."""

    number: int
    tier: str
    seed: str | None


def origin_of(title: str) -> Origin | None:
    """None unless it is the title of a made puzzle, with or without its remark."""
    if not (titled := _TITLE.match(title)):
        return None
    remark = re.search(r"# Made from seed (\d+)", title)
    return Origin(int(titled[1]), titled[3], remark[1] if remark else titled[2])


# A book, whose scores rise evenly and whose neighbours differ.

_WORK_FOR_VARIETY, _WORK_FOR_A_SCORE, _WORK_OF_A_PUZZLE = 300, 1_500, 10
"""In drafts. One that gives a puzzle costs more, since that is then solved and scored."""
_MOST_IN_A_GOAL, _WORK_WITH_SEVERAL = 3, 30


def _patience(miss: float, repeats: int) -> int:
    return _WORK_FOR_A_SCORE if miss else _WORK_FOR_VARIETY if repeats else 1


class _Page(NamedTuple):
    """A puzzle, its maker, and what a reader would notice if it came twice running."""

    puzzle: Puzzle
    maker: Maker
    deal: Deal
    goal_size: int

    def likeness(self, other: "_Page") -> int:
        has_choice = self.puzzle.proof.tier in _WITH_A_CHOICE
        same_key = has_choice and self.puzzle.technique == other.puzzle.technique
        return 2 * same_key + (self.deal == other.deal) + (self.goal_size == other.goal_size)


class Book:
    """It varies the goal unless the brief has one, and takes those of the `deals` that suit it."""

    def __init__(self, brief: Brief, deals: Sequence[Deal]) -> None:
        self._brief, self._makers = brief, {brief.deal: Maker(brief)}
        for deal in deals:
            with suppress(CardsleuthError):
                self._makers[deal] = Maker(replace(brief, deal=deal))
        # A size of 0 stands for the brief's own goal.
        self._goal_sizes = [0] if brief.goal else [0, *range(_MOST_IN_A_GOAL + 1)]
        self._unavoidable = (len(self._makers) == 1) + bool(brief.goal)
        self._pages: list[_Page] = []
        self._spare: list[_Page] = []

    def records(self, low: float, high: float, length: int) -> list[Record]:
        """Each puzzle is near its place on a straight line from `low` to `high`, if any found is."""
        gap = (high - low) / max(length - 1, 1)
        for at in range(length):
            self._pages.append(self._near(low + gap * at, min(max(gap / 3, 0.5), 2)))
        pages = sorted(self._pages, key=lambda page: page.puzzle.measures.score)
        return [page.maker.numbered(page.puzzle, n) for n, page in enumerate(pages, 1)]

    def _near(self, score: float, leeway: float) -> _Page:
        """Takes the best out of the spare pages, which keep the misses for the book's other places."""

        def flaws(page: _Page) -> tuple[float, int, int]:
            miss = max(abs(page.puzzle.measures.score - score) - leeway, 0)
            miss += 0 if page.puzzle.proof.tier in tiers else leeway
            repeats = sum(map(page.likeness, self._pages[-1:])) - self._unavoidable
            keys = [other.puzzle.technique for other in self._pages[-2:]]
            if page.puzzle.proof.tier in _WITH_A_CHOICE and keys == [page.puzzle.technique] * 2:
                # A third in a row is as bad as a score that is well off.
                miss += 2 * leeway
            # Medium has key steps enough that two need not take turns.
            in_turn = page.puzzle.proof.tier == "medium" and page.puzzle.technique in keys
            return miss, 2 * max(repeats, 0) + in_turn, sum(map(page.likeness, self._pages))

        rng = Random(f"{self._brief.seed} {len(self._pages)} {score:g}")
        tiers, deadline = _tiers_for(score, score, TIERS) or TIERS[-1:], monotonic() + SECONDS
        best, work = min(self._spare, key=flaws, default=None), 0
        # Work is counted, not timed, so that a busy machine makes the same book.
        while not best or work < _patience(*flaws(best)[:2]):
            if not best and monotonic() > deadline:
                raise _none_found(f"puzzle near {score:.0f}")
            if page := self._drafted(rng.choice(tiers), rng, work):
                self._spare.append(page)
                best = min(best or page, page, key=flaws)
            work += _WORK_OF_A_PUZZLE if page else 1
        self._spare.remove(best)
        return best

    def _drafted(self, tier: Tier, rng: Random, work: int) -> _Page | None:
        """At first with another deal and size of goal than the last page's, where there is a choice."""
        if work >= _WORK_FOR_VARIETY:
            # The hardest scores are rare in any other setup.
            maker = self._makers[self._brief.deal]
            puzzle = maker.attempt(tier, 1, rng)
            return _Page(puzzle, maker, self._brief.deal, 0) if puzzle else None
        # Clues about several cards are slow to draft, so only a page's first drafts have them.
        several = self._brief.several or (tier == "medium" and work < _WORK_WITH_SEVERAL)
        last = self._pages[-1:]
        deals = [deal for deal in self._makers if deal not in (page.deal for page in last)]
        sizes = [n for n in self._goal_sizes if n not in (page.goal_size for page in last)]
        deal, size = rng.choice(deals or [self._brief.deal]), rng.choice(sizes or [0])
        places = self._makers[deal].unknown
        goal = " ".join(sorted(rng.sample(places, min(size, len(places))), key=places.index))
        maker = Maker(
            replace(self._brief, deal=deal, goal=goal or self._brief.goal, several=several)
        )
        puzzle = maker.attempt(tier, 1, rng)
        return _Page(puzzle, maker, deal, size) if puzzle else None
