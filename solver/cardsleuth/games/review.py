"""What the reviews of both games have in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from cardsleuth.reading.view import View, json_heading


@dataclass(frozen=True)
class Review:
    """`findings` has the keys that the manual gives for `review --json`.

    `view` holds the lines that were read. Its name is `all` if they are every seat's.
    """

    view: View
    findings: Mapping[str, Any]

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `review --json` prints."""
        return json_heading(self.view) | dict(self.findings)


class Reviewer(Protocol):
    @property
    def view(self) -> View: ...

    def must_be_consistent(self) -> Iterable[View]: ...
    def review(self) -> Review: ...
