"""The ways to group a chain of parts that `and`, `or`, `but`, `not`, `either` and commas join.

Clauses, traits and holdings are all chained by these rules. A comma is looser than `but`, `but`
than `or`, and `or` than `and`. Where English leaves it open, every grouping is given.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from cardsleuth.claims.parser import too_involved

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
