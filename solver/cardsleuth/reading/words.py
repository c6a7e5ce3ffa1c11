"""One line as people type it, turned into words that can be compared."""

import re
import unicodedata
from collections.abc import Sequence

from cardsleuth.model.errors import ReadError, RuleError, quoted

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d", "-")
    | dict.fromkeys("\u058a\u2043\u2e17\u2e3a\u2e3b\u2e40\u301c\u3030\u30a0\ufe31\ufe32", "-")
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys(_INVISIBLE, "")
)
# What a copy from a terminal, a chat or a fixed-width export brings along.
_PASTED = re.compile(r"\x1b\[[0-9;]{0,20}m|\x00|^```[a-z]*$")
_SEPARATORS = re.compile(r'[\s,;"\u3001]+')
# On a Japanese keyboard the hyphen's key gives the long-vowel mark, which elsewhere is a letter.
_BETWEEN_ENDS = re.compile(r"(?<=[0-9]) ?(?:to|[~\u223c\u30fc]) ?(?=[0-9])")
_RANGE = re.compile(r"([0-9]+)(?:-([0-9]+))?")


def fold(text: str) -> str:
    """The form in which two spellings of a word are equal."""
    text = _PASTED.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return re.sub(r"\bcolor\b", "colour", text.casefold())


def tidy(text: str) -> str:
    """A name as it should be shown: its letter case kept, its spacing made plain."""
    visible = _PASTED.sub("", text).translate(dict.fromkeys(map(ord, _INVISIBLE)))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def kept_name(text: str, *, folded: bool) -> str:
    """A deck's word as it is kept. Tidying can call for more, so it is repeated until it changes
    nothing: then a deck that is saved reads back the same.
    """
    for _ in range(len(text) + 1):
        if text == (text := tidy(fold(text) if folded else text)):
            break
    return text


def uncommented(line: str) -> str:
    return line.partition("#")[0]


def words_of(line: str) -> list[str]:
    """The line's folded words. A range comes as one word, `13-16`, however it was typed."""
    # Spaces are made single first, which keeps the patterns below linear.
    text = " ".join(_SEPARATORS.split(fold(uncommented(line))))
    text = _BETWEEN_ENDS.sub("-", text)
    text = re.sub(r" ?-+ ?", "-", text)
    text = re.sub(r" ?: ?", ":", text)
    # Phones end a line with a full stop.
    return text.rstrip(".\u3002 ").split()


def after_keyword(line: str) -> str:
    """What follows the line's first word, as typed: names and paths keep their letter case."""
    text = uncommented(line).strip().lstrip(_INVISIBLE + ',;" \t')
    return "".join(re.split(r"[\s,;]+", text, maxsplit=1)[1:]).rstrip(",; \t")


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def number(word: str, example: str) -> int:
    if not is_number(word):
        raise ReadError(
            f"{quoted(word)} is not a number.", f"Type, for example, '{example}'.", "not_a_number"
        )
    if len(word.lstrip("0")) > 9:
        raise RuleError(
            f"{quoted(word)} is far too large.", f"Type, for example, '{example}'.", "too_large"
        )
    return int(word.lstrip("0") or 0)


def is_range(word: str) -> bool:
    """Whether the word is a number or a range of them."""
    return _RANGE.fullmatch(word) is not None


def ranges(words: Sequence[str], example: str) -> list[range]:
    """Numbers and ranges of numbers, at least one."""
    if not words:
        raise ReadError("The numbers are missing.", f"Type, for example, '{example}'.", "missing")
    found = []
    for word in words:
        match = _RANGE.fullmatch(word)
        first = number(match[1] if match else word, example)
        last = number(match[2], example) if match and match[2] else first
        if last < first:
            raise ReadError(
                f"{quoted(word)} runs backwards.", f"Did you mean '{last}-{first}'?", "not_a_number"
            )
        found.append(range(first, last + 1))
    return found


def exactly(words: Sequence[str], count: int, example: str) -> Sequence[str]:
    if len(words) < count:
        raise ReadError("The line stops too soon.", f"Type, for example, '{example}'.", "missing")
    if len(words) > count:
        extra = quoted(" ".join(words[count:]))
        raise ReadError(
            f"{extra} is left over.",
            f"Type, for example, '{example}', and put # before a remark.",
            "left_over",
        )
    return words


def only_number(words: Sequence[str], example: str) -> int:
    return number(exactly(words, 1, example)[0], example)
