"""The page's taps, served and offline; bots' moves; and the offline site's start."""

import gzip
from itertools import product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import expect, sync_playwright

from benchmarks.measure import header, machine, row
from tests.web.browser import exported, launch, served
from tests.web.practising import against_bots
from tests.web.tapping import PHONE, Player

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

# Times from the opening of the page to the first frame with the table, and to the solver's first answer.
_OPENING = """
const when = (isSo) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!isSo()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
});
window.opening = Promise.all([
    when(() => document.querySelector('.table')),
    when(() => document.body?.getAttribute('aria-busy') === 'false'),
]);"""

# Pyodide alone, with no page and no library, in a worker and from the same cache as the site's.
_BARE_WORKER = """
import { loadPyodide } from './pyodide/pyodide.js';
import createPyodideModule from './pyodide/pyodide.asm.js';
await loadPyodide({ indexURL: new URL('pyodide/', import.meta.url).href, createPyodideModule });
postMessage('up');"""
_BARE = """async () => {
    const [start, worker] = [performance.now(), new Worker('bare.js', { type: 'module' })];
    await new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
    worker.terminate();
    return performance.now() - start;
}"""
# Takes the bots' pause away, and times each move from its request to the first frame after its answer.
_BOTS_MOVES = """{
    window.botsMoves = [];
    const wait = setTimeout;
    window.setTimeout = (then, ms) => wait(async () => {
        const start = performance.now();
        const isPause = / is playing/.test(document.getElementById('next')?.textContent);
        then();
        if (!isPause || ms < 1000 || ms >= 3000 || document.body.ariaBusy !== 'true') return;
        do await new Promise(requestAnimationFrame); while (document.body.ariaBusy === 'true');
        botsMoves.push(performance.now() - start);
    }, ms >= 1000 && ms < 3000 ? 60 : ms);
}"""
_GAMES = 3
_DROP_SNAPSHOT = "import('./snapshot.js').then((kept) => kept.discardSnapshot())"
_ROUNDS = 3


def taps(name: str, player: Any, url: str) -> float:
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
    return float(median(times))


def bots_moves(player: Any, noted: float) -> None:
    """Whole games at the largest and the smallest table, against the strongest bots."""
    header("A bot's move, offline", "Moves", "Median", "95th percentile", "Of a noted turn")
    for game, players in product(("The Secret Flower", "Secret Guardians"), "25"):
        for _ in range(_GAMES):
            for name in ("Menu", "Practise"):
                player.tap(name)
            player.page.get_by_text("Choose the table").click()
            for group, choice in (("Game", game), ("Players", players), ("The bots", "Strong")):
                player.pick(group, choice)
            player.tap("Deal")
            for _ in against_bots(player):
                pass
        times = player.page.evaluate("botsMoves.splice(0)")
        slow = quantiles(times, n=20, method="inclusive")[-1]
        figures = f"{median(times):.0f} ms", f"{slow:.0f} ms", f"{slow / noted:.1f}"
        row(f"{game}, {players} players", str(len(times)), *figures)


def wait_until_ready(page: Any) -> None:
    expect(page.locator("#progress")).to_have_text("Ready for use offline.", timeout=180_000)


def visit(phone: Any, url: str, *, drop_snapshot: bool = False) -> tuple[float, float]:
    """The milliseconds to the saved table and to the first answer, in a new tab."""
    with phone.new_page() as page:
        page.add_init_script(_OPENING)
        page.goto(url)
        drawn, answered = page.evaluate("opening")
        wait_until_ready(page)
        if drop_snapshot:
            page.evaluate(_DROP_SNAPSHOT)
    return drawn, answered


def bare_start(phone: Any, url: str) -> float:
    with phone.new_page() as page:
        page.goto(f"{url}NOTICE.txt")
        return float(page.evaluate(_BARE))


def starts(phone: Any, url: str) -> None:
    """Each round has every kind of start, so that a change in the machine's load falls on all."""
    rounds = [
        (*visit(phone, url, drop_snapshot=True), visit(phone, url)[1], bare_start(phone, url))
        for _ in range(_ROUNDS)
    ]
    drawn, answered, plain, bare = zip(*rounds, strict=True)
    header("A later visit", "Median", "Worst", "Of Pyodide's start", "Target")
    for name, times, target in (
        ("saved table drawn", drawn, "under 300 ms"),
        ("first answer", answered, "at most 0.25"),
        ("first answer, with no snapshot", plain, ""),
        ("Pyodide's plain start, alone", bare, ""),
    ):
        ratio = f"{median(times) / median(bare):.2f}"
        row(name, f"{median(times):.0f} ms", f"{max(times):.0f} ms", ratio, target)


def sizes(site: Path) -> None:
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    header("Offline site", "Compressed")
    row(*(f"{sum(map(len, data)) / 1e6:.1f} MB" for data in (files, map(gzip.compress, files))))


def main() -> None:
    print(machine())
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser, site = launch(playwright), Path(folder, "site")
        header("Tap to board (target: under 100 ms)", "Median", "Worst", "Longest frame")
        with served() as url, browser.new_context(**PHONE) as phone:
            taps("served", Player(phone.new_page()), url)
        with exported(site) as (url, _), browser.new_context(**PHONE) as phone:
            with phone.new_page() as page:
                page.add_init_script(_BOTS_MOVES)
                page.goto(url)
                wait_until_ready(page)
                bots_moves(player := Player(page), taps("offline", player, url))
                player.reopen("Flower, Ana")
                player.tap("Everything")
            (site / "bare.js").write_text(_BARE_WORKER, "utf-8")
            starts(phone, url)
            sizes(site)


if __name__ == "__main__":
    main()
