"""A claim that has been read, and the logic that joins claims."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardsleuth.model.formulas import Formula, all_of, any_of, opposite

_ATOM, _AND, _OR, _IF = range(4)


@dataclass(frozen=True, slots=True)
class Claim:
    """`words` say it back in full, and read as the same claim. `denial` says its opposite.

    `looseness` tells where it needs brackets. `ranked` holds the seats whose cards it names by
    their size, as in 'highest', which takes a row that is in order.
    """

    formula: Formula
    words: str
    denial: str = ""
    looseness: int = _ATOM
    ranked: frozenset[int] = frozenset()

    def denied(self) -> "Claim":
        words = self.denial or f"it is false that ({self.words})"
        return Claim(opposite(self.formula), words, self.within(_ATOM))

    def unless(self, denied: bool) -> "Claim":
        return self.denied() if denied else self

    def within(self, looseness: int) -> str:
        return f"({self.words})" if self.looseness > looseness else self.words


def both(claims: Sequence[Claim]) -> Claim:
    words = " and ".join(claim.within(_AND) for claim in claims)
    return Claim(all_of(c.formula for c in claims), words, "", _AND) if claims[1:] else claims[0]


def either(claims: Sequence[Claim]) -> Claim:
    """`and` within `or` needs no brackets, but gets them, so that the reading shows."""
    words = " or ".join(
        claim.words if claim.looseness == _OR else claim.within(_ATOM) for claim in claims
    )
    return Claim(any_of(c.formula for c in claims), words, "", _OR) if claims[1:] else claims[0]


def implication(cause: Claim, effect: Claim) -> Claim:
    formula = any_of([opposite(cause.formula), effect.formula])
    return Claim(formula, f"if {cause.within(_OR)} then {effect.within(_OR)}", "", _IF)
