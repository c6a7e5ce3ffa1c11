"""Judging a claim."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.explain.lines import follows, lean_argument
from cardsleuth.explain.proof import proof_of
from cardsleuth.explain.voice import Voice
from cardsleuth.model.clues import Within
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.proof import Proof
from cardsleuth.reading.view import NamedWorld, View, json_heading
from cardsleuth.reading.words import words_of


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
    example: NamedWorld | None
    counterexample: NamedWorld | None
    open_to_all: bool | None
    may_flip: bool | None

    @property
    def chance(self) -> Fraction:
        """Returns the share of the worlds in which the claim holds."""
        return Fraction(self.holds, self.worlds)

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `check --json` prints."""
        known = {
            k: v for k, v in vars(self).items() if v is not None and k not in ("view", "proof")
        }
        proof = self.proof.to_json() if self.proof else {"lines": [], "steps": []}
        return json_heading(self.view) | known | proof


def claim_of(voice: Voice, claim: str) -> tuple[Within, str]:
    """The claim as a clue, and said back."""
    seats = voice.view.seats
    words = seats.joined(words_of(claim))
    try:
        asked = voice.claim(words)
    except CardsleuthError as error:
        error.source = "the claim"
        raise
    first, *rest = words
    said = " ".join(word for word in rest[seats.find(first) is not None :] if word != "is")
    return asked, f"{voice.place(asked.slot)} is {said}"


def verdict_on(voice: Voice, asked: Within, said: str) -> Verdict:
    return replace(_judge(voice, asked), claim=said)


def reasons(voice: Voice) -> dict[str, Verdict]:
    """By place: why each card that a solution announces is certain."""
    return {voice.places[claim.slot]: _judge(voice, claim) for claim in voice.announced()}


def _judge(voice: Voice, asked: Within) -> Verdict:
    view, position = voice.view, voice.view.position
    denied = Within(asked.slot, position.cards & ~asked.cards)
    tally = count(position)
    holds = sum(n for card, n in tally.slots[asked.slot].items() if asked.cards >> card & 1)
    goal = asked if holds == tally.worlds else None if holds else denied
    proof = example = counterexample = open_to_all = None
    if goal is None:
        worlds = (find_world(position.plus(clue)) for clue in (asked, denied))
        example, counterexample = (view.named(world) if world else None for world in worlds)
    else:
        public = view.open_position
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
