"""The puzzles in a folder, found by the names that a table of results gives them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from cardsleuth.model.errors import CardsleuthError, ReadError, did_you_mean, quoted
from cardsleuth.reading.files import read_bytes
from cardsleuth.reading.record import MAX_RECORD_BYTES, Record, record_of
from cardsleuth.reading.words import fold, is_number, tidy


@dataclass(frozen=True)
class Scored:
    file: str
    score: float
    stand_in: bool


class Shelf:
    """A puzzle answers to its file's name, with or without folders and suffix, or to its title."""

    def __init__(self, files: Mapping[str, Path], with_deck: Callable[[Record], Record]) -> None:
        self._files, self._with_deck = files, with_deck
        self._named: dict[str, set[str]] = defaultdict(set)
        self._titled: dict[str, set[str]] = defaultdict(set)
        for source in files:
            parts = Path(source).parts
            for start in range(len(parts)):
                self._named[_key(str(Path(*parts[start:])))].add(source)
            try:
                self._titled[_key(self._read(source).title)].add(source)
            except CardsleuthError:
                # It is reported only if the results name it.
                continue

    def find(self, name: str) -> str:
        """The one file that this name means."""
        found = sorted(self._named.get(_key(name)) or self._titled.get(_key(name)) or ())
        if not found:
            close = did_you_mean(name, (Path(source).stem for source in self._files))
            raise ReadError(
                f"The folder has no puzzle called {quoted(name)}.",
                close or "Give its file's name or its title.",
                "no_such_puzzle",
            )
        if found[1:]:
            raise ReadError(
                f"{quoted(name)} could be {found[0]} or {found[1]}.",
                "Give its file's name, with the folder if need be.",
                "ambiguous",
            )
        return found[0]

    def name(self, source: str) -> str:
        """The shortest name that means only this file."""
        stem = Path(source).stem
        return stem if len(self._named[_key(Path(source).name)]) == 1 else source

    def record(self, source: str) -> Record:
        return self._with_deck(self._read(source))

    def _read(self, source: str) -> Record:
        file = self._files[source]
        return record_of(read_bytes(file, MAX_RECORD_BYTES), source, file.parent, None, None)


def _key(name: str) -> str:
    key = fold(tidy(name)).replace("\\", "/").removesuffix(".game")
    # A spreadsheet turns 007 into 7.
    return key.lstrip("0") or "0" if is_number(key) else key
