"""What can go wrong, in the four kinds that the commands report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from cardsleuth.explain.proof import Step


@dataclass(frozen=True)
class LineWarning:
    """Something odd that was taken as typed."""

    line: int
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"line": self.line, "text": self.text}


class CardsleuthError(Exception):
    """The base of every error that input can cause.

    `text` gives the cause and what to type instead. `source` names the file, `line` counts from 1
    and is None for an error of no one line, and `typed` is that line as it stands in the file.
    `deck` names the deck in use, once that is known.
    """

    kind: ClassVar[str]

    def __init__(
        self, text: str, *, line: int | None = None, source: str = "", typed: str = ""
    ) -> None:
        super().__init__(text)
        self.text = text
        self.line = line
        self.source = source
        self.typed = typed
        self.deck = ""

    @property
    def where(self) -> str:
        parts = [self.source, "" if self.line is None else f"line {self.line}"]
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.where}: {self.text}" if self.where else self.text

    def to_json(self) -> dict[str, Any]:
        known = {"kind": self.kind, "line": self.line, "text": self.text}
        return known | {"source": self.source or None, "deck": self.deck or None}


class ReadError(CardsleuthError):
    """A file, line or argument that cannot be read."""

    kind = "syntax"


class RuleError(CardsleuthError):
    """A line that can be read but is against the rules."""

    kind = "rule"


@dataclass(frozen=True)
class Repair:
    """`text` replaces line `line`, or is added where that is None.

    A `partial` repair mends the record only as far as the error's line.
    """

    line: int | None
    text: str
    partial: bool = False

    def to_json(self) -> dict[str, Any]:
        return {"line": self.line, "text": self.text} | ({"partial": True} if self.partial else {})


class ContradictionError(CardsleuthError):
    """No world is left; `line` is the first line at which that is so.

    `conflict` holds lines that cannot all be true, by number, with none to spare. `steps` say why.
    """

    kind = "contradiction"
    conflict: Mapping[int, str] = MappingProxyType({})
    steps: "tuple[Step, ...]" = ()
    repairs: tuple[Repair, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "conflict": list(self.conflict),
            "steps": [step.to_json() for step in self.steps],
            "repairs": [repair.to_json() for repair in self.repairs],
        }


class LimitError(CardsleuthError):
    """The job is past a stated limit."""

    kind = "limit"


def quoted(text: str) -> str:
    """Users' text for a message, cut short enough to read."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no choice is close."""
    from difflib import get_close_matches

    close = get_close_matches(word[:40], list(choices), n=1, cutoff=0.6)
    return f" Did you mean {quoted(close[0])}?" if close else ""
