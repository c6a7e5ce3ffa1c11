"""Worlds, printed as they come, so that memory does not grow with their number."""

import json
import sys
from abc import ABC, abstractmethod

from rich.cells import cell_len

from cardsleuth import View
from cardsleuth.model.phrases import counted
from cardsleuth.reading.sheet import csv_line
from cardsleuth.reading.view import NamedWorld, json_heading
from cardsleuth_cli.present.views import warned, whose
from cardsleuth_cli.terminal.drawing import draw
from cardsleuth_cli.terminal.screen import Screen, fitted, note, print_data


class Listing(ABC):
    def __init__(self, view: View) -> None:
        self.view = view
        self.listed = 0

    def add(self, world: NamedWorld) -> None:
        self._row(world)
        self.listed += 1
        if self.listed & (self.listed - 1) == 0:
            # Early rows show at once, through a pipe too; later ones fill the buffer quickly.
            sys.stdout.flush()

    def _count(self, complete: bool) -> str:
        worlds = counted(self.listed, "world")
        return f"{worlds} in all." if complete else f"Cut after {worlds}: there are more."

    def _preface(self, screen: Screen) -> None:
        draw(screen, whose(self.view))
        draw(screen, warned(self.view.warnings))
        screen.show()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def _row(self, world: NamedWorld) -> None: ...

    @abstractmethod
    def finish(self, complete: bool) -> None: ...


class TableListing(Listing):
    def start(self) -> None:
        self._preface(Screen())
        cards = [*map(str, self.view.deck.card_names)]
        widest = max(map(cell_len, cards))
        self._widths = [max(widest, len(place)) for place in self.view.places]
        self._cells = [{card: fitted(card, width) for card in cards} for width in self._widths]
        print("\n" + "  ".join(map(fitted, self.view.places, self._widths)).rstrip())

    def _row(self, world: NamedWorld) -> None:
        row = (cells[str(card)] for cells, card in zip(self._cells, world.values(), strict=True))
        sys.stdout.write("  ".join(row).rstrip() + "\n")

    def finish(self, complete: bool) -> None:
        print("\n" + self._count(complete))


class CsvListing(Listing):
    def start(self) -> None:
        self._preface(Screen(stderr=True))
        print_data(csv_line(self.view.places))

    def _row(self, world: NamedWorld) -> None:
        print_data(csv_line(world.values()))

    def finish(self, complete: bool) -> None:
        sys.stdout.flush()
        note(self._count(complete))


class JsonListing(Listing):
    def start(self) -> None:
        sys.stdout.write(json.dumps(json_heading(self.view))[:-1] + ', "worlds": [')

    def _row(self, world: NamedWorld) -> None:
        sys.stdout.write(f"{',' if self.listed else ''}\n{json.dumps(world)}")

    def finish(self, complete: bool) -> None:
        print(f'\n], "complete": {json.dumps(complete)}}}')
