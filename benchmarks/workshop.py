"""The workshop on the offline page: the verdict after an edit, against a noted turn."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

import cardsleuth
from benchmarks.measure import header, machine, row
from benchmarks.page import _TAP, wait_until_ready
from tests.web.browser import exported, launch
from tests.web.tapping import PHONE, Player

# Times the tap on Add up to the first frame with the clue as it was read, and the verdict.
_EDIT = """async () => {
    const start = performance.now();
    document.querySelector('.turn [type=submit]').click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector('.said').textContent.startsWith('Read as'));
    return performance.now() - start;
}"""
_WORDED = """game flower regular 3
players Ana Ben Cy
out 1 5 8 11 12 16
clue Ana's row adds up to 20
clue Ben has no odd cards
clue Cy's middle card is red
clue the Secret Flower is higher than Ana's middle card
clue Ana's lowest card and Cy's lowest card have the same colour
clue Ana's middle card is at most 4"""
_ROUNDS = 5


def puzzles() -> Iterator[tuple[str, str]]:
    yield "five worded clues", _WORDED.rpartition("\n")[0]
    yield "six, which make it unique", _WORDED
    for game in ("flower", "guardians"):
        for tier in ("medium", "fiendish"):
            yield f"{game}, {tier}", cardsleuth.new_puzzle(game, difficulty=tier).text.strip()


def turns(player: Any) -> Iterator[float]:
    player.reopen("Eli")
    player.sheet.wait_for(state="hidden")
    player.tap("Everything")
    for _ in range(_ROUNDS):
        player.choose(2)
        player.card("c1")
        yield player.page.evaluate(_TAP)[0]
        player.tap("Undo")


def edits(player: Any, text: str) -> Iterator[float]:
    rest, _, clue = text.rpartition("\nclue ")
    player.tap("Menu")
    player.give("a.game", rest)
    player.sheet.wait_for(state="hidden")
    player.tap("Menu")
    player.tap("Open in the workshop, with its answer")
    for _ in range(_ROUNDS):
        player.page.get_by_label("A clue, such as").fill(clue)
        yield player.page.evaluate(_EDIT)
        player.tap("Undo")


def main() -> None:
    print(machine())
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as folder,
        exported(Path(folder, "site")) as (url, _),
    ):
        player = Player(launch(playwright).new_context(**PHONE).new_page())
        player.page.goto(url)
        wait_until_ready(player.page)
        player.start(url, names=("Ana", "Ben", "Cy", "Dee", "Eli"))
        header("Its last clue is typed", "First", "Median", "A turn", "Ratio (target: at most 5)")
        for name, text in puzzles():
            # Side by side, so that a change in the machine's load falls on both.
            times, turn = [*edits(player, text)], median(turns(player))
            shown = (f"{ms:.0f} ms" for ms in (times[0], median(times), turn))
            row(name, *shown, f"{median(times) / turn:.1f}")


if __name__ == "__main__":
    main()
