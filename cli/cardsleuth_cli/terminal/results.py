"""The screens of the commands that answer a question about a record."""

import json
import sys
from abc import ABC, abstractmethod

from rich.cells import cell_len

from cardsleuth import EngineCheck, Hint, Review, Verdict, Verification, View
from cardsleuth.model.phrases import counted, listed
from cardsleuth.records.decks import csv_line
from cardsleuth.records.view import NamedWorld, json_heading
from cardsleuth_cli.present.blocks import Block, deck_used, items, say, warned, whose
from cardsleuth_cli.present.reasons import hint_so_far, judgement, reason
from cardsleuth_cli.terminal.screen import fitted, note, print_data, show, show_about

# The screens that a command and `play` both show.


def show_verdict(verdict: Verdict) -> None:
    show_about(verdict.view, [*judgement(verdict), *reason(verdict)])


def show_hint(hint: Hint, degree: int, for_more: str, for_the_next: str) -> None:
    blocks = hint_so_far(hint, degree)
    if degree < len(hint.degrees):
        blocks.append(say(f"For more, {for_more}.", "soft"))
    elif hint.more:
        blocks.append(say(f"For the next hint, {for_the_next}.", "soft"))
    show_about(hint.view, blocks)


def show_review(review: Review) -> None:
    # It loads both games' reviewers, which a verdict need not wait for.
    from cardsleuth_cli.present.review import gone_through

    title = review.view.record.title[:200]
    top = say(f": {title}" if title else "", "strong", lead="Review")
    show([top, *deck_used(review.view)], gone_through(review))


# Which checks ran, and whether the engines agreed.


def show_verification(verification: Verification) -> None:
    blocks = [block for check in verification.checks for block in _checked(check)]
    show_about(verification.view, blocks)


def _checked(check: EngineCheck) -> list[Block]:
    name, engines = f"{check.name.capitalize()}: ", listed(check.results)
    skipped = items((engine, f"did not run. {cause}") for engine, cause in check.skipped.items())
    if not check.ran:
        return [say("not compared.", "strong", lead=name), skipped]
    if check.agree:
        return [say(f"{engines} agree{_agreed(check)}", "good", lead=name), skipped]
    results = items((engine, json.dumps(result)) for engine, result in check.results.items())
    return [say(f"{engines} DIFFER. This is a bug.", "bad", lead=name), results, skipped]


def _agreed(check: EngineCheck) -> str:
    result = next(iter(check.results.values()))
    if check.name == "counts":
        return f" on {counted(result['worlds'], 'world')}, and on every card's count."
    if check.name == "flips":
        return f": {listed(f'{slot} is {card}' for slot, card in result.items()) or 'none'}."
    return "."


# Worlds, printed as they come, so that memory does not grow with their number.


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

    def _preface(self, *, stderr: bool = False) -> None:
        show([*whose(self.view), *warned(self.view.warnings)], stderr=stderr)

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def _row(self, world: NamedWorld) -> None: ...

    @abstractmethod
    def finish(self, complete: bool) -> None: ...


class TableListing(Listing):
    def start(self) -> None:
        self._preface()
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
        self._preface(stderr=True)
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
