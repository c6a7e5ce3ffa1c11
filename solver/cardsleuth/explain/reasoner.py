"""Argues as people do, easiest technique first, and keeps only the steps and lines that it needs."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import TypeAlias, assert_never

from cardsleuth.engines.narrowing import narrow, possible_cards
from cardsleuth.engines.search import find_world
from cardsleuth.explain.joint_techniques import Clash, Counted, Held, LoneYes, Outcome, Related
from cardsleuth.explain.techniques import (
    Answered,
    Misdealt,
    OnePlace,
    RowOrder,
    SeenElsewhere,
    Shared,
    Supposed,
    Taken,
    Use,
    nothing_known,
    replay,
    stages_of,
    too_long,
)
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.formulas import opposite, reduced
from cardsleuth.model.position import (
    DENIED,
    Claimed,
    Declared,
    Out,
    Position,
    Some,
    Within,
    lines_in,
)
from cardsleuth.model.proof import TIERS, Tier

# Argues as people do, easiest technique first, and trims the argument to what it needs.

Goal: TypeAlias = Within | tuple[Within, ...] | Claimed | None
"""What to show: that some slots are within some cards, that a claim holds, or that no world is left."""

READING: tuple[type[Use], ...] = (Misdealt, Clash, Answered, SeenElsewhere)
"""These depend on the clues alone, so one pass of each is enough."""

TECHNIQUES: tuple[type[Use], ...] = (
    *(Taken, RowOrder, LoneYes, Related, Held, OnePlace, Outcome),
    *(Shared, Counted),
)
"""Easiest first. Supposing is the last resort."""

_MAX_SUPPOSITIONS = 5_000
_SUPPOSITIONS_COMPARED = 4


def parts_of(goal: Goal) -> tuple[Within, ...]:
    return (goal,) if isinstance(goal, Within) else goal if isinstance(goal, tuple) else ()


def denial_of(goal: Claimed) -> Claimed:
    return Claimed(opposite(goal.formula), DENIED)


def _unmet(goal: Goal, domains: Sequence[CardSet]) -> Within | None:
    return next((part for part in parts_of(goal) if domains[part.slot] & ~part.cards), None)


def reached(goal: Goal, domains: Sequence[CardSet]) -> bool:
    if not all(domains):
        return True
    if isinstance(goal, Claimed):
        return reduced(goal.formula, domains) is True
    return goal is not None and _unmet(goal, domains) is None


def tier_of(uses: Sequence[Use]) -> Tier:
    return max((use.tier for use in uses), key=TIERS.index, default="easy")


def size_of(uses: Sequence[Use]) -> int:
    return sum(2 + size_of(use.argument) if isinstance(use, Supposed) else 1 for use in uses)


def effort_of(uses: Sequence[Use]) -> tuple[int, int]:
    return TIERS.index(tier_of(uses)), size_of(uses)


def trimmed(uses: Sequence[Use], start: Sequence[CardSet], goal: Goal) -> list[Use]:
    """The uses without any that can be spared. Later, and so harder, ones are dropped first."""
    states = [list(start)]
    for use in uses:
        if reached(goal, states[-1]):
            break
        states.append(replay([use], states[-1]))
    kept: list[Use] = []
    needed = {*goal.slots} if isinstance(goal, Claimed) else {part.slot for part in parts_of(goal)}
    for index in reversed(range(len(states) - 1)):
        use = uses[index]
        if (not kept or use.slot in needed) and not reached(goal, replay(kept, states[index])):
            kept.insert(0, use)
            needed |= {use.slot, *use.reads}
    return kept


@cache
def _up_to(tier: Tier, techniques: tuple[type[Use], ...]) -> list[type[Use]]:
    return [one for one in techniques if TIERS.index(one.tier) <= TIERS.index(tier)]


class Reasoner:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.start, self._stages = nothing_known(position), stages_of(position)
        for clue in position.every_clue:
            # Each technique picks out its own kind of clue, so this is where a new kind must be met.
            if not isinstance(clue, Within | Out | Some | Declared | Claimed):
                assert_never(clue)
        self._suppositions = 0

    def argument(self, goal: Goal, tier: Tier = "fiendish") -> list[Use] | None:
        """A trimmed argument for the goal; None if techniques up to `tier` cannot reach it."""
        uses, domains = self.deduce(tier, lambda domains: reached(goal, domains))
        if isinstance(goal, Claimed):
            direct = trimmed(uses, self.start, goal) if reached(goal, domains) else None
            return self._or_by_denial(goal, direct, tier)
        if tier == "fiendish" and not reached(goal, domains):
            if _unmet(goal, self.possible):
                return None
            if goal is None and all(self.possible):
                return None
            self._suppose_until(goal, domains, uses, self.possible)
        return trimmed(uses, self.start, goal) if reached(goal, domains) else None

    def _or_by_denial(
        self, goal: Claimed, direct: list[Use] | None, tier: Tier
    ) -> list[Use] | None:
        """The easier of an argument for a claim, and one that leaves its denial no world."""
        if direct is not None and tier_of(direct) == "easy":
            return direct
        denying = Reasoner(self.position.plus(denial_of(goal)))
        found = [direct, denying.argument(None, tier if direct is None else "hard")]
        return min((uses for uses in found if uses is not None), key=effort_of, default=None)

    @cached_property
    def possible(self) -> list[CardSet]:
        """The search only says which suppositions are worth trying; it proves nothing here."""
        present = possible_cards(self.position, find_world)
        earlier = self.start[len(present) :]
        return present + (earlier if all(present) else [0] * len(earlier))

    def deduce(
        self, tier: Tier, done: Callable[[list[CardSet]], bool] = lambda domains: False
    ) -> tuple[list[Use], list[CardSet]]:
        """All that follows without supposing, and the cards that it leaves."""
        uses: list[Use] = []
        domains = self.start[:]
        for technique in _up_to(tier, READING):
            self._apply(technique, domains, uses)
        self._follow(domains, uses, tier, done)
        return uses, domains

    def read(self) -> list[CardSet]:
        """The cards that each slot is left by the clues alone."""
        return self.deduce("easy", lambda domains: True)[1]

    def reaches(self, goal: Goal, tier: Tier) -> bool:
        """Without supposing, in a position that has a world."""
        return reached(goal, self.narrowed(goal, tier))

    def narrowed(self, goal: Goal, tier: Tier, known: Sequence[CardSet] = ()) -> list[CardSet]:
        """What is left, of the cards `known` or read, once the tier reaches the goal or runs out."""
        if self.position.earlier:
            left = list(known) or self.read()
            self._follow(left, [], tier, lambda domains: reached(goal, domains))
            return left
        # No argument is wanted, so the engines' quicker code stands in for two techniques.
        left = list(known) or self.position.domains()
        rows = self.position.rows if RowOrder in _up_to(tier, TECHNIQUES) else ()
        others = [one for one in _up_to(tier, TECHNIQUES) if one not in (Taken, RowOrder)]
        while narrow(left, rows) and not reached(goal, left):
            if not any(self._apply(technique, left, []) for technique in others):
                break
        return left

    def tier_needed(self, goal: Goal) -> Tier:
        """For a goal that follows: the tier of its easiest argument, without making that."""
        return next((tier for tier in TIERS[:-1] if self.reaches(goal, tier)), "fiendish")

    def open_uses(self, domains: Sequence[CardSet], techniques: Iterable[type[Use]]) -> list[Use]:
        """Every use of these techniques that rules something out as things stand."""
        return [
            use
            for technique in techniques
            for stage in self._stages
            for use in technique.find(stage, domains)
            if domains[use.slot] & ~use.keep(domains)
        ]

    def supposition(self, goal: Goal, domains: list[CardSet]) -> Supposed:
        """What to suppose when no technique helps, for a goal that follows."""
        return self._best_supposition(self._candidates(goal, domains, self.possible), domains)

    def _apply(self, technique: type[Use], domains: list[CardSet], uses: list[Use]) -> bool:
        before = len(uses)
        found = (use for stage in self._stages for use in technique.find(stage, domains))
        for use in found if all(domains) else ():
            if domains[use.slot] & ~(keep := use.keep(domains)):
                domains[use.slot] &= keep
                uses.append(use)
                if not domains[use.slot]:
                    break
        return len(uses) > before

    def _follow(
        self,
        domains: list[CardSet],
        uses: list[Use],
        tier: Tier,
        done: Callable[[list[CardSet]], bool],
    ) -> None:
        allowed = _up_to(tier, TECHNIQUES)
        while not done(domains) and any(self._apply(t, domains, uses) for t in allowed):
            pass

    def _suppose_until(
        self, goal: Goal, domains: list[CardSet], uses: list[Use], possible: Sequence[CardSet]
    ) -> None:
        while not reached(goal, domains):
            use = self._best_supposition(self._candidates(goal, domains, possible), domains)
            domains[use.slot] &= ~use.cards
            uses.append(use)
            self._follow(domains, uses, "hard", lambda domains: reached(goal, domains))

    def _candidates(
        self, goal: Goal, domains: list[CardSet], possible: Sequence[CardSet]
    ) -> list[list[tuple[int, CardSet]]]:
        """False suppositions in groups, those nearest the goal first."""
        in_use = dict.fromkeys(slot for stage in self._stages for slot in stage.slots)
        slots = sorted(in_use, key=lambda slot: domains[slot].bit_count())
        others = [
            (slot, 1 << card)
            for slot in slots
            for card in members(domains[slot] & ~possible[slot])
            if domains[slot] != 1 << card
        ]
        goal = _unmet(goal, domains)
        if goal is None:
            return [others]
        against = domains[goal.slot] & ~goal.cards
        return [[(goal.slot, against)], [(goal.slot, 1 << c) for c in members(against)], others]

    def _best_supposition(
        self, groups: list[list[tuple[int, CardSet]]], domains: list[CardSet]
    ) -> Supposed:
        for group in groups:
            found: list[Supposed] = []
            for slot, cards in group:
                if len(found) < _SUPPOSITIONS_COMPARED and (
                    use := self._refute(slot, cards, domains)
                ):
                    found.append(use)
            if found:
                return min(found, key=lambda use: size_of(use.argument))
        nested = self._refute(*groups[0][0], domains, nest=True)
        assert nested is not None
        return nested

    def _refute(
        self, slot: int, cards: CardSet, domains: list[CardSet], nest: bool = False
    ) -> Supposed | None:
        self._suppositions += 1
        if self._suppositions > _MAX_SUPPOSITIONS:
            raise too_long()
        start = [*domains[:slot], domains[slot] & cards, *domains[slot + 1 :]]
        supposed = start[:]
        uses: list[Use] = []
        self._follow(supposed, uses, "hard", lambda domains: not all(domains))
        if nest:
            self._suppose_until(None, supposed, uses, [0] * len(domains))
        if all(supposed):
            return None
        argument = trimmed(uses, start, None)
        reads = {other for use in argument for other in (use.slot, *use.reads)}
        clues = dict.fromkeys(clue for use in argument for clue in use.clues)
        return Supposed(slot, cards, argument, reads=tuple(reads), clues=tuple(clues))


# Arguments that rest on no line that could be spared.


def follows(position: Position, goal: Goal) -> bool:
    if goal is None:
        return find_world(position) is None
    if isinstance(goal, Claimed):
        return find_world(position.plus(denial_of(goal))) is None
    return not any(find_world(position.plus(Within(p.slot, ~p.cards))) for p in parts_of(goal))


def lines_of(uses: Sequence[Use]) -> list[int]:
    return lines_in(clue for use in uses for clue in use.clues)


def none_to_spare(position: Position, goal: Goal, lines: Sequence[int]) -> list[int]:
    """Some of these lines: enough for the goal together, and each of them needed."""
    kept = set(lines)
    position = position.keeping(kept)
    for line in lines:
        if follows(position.keeping(kept - {line}), goal):
            kept.remove(line)
    return sorted(kept)


def easiest_argument(position: Position, goal: Goal) -> list[Use]:
    """For a goal that follows."""
    uses = Reasoner(position).argument(goal)
    assert uses is not None
    return uses


def with_fewer_lines(position: Position, goal: Goal, uses: list[Use]) -> list[Use]:
    """An easy argument without the lines that another easy one does not need. It takes no search."""
    for line in lines_of(uses) if tier_of(uses) == "easy" else ():
        if line in (lines := set(lines_of(uses))):
            fewer = Reasoner(position.keeping(lines - {line})).argument(goal, "easy")
            uses = uses if fewer is None else fewer
    return uses


def lean_argument(position: Position, goal: Goal, easiest: list[Use] | None = None) -> list[Use]:
    """The easiest argument picks the lines, and is redone if one can go."""
    uses = easiest_argument(position, goal) if easiest is None else easiest
    lines = lines_of(uses)
    if (fewer := none_to_spare(position, goal, lines)) != lines:
        return easiest_argument(position.keeping(set(fewer)), goal)
    return uses
