"""Saves simulated games as records, never over a different file."""

from pathlib import Path

from cardsleuth.lab.simulation.job import Played
from cardsleuth.reading.saving import make_folder, save_new
from cardsleuth.strategy.match import Match


class Archive:
    def __init__(self, folder: Path, match: Match, seed: int) -> None:
        self._folder, self._match, self._seed = folder, match, seed
        make_folder(folder)

    def keep(self, played: Played) -> None:
        deck = self._match.deck
        for number, record in zip(played.games, played.batches[0].records, strict=True):
            save_new(self._folder / f"{deck.game}-{self._seed}-{number + 1:06}.game", record)
