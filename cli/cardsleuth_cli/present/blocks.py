"""The pieces that every answer is made of. They are plain JSON, and each front end draws them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal, TypeAlias, TypedDict, TypeVar

from cardsleuth import Step
from cardsleuth.model.phrases import percent

_Key = TypeVar("_Key")
Tone: TypeAlias = Literal["plain", "strong", "good", "bad", "warning", "soft"]


class Text(TypedDict):
    """A paragraph. `tone` is that of its `lead`, or of all of it if there is no lead."""

    kind: Literal["text"]
    lead: str
    text: str
    tone: Tone


class Heading(TypedDict):
    kind: Literal["heading"]
    text: str


class Item(TypedDict):
    label: str
    text: str
    depth: int


class Items(TypedDict):
    """A list with its labels in a column: steps of a proof, lines of a record, or cards."""

    kind: Literal["steps", "lines", "items"]
    items: list[Item]


class Grid(TypedDict):
    """A table under its header. A `notes` one is a note sheet, of short figures."""

    kind: Literal["grid", "notes"]
    label: str
    rows: list[list[str]]


class Bar(TypedDict):
    name: str
    share: float
    percent: str


class Bars(TypedDict):
    kind: Literal["bars"]
    bars: list[Bar]


class Fold(TypedDict):
    """Blocks that a small screen keeps folded until they are asked for."""

    kind: Literal["fold"]
    title: str
    blocks: "list[Block]"


Block: TypeAlias = Text | Heading | Items | Grid | Bars | Fold


def say(text: str, tone: Tone = "plain", *, lead: str = "") -> Text:
    return {"kind": "text", "lead": lead, "text": text, "tone": tone}


def heading(text: str) -> Heading:
    return {"kind": "heading", "text": text}


def items(pairs: Iterable[tuple[object, str]], kind: Literal["lines", "items"] = "items") -> Items:
    return {"kind": kind, "items": [{"label": str(a), "text": b, "depth": 0} for a, b in pairs]}


def quoted_lines(lines: Mapping[int, str]) -> Items:
    texts = ((line, text.strip()) for line, text in lines.items())
    return items(((n, f"{text[:200]}..." if text[200:] else text) for n, text in texts), "lines")


def steps(proof: Iterable[Step]) -> Items:
    shown: list[Item] = [{"label": f"{s.number}.", "text": s.text, "depth": s.depth} for s in proof]
    return {"kind": "steps", "items": shown}


def grid(
    label: str, rows: Iterable[Iterable[object]], kind: Literal["grid", "notes"] = "grid"
) -> Grid:
    return {"kind": kind, "label": label, "rows": [[*map(str, row)] for row in rows]}


def bars(chances: Iterable[tuple[object, Fraction]]) -> Bars:
    shown: list[Bar] = [
        {"name": str(n), "share": float(p), "percent": percent(p)} for n, p in chances
    ]
    return {"kind": "bars", "bars": shown}


def fold(title: str, *blocks: Block) -> Fold:
    return {"kind": "fold", "title": title, "blocks": list(blocks)}


def likeliest_first(odds: Mapping[_Key, Fraction]) -> list[tuple[_Key, Fraction]]:
    return sorted(odds.items(), key=lambda pair: -pair[1])
