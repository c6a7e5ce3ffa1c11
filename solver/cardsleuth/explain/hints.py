"""The easiest next deduction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardsleuth.explain.reasoner import Reasoner, effort_of, lines_of, tier_of, trimmed
from cardsleuth.explain.techniques import (
    Answered,
    SeenElsewhere,
    Supposed,
    Taken,
    Use,
    nothing_known,
    replay,
    stages_of,
)
from cardsleuth.explain.verdicts import proof_of
from cardsleuth.explain.voice import Voice
from cardsleuth.model.cards import CardSet, card_set, members
from cardsleuth.model.phrases import capitalised, counted
from cardsleuth.model.position import Within
from cardsleuth.model.proof import TIERS, Proof, Step
from cardsleuth.records.view import View, json_heading
from cardsleuth.records.words import words_of

HINT_DEGREES = 4
MAX_HINTS = 1_000
_MOST_STEPS = 4
_READING = (Answered.name, SeenElsewhere.name)


@dataclass(frozen=True)
class Hint:
    """A deduction, to be shown by degrees: that there is one, where, which technique, the proof.

    It is the `number`th on the way to something worth knowing, and `more` says that another follows.
    Its steps go on from those of the hints before it, and may cite them.
    """

    view: View
    place: str | None
    degrees: tuple[str, ...]
    proof: Proof | None
    number: int = 1
    more: bool = False

    def after(self, degree: int) -> tuple[int, int] | None:
        """Returns the number and the degree to show after this degree, or None at the very end."""
        if degree < len(self.degrees):
            return self.number, degree + 1
        return (self.number + 1, 1) if self.more else None

    def to_json(self, *, degree: int = HINT_DEGREES) -> dict[str, Any]:
        """Returns the object that `hint --json` prints. It holds nothing past `degree`."""
        shown: dict[str, Any] = {
            "found": self.proof is not None,
            "number": self.number,
            "more": self.more,
        }
        if self.proof is not None:
            parts: list[dict[str, Any]] = [
                {"tier": self.proof.tier},
                {"place": self.place},
                {"technique": _key_technique(self.proof)},
                self.proof.to_json(),
            ]
            shown |= {key: value for part in parts[:degree] for key, value in part.items()}
        return json_heading(self.view) | shown | {"hints": list(self.degrees[:degree])}


def hint_for(voice: Voice, about: str | None, number: int) -> Hint:
    view, position = voice.view, voice.view.position
    only = None if about is None else _slot_named(voice, about)
    found = next(filter(None, _deductions(voice, only)), None)
    if found is None:
        nothing = (
            "There is nothing more to work out yet: all that follows can be read off the record."
        )
        return Hint(view, None, (nothing,), None, number)
    goal, uses = found
    # A hint has no question to keep to, so it says all that its argument shows.
    goal = Within(goal.slot, replay(uses, nothing_known(position))[goal.slot])
    return hint_along(voice, proof_of(uses, goal, voice).steps, number)


def _slot_named(voice: Voice, typed: str) -> int:
    """A place as a record has it, or as a hint has named it."""
    called = {tuple(words_of(voice.place(slot))): slot for slot in voice.places}
    words = words_of(typed)
    return called[*words] if tuple(words) in called else voice.slot("".join(words))


def hint_along(voice: Voice, steps: Sequence[Step], number: int) -> Hint:
    parts = inferences(steps)
    if number > len(parts):
        done = f"This line of thought takes only {counted(len(parts), 'hint')}."
        return Hint(voice.view, None, (done,), None, number)
    return _hint(voice, parts[number - 1], number, more=number < len(parts))


def hint_from(
    voice: Voice, known: list[CardSet], goal: tuple[Within, ...], number: int = 1
) -> tuple[Hint, Within] | None:
    """The next thought on the way from the cards `known` for each slot to a goal that follows, and
    what it leaves for its slot. None if the goal is reached.
    """
    reasoner = Reasoner(voice.view.position)
    reasoner.start = known
    if not (argument := reasoner.argument(goal)):
        return None

    def effort(uses: list[Use]) -> tuple[bool, int, int]:
        left = replay(uses, known)[uses[0].slot].bit_count()
        # Mere crossing off can wait until it settles a card, or leads on.
        is_chore = left > 1 and all(isinstance(use, Taken) for use in uses)
        return is_chore, TIERS.index(tier_of(uses)), left

    uses = min(_thoughts(argument), key=effort)
    after, slot = replay(uses, known), uses[0].slot
    more = any(after[part.slot] & ~part.cards for part in goal)
    steps = proof_of(uses, None, voice, known=known).steps
    return _hint(voice, steps, number, more=more), Within(slot, after[slot])


def _thoughts(argument: Sequence[Use]) -> list[list[Use]]:
    """For each slot, the uses that wait for no step about another. A supposition stands alone."""
    thoughts: dict[int, list[Use]] = {}
    narrowed, ended = set[int](), set[int]()
    for use in argument:
        is_ready = use.slot not in ended and narrowed.isdisjoint({*use.reads} - {use.slot})
        stands_alone = isinstance(use, Supposed)
        if is_ready and not (stands_alone and use.slot in narrowed):
            thoughts.setdefault(use.slot, []).append(use)
        if stands_alone or not is_ready:
            ended.add(use.slot)
        narrowed.add(use.slot)
    return [*thoughts.values()]


def inferences(steps: Sequence[Step]) -> list[Sequence[Step]]:
    """A proof in parts of a few steps, each ending in something that no one line tells."""
    behind: dict[int, set[int]] = {}
    for step in steps:
        behind[step.number] = {step.number}.union(*(behind[number] for number in step.steps))

    def is_news(step: Step) -> bool:
        lines = {line for number in behind[step.number] for line in steps[number - 1].lines}
        needed = 2 if step.technique in _READING else 1
        return len(step.conclusion) == 1 and not step.supposes and len(lines) >= needed

    def is_one_thought(part: Sequence[Step]) -> bool:
        tricks = {step.technique for step in part if step.tier != "easy"}
        return len(tricks) < 2 and all(step.number in behind[part[-1].number] for step in part)

    parts, left = [], steps
    while left:
        # The conclusion is kept back while there is anything else to tell.
        ends = [at for at, step in enumerate(left[:-1][:_MOST_STEPS], 1) if is_news(step)]
        whole = [at for at in ends if is_one_thought(left[:at])]
        end = whole[-1] if whole else ends[0] if ends else _MOST_STEPS
        parts.append(left[:end])
        left = left[end:]
    return parts


def _hint(voice: Voice, steps: Sequence[Step], number: int, *, more: bool) -> Hint:
    view, last = voice.view, steps[-1]
    lines = tuple(sorted({line for step in steps for line in step.lines}))
    proof = Proof(max((step.tier for step in steps), key=TIERS.index), lines, tuple(steps))
    name, named = next(iter(last.conclusion.items()))
    place = voice.place(next(slot for slot, key in voice.every_place.items() if key == name))
    cards = card_set(c for c in members(view.position.cards) if view.card(c) in named)
    found = f"{place} is {voice.cards(cards)}" if cards else "that comes to a dead end"
    if last.depth:
        news, found = "A supposition can be followed", f"on what is supposed, {found}"
    else:
        news = "Something can be ruled out" if named[1:] else "A card can be worked out"
    degrees = (
        f"{news}. It is {proof.tier}, and takes {counted(len(steps), 'step')}.",
        f"Look at {view.pointed_at([name]) if name in view.slots else place}.",
        f"The technique: {_key_technique(proof)}.",
        capitalised(f"{found}."),
    )
    return Hint(view, name, degrees, proof, number, more)


def _key_technique(proof: Proof) -> str:
    return next(step.technique for step in reversed(proof.steps) if step.tier == proof.tier)


def _deductions(voice: Voice, only: int | None) -> Iterator[tuple[Within, list[Use]] | None]:
    """The easiest deduction of each sort, the most useful sort first."""
    position = voice.view.position
    reasoner = Reasoner(position)
    uses, left = reasoner.deduce("hard")
    possible = reasoner.possible

    def easiest(goals: list[Within]) -> tuple[Within, list[Use]] | None:
        goals = [goal for goal in goals if only in (None, goal.slot)]
        plain = [goal for goal in goals if not left[goal.slot] & ~goal.cards]
        argued = [(goal, trimmed(uses, reasoner.start, goal)) for goal in plain]
        # What holds in every game, such as 'a1 is not 16', is no deduction.
        argued = [pair for pair in argued if lines_of(pair[1])] or [
            (goal, reasoner.argument(goal) or [])
            for goal in [g for g in goals if g not in plain][:3]
        ]
        return min(argued, key=lambda pair: effort_of(pair[1]), default=None)

    def narrowings(slots: list[int], known: list[CardSet]) -> list[Within]:
        # All that the easiest tier with anything to say rules out, so that the hint is not one card.
        tiers = [reasoner.deduce(tier)[1] for tier in TIERS[:2]] + [left, possible]
        goals = []
        for slot in slots:
            gone = next(filter(None, (known[slot] & ~cards[slot] for cards in tiers)), 0)
            goals += [Within(slot, position.cards & ~gone)] if gone else []
        return goals

    told = replay([use for use in uses if isinstance(use, Answered)], reasoner.start)
    read = replay([use for use in uses if isinstance(use, SeenElsewhere)], told)
    fixing = voice.worth_fixing() if only is None else [only]
    shown = {
        c.slot
        for s in stages_of(position)
        for c in s.position.clues
        if isinstance(c, Within) and c.cards.bit_count() == 1
    }
    yield easiest(
        [Within(s, possible[s]) for s in fixing if possible[s].bit_count() == 1 and s not in shown]
    )
    yield easiest(narrowings(voice.wanted(), read))
    yield easiest(narrowings(list(voice.places), read))
    yield easiest(narrowings([slot for slot in fixing if told[slot] != position.cards], told))
