"""Checking a claim, and giving a hint."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from cardsleuth.api.arguments import expect
from cardsleuth.api.consistency import working_on
from cardsleuth.cards import CardSet
from cardsleuth.clues import Within
from cardsleuth.deck import noting_deck
from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.errors import CardsleuthError
from cardsleuth.explain.lines import follows, lean_argument, lines_of
from cardsleuth.explain.proof import Proof, proof_of
from cardsleuth.explain.reasoner import Reasoner, size_of, tier_of, trimmed
from cardsleuth.explain.techniques import TIERS, Answered, SeenElsewhere, Use, replay
from cardsleuth.explain.voice import Voice
from cardsleuth.games import voice_of
from cardsleuth.solution import Solution
from cardsleuth.text.phrases import counted
from cardsleuth.text.words import words_of
from cardsleuth.view import View, json_heading

HINT_DEGREES = 4


@dataclass(frozen=True)
class Verdict:
    """Whether a claim is certain, possible or impossible, and why.

    A possible claim has an `example` world in which it holds and a `counterexample`; the others have
    a `proof`. `open_to_all` says whether the public view settles it too. `may_flip` is None unless
    the claim names one card for a face-down Hidden card.
    """

    view: View
    claim: str
    verdict: Literal["certain", "possible", "impossible"]
    worlds: int
    holds: int
    proof: Proof | None
    example: dict[str, int | str] | None
    counterexample: dict[str, int | str] | None
    open_to_all: bool | None
    may_flip: bool | None

    @property
    def chance(self) -> Fraction:
        return Fraction(self.holds, self.worlds)

    def to_json(self) -> dict[str, Any]:
        """The object that `check --json` prints."""
        known = {
            k: v for k, v in vars(self).items() if v is not None and k not in ("view", "proof")
        }
        proof = self.proof.to_json() if self.proof else {"lines": [], "steps": []}
        return json_heading(self.view) | known | proof


def check(view: View, claim: str) -> Verdict:
    """Judges a claim such as `b2 9`, `secret odd` or `a1 kirin`."""
    expect(view, View, "view")
    expect(claim, str, "claim")
    voice = voice_of(view)
    with noting_deck(view.deck):
        try:
            asked = voice.claim(view._seats.joined(words_of(claim)))
        except CardsleuthError as error:
            error.source = "the claim"
            raise
    first, *rest = view._seats.joined(words_of(claim))
    said = " ".join(word for word in rest[view._seats.find(first) is not None :] if word != "is")
    return replace(_judge(voice, asked), claim=f"{voice.place(asked.slot)} is {said}")


def reasons_for(solution: Solution) -> dict[str, Verdict]:
    """By place: why each card that the solution announces is certain."""
    voice = voice_of(solution.view)
    return {voice.places[claim.slot]: _judge(voice, claim) for claim in solution._announced()}


def _judge(voice: Voice, asked: Within) -> Verdict:
    view, position = voice.view, voice.view._position
    with working_on(view):
        denied = Within(asked.slot, position.cards & ~asked.cards)
        tally = count(position)
        holds = sum(n for card, n in tally.slots[asked.slot].items() if asked.cards >> card & 1)
        goal = asked if holds == tally.worlds else None if holds else denied
        proof = example = counterexample = open_to_all = None
        if goal is None:
            worlds = (find_world(position.plus(clue)) for clue in (asked, denied))
            example, counterexample = (view._named(world) if world else None for world in worlds)
        else:
            public = view._open_position
            open_to_all = None if public is None else follows(public, goal)
            # What is open to all is proved from open lines, so that it can be read out.
            basis = public if public and open_to_all else position
            proof = proof_of(lean_argument(basis, goal), goal, voice)
    return Verdict(
        view,
        f"{voice.place(asked.slot)} is {voice.cards(asked.cards)}",
        "possible" if goal is None else "certain" if holds else "impossible",
        tally.worlds,
        holds,
        proof,
        example,
        counterexample,
        open_to_all,
        voice.may_flip(asked, bool(holds and open_to_all)),
    )


@dataclass(frozen=True)
class Hint:
    """A deduction, to be shown by degrees: that there is one, where, which technique, the proof."""

    view: View
    place: str | None
    degrees: tuple[str, ...]
    proof: Proof | None

    def to_json(self, *, degree: int = HINT_DEGREES) -> dict[str, Any]:
        """The object that `hint --json` prints. It holds nothing past `degree`."""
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


def hint(view: View, *, about: str | None = None) -> Hint:
    """The easiest next deduction, anywhere or `about` one place. Its `proof` is None if there is none."""
    expect(view, View, "view")
    voice = voice_of(view)
    with working_on(view):
        only = None if about is None else voice.slot("".join(words_of(about)))
        found = next(filter(None, _deductions(voice, only)), None)
    if found is None:
        nothing = (
            "There is nothing more to work out yet: all that follows can be read off the record."
        )
        return Hint(view, None, (nothing,), None)
    goal, uses = found
    # A hint has no question to keep to, so it says all that its argument shows.
    position = view._position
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
    position = voice.view._position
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
