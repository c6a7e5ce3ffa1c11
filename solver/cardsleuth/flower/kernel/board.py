"""Compiling with Numba, random numbers that repeat, and a setup and its deck as arrays."""

import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps
from numpy.typing import NDArray

from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.rules import SECRET, Setup
from cardsleuth.model.errors import LimitError
from cardsleuth.model.version import VERSION

# Compiling with Numba, and random numbers that are the same on every machine.

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Function = TypeVar("Function", bound=Callable[..., Any])


_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


@cache
def _stamp(folder: Path) -> bytes:
    """A function's machine code holds its callees and their constants, so it rests on every file."""
    sources = [file.read_bytes() for file in sorted(folder.glob("[!.]*.py"))]
    return sha256(repr((VERSION, numba.__version__, sources)).encode()).digest()


class _SealedFiles:
    """A function's machine code, a file a signature. Each starts with a hash of the stamp and the
    rest, so that one that is stale, damaged or half written counts as missing.
    """

    def __init__(self, stem: Path, stamp: bytes) -> None:
        self._stem, self._stamp = stem, stamp

    def load(self, key: object) -> object:
        with suppress(OSError):
            sealed = self._file(key).read_bytes()
            if sealed == self._sealed(code := sealed[sha256().digest_size :]):
                return pickle.loads(code)
        return None

    def save(self, key: object, code: object) -> None:
        self._file(key).write_bytes(self._sealed(dumps(code)))

    def _sealed(self, code: bytes) -> bytes:
        return sha256(self._stamp + code).digest() + code

    def _file(self, key: object) -> Path:
        return Path(f"{self._stem}.{sha256(repr(key).encode()).hexdigest()[:16]}.nbc")


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own looks only at the function's file, and trusts whatever it finds on the disk."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stem = Path(self.cache_path, self._impl.filename_base)
        self._cache_file = _SealedFiles(stem, _stamp(Path(function.__code__.co_filename).parent))

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def _jit(function: Function, **options: object) -> Function:
    """Python makes every array, so there is no reference counting, which would take most of the time."""
    compiled = numba.njit(function, **options, **_OPTIONS)
    # If no cache folder can be written, every process compiles for itself.
    with suppress(RuntimeError, OSError):
        compiled._cache = _Cache(function)  # noqa: SLF001 - what `cache=True` would set
    return cast(Function, compiled)


def entry(function: Function) -> Function:
    """For code that Python calls."""
    return _jit(function)


def hot(function: Function) -> Function:
    """For code that only compiled code calls. A way in from Python would take as long again to compile."""
    return _jit(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """For code with few callers. Each level of calls compiles all below it again, and this saves one."""
    return _jit(function, no_cpython_wrapper=True, inline="always")


@hot
def mix(seed: int, more: int) -> int:
    """A new seed of 62 bits from two numbers: SplitMix64's finaliser."""
    z = np.uint64(seed) + np.uint64(0x9E3779B97F4A7C15) * (np.uint64(more) + np.uint64(1))
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(2)))


@hot
def size(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@hot
def nth(cards: int, index: int) -> int:
    """The set's card at this index, counting from its lowest."""
    for _ in range(index):
        cards &= cards - 1
    return size((cards & -cards) - 1)


@hot
def any_of(cards: int, seed: int) -> int:
    return nth(cards, seed % size(cards))


# A setup and a deck as arrays, with room to work in; and what a seat knows of a game.

MAX_STATES = 20_000
CACHED_POSITIONS = 1024


class Rules(NamedTuple):
    cards: int
    players: int
    need: int
    owner: Ints  # slot -> seat, or -1 for the Secret Flower
    turns: Ints  # turn -> seat
    answers: Ints  # Question card, card asked about -> the cards that answer alike
    names: Ints  # the same -> the answer's number; at card 0, how many answers there are


class Graph(NamedTuple):
    """The sweep's states, listed once for each viewer: each seat, then the public.

    A seat's states leave out its own row. An edge leads from a state, by filling a slot, to another.
    """

    states: Ints  # viewer -> number of states
    filled: Ints  # viewer, state -> slots filled
    first_edge: Ints  # viewer, state -> index into `edges`
    edges: Ints  # viewer, edge -> slot, state


class Scratch(NamedTuple):
    """What the latest sweep worked in."""

    live: Ints  # rank -> card still in play
    allowed: Floats  # slot, rank -> 1 or 0
    forward: Floats  # cell -> ways to reach it
    backward: Floats  # cell -> ways on from it


class Odds(NamedTuple):
    """What the latest greedy choice went by."""

    own: Floats  # slot, card -> the seat's worlds
    public: Floats  # the same for the table
    own_answers: Floats  # answer -> the seat's worlds
    public_answers: Floats
    promise: Floats  # card, slot -> that question's score


class Cache(NamedTuple):
    """Public sweeps, by a hash of the position."""

    keys: Ints
    counts: Floats  # entry, slot, card -> worlds


class Board(NamedTuple):
    """`rules` and `graph` never change. The rest is written over, so threads cannot share a board."""

    rules: Rules
    graph: Graph
    scratch: Scratch
    odds: Odds
    cache: Cache


class Knowledge(NamedTuple):
    """What one seat knows when it is to ask or to guess."""

    seat: int
    turn: int
    domains: Ints  # slot -> the cards that the answers so far allow
    out: int  # the cards that everyone knows to be in no slot
    played: int  # those of them that are in no hand either
    row: Ints  # slot -> card. Only the seat's own slots are read, so a whole world will do.
    hand: int


@hot
def seen(rules: Rules, knows: Knowledge) -> int:
    """The cards that are in none of the slots that the seat cannot see."""
    cards = knows.out | knows.hand
    for slot in range(len(rules.owner)):
        if rules.owner[slot] == knows.seat:
            cards |= 1 << knows.row[slot]
    return cards


def board_of(
    setup: Setup, deck: FlowerDeck, rows: Sequence[Sequence[int]], asks: Sequence[str]
) -> Board:
    """`rows` are those that rise, and `asks` names each card's question."""
    questions = {question.name: question for question in deck.questions}
    cards, slots = range(1, len(deck) + 1), len(setup.slot_names)
    answers = np.zeros((len(deck) + 1, len(deck) + 1), np.int64)
    names = np.zeros_like(answers)
    for card, name in zip(cards, asks, strict=True):
        answers[card, 1:] = [questions[name].answer_for(other)[1] for other in cards]
        distinct, names[card, 1:] = np.unique(answers[card, 1:], return_inverse=True)
        names[card, 0] = len(distinct)
    owner = [-1] + [seat for seat, row in enumerate(setup.row_slots) for _ in row]
    graph = _graph(tuple(owner), tuple(map(tuple, rows)), setup.players)
    cells, counts = int(graph.states.max()) * (len(deck) - slots + 1), (slots, len(deck) + 1)
    turns = np.array(setup.turn_order, np.int64)
    return Board(
        Rules(
            len(deck), setup.players, setup.need, np.array(owner, np.int64), turns, answers, names
        ),
        graph,
        Scratch(
            live=np.zeros(len(deck), np.int64),
            allowed=np.zeros((slots, len(deck))),
            forward=np.zeros(cells),
            backward=np.zeros(cells),
        ),
        Odds(
            own=np.zeros(counts),
            public=np.zeros(counts),
            own_answers=np.zeros(len(deck)),
            public_answers=np.zeros(len(deck)),
            promise=np.zeros((len(deck) + 1, slots)),
        ),
        Cache(np.full(CACHED_POSITIONS, -1, np.int64), np.zeros((CACHED_POSITIONS, *counts))),
    )


@lru_cache(maxsize=16)
def _graph(owner: tuple[int, ...], rows: tuple[tuple[int, ...], ...], players: int) -> Graph:
    loose = [(slot,) for slot in range(SECRET, len(owner)) if all(slot not in row for row in rows)]
    every = [*loose, *rows]
    most = prod(len(chain) + 1 for chain in every)
    if most > MAX_STATES:
        raise LimitError(
            "This setup has too many Hidden cards out of order for the bots.",
            "Remove an 'unsorted' line; 'cardsleuth solve' still gives the odds.",
            "too_unsorted",
        )
    states = np.zeros(players + 1, np.int64)
    filled = np.zeros((players + 1, most), np.int64)
    first_edge = np.zeros((players + 1, most + 1), np.int64)
    edges = np.zeros((players + 1, most * len(every), 2), np.int64)
    for viewer in range(players + 1):
        chains = [chain for chain in every if owner[chain[0]] != viewer]
        fills = {f: n for n, f in enumerate(product(*(range(len(c) + 1) for c in chains)))}
        found: list[tuple[int, int]] = []
        for fill, state in fills.items():
            for at, chain in enumerate(chains):
                if fill[at] < len(chain):
                    found.append(
                        (chain[fill[at]], fills[*fill[:at], fill[at] + 1, *fill[at + 1 :]])
                    )
            filled[viewer, state], first_edge[viewer, state + 1] = sum(fill), len(found)
        states[viewer], edges[viewer, : len(found)] = len(fills), found
    return Graph(states, filled, first_edge, edges)
