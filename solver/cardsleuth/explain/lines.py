"""Arguments that rest on no line that could be spared."""

from collections.abc import Sequence

from cardsleuth.engines.search import find_world
from cardsleuth.explain.reasoner import Goal, Reasoner, denial_of, parts_of, tier_of
from cardsleuth.explain.techniques import Use
from cardsleuth.model.clues import Claimed, Within, lines_in
from cardsleuth.model.position import Position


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
