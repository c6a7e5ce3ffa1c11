"""The blocks that every answer is made of, as plain JSON; and those for any view, error or change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, TypeVar, cast

from cardsleuth import (
    CardsleuthError,
    ContradictionError,
    Deck,
    FlowerTable,
    LineWarning,
    Repair,
    Table,
    View,
)
from cardsleuth.model.errors import Note
from cardsleuth.model.phrases import percent
from cardsleuth.records.decks import BUILT_IN, RULEBOOK
from cardsleuth.records.heading import is_deck_line

if TYPE_CHECKING:
    from cardsleuth import GuardiansTable, Step
    from cardsleuth.flower.learning import Lesson
    from cardsleuth.play.game import LineChange

# The pieces that every answer is made of. They are plain JSON, and each front end draws them.

_Key = TypeVar("_Key")
_Share = TypeVar("_Share", int, Fraction)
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


def steps(proof: "Iterable[Step]") -> Items:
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


def by_look(deck: Deck, cards: Mapping[Any, _Share]) -> dict[str, _Share]:
    """By their words, so that cards which the deck does not tell apart are counted together."""
    shares: dict[str, _Share] = {}
    for card, share in cards.items():
        words = deck.in_words(card)
        shares[words] = shares[words] + share if words in shares else share
    return shares


# What is said of any view: whose it is, its deck, its warnings, and whose turn it is.

HANDED_OVER = "CP-SAT listed these worlds, since that was quicker than the counter. They are exact."
_STEPS = {
    "draw": "draws",
    "name": "names a guardian",
    "act": "may flip, swap or declare, then discards",
    "discard": "discards",
}


def whose(view: View, detail: str = "") -> list[Block]:
    me = view.table.me
    name = f"Private view of {me.label}" if me else "Public view"
    title = [say(view.record.title[:200])] if view.record.title else []
    supposed = [say(f"{claim}.", "warning", lead="Supposing that ") for claim in view.supposed]
    return [
        *title,
        say(f". {detail}" if detail else "", "strong", lead=name),
        *supposed,
        *deck_used(view),
    ]


def deck_called(name: str) -> str:
    return {RULEBOOK: "the rulebook's", BUILT_IN: "the sample"}.get(name, name)


def deck_used(view: View) -> list[Block]:
    """Flower's usual decks answer alike, so they go without saying."""
    deck = view.deck
    if deck.name in (RULEBOOK, BUILT_IN) and deck.game == "flower":
        return []
    only = ", which has only the guardians" if deck.name == RULEBOOK else ""
    return [say(f"Deck: {deck.name}{only}{f'. {deck.caveat}' if deck.caveat else ''}")]


def warned(warnings: Iterable[LineWarning]) -> list[Block]:
    return [say(w.text, "warning", lead=f"Warning, line {w.line}: ") for w in warnings]


def whose_turn(table: Table) -> str:
    """Without a full stop, so that it can be a prompt."""
    if not isinstance(table, FlowerTable):
        table = cast("GuardiansTable", table)
        if table.due:
            return f"Turn {table.turn}: {table.due.label} {_STEPS[table.step]}"
        return (
            f"Game over, {table.winner.label} has won" if table.winner else "Anyone may draw next"
        )
    if table.due:
        return f"Turn {table.turn} of {table.turns}: {table.due.label}"
    if table.step == "guess":
        return "All questions are played"
    if table.step == "reveal":
        return "The guesses are in; next is 'secret N'"
    if table.won is None or table.in_doubt:
        return "Game over"
    return f"Game over, the team has {'won' if table.won else 'lost'}"


def ending(table: FlowerTable) -> str:
    """For a game whose Secret Flower is shown."""
    result = "won" if table.won else "lost"
    if table.in_doubt:
        cause = f"The record gives the Secret Flower as {table.secret.card}."
        effect = f"If that is right, the team {result}."
    else:
        cause, effect = f"The Secret Flower was {table.secret.card}.", f"The team {result}."
    return cause if table.won is None else f"{cause} {effect}"


def before_the_reveal(view: View) -> list[Block]:
    if not (isinstance(table := view.table, FlowerTable) and table.secret.card):
        return []
    return [
        say(
            "This leaves out the Secret Flower that was turned up: it is what was known before.",
            "warning",
        )
    ]


# An error: the lines at fault, the cause, what to do instead, and why.

_TITLES = {
    "syntax": "Error",
    "rule": "Against the rules",
    "contradiction": "Contradiction",
    "limit": "Past a limit",
}


def title_of(error: CardsleuthError) -> str:
    """Not having said what one's cards show breaks no rule."""
    is_unknown = error.code in ("needs_deck", "needs_question")
    return "More is needed" if is_unknown else _TITLES[error.kind]


def complaint(error: CardsleuthError) -> Note:
    return Note(error.cause, error.remedy, error.code, **error.fields)


def fault(
    error: CardsleuthError, quoted: Callable[[Mapping[int, str]], Block] = quoted_lines
) -> list[Block]:
    lines = {error.line: error.typed} if error.line and error.typed else {}
    blocks = [
        quoted(error.conflict if isinstance(error, ContradictionError) else lines),
        say(complaint(error)),
    ]
    if isinstance(ways := error.fields.get("ways"), list) and ways:
        blocks.append(say("For all that the table knows, the cards could still lie either way:"))
        blocks.append(grid("Two ways", [("", "One way", "Another"), *ways]))
    return blocks


def why(error: ContradictionError) -> list[Block]:
    return [fold("Why", steps(error.steps))] if error.steps else []


def about_repairs(error: ContradictionError, where: str = "") -> Block:
    if error.code == "wrong_supposition":
        return say("The record itself is sound.", "soft")
    if not error.repairs:
        return say("No repair was found. Check each of these lines against the table.")
    if error.repairs[0].partial:
        return heading(
            f"Repairs as far as {where or f'line {error.line}'}; none mends the whole record"
        )
    return heading("Likeliest repairs")


def repair_in_words(repair: Repair) -> str:
    return f"{'add a line' if repair.line is None else f'make line {repair.line}'}: {repair.text}"


# What a change or an Undo did to the record.


def noted(changes: "Sequence[LineChange]", verb: str) -> list[Block]:
    return [
        say(
            after or before,
            "good",
            lead=f"{verb} line {line}: " if after else f"{verb} without line {line}: ",
        )
        for line, before, after in changes
    ]


def taken_back(changes: "Sequence[LineChange]") -> list[Block]:
    """For an Undo."""
    blocks: list[Block] = []
    for line, before, after in changes:
        if before == after and is_deck_line(before):
            # Its cards are cut from the line as shown, and they are all that differs.
            blocks.append(say("Took back the change to this game's deck.", "strong"))
            continue
        if before:
            blocks.append(say(before, "strong", lead=f"Took back line {line}: "))
        if after:
            blocks.append(say(after, "strong", lead=f"Put back line {line}: "))
    return blocks


def learnt(lesson: "Lesson") -> list[Block]:
    if not lesson.learnt:
        return []
    known, cards = sum(map(bool, lesson.deck.asks)), len(lesson.deck)
    return [say(f"Your deck now knows what {known} of its {cards} cards ask.", "soft")]


def disputed(card: int, earlier: str, now: str) -> str:
    return f"The {card} asked {now} in this game, but {earlier} before. Look at the card."
