"""What the solutions of both games have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from cardsleuth.reading.view import View, json_heading


@dataclass(frozen=True)
class Solution(ABC):
    """A view, solved by an `engine`: `worlds` is the number of worlds left, and never 0.

    `handed_over` says that the counter was asked, but found it quicker to have CP-SAT list them.
    """

    view: View
    engine: str
    worlds: int
    handed_over: bool = field(default=False, kw_only=True)

    @property
    @abstractmethod
    def safe(self) -> list[str]:
        """Returns the places that may be flipped now, or declared with no risk."""

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `solve --json` prints."""
        return json_heading(self.view) | {"engine": self.engine, "worlds": self.worlds}
