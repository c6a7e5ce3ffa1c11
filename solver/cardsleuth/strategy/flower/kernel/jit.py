"""Compiling with Numba, and random numbers that are the same on every machine."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps
from numpy.typing import NDArray

from cardsleuth.model.version import VERSION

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
