"""Turns an argument into a proof that can be read."""

from collections.abc import Sequence

from cardsleuth.explain.lines import lines_of
from cardsleuth.explain.outline import Point, outline
from cardsleuth.explain.reasoner import Goal, tier_of
from cardsleuth.explain.techniques import Answered, Supposed, Use
from cardsleuth.explain.voice import Voice
from cardsleuth.explain.wording import Wording
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.clues import Within
from cardsleuth.model.proof import Proof, Step


def proof_of(uses: Sequence[Use], goal: Goal, voice: Voice) -> Proof:
    position, wording = voice.view.position, Wording(voice)
    points = outline(uses, [position.cards] * position.slots)
    groups = _grouped(points)
    for number, group in enumerate(groups, 1):
        for point in group:
            point.number = number

    def shown(point: Point) -> CardSet:
        # The last step claims what was asked, and gives away no more.
        if isinstance(goal, Within) and point is points[-1] and point.after:
            return goal.cards & position.cards
        return point.after

    steps = []
    for group in groups:
        first, use = group[0], group[0].uses[0]
        own = [] if isinstance(use, Supposed) else [u for point in group for u in point.uses]
        steps.append(
            Step(
                number=first.number,
                technique=use.name,
                tier=use.tier,
                text=wording.sightings(group)
                if group[1:]
                else wording.sentence(first, shown(first)),
                conclusion={
                    voice.places[p.slot]: [*map(voice.view.card, members(shown(p)))] for p in group
                },
                lines=tuple(lines_of(own)),
                steps=tuple(sorted({premise.number for premise in first.premises})),
                depth=first.depth,
                supposes=first.opens,
            )
        )
    return Proof(tier_of(uses), tuple(lines_of(uses)), tuple(steps))


def _grouped(points: list[Point]) -> list[list[Point]]:
    """Slots that are only read off the record, and never narrowed again, share one step."""
    narrowed = {point.rests_on.get(point.slot) for point in points if not point.opens}

    def only_read(point: Point) -> bool:
        plain = isinstance(point.uses[0], Answered) and not point.premises
        return plain and point not in narrowed and point is not points[-1]

    read = [point for point in points if only_read(point)]
    if len(read) >= 4:
        return [sorted(read, key=lambda point: point.uses[0].clues[0].line)] + [
            [point] for point in points if point not in read
        ]
    return [[point] for point in points]
