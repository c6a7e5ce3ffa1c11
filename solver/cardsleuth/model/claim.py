"""A claim that has been read, and the logic that joins claims."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from cardsleuth.model.cards import CardSet, union
from cardsleuth.model.errors import ReadError
from cardsleuth.model.formulas import Formula, all_of, any_of, opposite

ATOM, AND, OR, LOOSE = range(4)


class NoReadingError(Exception):
    """The words fit a form, but cannot be meant that way."""


@dataclass(frozen=True, slots=True)
class Claim:
    """`words` say it back in full, and read as the same claim and no other. `denial` says its opposite.

    `looseness` tells where it needs brackets, and `options` are the claims of which it is an `or`.
    `possible` are the parts of which it says only that each could be; the others are then `asserted`.
    `reasons` are those that it gives for itself. `held` are the single cards that it says a player has.
    `ranked` holds the seats whose cards it names by size, as in 'highest', which takes a row in order.
    """

    formula: Formula
    words: str
    denial: str = ""
    looseness: int = ATOM
    options: "tuple[Claim, ...]" = ()
    possible: "tuple[Claim, ...]" = ()
    asserted: "tuple[Claim, ...]" = ()
    reasons: "tuple[Claim, ...]" = ()
    ranked: frozenset[int] = frozenset()
    held: CardSet = 0

    def __hash__(self) -> int:
        return hash(self.words)

    @property
    def key(self) -> Hashable:
        """Equal for two readings that are plainly one."""
        parts = (tuple(one.key for one in some) for some in (self.possible, self.reasons))
        return self.formula, len(self.options), *parts

    def denied(self) -> "Claim":
        words = self.denial or f"it is false that ({self.words})"
        return Claim(opposite(self.fact), words, self.within(ATOM))

    def unless(self, denied: bool) -> "Claim":
        return self.denied() if denied else self

    def within(self, looseness: int) -> str:
        return f"({self.words})" if self.looseness > looseness else self.words

    @property
    def fact(self) -> Formula:
        """The formula, for a place in which 'could be' and 'because' have no meaning."""
        if self.possible or self.reasons:
            raise ReadError(
                "'Could be', 'might be' and 'because' can only be checked by themselves.",
                "Here, say what is so, as in 'secret is 7 or 9'.",
                "not_a_fact",
            )
        return self.formula


def both(claims: Sequence[Claim]) -> Claim:
    if not claims[1:]:
        return claims[0]
    if any(claim.reasons for claim in claims):
        raise NoReadingError
    possible = tuple(part for claim in claims for part in claim.possible)
    asserted = (
        part for claim in claims for part in (claim.asserted if claim.possible else [claim])
    )
    return Claim(
        all_of(claim.formula for claim in claims),
        " and ".join(claim.within(AND) for claim in claims),
        looseness=AND,
        possible=possible,
        asserted=tuple(asserted) if possible else (),
        held=union(claim.held for claim in claims),
    )


def either(claims: Sequence[Claim]) -> Claim:
    """`and` within `or` needs no brackets, but gets them, so that the reading shows."""
    if all(claim.possible and not claim.asserted for claim in claims):
        return both(claims)
    if not claims[1:]:
        return claims[0]
    return Claim(
        any_of(claim.fact for claim in claims),
        " or ".join(c.words if c.looseness == OR else c.within(ATOM) for c in claims),
        looseness=OR,
        options=tuple(option for claim in claims for option in claim.options or [claim]),
        held=union(claim.held for claim in claims),
    )


def implication(cause: Claim, effect: Claim) -> Claim:
    formula = any_of([opposite(cause.fact), effect.fact])
    return Claim(formula, f"if {cause.within(ATOM)} then {effect.within(ATOM)}", looseness=LOOSE)


def equivalence(one: Claim, other: Claim) -> Claim:
    formula = any_of([all_of([one.fact, other.fact]), opposite(any_of([one.fact, other.fact]))])
    words = f"{one.within(ATOM)} exactly when {other.within(ATOM)}"
    return Claim(formula, words, looseness=LOOSE)


def possibly(claim: Claim) -> Claim:
    """Each option of an `or` is asked about for itself."""
    parts = (
        Claim(True, f"it is possible that {part.within(ATOM)}", looseness=LOOSE, possible=(part,))
        for part in claim.options or [replace(claim, formula=claim.fact)]
    )
    return both([*parts])


class Question(NamedTuple):
    """`what` a slot can be, `where` cards are, what `settles` a slot, or if we `may` flip or declare."""

    kind: Literal["what", "where", "settles", "may"]
    slot: int | None = None
    cards: CardSet = 0
    words: str = ""


def as_a_claim(sentence: Claim | Question) -> Claim:
    if isinstance(sentence, Question):
        raise ReadError("That is a question, not a claim.", "Put it to 'ask'.", "bad_claim")
    return sentence


def as_a_fact(sentence: Claim | Question) -> Claim:
    """For a clue. Raises ReadError if it only asks what is, or what could be."""
    claim = as_a_claim(sentence)
    return replace(claim, formula=claim.fact)
