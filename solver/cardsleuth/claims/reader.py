"""Reads a sentence in every way that the language allows. One meaning is answered; several are asked back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from random import Random

from cardsleuth.claims.lexicon import Lexicon, Vocabulary, sentence_words
from cardsleuth.claims.meanings import Meanings
from cardsleuth.claims.parser import Parser, known_words
from cardsleuth.engines.search import find_world
from cardsleuth.model.cards import members
from cardsleuth.model.claim import Claim, Question
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, quoted
from cardsleuth.model.formulas import Formula, all_of, is_true, opposite
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import World, clues_claimed
from cardsleuth.records.words import fold

MAX_NESTING = 6
_VERBS = ("is", "are", "am", "does", "do", "has", "have", "can", "could", "must", "might", "will")
_WHY = (["why"], ["how", "do", "we", "know"], ["how", "do", "you", "know"], ["how", "come"])
_ASKING = tuple(f"{word} " for word in (*_VERBS, "what", "where", "which", "why", "how", "may"))
_CODE = re.compile(r"\b(?:[a-et]\d|secret)\b")
_SHORTHAND = re.compile(r"^\w+ \w+$|[+>]")
_LONGEST_SUBJECT = 14
_MOST_READINGS = 4
_WORLDS_TRIED = 300
_EXAMPLES_SHOWN = 3
_OPPOSITES = (("higher than", "lower than"), ("at least", "at most", "exactly"), ("more", "fewer"))


@lru_cache(maxsize=1024)
def read_sentence(text: str, known: Vocabulary) -> Claim | Question:
    """A record is read afresh after every change, and for every repair that is tried."""
    words = sentence_words(text, known.seats)
    if max(accumulate((word == "(") - (word == ")") for word in words), default=0) > MAX_NESTING:
        cause = f"Brackets may be nested at most {MAX_NESTING} deep."
        raise LimitError(cause, "Split the claim into several.", "too_large")
    reading = _Reading(words, known)
    if not reading.found:
        raise _refusal(reading, text)
    first, *others = _meanings(reading.found, known)
    if others:
        readings = [_in_full(one, known) for one in (first, *others)]
        choices = listed((f"'{one}'" for one in readings), "or")
        raise ReadError(
            f"That can be read in {'two' if len(readings) == 2 else 'several'} ways.",
            f"Type {choices}.",
            "two_readings",
            readings=readings,
        )
    return first


class _Reading:
    """Every reading of some words, as they stand and as a question. `parser` is the one that got furthest."""

    def __init__(self, words: list[str], known: Vocabulary) -> None:
        self.typed, self.known = words, known
        self.found: list[Claim | Question] = []
        self._steps = 0
        self.parser, self.words = self._read(words, "Question", "Sentence"), words
        for statement in () if self.found else _statements_in(words):
            parser = self._read(statement, "Sentence")
            if parser.furthest > self.parser.furthest:
                self.parser, self.words = parser, statement

    def _read(self, words: list[str], *rules: str) -> Parser:
        def earlier(rule: str, end: int) -> Iterator[tuple[int, int]]:
            return (
                found for at in range(end) for found in parser.read(rule, at) if found[0] <= end
            )

        meanings = Meanings(self.known, words)
        parser = Parser(words, Lexicon(words, self.known, earlier).find, meanings)
        parser.steps = self._steps
        for rule in rules:
            for end, found in parser.read(rule, 0):
                if end == len(words) and isinstance(found, Claim):
                    self.found.append(replace(found, ranked=frozenset(meanings.ranked)))
                elif end == len(words):
                    self.found.append(found)
        self._steps = parser.steps
        return parser


def _statements_in(words: list[str]) -> Iterator[list[str]]:
    """What a question may be asking about. 'Why can't b2 be 7?' is about 'b2 is 7'."""
    words = words[1:] if words[:1] in (["so"], ["but"], ["and"]) else words
    if why := next((why for why in _WHY if words[: len(why)] == why), None):
        words = words[len(why) :]
        words = words[1:] if words[:1] == ["that"] else words
        if words[1:2] == ["not"] and words[0] in _VERBS:
            words = ["must" if words[0] in ("can", "could") else words[0], *words[2:]]
        yield words
    if words[1:] and words[0] in _VERBS:
        for end in range(2, min(len(words), _LONGEST_SUBJECT)):
            yield [*words[1:end], words[0], *words[end:]]


def _meanings(readings: Sequence[Claim | Question], known: Vocabulary) -> list[Claim | Question]:
    """The first few that differ in some world of the setup."""
    kept: list[Claim | Question] = []
    worlds = _some_worlds(known) if readings[1:] else []

    def agree(one: Formula, other: Formula) -> bool:
        if one == other or any(is_true(one, w) != is_true(other, w) for w in worlds):
            return one == other
        with suppress(LimitError):
            ways = (all_of([a, opposite(b)]) for a, b in ((one, other), (other, one)))
            clues = (clues_claimed(way, "", known.cards) for way in ways)
            return not any(find_world(known.setup.plus(*some)) for some in clues)
        return False

    def are_one(one: Claim | Question, other: Claim | Question) -> bool:
        if isinstance(one, Question) or isinstance(other, Question):
            return one == other
        pairs = ((one.possible, other.possible), (one.reasons, other.reasons))
        is_alike = all(len(a) == len(b) and all(map(are_one, a, b)) for a, b in pairs)
        return is_alike and agree(one.formula, other.formula)

    for reading in readings:
        if len(kept) < _MOST_READINGS and not any(are_one(reading, other) for other in kept):
            kept.append(reading)
    return kept


def _some_worlds(known: Vocabulary) -> list[World]:
    """Most readings differ in one of these, which spares a search."""
    rng, setup, worlds = Random(0), known.setup, []
    for _ in range(_WORLDS_TRIED):
        world = rng.sample(members(setup.cards), setup.slots)
        for row in setup.rows:
            for slot, card in zip(row, sorted(world[slot] for slot in row), strict=True):
                world[slot] = card
        worlds.append(tuple(world))
    return worlds


def _in_full(reading: Claim | Question, known: Vocabulary) -> str:
    if isinstance(reading, Claim):
        return "".join([reading.words, *(f", because {one.words}" for one in reading.reasons)])
    place = "" if reading.slot is None else known.name(reading.slot)
    return {
        "what": f"what can {place} be?",
        "where": f"where can {reading.words} be?",
        "settles": f"what would settle {place}?",
        "may": f"can we flip {place}?" if known.numbered else f"may I declare {place}?",
    }[reading.kind]


def _refusal(reading: _Reading, text: str) -> CardsleuthError:
    from difflib import SequenceMatcher

    words, known, at = reading.words, reading.known, reading.parser.furthest
    word = "".join(words[at : at + 1])
    hint = _mended(reading, at)
    if not hint and _is_a_strangers_name(reading, at):
        players = listed((seat.called for seat in known.seats.all), "or")
        return ReadError(f"No player is called {quoted(word)}.", f"Type {players}.", "bad_claim")
    if word and (error := known.explain(word)):
        return error
    if not hint and reading.parser.objections:
        return max(reading.parser.objections, key=lambda objection: objection[0])[1]
    examples = _examples(known, text)
    others = (
        example for example in examples if sentence_words(example, known.seats) != reading.typed
    )
    near = sorted(others, key=lambda e: -SequenceMatcher(None, fold(text), fold(e)).ratio())
    forms = listed(f"'{example}'" for example in near[:_EXAMPLES_SHOWN])
    read, rest = _shown(words[:at], known), _shown(words[at:], known)
    if not words:
        cause = "The claim is missing."
    elif not rest:
        cause = (
            "Every word is known, but together they stop too soon, or have no one clear meaning."
        )
    elif read:
        cause = f"'{read}' was understood, but not {quoted(rest)} after it."
    else:
        cause = f"No claim or question starts with {quoted(rest)}."
    return ReadError(cause, hint or f"The nearest forms that can be read are {forms}.", "bad_claim")


def _examples(known: Vocabulary, text: str) -> Iterator[str]:
    """Of the kind that was typed: no question for a claim, and no code for one who used none."""
    is_question = text.rstrip().endswith("?") or fold(text).lstrip().startswith(_ASKING)
    names = {place: known.name(slot) for place, slot in known.places.items()}
    for example in known.examples:
        codes = _CODE.findall(example)
        if (example.endswith("?") and not is_question) or not {*codes} <= {*names}:
            continue
        named = example.replace("Ben", known.who(1)).replace("Ana", known.who(0))
        if not codes or re.search(r"(?i)\b[a-et]\d", text):
            yield named
        elif not _SHORTHAND.search(example):
            yield _CODE.sub(lambda code: names[code[0]], named)


def _mended(reading: _Reading, at: int) -> str:
    """A word that is like the one that was not understood, if the sentence then reads."""
    from difflib import get_close_matches

    words, known = reading.words, reading.known
    names = {fold(name): name for name in known.seats.names}
    choices = known_words() | {*known.known_words(), *names}
    word = "".join(words[at : at + 1])
    near = set() if word in choices else {other for other in choices if other[:1] == word[:1]}
    for other in get_close_matches(word[:40], sorted(near), 3, 0.65):
        if _reads_with(reading, at, other):
            return f"Did you mean '{names.get(other, other)}'?"
    return ""


def _reads_with(reading: _Reading, at: int, other: str) -> bool:
    words = reading.words
    with suppress(LimitError):
        return bool(_Reading([*words[:at], other, *words[at + 1 :]], reading.known).found)
    return False


def _is_a_strangers_name(reading: _Reading, at: int) -> bool:
    """Whether the word that was not understood is new, and a player in its place would read."""
    words, known = reading.words, reading.known
    word = "".join(words[at : at + 1])
    if not word.isalpha() or word in known_words() or known.names([word]):
        return False
    return known.seats.find(word) is None and _reads_with(reading, at, "@a")


def _shown(words: Sequence[str], known: Vocabulary) -> str:
    names = {f"@{seat.letter}": seat.name for seat in known.seats.all}
    names |= {fold(name): name for name in known.seats.names} | {"i": "I"}
    text = " ".join(names.get(word, word) for word in words)
    return re.sub(r" (?=['),-])|(?<=[(-]) ", "", text)


def misworded(
    claim: Claim, kinds: Iterable[Sequence[str]], read: Callable[[str], Claim]
) -> Iterator[list[Claim]]:
    """The ways to get one word wrong: its denial; then, for each word of these kinds, the others."""

    def readable(texts: Iterable[str]) -> list[Claim]:
        claims = []
        for text in texts:
            with suppress(CardsleuthError):
                claims.append(read(text))
        return claims

    yield readable([claim.denied().words])
    for kind in (*kinds, *_OPPOSITES):
        pattern = "|".join(map(re.escape, sorted(kind, key=len, reverse=True)))
        for word in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", claim.words):
            before, after = claim.words[: word.start()], claim.words[word.end() :]
            yield readable(before + new + after for new in kind if new != word[0])
