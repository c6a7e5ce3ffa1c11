"""What can go wrong, in the four kinds that the commands report; and the notes and limits that go with it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import index
from types import MappingProxyType
from typing import Any, ClassVar, Self, TypeVar

from cardsleuth.model.phrases import listed
from cardsleuth.model.proof import Step

# What is said to the user beside a result, in a form that a front end can word its own way.


class Note(str):
    """Sentences that read as any text does: the `cause`, then the `remedy`.

    `code` names the kind of note, and `fields` holds the values that its words were made from. A
    front end for which the remedy does not suit looks its own up by the code.
    """

    cause: str
    remedy: str
    code: str
    fields: dict[str, object]

    def __new__(cls, cause: str, remedy: str = "", code: str = "", **fields: object) -> Self:
        cause, remedy = cause.strip(), remedy.strip()
        note = super().__new__(cls, f"{cause} {remedy}".strip())
        note.cause, note.remedy, note.code, note.fields = cause, remedy, code, fields
        return note


@dataclass(frozen=True)
class LineWarning:
    """Something odd on a `line`, which was taken as typed."""

    line: int
    text: Note

    def to_json(self) -> dict[str, Any]:
        """Returns the warning as results list it."""
        return {"line": self.line, "text": self.text}


class CardsleuthError(Exception):
    """The base of every error that input can cause.

    `code` names the fault, and `fields` holds values that go with it. `text` is the `cause`, the
    `remedy`, and the `caveat` of the `deck` in use, once that is known. `source` names the file,
    `line` counts from 1 and is None for an error of no one line, and `typed` is as much of that
    line as may be shown.
    """

    kind: ClassVar[str]

    def __init__(
        self,
        text: str,
        remedy: str = "",
        code: str = "",
        *,
        line: int | None = None,
        source: str = "",
        typed: str = "",
        **fields: object,
    ) -> None:
        super().__init__(text)
        self.cause, self.remedy, self.code, self.fields = text, remedy.strip(), code, fields
        self.source, self.line, self.typed = source, line, typed
        self.deck = ""
        self.caveat: Note | None = None

    @property
    def text(self) -> str:
        """Returns all that there is to say but where."""
        return " ".join(filter(None, (self.cause, self.remedy, self.caveat)))

    @text.setter
    def text(self, text: str) -> None:
        self.cause, self.remedy, self.caveat = text, "", None

    @property
    def readings(self) -> list[str]:
        """Returns the meanings that a claim could have, each as a sentence that has no other."""
        readings = self.fields.get("readings")
        return readings if isinstance(readings, list) else []

    @property
    def where(self) -> str:
        """Returns the source and the line in words, or nothing if there is neither."""
        parts = [self.source, "" if self.line is None else f"line {self.line}"]
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.where}: {self.text}" if self.where else self.text

    def to_json(self) -> dict[str, Any]:
        """Returns what a command prints under `error`."""
        known: dict[str, Any] = {
            "kind": self.kind,
            "code": self.code,
            "line": self.line,
            "text": self.text,
        }
        known |= {"readings": self.readings} if self.readings else {}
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
        """Returns the repair as an error lists it."""
        return {"line": self.line, "text": self.text} | ({"partial": True} if self.partial else {})


class ContradictionError(CardsleuthError):
    """No world is left; `line` is the first line at which that is so.

    `conflict` holds lines that cannot all be true, by number, with none to spare. `steps` say why.
    """

    kind = "contradiction"
    conflict: Mapping[int, str] = MappingProxyType({})
    steps: tuple[Step, ...] = ()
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


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a message, or nothing if no choice is close."""
    from difflib import get_close_matches

    close = get_close_matches(word[:40], sorted(choices), n=1, cutoff=cutoff)
    return f" Did you mean {quoted(close[0])}?" if close else ""


# The numbers and words that several commands take, refused in the same words by all.

MAX_SEED = 2**63 - 1
_Word = TypeVar("_Word", bound=str)


def check_number(name: str, number: int, least: int, most: int) -> int:
    if least <= index(number) <= most:
        return number
    kind = ReadError if number < least else LimitError
    raise kind(
        f"'{name}' cannot be {number:,}.",
        f"Type a number from {least} to {most:,}.",
        "out_of_range",
    )


def check_seed(seed: int) -> None:
    check_number("seed", seed, 0, MAX_SEED)


def one_of(word: str, choices: Sequence[_Word], noun: str) -> _Word:
    for choice in choices:
        if choice == word:
            return choice
    hint = did_you_mean(word, choices)
    raise ReadError(
        f"{quoted(word)} is not a {noun}.",
        f"{hint} Type {listed(choices, 'or')}.",
        "no_such_choice",
    )


_MADE_BY = {
    "Record": "read_record() or parse_record()",
    "View": "take_view(record)",
    "Deck": "read_deck(), parse_deck() or built_in_deck()",
}


def expect(value: object, kind: type, name: str) -> None:
    """Raises TypeError at the call, where an AttributeError would come from deep inside."""
    if not isinstance(value, kind):
        wanted, kinds = kind.__name__, [base.__name__ for base in type(value).__mro__]
        given = next((known for known in kinds if known in _MADE_BY), kinds[0])
        remedy = f" Get one from {_MADE_BY[wanted]}." if wanted in _MADE_BY else ""
        raise TypeError(f"'{name}' must be a {wanted}, not {given}.{remedy}")
