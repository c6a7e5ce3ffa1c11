"""The easiest next deduction."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardsleuth.explain.lines import lines_of
from cardsleuth.explain.proof import proof_of
from cardsleuth.explain.reasoner import Reasoner, size_of, tier_of, trimmed
from cardsleuth.explain.techniques import Answered, SeenElsewhere, Use, replay
from cardsleuth.explain.voice import Voice
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Within
from cardsleuth.model.phrases import counted
from cardsleuth.model.proof import TIERS, Proof
from cardsleuth.reading.view import View, json_heading
from cardsleuth.reading.words import words_of

HINT_DEGREES = 4


@dataclass(frozen=True)
class Hint:
    """A deduction, to be shown by degrees: that there is one, where, which technique, the proof."""

    view: View
    place: str | None
    degrees: tuple[str, ...]
    proof: Proof | None

    def to_json(self, *, degree: int = HINT_DEGREES) -> dict[str, Any]:
        """Returns the object that `hint --json` prints. It holds nothing past `degree`."""
        shown: dict[str, Any] = {"found": self.proof is not None}
        if self.proof is not None:
            parts: list[dict[str, Any]] = [
                {"tier": self.proof.tier},
                {"place": self.place},
                {"technique": _key_technique(self.proof)},
                self.proof.to_json(),
            ]
            shown |= {key: value for part in parts[:degree] for key, value in part.items()}
        return json_heading(self.view) | shown | {"hints": list(self.degrees[:degree])}


def hint_for(voice: Voice, about: str | None) -> Hint:
    view = voice.view
    only = None if about is None else voice.slot("".join(words_of(about)))
    found = next(filter(None, _deductions(voice, only)), None)
    if found is None:
        nothing = (
            "There is nothing more to work out yet: all that follows can be read off the record."
        )
        return Hint(view, None, (nothing,), None)
    goal, uses = found
    # A hint has no question to keep to, so it says all that its argument shows.
    position = view.position
    goal = Within(goal.slot, replay(uses, [position.cards] * position.slots)[goal.slot])
    proof, place = proof_of(uses, goal, voice), voice.place(goal.slot)
    fixed = goal.cards.bit_count() == 1
    degrees = (
        f"{'A card can be worked out' if fixed else 'Something can be ruled out'}. It is "
        f"{proof.tier}, and takes {counted(len(proof.steps), 'step')}.",
        f"Look at {place}.",
        f"The technique: {_key_technique(proof)}.",
        f"{place[0].upper() + place[1:] if ' ' in place else place} is {voice.cards(goal.cards)}.",
    )
    return Hint(view, voice.places[goal.slot], degrees, proof)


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
        return min(argued, key=lambda p: (TIERS.index(tier_of(p[1])), size_of(p[1])), default=None)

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
    shown = {c.slot for c in position.clues if isinstance(c, Within) and c.cards.bit_count() == 1}
    yield easiest(
        [Within(s, possible[s]) for s in fixing if possible[s].bit_count() == 1 and s not in shown]
    )
    yield easiest(narrowings(voice.wanted(), read))
    yield easiest(narrowings(list(voice.places), read))
    yield easiest(narrowings([slot for slot in fixing if told[slot] != position.cards], told))
