"""Saves simulated games as records, never over a different file."""

from pathlib import Path

from cardsleuth.lab.simulation.job import Played
from cardsleuth.reading.saving import make_folder, save_new
from cardsleuth.strategy.match import DECK_FILE, Match


class Archive:
    def __init__(self, folder: Path, match: Match, seed: int) -> None:
        self._folder, self._match, self._seed = folder, match, seed
        self._deck_kept = False
        make_folder(folder)

    def keep(self, played: Played) -> None:
        deck = self._match.deck
        for number, record in zip(played.games, played.batches[0].records, strict=True):
            if not self._deck_kept and f"deck {DECK_FILE}" in record.splitlines():
                save_new(self._folder / DECK_FILE, deck.to_csv(), mark=True)
                self._deck_kept = True
            save_new(self._folder / f"{deck.game}-{self._seed}-{number + 1:06}.game", record)
