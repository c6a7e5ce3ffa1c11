"""`private` lines. Only a seat's view ever calls this."""

from dataclasses import dataclass

from cardsleuth.games.flower.answers import check_card, read_cards, read_question
from cardsleuth.games.flower.grammar import Grammar
from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.phrases import counted
from cardsleuth.reading.words import number

_EXAMPLE = "private a row 2 7 14 hand 5 12"


@dataclass(frozen=True, slots=True)
class Private:
    """`asks` pairs a card of the hand with its question, where the line gives it."""

    seat: int
    row: tuple[int, ...]
    hand: tuple[int, ...]
    asks: tuple[tuple[int, str], ...] = ()


def read_private(grammar: Grammar, seat: int, words: list[str]) -> Private:
    first, who, *rest = grammar.seats.joined(words)
    parts = _parts([*filter(None, who.split(":")[1:]), *rest])
    if first != "private" or not parts:
        raise ReadError(
            "This line gives no row or hand.", f"Type, for example, '{_EXAMPLE}'.", "missing"
        )
    deck, label = grammar.deck, grammar.seats.label(seat)
    row = read_cards(parts["row"], deck, _EXAMPLE) if "row" in parts else []
    hand, asks = [], []
    for word in parts.get("hand", ()):
        card, colon, question = word.partition(":")
        if colon:
            hand.append(check_card(number(card, "hand 12:colour"), deck))
            asks.append((hand[-1], read_question([question], deck).name))
        else:
            hand += read_cards([word], deck, _EXAMPLE)
    hidden, questions = grammar.setup.rows[seat], grammar.setup.hands[seat]
    if row and len(row) != hidden:
        raise RuleError(
            f"The row of {label} has {counted(hidden, 'Hidden card')}, but this line gives "
            f"{len(row)}.",
            "Type the whole row, left to right.",
            "wrong_count",
        )
    if len(hand) > questions:
        raise RuleError(
            f"The hand of {label} has {counted(questions, 'Question card')}, but this line gives "
            f"{len(hand)}.",
            "Type only the cards dealt to it.",
            "wrong_count",
        )
    if len(set(hand)) < len(hand):
        raise RuleError("A card stands twice in this hand.", "Type each once.", "twice")
    return Private(seat, tuple(row), tuple(hand), tuple(asks))


def _parts(words: list[str]) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    current: list[str] | None = None
    for word in words:
        keyword, _, attached = word.partition(":")
        if keyword in ("row", "hand"):
            if keyword in parts:
                raise ReadError(
                    f"'{keyword}' stands twice.", f"Type, for example, '{_EXAMPLE}'.", "twice"
                )
            current = parts[keyword] = [attached] if attached else []
        elif current is None or word.isalpha():
            hint = did_you_mean(word, ("row", "hand"))
            raise ReadError(
                f"{quoted(word)} is not 'row' or 'hand'.", f"{hint} Type '{_EXAMPLE}'.", "left_over"
            )
        else:
            current.append(word)
    if not all(parts.values()):
        raise ReadError("The numbers are missing.", f"Type, for example, '{_EXAMPLE}'.", "missing")
    return parts
