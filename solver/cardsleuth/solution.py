"""What the solutions of both games have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from cardsleuth.clues import Within
from cardsleuth.view import View, json_heading


@dataclass(frozen=True)
class Solution(ABC):
    """A view, solved: `worlds` is the number of worlds left, and never 0."""

    view: View
    engine: str
    worlds: int

    @abstractmethod
    def _announced(self) -> list[Within]:
        """The certain cards that are news, and so worth explaining."""

    def to_json(self) -> dict[str, Any]:
        """The object that `solve --json` prints."""
        return json_heading(self.view) | {"engine": self.engine, "worlds": self.worlds}
