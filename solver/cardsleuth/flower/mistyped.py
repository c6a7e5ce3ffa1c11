"""Lines that were meant to be private, and would give cards away if they were shown."""

from itertools import dropwhile, pairwise, takewhile

from cardsleuth.errors import ReadError, did_you_mean
from cardsleuth.record import Record
from cardsleuth.text.seats import LETTERS, Seats
from cardsleuth.text.words import is_number, is_range

_PARTS = ("row", "hand")


def meant_private(words: list[str], seats: Seats) -> bool:
    """For a line below the `game` line. No statement is like this, so it can afford to suspect."""
    pieces = _pieces(seats.joined(words))
    if not _cards(pieces) or is_range(pieces[0]) or pieces[0] in ("?", "clue", "players", "deck"):
        return False
    seat_and_cards = seats.find(pieces[0]) is not None and sum(map(is_number, pieces)) > 1
    return seat_and_cards or _misspelt(pieces[0]) or _has_part(pieces)


def title_meant_private(words: list[str]) -> bool:
    """A title may say anything, such as 'Hand 3', so this takes two signs and an end of cards."""
    pieces = _pieces(words)
    # In 'Round 2, hand 3' a number comes first, which no private line has.
    lead = takewhile(lambda piece: piece not in _PARTS, pieces)
    if _cards([*lead]) and not _misspelt(pieces[0]):
        return False
    tail = dropwhile(lambda word: not is_range(word.partition(":")[0]), words)
    if not _cards(pieces) or not all(_is_card_or_part(word) for word in tail):
        return False
    marks = _misspelt(pieces[0]) + _has_part(pieces)
    seated = any(piece in tuple(LETTERS) for piece in pieces[:2])
    return marks > 0 and marks + seated + (_cards(pieces) > 1) > 1


def withheld(record: Record, line: int, fix: str) -> ReadError:
    """An error that does not quote its line."""
    return ReadError(
        f"This looks like a private line, so it is not shown. {fix}",
        line=line,
        source=record.source,
    )


def _pieces(words: list[str]) -> list[str]:
    return " ".join(words).replace(":", " ").split()


def _cards(pieces: list[str]) -> int:
    """A year is no card."""
    return sum(is_range(piece) and len(piece.partition("-")[0]) <= 2 for piece in pieces)


def _is_card_or_part(word: str) -> bool:
    start = word.partition(":")[0]
    return bool(_cards([start]) or did_you_mean(start, _PARTS))


def _has_part(pieces: list[str]) -> bool:
    return any(word in _PARTS and is_range(after) for word, after in pairwise(pieces))


def _misspelt(word: str) -> bool:
    from difflib import get_close_matches

    return word.startswith("priv") or bool(get_close_matches(word[:40], ["private"], cutoff=0.8))
