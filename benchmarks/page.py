"""From a tap to the updated board on the five-player opening, served and offline."""

import gzip
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.measure import header, machine, row, seconds
from tests.browser import exported, launch, served, wait_until_kept
from tests.tapping import PHONE, Player

# Times the answer's tap up to the first frame with the next turn, and the longest gap between frames.
_TAP = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const answer = [...document.querySelectorAll('.turn button')].find((b) => b.textContent === 'odd');
    const start = performance.now();
    let last = start, gap = 0;
    answer.click();
    do {
        await frame();
        gap = Math.max(gap, performance.now() - last);
        last = performance.now();
    } while (!document.getElementById('next').textContent.startsWith('Turn 2'));
    return [last - start, gap];
}"""


def taps(name: str, player: Any, url: str) -> None:
    player.start(url, names=("Ana", "Ben", "Cy", "Dee", "Eli"))
    player.tap("Everything")
    results = []
    for _ in range(15):
        player.choose(2)
        player.card("c1")
        results.append(player.page.evaluate(_TAP))
        player.tap("Undo")
    times, gaps = zip(*results, strict=True)
    row(name, *(f"{ms:.0f} ms" for ms in (median(times), max(times), max(gaps))))


def main() -> None:
    print(machine())
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser, site = launch(playwright), Path(folder, "site")
        header("Tap to board", "Median", "Worst", "Longest frame")
        with served() as url:
            taps("served", Player(browser.new_context(**PHONE).new_page()), url)
        with exported(site) as (url, _):
            page = browser.new_context(**PHONE).new_page()

            def start() -> None:
                page.goto(url)
                page.evaluate(
                    "import('./backend.js').then((b) => b.call({op: 'deck', game: 'flower'}))"
                )

            cold = seconds(start)
            wait_until_kept(page)
            warm = seconds(start, 3)
            taps("offline", Player(page), url)
        files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
        header("Offline site", "Compressed", "Cold start, from loopback", "Warm start")
        sizes = (sum(map(len, data)) / 1e6 for data in (files, [*map(gzip.compress, files)]))
        row(*(f"{size:.1f} MB" for size in sizes), f"{cold:.1f} s", f"{warm:.1f} s")


if __name__ == "__main__":
    main()
