"""Proofs: numbered steps, each with its technique, its premises and its conclusion."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

Tier: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]


TIERS: tuple[Tier, ...] = get_args(Tier)


@dataclass(frozen=True)
class Step:
    """`conclusion` gives the cards left for each place; a place with none is a dead end.

    It follows from the rules, the record's `lines` and the earlier `steps`. A step that `supposes`
    assumes its conclusion instead, and `depth` counts the suppositions in force. `claim` is set
    where the step supposes or concludes a claim about several cards, and reads as that claim.
    """

    number: int
    technique: str
    tier: Tier
    text: str
    conclusion: dict[str, list[int | str]]
    lines: tuple[int, ...]
    steps: tuple[int, ...]
    depth: int
    supposes: bool
    claim: str = ""

    def to_json(self) -> dict[str, Any]:
        """Returns the step as a proof lists it."""
        return vars(self) | {"lines": list(self.lines), "steps": list(self.steps)}


@dataclass(frozen=True)
class Proof:
    """`tier` is that of the hardest step, and `lines` are all the record lines that steps cite.

    One that is `too_long` to read has its lines, but no steps.
    """

    tier: Tier
    lines: tuple[int, ...]
    steps: tuple[Step, ...]
    too_long: bool = False

    def to_json(self) -> dict[str, Any]:
        """Returns the proof as results hold it."""
        steps = [step.to_json() for step in self.steps]
        cut = {"too_long": True} if self.too_long else {}
        return {"tier": self.tier, "lines": list(self.lines), "steps": steps, **cut}
