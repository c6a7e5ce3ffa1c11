"""How much of a Flower line the whole table may see. `play/audience.py` applies it to a screen.

A `private` line is never shown. A line that cannot be read may be a private one, mistyped or
wrapped, so it shows its numbers only if it is plainly an open statement.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import dropwhile, pairwise, takewhile

from cardsleuth.records.words import LETTERS, Seats, is_number, is_range, tidy, words_of

_OPEN_WORDS = (
    "game",
    "players",
    "deck",
    "need",
    "flip",
    "clue",
    "out",
    "unsorted",
    "turn",
    "guess",
    "secret",
)
_PARTS = ("row", "hand")
_PRIVATE_WORD = re.compile(r"(?i)(?<![^\s\d,;:#\"])(priv[a-z]*|rows?|hands?)(?![^\W\d_])")
_PRIVATE_PART = re.compile(r"(?i)\b(priv[a-z]*|(rows?|hands?)(?=[\s:]*\d))")
_SLOT = re.compile(r"secret|\D.*[0-9]")
_CARD = re.compile(r"(?<![a-z\d])0?(?:[12]\d|3[0-2]|[1-9])(?!\d|st\b|nd\b|rd\b|th\b)")
_MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
# Dates, times and things counted.
_NO_CARDS = re.compile(
    rf"\b\d\d?\.?[ -](?:of )?{_MONTH}|{_MONTH}\.? \d\d?\b|\d\d?\u6708\d\d?\u65e5"
    r"|\b\d{4}[-./]\d\d?[-./]\d\d?\b|\b\d\d?[-./]\d\d?[-./]\d{4}\b|\b\d\d?:[0-5][05]\b"
    r"|\b(?:puzzle|seed|game|round|table|night|day|week|(?:play)?test|simple|regular|expert)"
    r" \d+(?: of \d+)?\b|\b\d[ -]players?\b"
)
# A number that stands alone, or after a label, or with a word for holding it.
_HELD = re.compile(r"^[\W\d]*$|[:=]\d|\b(?:ha(?:s|ve|d)|holds?|got|my|mine|me|i|cards?|is)\b")
_NO_NAMES = Seats(len(LETTERS))


def is_private(text: str) -> bool:
    """Whether a line is private. Its first word alone decides, so that the rest cannot leak."""
    words = words_of(text)
    return bool(words) and words[0].startswith("private") and not words[0][7:8].isalpha()


def owner_word(text: str, seats: Seats) -> str:
    """The word that says whose private line this is, found without reading the rest of it."""
    return "".join(seats.joined(words_of(text))[1:2]).partition(":")[0]


def discreet(text: str, seats: Seats = _NO_NAMES, *, deal: bool = False) -> str:
    """A line that was not read, cut short before whatever could be a private card.

    `deal` says that it is a custom game's own `rows` or `hands` line.
    """
    plain = unicodedata.normalize("NFKC", tidy(text))
    # A clue may well speak of rows, and gives none unless numbers follow.
    pattern = _PRIVATE_PART if words_of(plain)[:1] == ["clue"] else _PRIVATE_WORD
    word = pattern.search(plain, len("hands") if deal else 0)
    end = word.end() if word else len(plain)
    if not deal and not _plainly_open(seats.joined(words_of(plain[:end])), seats):
        end = next((at for at in range(end) if plain[at].isdigit()), end)
    return f"{plain[:end].rstrip()} ...".lstrip() if plain[end:].strip() else text


def holds_cards(text: str) -> bool:
    """Whether a line that was cut short is likelier to be private than to be a slip."""
    return bool(_PRIVATE_WORD.search(text)) or _cards(words_of(text)) > 1


def _plainly_open(words: list[str], seats: Seats) -> bool:
    """A card and a slot, or a statement's own first word, though either may be misspelt."""
    first, second, third, *_ = [*words, "", "", ""]
    if first == "?" or is_number(first):
        spaced = seats.find(second) is not None and is_number(third)
        return spaced or _SLOT.fullmatch(second) is not None
    return seats.find(first) is None and _near(first, _OPEN_WORDS, 0.75)


def title_meant_private(words: list[str]) -> bool:
    """A title may say anything, such as 'Hand 3', so this takes two signs and an end of cards."""
    pieces = " ".join(words).replace(":", " ").split()
    if not _cards(pieces):
        return False
    misspelt = pieces[0].startswith("priv") or _near(pieces[0], ["private"], 0.8)
    # In 'Round 2, hand 3' a number comes first, which no private line has.
    lead = takewhile(lambda piece: piece not in _PARTS, pieces)
    if _cards([*lead]) and not misspelt:
        return False
    starts = (word.partition(":")[0] for word in words)
    tail = dropwhile(lambda start: not is_range(start), starts)
    if not all(_cards([start]) or _near(start, _PARTS, 0.6) for start in tail):
        return False
    marks = misspelt + any(word in _PARTS and is_range(then) for word, then in pairwise(pieces))
    seated = any(piece in tuple(LETTERS) for piece in pieces[:2])
    return marks > 0 and marks + seated + (_cards(pieces) > 1) > 1


def is_open_title(text: str, names: Collection[str] = ()) -> bool:
    """Whether a line above the `game` line can be no note of cards. `names` are the players' words.

    Dates and counts aside, a title may have one small number, if nothing makes that somebody's.
    """
    words = words_of(text)
    if is_private(text) or title_meant_private(words):
        return False
    plain = " ".join(words)
    rest = _NO_CARDS.sub(" ", plain)
    numbers = len(_CARD.findall(rest))
    named = any(word in names for word in re.findall(r"[^\W\d]+", plain))
    return numbers == 0 or (numbers == 1 and not named and not _HELD.search(rest))


def before_numbers(text: str) -> str:
    """What may be shown of a line that is no open title."""
    start = "".join(takewhile(lambda letter: not letter.isdigit(), discreet(text)))
    return text if start == text else f"{start.removesuffix('...').rstrip()} ...".lstrip()


def _cards(pieces: list[str]) -> int:
    """A year is no card."""
    return sum(is_range(piece) and len(piece.partition("-")[0]) <= 2 for piece in pieces)


def _near(word: str, choices: Sequence[str], cutoff: float) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(word[:40], choices, cutoff=cutoff))
