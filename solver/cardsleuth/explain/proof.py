"""Turns an argument into a proof that can be read."""

from collections.abc import Sequence
from dataclasses import replace

from cardsleuth.explain.joint_techniques import Clash
from cardsleuth.explain.lines import lines_of
from cardsleuth.explain.outline import Point, outline
from cardsleuth.explain.reasoner import Goal, tier_of
from cardsleuth.explain.stages import nothing_known
from cardsleuth.explain.techniques import Answered, SeenElsewhere, Supposed, Use
from cardsleuth.explain.voice import Voice
from cardsleuth.explain.wording import Wording
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.claim import Claim
from cardsleuth.model.clues import DENIED, Claimed, Within
from cardsleuth.model.proof import Proof, Step

_READ_OFF, _DENYING = "reading the claim off", "suppose the opposite"


def proof_of(uses: Sequence[Use], goal: Goal, voice: Voice, claim: Claim | None = None) -> Proof:
    """With the `claim` that the goal stands for, the proof ends in the asker's own words."""
    points = outline(uses, nothing_known(voice.view.position))
    if not isinstance(goal, Claimed):
        asked = goal if isinstance(goal, Within) else None
        steps = _steps(_grouped(points), Wording(voice), asked, claim.words if claim else "")
    elif claim and any(map(_denies, uses)):
        steps = _by_denial(points, claim, voice)
    else:
        steps = _read_off(points, goal, Wording(voice))
    return Proof(tier_of(uses), tuple(lines_of(uses)), tuple(steps))


def _steps(
    groups: list[list[Point]],
    wording: Wording,
    asked: Within | None = None,
    words: str = "",
    first: int = 1,
) -> list[Step]:
    voice = wording.voice
    for number, group in enumerate(groups, first):
        for point in group:
            point.number = number
    steps = []
    for group in groups:
        point, use = group[0], group[0].uses[0]
        shown: dict[int, CardSet] = {one.slot: one.after for one in group}
        # The last step claims what was asked, and gives away no more.
        if asked and group is groups[-1] and point.after:
            shown = {point.slot: asked.cards & voice.view.position.cards}
            text = wording.sentence(point, shown[point.slot], words)
        else:
            text = wording.together(group) if group[1:] else wording.sentence(point, point.after)
        own = [] if isinstance(use, Supposed) else [u for one in group for u in one.uses]
        premises = {premise.number for premise in point.premises}
        premises |= {wording.denial_step} if any(map(_denies, own)) else set()
        steps.append(
            Step(
                number=point.number,
                technique=use.name,
                tier=use.tier,
                text=text,
                conclusion={
                    voice.every_place[slot]: [*map(voice.view.card, members(cards))]
                    for slot, cards in shown.items()
                },
                lines=tuple(lines_of(own)),
                steps=tuple(sorted(premises)),
                depth=point.depth,
                supposes=point.opens,
            )
        )
    return steps


def _read_off(points: list[Point], goal: Claimed, wording: Wording) -> list[Step]:
    steps = _steps(_grouped(points, ending=False), wording)
    last = {point.slot: point for point in points if point.slot in goal.slots}
    premises = tuple(sorted({point.number for point in last.values()}))
    text = wording.read_off([*last.values()], goal.words)
    return [
        *steps,
        Step(len(steps) + 1, _READ_OFF, "easy", text, {}, (), premises, 0, False, goal.words),
    ]


def _by_denial(points: list[Point], claim: Claim, voice: Voice) -> list[Step]:
    use, denial = points[0].uses[0], claim.denied().words
    if isinstance(use, Clash):
        text, lines = Wording(voice).entailed(use, claim.words), tuple(lines_of([use]))
        return [Step(1, use.name, use.tier, text, {}, lines, (), 0, False, claim.words)]
    # What holds anyway is said first.
    plain: list[Point] = []
    for point in points[:-1]:
        own = point.depth == 0 and not any(map(_denies, point.uses))
        plain += [point] if own and all(premise in plain for premise in point.premises) else []
    before = _steps(_grouped(plain, ending=False), Wording(voice))
    wording = Wording(voice, len(before) + 1, denial)
    supposed = [[point] for point in points if point not in plain]
    within = _steps(supposed, wording, first=wording.denial_step + 1)
    start, end = wording.denial_step, within[-1].number
    opening, closing = wording.denial(end, claim.words)
    return [
        *before,
        Step(start, _DENYING, "medium", opening, {}, (), (), 1, True, denial),
        *(replace(step, depth=step.depth + 1) for step in within),
        Step(end + 1, _DENYING, "medium", closing, {}, (), (start, end), 0, False, claim.words),
    ]


def _denies(use: Use) -> bool:
    return any(clue.line == DENIED for clue in use.clues)


def _grouped(points: list[Point], *, ending: bool = True) -> list[list[Point]]:
    """Slots that are only read off the record share a step, as do those that lose the same cards.

    If the points are the `ending` of a proof, the last has a step to itself.
    """
    narrowed = {point.rests_on.get(point.slot) for point in points if not point.opens}
    fresh = [p for p in (points[:-1] if ending else points) if not p.premises and not p.depth]
    read = [p for p in fresh if isinstance(p.uses[0], Answered) and p not in narrowed]
    read = sorted(read, key=lambda point: point.uses[0].clues[0].line) if read[3:] else []
    groups: dict[object, list[Point]] = {"read": read} if read else {}
    for point in (point for point in points if point not in read):
        alike = point in fresh and isinstance(point.uses[0], SeenElsewhere)
        key = frozenset(clue for use in point.uses for clue in use.clues) if alike else point
        groups.setdefault(key, []).append(point)
    return list(groups.values())
