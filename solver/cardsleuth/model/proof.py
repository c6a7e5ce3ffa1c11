"""Proofs: numbered steps, each with its technique, its premises and its conclusion."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

Tier: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]


TIERS: tuple[Tier, ...] = get_args(Tier)


@dataclass(frozen=True)
class Step:
    """`conclusion` gives the cards left for each place; a place with none is a dead end.

    It follows from the rules, the record's `lines` and the earlier `steps`. A step that `supposes`
    assumes its conclusion instead, and `depth` counts the suppositions in force.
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

    def to_json(self) -> dict[str, Any]:
        """Returns the step as a proof lists it."""
        return vars(self) | {"lines": list(self.lines), "steps": list(self.steps)}


@dataclass(frozen=True)
class Proof:
    """`tier` is that of the hardest step, and `lines` are all the record lines that steps cite."""

    tier: str
    lines: tuple[int, ...]
    steps: tuple[Step, ...]

    def to_json(self) -> dict[str, Any]:
        """Returns the proof as results hold it."""
        steps = [step.to_json() for step in self.steps]
        return {"tier": self.tier, "lines": list(self.lines), "steps": steps}
