"""Judging a claim, and turning its argument into a proof that can be read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from cardsleuth.engines.count import MAX_WORLDS, Engine, Progress, count, tally
from cardsleuth.engines.search import find_world
from cardsleuth.explain.joint_techniques import Clash
from cardsleuth.explain.reasoner import (
    Goal,
    easiest_argument,
    follows,
    lean_argument,
    lines_of,
    none_to_spare,
    tier_of,
    with_fewer_lines,
)
from cardsleuth.explain.techniques import Answered, SeenElsewhere, Supposed, Use, nothing_known
from cardsleuth.explain.voice import Voice
from cardsleuth.explain.wording import Point, Wording, outline
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.claim import Claim, both
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import is_one_of
from cardsleuth.model.position import DENIED, Claimed, Clue, Position, Within, clues_claimed
from cardsleuth.model.proof import Proof, Step
from cardsleuth.records.view import NamedWorld, View, json_heading

# Turns an argument into a proof that can be read.

_READ_OFF, _DENYING = "reading the claim off", "suppose the opposite"


def proof_of(
    uses: Sequence[Use],
    goal: Goal,
    voice: Voice,
    claim: Claim | None = None,
    *,
    known: Sequence[CardSet] = (),
) -> Proof:
    """With the `claim` that the goal stands for, the proof ends in the asker's own words.

    It takes for granted that each slot is among the cards `known` for it.
    """
    points = outline(uses, known or nothing_known(voice.view.position))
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


@dataclass(frozen=True)
class Verdict:
    """Whether a claim is certain, possible or impossible, and why. `claim` says it back in full.

    A possible claim has an `example` world in which it holds and a `counterexample`. The others have
    a `proof` with no line to spare, and the `easiest` proof, which may use more lines. `open_to_all`
    says whether the public view settles it too. `may_flip` is None unless the claim names one card
    for a face-down Hidden card. `engine` and `handed_over` are as in a `Solution`.

    Each thing that a claim says `could` be has a verdict of its own, as has all else that it
    `asserted`; the figures are then those of its weakest part. So has each of its `reasons`.
    """

    view: View
    claim: str
    verdict: Literal["certain", "possible", "impossible"]
    worlds: int
    holds: int
    example: NamedWorld | None
    counterexample: NamedWorld | None
    open_to_all: bool | None
    may_flip: bool | None
    easiest: Proof | None = None
    engine: str = "count"
    handed_over: bool = False
    could: "tuple[Verdict, ...]" = ()
    asserted: "Verdict | None" = None
    reasons: "tuple[Verdict, ...]" = ()
    note: str = ""
    _lean: Callable[[], Proof] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def proof(self) -> Proof | None:
        """Returns a proof with no line to spare. It takes longest to find, so it waits to be asked for."""
        return self._lean() if self._lean else None

    @property
    def is_right(self) -> bool:
        """Returns whether it is certain; or, for what 'could be', whether each part is possible."""
        if not self.could:
            return self.verdict == "certain"
        return all(part.holds for part in self.could) and (
            not self.asserted or self.asserted.is_right
        )

    @property
    def chance(self) -> Fraction:
        """Returns the share of the worlds in which the claim holds."""
        return Fraction(self.holds, self.worlds)

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `check --json` prints."""
        apart = ("view", "proof", "_lean", "handed_over", "could", "asserted", "reasons")
        known = {k: v for k, v in vars(self).items() if v not in (None, "") and k not in apart}
        for key, parts in (("could", self.could), ("reasons", self.reasons)):
            shown = [{"claim": p.claim, "verdict": p.verdict, "holds": p.holds} for p in parts]
            known |= {key: shown} if parts else {}
        proof = self.proof.to_json() if self.proof else {"lines": [], "steps": []}
        easiest = {"easiest": self.easiest.to_json()} if self.easiest else {}
        return json_heading(self.view) | known | {"right": self.is_right} | proof | easiest


def reasons(voice: Voice) -> dict[str, Verdict]:
    """By place: why each card that a solution announces is certain."""
    found = {}
    for fixed in voice.announced():
        words = f"{voice.place(fixed.slot)} is {voice.named(fixed.cards)}"
        claim = Claim(is_one_of(fixed.slot, fixed.cards), words)
        found[voice.places[fixed.slot]] = verdict_on(voice, claim)
    return found


def verdict_on(
    voice: Voice,
    claim: Claim,
    engine: Engine = "count",
    max_worlds: int = MAX_WORLDS,
    progress: Progress | None = None,
) -> Verdict:
    def judged(part: Claim) -> Verdict:
        return verdict_on(voice, part, engine, max_worlds, progress)

    if claim.possible:
        could = tuple(map(judged, claim.possible))
        asserted = judged(both(claim.asserted)) if claim.asserted else None
        weakest = min((*could, *filter(None, [asserted])), key=lambda part: part.holds)
        found = replace(weakest, claim=claim.words, could=could, asserted=asserted, may_flip=None)
    else:
        found = _verdict_on(voice, replace(claim, reasons=()), engine, max_worlds, progress)
    return replace(found, reasons=tuple(map(judged, claim.reasons)))


def _verdict_on(
    voice: Voice, claim: Claim, engine: Engine, max_worlds: int, progress: Progress | None
) -> Verdict:
    view, position = voice.view, voice.view.position
    asked, denied = _goal(claim, position), _goal(claim.denied(), position)
    handed_over = False
    if engine == "count":
        worlds, holds, handed_over = _counted(position, _clues(asked, position))
    else:
        listed = tally(engine, position, [asked], max_worlds, progress)
        worlds, holds = listed.worlds, listed.holds[0]
    lean = easiest = example = counterexample = open_to_all = None
    if 0 < holds < worlds:
        each = (find_world(position.plus(*_clues(goal, position))) for goal in (asked, denied))
        example, counterexample = (view.named(world) if world else None for world in each)
    else:
        goal, true = (asked, claim) if holds else (denied, claim.denied())
        public = view.open_position
        open_to_all = None if public is None else follows(public, goal)
        # What is open to all is proved from open lines, so that it can be read out.
        easiest, lean = _proofs(public if public and open_to_all else position, goal, voice, true)
    return Verdict(
        view,
        claim.words,
        "certain" if holds == worlds else "possible" if holds else "impossible",
        worlds,
        holds,
        example,
        counterexample,
        open_to_all,
        voice.may_flip(asked, bool(holds and open_to_all)) if isinstance(asked, Within) else None,
        easiest,
        "cpsat" if handed_over else engine,
        handed_over,
        note="" if holds else voice.not_held(claim.held),
        _lean=lean,
    )


def _goal(claim: Claim, position: Position) -> Within | Claimed:
    first, *others = clues_claimed(claim.formula, claim.words, position.cards)
    if isinstance(first, Within) and not others:
        return first
    return Claimed(claim.formula, words=claim.words)


def _clues(goal: Within | Claimed, position: Position) -> list[Clue]:
    return [goal] if isinstance(goal, Within) else clues_claimed(goal.formula, "", position.cards)


def _counted(position: Position, clues: Sequence[Clue]) -> tuple[int, int, bool]:
    """The worlds in all, those in which the clues hold, and whether CP-SAT had to list them."""
    whole = count(position)
    match clues:
        case [Within(slot, cards)]:
            part, holds = whole, sum(n for c, n in whole.slots[slot].items() if cards >> c & 1)
        case _:
            part = count(position.plus(*clues))
            holds = part.worlds
    return whole.worlds, holds, whole.handed_over or part.handed_over


def _proofs(
    basis: Position, goal: Within | Claimed, voice: Voice, true: Claim
) -> tuple[Proof, Callable[[], Proof]]:
    """The easiest, and a way to the one with no line to spare. The verdict stands if there is neither."""

    def too_long(lines: Sequence[int]) -> Proof:
        with suppress(LimitError):
            lines = none_to_spare(basis, goal, lines)
        return Proof("fiendish", tuple(lines), (), too_long=True)

    try:
        uses = easiest_argument(basis, goal)
        fewer = with_fewer_lines(basis, goal, uses)
        first = proof_of(uses, goal, voice, true)
        spare = first if fewer is uses else proof_of(fewer, goal, voice, true)
        easiest = min(spare, first, key=lambda one: len(one.steps))
    except LimitError:
        neither = too_long(basis.lines)
        return neither, lambda: neither

    def lean() -> Proof:
        with suppress(LimitError):
            fewest = lean_argument(basis, goal, uses)
            return first if fewest is uses else proof_of(fewest, goal, voice, true)
        return too_long(easiest.lines)

    return easiest, lean
