"""Finds every way in which some words fit the grammar, and every way to group a chain of parts."""

import re
from ast import literal_eval
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from types import GeneratorType
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from cardsleuth.claims.grammar import GRAMMAR
from cardsleuth.model.claim import NoReadingError
from cardsleuth.model.errors import CardsleuthError, LimitError

# Finds every way in which some words fit a grammar, and the meaning of each.
#
# A form whose meaning makes no sense is dropped where it stands, and readings that mean the same are
# kept once. That keeps long sentences quick, where listing the parse trees first would not.

# About a second. Work is counted, not timed, so that a refusal repeats.
_MAX_STEPS = 400_000
_COST_OF_A_MEANING = 8
_COST_OF_A_WORD = 2
_constant = cache(literal_eval)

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
    meaning: tuple[str, ...]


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
        words = tuple(re.findall(r"'[^']*'|\S+", meaning))
        forms += [_Form(run, words) for run in _runs(tokens)]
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


def _starts(run: Sequence[_Item]) -> frozenset[str]:
    """The words and terminals with which a run can start; and '' if all of it may be left out."""
    found = {""}
    for item in run:
        if "" not in found:
            break
        found.remove("")
        if isinstance(item, _Choice):
            found.update(*map(_starts, item.runs), [""] * item.optional)
        else:
            found |= item if isinstance(item, frozenset) else _rule_starts(item)
    return frozenset(found)


@cache
def _rule_starts(name: str) -> frozenset[str]:
    if name.isupper():
        return frozenset([name])
    return frozenset().union(*(starts for _, starts in _openings(name)))


@cache
def _openings(rule: str) -> list[tuple[_Form, frozenset[str]]]:
    """The forms that do not start with their own rule, each with what it can start with."""
    return [(form, _starts(form.items)) for form in _forms(rule) if form.items[0] != rule]


@cache
def _terminals(rule: str) -> list[str]:
    return sorted(filter(str.isupper, _rule_starts(rule)))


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

        # Most forms cannot start here, and trying them would take most of the time.
        here = {"", self._words[at], *(kind for kind in _terminals(name) if self.read(kind, at))}
        for form, starts in _openings(name):
            if not starts.isdisjoint(here):
                keep(form, self._follow(form.items, [(at, ())]))
        # A form that starts with its own rule goes on from each reading, those that it adds included.
        for end, value in found:
            for form in _forms(name):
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

    def _mean(
        self, meaning: Sequence[str], values: tuple[Any, ...], at: int, end: int
    ) -> list[Any]:
        if not meaning:
            return [values[0] if values else None]
        method, *given = meaning
        if not method.isidentifier():
            return [_constant(method)]
        arguments = [values[int(w[1:]) - 1] if w[0] == "$" else _constant(w) for w in given]
        cost = _COST_OF_A_MEANING + _COST_OF_A_WORD * (end - at)
        self._spend(cost)

        def meant() -> Iterable[Any]:
            result = getattr(self._meanings, method)(*arguments or values)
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


# The ways to group a chain of parts that `and`, `or`, `but`, `not`, `either` and commas join.
#
# Clauses, traits and holdings are all chained by these rules. A comma is looser than `but`, `but`
# than `or`, and `or` than `and`. Where English leaves it open, every grouping is given.

_Value = TypeVar("_Value")
_MOST_GROUPINGS = 32


class Part(NamedTuple, Generic[_Value]):
    """A `value` after its `joiner`, and whether `either` or `not` stands before it."""

    value: _Value
    joiner: str = ""
    either: bool = False
    denied: bool = False


Chain: TypeAlias = tuple[Part[_Value], ...]


class Logic(NamedTuple, Generic[_Value]):
    """How the values join. Those that are `apart` exclude each other, so a list of them is an `or`.

    `is_list` says that 'A, B or C' can only be three options, and `has_options` that a value holds
    the `or` that an `either` before it leads one to expect.
    """

    both: Callable[[Sequence[_Value]], _Value]
    either: Callable[[Sequence[_Value]], _Value]
    deny: Callable[[_Value], _Value]
    apart: Callable[[Sequence[_Value]], bool] = lambda _: False
    is_list: Callable[[Sequence[_Value]], bool] = lambda _: False
    has_options: Callable[[_Value], bool] = lambda _: False


def groupings(chain: Chain[_Value], logic: Logic[_Value]) -> list[_Value]:
    found = (
        value for parts in _with_denials(chain, logic) for value in _grouped(_closed(parts), logic)
    )
    some = list(islice(found, _MOST_GROUPINGS + 1))
    if some[_MOST_GROUPINGS:]:
        raise too_involved()
    return some


def denying(chain: Chain[_Value]) -> Chain[_Value]:
    """After a verb with `not`. Nothing, if the chain starts with another."""
    return () if chain[0].denied else (chain[0]._replace(denied=True, either=False), *chain[1:])


def _with_denials(chain: Chain[_Value], logic: Logic[_Value]) -> Iterator[Chain[_Value]]:
    """The chain with each `not`, and all that it may reach, made one part."""
    at = next((at for at, part in enumerate(chain) if part.denied), None)
    if at is None:
        if chain and not any(part.joiner == "nor" for part in chain):
            yield chain
        return
    for end, value in _reaches(chain, at, logic):
        denial = chain[at]._replace(value=value, denied=False)
        yield from _with_denials((*chain[:at], denial, *chain[end:]), logic)


def _reaches(chain: Chain[_Value], at: int, logic: Logic[_Value]) -> Iterator[tuple[int, _Value]]:
    """'Not 3 or 4' is neither. 'Not odd and red' may deny the first, or the two together."""

    def run(start: int, joiners: Sequence[str]) -> int:
        ends = (end for end in range(start, len(chain)) if not _goes_on(chain[end], joiners))
        return next(ends, len(chain))

    def values(end: int) -> list[_Value]:
        return [part.value for part in chain[at:end]]

    def neither(end: int) -> tuple[int, _Value]:
        return end, logic.deny(logic.either(values(end)))

    listed = run(at + 1, [","])
    options = run(listed, ["or", "nor", ", or"] if listed > at + 1 else ["or", "nor"])
    if options > listed:
        if run(options, ["and"]) > options:
            yield from _with_more(chain, at, options, logic)
        yield neither(options)
    elif (also := run(listed, ["and", ", and"] if listed > at + 1 else ["and"])) > listed:
        if logic.apart(values(also)):
            yield neither(also)
            return
        yield also, logic.deny(logic.both(values(also)))
        # What a seat holds is not in doubt in the way of a trait: 'no 3 and 4' never grants the 4.
        yield neither(also) if logic.is_list is every_list else neither(at + 1)
    else:
        yield neither(at + 1)
        if (more := run(at + 1, [",", ", or"])) > at + 1:
            yield neither(more)


def _with_more(
    chain: Chain[_Value], at: int, options: int, logic: Logic[_Value]
) -> Iterator[tuple[int, _Value]]:
    """In 'not 3 or odd and red', `and` binds tighter than `or`, under the `not` too."""
    under = (chain[at]._replace(denied=False, either=False), *chain[at + 1 : options + 1])
    yield from ((options + 1, logic.deny(value)) for value in _grouped(under, logic))


def _goes_on(part: Part[_Value], joiners: Sequence[str]) -> bool:
    return part.joiner in joiners and not (part.denied or part.either)


def every_list(_: Sequence[object]) -> bool:
    return True


def _closed(chain: Chain[_Value]) -> Chain[_Value]:
    """The commas between an `either` and its `or` end nothing."""
    parts = list(chain)
    for at, part in enumerate(chain):
        later = (end for end in range(at + 1, len(chain)) if chain[end].joiner not in (",", "and"))
        if part.either and (end := next(later, 0)) and chain[end].joiner in ("or", ", or"):
            for index in range(at + 1, end + 1):
                if chain[index].joiner != "and":
                    # What follows 'either A, or' is all one option.
                    keeps_comma = at == 0 and chain[index].joiner == ", or" and end == at + 1
                    parts[index] = parts[index]._replace(joiner=", or" if keeps_comma else "or")
                    parts[at] = parts[at]._replace(either=parts[at].either and not keeps_comma)
    return tuple(parts)


def _grouped(chain: Chain[_Value], logic: Logic[_Value]) -> Iterator[_Value]:
    joiners = [part.joiner for part in chain[1:]]
    if not joiners:
        if not chain[0].either or logic.has_options(chain[0].value):
            yield chain[0].value
    elif pauses := [joiner for joiner in joiners if joiner.startswith(", ")]:
        if ", or" in pauses and pauses[-1] != ", but":
            yield from _joined(_split(chain, [", or"]), logic.either, logic)
        if set(pauses) != {", or"}:
            yield from _joined(_split(chain, [", and", ", but"]), logic.both, logic)
    elif "," in joiners:
        yield from _listed(chain, logic)
    elif "but" in joiners:
        yield from _joined(_split(chain, ["but"]), logic.both, logic)
    elif (at := next((at for at, part in enumerate(chain) if part.either), None)) is not None:
        yield from _with_either(chain, at, logic)
    elif "or" in joiners:
        yield from _joined(_split(chain, ["or"]), logic.either, logic)
    else:
        yield logic.both([part.value for part in chain])


def _split(chain: Chain[_Value], joiners: Sequence[str]) -> list[Chain[_Value]]:
    """At these joiners; and at the bare commas that lead up to ', and' or ', or', as in any list."""
    cuts = [at for at, part in enumerate(chain) if at and part.joiner in joiners]
    for cut in cuts[:]:
        before = cut - 1
        while chain[cut].joiner in (", and", ", or") and before and chain[before].joiner == ",":
            cuts.append(before)
            before -= 1
    edges = [0, *sorted(cuts), len(chain)]
    return [chain[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007


def _joined(
    pieces: Sequence[Chain[_Value]],
    join: Callable[[Sequence[_Value]], _Value],
    logic: Logic[_Value],
) -> Iterator[_Value]:
    ways = [list(islice(_grouped(piece, logic), _MOST_GROUPINGS + 1)) for piece in pieces]
    return map(join, product(*ways))


def _listed(chain: Chain[_Value], logic: Logic[_Value]) -> Iterator[_Value]:
    """A bare comma is an `and`, unless it is part of a list of options."""
    last = max(at for at, part in enumerate(chain) if at and part.joiner == ",")
    ends_in_or = chain[last + 1 :][:1] and chain[last + 1].joiner == "or" and not chain[last].either
    values = [part.value for part in chain[: last + 1 + bool(ends_in_or)]]
    only_options = all(part.joiner in (",", "or") for part in chain[1:])
    is_options = logic.is_list(values) if ends_in_or else only_options and logic.apart(values)
    if ends_in_or or is_options:
        options = (part._replace(joiner="or") if part.joiner == "," else part for part in chain)
        yield from _grouped(tuple(options), logic)
    if not is_options:
        yield from _joined(_split(chain, [","]), logic.both, logic)


def _with_either(chain: Chain[_Value], at: int, logic: Logic[_Value]) -> Iterator[_Value]:
    """`either` opens a bracket, which may close at any `and` after its `or`."""
    plain = chain[at]._replace(either=False)
    if logic.has_options(plain.value):
        yield from _grouped((*chain[:at], plain, *chain[at + 1 :]), logic)
        return
    for end in range(at + 2, len(chain) + 1):
        has_or = any(part.joiner == "or" for part in chain[at + 1 : end])
        if has_or and (end == len(chain) or chain[end].joiner == "and"):
            for value in _grouped((plain, *chain[at + 1 : end]), logic):
                yield from _grouped((*chain[:at], plain._replace(value=value), *chain[end:]), logic)
