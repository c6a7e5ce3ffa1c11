"""Saves simulated games as records, never over a different file."""

import os
from pathlib import Path

from cardsleuth.errors import ReadError
from cardsleuth.lab.bots.match import DECK_FILE, Match
from cardsleuth.lab.simulation.job import Played
from cardsleuth.text.files import make_folder, unwritable


class Archive:
    def __init__(self, folder: Path, match: Match, seed: int) -> None:
        self._folder, self._match, self._seed = folder, match, seed
        self._deck_kept = False
        make_folder(folder)

    def keep(self, played: Played) -> None:
        deck = self._match.deck
        for number, record in zip(played.games, played.batches[0].records, strict=True):
            if not self._deck_kept and f"deck {DECK_FILE}" in record.splitlines():
                # Without the mark, Excel does not read a CSV as UTF-8.
                self._write(DECK_FILE, f"\ufeff{deck.to_csv()}")
                self._deck_kept = True
            self._write(f"{deck.game}-{self._seed}-{number + 1:06}.game", record)

    def _write(self, name: str, text: str) -> None:
        file, data = self._folder / name, text.encode(errors="replace")
        draft = file.with_name(f".{name}.{os.getpid()}.tmp")
        try:
            if os.path.lexists(file):
                if _content(file.read_bytes()) == _content(data):
                    return
                cause = "A different file of this name exists already. Save to another folder."
                raise ReadError(cause, source=str(file))
            try:
                draft.write_bytes(data)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise unwritable(file, error.strerror) from None


def _content(data: bytes) -> list[bytes]:
    return data.removeprefix("\ufeff".encode()).splitlines()
