"""Finds every way in which some words fit a grammar, and the meaning of each.

A form whose meaning makes no sense is dropped where it stands, and readings that mean the same are
kept once. That keeps long sentences quick, where listing the parse trees first would not.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from types import GeneratorType
from typing import Any, NamedTuple, TypeAlias

from cardsleuth.claims.grammar import GRAMMAR
from cardsleuth.model.claim import NoReadingError
from cardsleuth.model.errors import CardsleuthError, LimitError

# About a second. Work is counted, not timed, so that a refusal repeats.
_MAX_STEPS = 400_000
_COST_OF_A_MEANING = 8
_COST_OF_A_WORD = 2

Readings: TypeAlias = list[tuple[int, Any]]
"""Each way to read something from some word on: where it ends, and what it means."""
_Paths: TypeAlias = list[tuple[int, tuple[Any, ...]]]


class _Choice(NamedTuple):
    """Any one of these runs of items. `values` is how many the longest gives."""

    runs: "tuple[tuple[_Item, ...], ...]"
    optional: bool
    values: int


_Item: TypeAlias = frozenset[str] | str | _Choice
"""Some words, a rule's or a terminal's name, or a choice."""


class _Form(NamedTuple):
    items: tuple[_Item, ...]
    meaning: str


@cache
def _rules() -> dict[str, str]:
    blocks = re.split(r"\n(?=\S)", GRAMMAR)
    return {name: forms for name, _, forms in (block.partition("\n") for block in blocks)}


@cache
def _forms(rule: str) -> list[_Form]:
    """A rule is read when it is first needed."""
    forms = []
    for line in filter(str.strip, _rules()[rule].splitlines()):
        pattern, _, meaning = line.partition(" -> ")
        tokens = iter(re.findall(r"'[()]'|[][()|]|[^][()|\s]+", pattern))
        forms += [_Form(run, meaning) for run in _runs(tokens)]
    return forms


def _runs(tokens: Iterator[str]) -> tuple[tuple[_Item, ...], ...]:
    runs: list[list[_Item]] = [[]]
    for token in tokens:
        if token in "])":
            break
        if token == "|":
            runs.append([])
        elif token in "[(":
            inner = _runs(tokens)
            runs[-1].append(_Choice(inner, token == "[", max(map(_values, inner))))
        else:
            runs[-1].append(_item(token))
    return tuple(map(tuple, runs))


def _item(token: str) -> _Item:
    options = [token[1]] if token in ("'('", "')'") else token.split("/")
    rules = [option for option in options if option[0].isupper() or option[0] == "_"]
    if options == rules[:1]:
        return token
    words = frozenset(options).difference(rules)
    return _Choice(((words,), *((rule,) for rule in rules)), False, 0) if rules else words


def _values(run: Sequence[_Item]) -> int:
    return sum(
        item.values if isinstance(item, _Choice) else isinstance(item, str) and item[0] != "_"
        for item in run
    )


@cache
def known_words() -> frozenset[str]:
    patterns = (line.partition("->")[0] for line in GRAMMAR.splitlines() if line.startswith(" "))
    return frozenset(re.findall(r"(?<![\w'])[a-z]+\b", " ".join(patterns)))


class Parser:
    """`furthest` is the first word that no form has got past. `objections` are the errors of forms
    that fit, but could not be meant, each with the word at which it ends.
    """

    def __init__(
        self,
        words: Sequence[str],
        terminal: Callable[[str, int], Iterable[tuple[int, Any]]],
        meanings: object,
    ) -> None:
        self._words, self._terminal, self._meanings = [*words, ""], terminal, meanings
        self._found: dict[tuple[str, int], Readings] = {}
        self.furthest = self.steps = 0
        self.objections: list[tuple[int, CardsleuthError]] = []

    def read(self, name: str, at: int) -> Readings:
        if (name, at) in self._found:
            return self._found[name, at]
        found: Readings = []
        self._found[name, at] = found
        if name.isupper():
            found += self._trying(at + 1, lambda: self._terminal(name, at))
            self.furthest = max([self.furthest, *(end for end, _ in found)])
            return found
        seen: set[tuple[int, Hashable]] = set()

        def keep(form: _Form, paths: _Paths) -> None:
            for end, values in paths:
                for value in self._mean(form.meaning, values, at, end):
                    if (key := (end, getattr(value, "key", value))) not in seen:
                        seen.add(key)
                        found.append((end, value))

        forms = _forms(name)
        for form in forms:
            if form.items[0] != name:
                keep(form, self._follow(form.items, [(at, ())]))
        # A form that starts with its own rule goes on from each reading, those that it adds included.
        for end, value in found:
            for form in forms:
                if form.items[0] == name:
                    start = () if name[0] == "_" else (value,)
                    keep(form, self._follow(form.items[1:], [(end, start)]))
        return found

    def _follow(self, items: Sequence[_Item], paths: _Paths) -> _Paths:
        for item in items:
            self._spend(len(paths))
            if isinstance(item, frozenset):
                paths = [(at + 1, values) for at, values in paths if self._words[at] in item]
                self.furthest = max([self.furthest, *(at for at, _ in paths)])
            elif isinstance(item, _Choice):
                paths = self._choose(item, paths)
            elif item[0] == "_":
                paths = [(end, values) for at, values in paths for end, _ in self.read(item, at)]
            else:
                paths = [
                    (end, (*values, value))
                    for at, values in paths
                    for end, value in self.read(item, at)
                ]
            if not paths:
                break
        return paths

    def _choose(self, choice: _Choice, paths: _Paths) -> _Paths:
        """What is left out gives None, so that a meaning always gets as many values."""
        chosen: _Paths = []
        for run in (*choice.runs, ()) if choice.optional else choice.runs:
            missing = (None,) * (choice.values and choice.values - _values(run))
            chosen += [(end, values + missing) for end, values in self._follow(run, paths)]
        return chosen

    def _mean(self, meaning: str, values: tuple[Any, ...], at: int, end: int) -> list[Any]:
        if not meaning:
            return [values[0] if values else None]
        if meaning[0] == "'" or meaning.isdigit():
            return [int(meaning) if meaning.isdigit() else meaning.strip("'")]
        cost = _COST_OF_A_MEANING + _COST_OF_A_WORD * (end - at)
        self._spend(cost)

        def meant() -> Iterable[Any]:
            result = getattr(self._meanings, meaning)(*values)
            for value in result if isinstance(result, GeneratorType) else [result]:
                self._spend(cost)
                yield value

        return self._trying(end, meant)

    def _trying(self, end: int, find: Callable[[], Iterable[Any]]) -> list[Any]:
        try:
            return [value for value in find() if value is not None]
        except NoReadingError:
            return []
        except LimitError:
            raise
        except CardsleuthError as error:
            self.objections.append((end, error))
            return []

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MAX_STEPS:
            raise too_involved()


def too_involved() -> LimitError:
    return LimitError(
        "The claim can be read in too many ways.", "Add brackets, or split it up.", "too_large"
    )
