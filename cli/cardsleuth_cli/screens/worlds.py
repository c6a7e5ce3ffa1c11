"""Worlds, printed as they come, so that memory does not grow with their number."""

import json
import sys
from abc import ABC, abstractmethod

from rich.cells import cell_len

from cardsleuth import View
from cardsleuth.cards import members
from cardsleuth.text.phrases import counted
from cardsleuth.text.sheet import csv_line
from cardsleuth.view import json_heading
from cardsleuth_cli.screens.parts import show_heading, show_warnings
from cardsleuth_cli.terminal import Screen, fitted, note, print_data

NamedWorld = dict[str, int | str]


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
        show_heading(screen, self.view)
        show_warnings(screen, self.view)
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
        cards = [str(self.view._card(card)) for card in members(self.view._position.cards)]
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
