"""New puzzles: a random deal with every clue that could be told, less as many as the tier can spare."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from time import monotonic

from cardsleuth.catalogue import view_of, voice_of
from cardsleuth.flower.dealer import Deal
from cardsleuth.flower.rules import setup_lines
from cardsleuth.model.errors import LimitError, RuleError
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import (
    Claimed,
)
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
    for line in sorted(rng.sample(chosen, len(chosen)), key=draft.favoured.__contains__):
        if draft.solved_by(fewer := [other for other in chosen if other != line], tier):
            chosen = fewer
    easier = TIERS[: TIERS.index(tier)]
    return [] if easier and draft.solved_by(chosen, easier[-1]) else chosen


# New puzzles: one of a tier or a range of scores, or a book of them that rises evenly.

SECONDS = 20
USUAL_SCORES: dict[Tier, tuple[float, float]] = {
    "easy": (0, 16),
    "medium": (14, 36),
    "hard": (30, 54),
    "fiendish": (48, 90),
}
"""They only say which tiers are worth trying for a score."""

_FEWEST_STEPS, _MOST_EASY_STEPS, MOST_STEPS = 3, 14, 36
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
        self._drafter = drafter_for(empty, goal)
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
        most = self._most_easy_steps if tier == "easy" else MOST_STEPS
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
