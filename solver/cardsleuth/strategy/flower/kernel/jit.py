"""Compiling with Numba, and random numbers that are the same on every machine."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Function = TypeVar("Function", bound=Callable[..., Any])


_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def _jit(function: Function, **options: object) -> Function:
    """Python makes every array, so there is no reference counting, which would take most of the time."""
    jit = partial(cast(Any, numba).njit, function, **options, **_OPTIONS)
    try:
        return cast(Function, jit(cache=True))
    except RuntimeError:
        # No cache folder can be written: compile in every process instead.
        return cast(Function, jit())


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
