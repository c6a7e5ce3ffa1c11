"""`export-page`. Only the browser tests need the real Pyodide; the rest use a stand-in registry."""

import base64
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from fractions import Fraction
from functools import cache

import pytest
from playwright.sync_api import expect

import cardsleuth
from cardsleuth.model.phrases import percent
from cardsleuth_cli.web import site as bundle
from cardsleuth_cli.web import site as export
from cardsleuth_cli.web import site as pyodide
from cardsleuth_cli.web.handler import handle
from tests.conftest import ROOT, cli
from tests.web.browser import exported, hosted
from tests.web.practising import QUICK_BOTS, against_bots
from tests.web.tapping import PHONE, WHOLE_GAME, Player
from tests.web.test_serve import ADVISE, BOARD

LIBRARY = cache(bundle._library)  # noqa: SLF001 - only to spare repeating it


@pytest.fixture
def _packed_once(monkeypatch):
    """Packing the library is most of an export's time."""
    monkeypatch.setattr(bundle, "_library", LIBRARY)


@pytest.fixture
def tarball(tmp_path, monkeypatch, _packed_once):
    """A small package, pinned in Pyodide's place and offered by a registry on loopback."""
    file = tmp_path / "registry/pyodide/-" / pyodide.TARBALL
    file.parent.mkdir(parents=True)
    with tarfile.open(file, "w:gz") as archive:
        for name in [*pyodide.FILES, "console.html"]:
            archive.addfile(tarfile.TarInfo(f"package/{name}"))
    digest = hashlib.sha512(file.read_bytes()).digest()
    monkeypatch.setattr(pyodide, "SHA512", base64.b64encode(digest).decode())
    monkeypatch.setenv("CARDSLEUTH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
    monkeypatch.chdir(tmp_path)
    with hosted(tmp_path / "registry") as (url, _):
        monkeypatch.setenv("npm_config_registry", url)
        yield file


def test_fetches_once_and_takes_only_what_is_needed(tarball, tmp_path):
    assert cli("export-page", "site").code == 0
    tarball.unlink()
    assert cli("export-page", "site").code == 0
    site = tmp_path / "site"
    assert {file.name for file in (site / "pyodide").iterdir()} == set(pyodide.FILES.values())
    assert "default-src 'none'" in (site / "index.html").read_text("utf-8")
    with zipfile.ZipFile(site / "library.zip") as library:
        assert not [name for name in library.namelist() if "/lab/" in name or "server" in name]
    (tmp_path / "cache" / pyodide.TARBALL).write_text("damaged")
    assert "cannot be fetched" in cli("export-page", "site").said


def test_the_bundled_library_needs_nothing_else(tarball):
    assert cli("export-page", "site").code == 0
    script = """
import sys
sys.path.append("site/library.zip")
from cardsleuth_cli.web.handler import handle, warm_up
warm_up()
assert '"code"' in handle('{"op": "invite", "text": "game guardians 2"}', compiled=False)
"""
    subprocess.run([sys.executable, "-I", "-S", "-c", script], check=True)


def test_works_without_a_cache_or_from_a_local_copy(tarball, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's way")
    assert cli("export-page", "site").code == 0
    assert cli("export-page", "site", "--pyodide", tarball.rename("local.tgz")).code == 0
    assert "cannot be read" in cli("export-page", "site", "--pyodide", "missing.tgz").said


def test_another_hash_is_refused(tarball, tmp_path):
    tarball.write_text("something else")
    assert "hash differs" in cli("export-page", "site").said
    assert "hash differs" in cli("export-page", "site", "--pyodide", tarball).said
    assert not (tmp_path / "site").exists()


def test_replaces_only_an_earlier_export(tarball, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "index.html").write_text("mine")
    assert cli("export-page", site).code == 2
    assert cli("export-page", site / "index.html").code == 2
    assert (site / "index.html").read_text() == "mine"
    (site / "index.html").rename(site / "old.js")
    (site / export.INVENTORY).write_text('["old.js"]')
    assert cli("export-page", site).code == 0
    assert not (site / "old.js").exists()
    (site / "notes.txt").write_text("mine")
    assert "notes.txt" in cli("export-page", site).said


def test_leaves_what_file_managers_and_hosts_add(tarball, tmp_path):
    names = ".DS_Store pyodide/.DS_Store Thumbs.db Desktop.ini .git/refs/main CNAME .nojekyll"
    added = [tmp_path / "site" / name for name in names.split()]
    for file in added:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("mine")
    for _ in range(2):
        assert cli("export-page", "site").code == 0
    assert [file.read_text() for file in added] == ["mine"] * len(added)
    (tmp_path / "site/pyodide/notes.txt").write_text("mine")
    assert "pyodide/notes.txt" in cli("export-page", "site").said


def test_the_warmed_bundle_answers_alone_and_imports_no_more(tmp_path):
    library = tmp_path / "library.zip"
    library.write_bytes(bundle.site_files({})["library.zip"])
    script = """
import sys
sys.path.append(sys.argv[1])
from cardsleuth_cli.web.handler import handle, warm_up
warm_up()
before = set(sys.modules)
for request in sys.argv[2:]:
    assert '"error":' not in handle(request, compiled=False), request
print(*set(sys.modules) - before)
"""
    requests = [BOARD, json.dumps({"op": "board", "text": "game guardians 2\nme b\n"})]
    for game in ("flower", "guardians"):
        requests.append(json.dumps({"op": "make_puzzle", "game": game, "level": "easy"}))
    command = [sys.executable, "-I", "-S", "-c", script, library, *requests]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.stderr, run.stdout.strip()) == ("", "")


def test_the_cache_name_follows_the_content():
    one, same, other = (bundle.site_files({"a": data}) for data in (b"1", b"1", b"2"))
    assert one == same
    assert one["service-worker.js"] != other["service-worker.js"]


def test_the_registry_is_the_one_npm_would_use(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().startswith("npm_config")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("npm_config_userconfig", "user")
    assert pyodide.registry() == pyodide.DEFAULT_REGISTRY
    for name in ("user", ".npmrc"):
        (tmp_path / name).write_text(f'; registry=no\nregistry = "http://127.0.0.1/{name}"\n')
        assert pyodide.registry() == f"http://127.0.0.1/{name}"
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "http://127.0.0.1/set")
    assert pyodide.registry() == "http://127.0.0.1/set"


# Notes each worker's name and all that the progress line shows, and can hold the workers' messages back.
WATCHED = """
window.seen = { workers: [], stages: [], shares: [], heights: [] };
const released = new Promise((resolve) => { window.release = resolve });
window.Worker = class extends Worker {
  constructor(url, options) {
    super(url, options);
    seen.workers.push(options.name);
    this.addEventListener('message', (event) => {
      if (!sessionStorage.held) return;
      event.stopImmediatePropagation();
      released.then(() => this.onmessage(event));
    });
  }
};
new MutationObserver(() => {
  const line = document.querySelector('#progress:not([hidden])');
  if (!line) return;
  if (seen.stages.at(-1) !== line.textContent) seen.stages.push(line.textContent);
  seen.shares.push(line.querySelector('progress').value);
  seen.heights.push(line.offsetHeight);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
CALL = "async (text) => (await import('./backend.js')).call(JSON.parse(text))"
SLOW = 180_000


def wait_until_ready(page):
    expect(page.locator("#progress")).to_have_text("Ready for use offline.", timeout=SLOW)


def hold_the_solver(page):
    page.evaluate("sessionStorage.held = true")


def release_the_solver(page):
    page.evaluate("delete sessionStorage.held; release()")


@pytest.fixture(scope="module")
def visited(browser, tmp_path_factory):
    """A phone that kept an older version and has opened this one once. The host is now down."""
    with (
        exported(tmp_path_factory.mktemp("site")) as (url, stop),
        browser.new_context(**PHONE) as phone,
    ):
        phone.add_init_script(WATCHED)
        page = phone.new_page()
        page.goto(f"{url}NOTICE.txt")
        older = "async (name) => (await caches.open(name)).put('snapshot', new Response('old'))"
        page.evaluate(older, f"cardsleuth {url} older")
        Player(page).start(url, names=("Quenby", "Ben", "Cy"))
        wait_until_ready(page)
        seen = page.evaluate("seen")
        page.close()
        stop()
        yield phone, url, seen


@pytest.fixture
def returning(visited):
    """A player on that phone, with no game kept, and the site's address."""
    phone, url, _ = visited
    page, faults = phone.new_page(), []
    page.on("pageerror", faults.append)
    page.goto(f"{url}icon.svg")
    page.evaluate("localStorage.clear()")
    yield Player(page), url
    page.close()
    assert faults == []


def test_a_game_of_each_kind_is_played_against_the_bots_with_the_host_down(returning):
    player, url = returning
    player.page.add_init_script(QUICK_BOTS)
    player.page.goto(url)
    for game in ("The Secret Flower", "Secret Guardians"):
        player.tap("Practise")
        player.tap(f"Play {game}")
        assert len([*against_bots(player)]) > 3
        expect(player.page.locator("#next")).to_contain_text(re.compile("ha(s|ve) (won|lost)"))
        player.tap("Menu")


def test_a_first_visit_shows_progress_and_says_when_it_is_ready(visited):
    *_, seen = visited
    assert seen["workers"] == ["plain", "take-snapshot"]
    first_words = [stage.split()[0] for stage in seen["stages"]]
    assert first_words == ["Fetching", "Starting", "Keeping", "Ready", "Ready"]
    assert any(0 < share < 1 for share in seen["shares"])
    assert seen["shares"][-1] == 1
    assert len(set(seen["heights"])) == 1


@pytest.mark.usefixtures("_packed_once")
def test_a_first_visit_says_that_the_solver_is_missing(browser, tmp_path):
    with exported(tmp_path) as (url, _), browser.new_context(**PHONE) as phone:
        (tmp_path / "pyodide/pyodide.asm.wasm").unlink()
        page = phone.new_page()
        page.goto(url)
        expect(page.locator("#progress")).to_contain_text("did not start", timeout=SLOW)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_later_visit_starts_from_the_snapshot(returning):
    player, url = returning
    page = player.page
    page.goto(f"{url}?from=link")
    assert page.evaluate(CALL, BOARD) == json.loads(handle(BOARD, compiled=False))
    advice = page.evaluate(CALL, ADVISE)
    assert "error" not in advice
    assert advice.keys() == json.loads(handle(ADVISE, compiled=False)).keys()
    assert page.evaluate("seen.workers") == ["from-snapshot", "from-snapshot"]
    expect(page.locator("#progress")).to_be_hidden()


def test_the_one_snapshot_holds_the_library_and_no_game(returning):
    player, _ = returning
    holds = """async (words) => {
        const memory = new TextDecoder('latin1').decode(await (await caches.match('snapshot')).bytes());
        return words.map((word) => memory.includes(word));
    }"""
    assert len(player.page.evaluate("caches.keys()")) == 1
    assert player.page.evaluate(holds, ["GuardiansTable", "Quenby"]) == [True, False]


def test_a_damaged_snapshot_gives_way_to_a_plain_start_and_is_replaced(returning):
    player, url = returning
    page = player.page
    page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            const kept = await cache.match('snapshot');
            const memory = await kept.bytes();
            memory[memory.length - 1] ^= 1;
            await cache.put('snapshot', new Response(memory, kept));
        }"""
    )
    for workers in (["from-snapshot", "plain", "take-snapshot"], ["from-snapshot"]):
        page.goto(url)
        assert page.evaluate(CALL, BOARD) == json.loads(handle(BOARD, compiled=False))
        wait_until_ready(page)
        assert page.evaluate("seen.workers") == workers


def test_turns_tapped_on_the_saved_table_before_the_solver_is_up_are_noted(returning):
    player, url = returning
    page = player.page
    player.start(url)
    player.flower(*WHOLE_GAME[:3])
    in_the_ordinary_way = player.text
    for _ in range(2):
        player.tap("Undo")
    saved = player.text
    hold_the_solver(page)
    page.reload()
    expect(page.locator("#next")).to_contain_text("Turn 2")
    for card, place, answer in WHOLE_GAME[1:3]:
        page.locator(".turn").get_by_role("button", name=str(card), exact=True).click()
        page.locator(f'[data-place="{place}"]').click()
        page.locator(".turn").get_by_role("button", name=answer, exact=True).click()
    assert player.text == saved
    release_the_solver(page)
    expect(page.locator("#next")).to_contain_text("Turn 4", timeout=SLOW)
    assert player.text == in_the_ordinary_way


def test_a_whole_flower_game(returning):
    player, url = returning
    player.start(url)
    player.flower(*WHOLE_GAME[:3])
    expect(player.page.get_by_text("may flip")).to_have_count(0)
    player.tap("May we flip?")
    expect(player.sheet.get_by_text("May be flipped: Ben's 2nd card.")).to_be_in_viewport()
    player.page.reload()
    player.flower(*WHOLE_GAME[3:])
    player.tap("Everything")
    solution = cardsleuth.solve(
        cardsleuth.take_view(cardsleuth.read_record(ROOT / "examples/flower-whole-game.game"))
    )
    ranked = sorted(solution.odds.items(), key=lambda odds: -odds[1])
    shown = player.page.locator(".bars").inner_text().split()
    assert shown == [text for card, chance in ranked for text in (str(card), percent(chance))]
    player.page.get_by_text("Note sheet, in percent").click()
    cells = player.page.locator(".notes tbody tr").nth(1).locator("td").all_inner_texts()
    assert cells[1] == percent(Fraction(solution.hidden["a1"][2], solution.worlds))[:-1]
    for name, guess in (("Ana", "16"), ("Ben", "10"), ("Cy", "10")):
        player.page.get_by_role("combobox", name=name).select_option(guess)
    player.tap("Note the guesses")
    player.choose(10)
    player.tap("Review the game")
    expect(player.sheet).to_contain_text("The team won.")
    for name in ("Close", "Undo", "Undo", "How should we guess?"):
        player.tap(name)
    expect(player.sheet).to_contain_text("wins at least 40% of the time")
    player.tap("Close")
    player.own_cards("Ana", [2, 7, 14], [5, 12])
    player.tap("Advice")
    expect(player.sheet).to_contain_text("Guess the 16")


def test_a_link_survives_a_reload_during_the_wait(returning):
    player, url = returning
    page = player.page
    request = json.dumps({"op": "link", "text": "game flower regular 2\nplayers Dee, Eli\n"})
    hold_the_solver(page)
    page.goto(f"{url}#{json.loads(handle(request, compiled=False))['fragment']}")
    expect(player.sheet).to_contain_text("Opening the link")
    page.reload()
    expect(player.sheet).to_contain_text("Opening the link")
    release_the_solver(page)
    expect(page.locator("#next")).to_contain_text("Dee", timeout=SLOW)
    expect(page).to_have_url(url)


def test_a_puzzle_is_solved_and_all_games_are_saved_offline(returning):
    player, url = returning
    player.start(url)
    player.tap("Menu")
    player.tap("A puzzle")
    player.tap("The Secret Flower, easy puzzle")
    answer = cardsleuth.grade(cardsleuth.take_view(cardsleuth.parse_record(player.text))).answer
    player.tap("Hint")
    player.tap("Tell me more")
    expect(player.sheet).to_contain_text("Look at")
    player.tap("Close")
    player.card("secret")
    player.choose(answer["secret"])
    expect(player.page.locator("#next")).to_have_text("Solved")
    player.tap("Menu")
    player.tap("My games")
    _, data = player.saved("Save them all")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
    assert [name for name in names if not name.endswith(".game")] == ["cardsleuth.json"]
    assert len(names) == 3


CLEAR = "async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))"
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const { url } of await cache.keys()) kept[url.split('/some/path/')[1]] = true;
    }
    return Object.keys(kept);
}"""
RETURN = "document.dispatchEvent(new Event('visibilitychange'))"
# The cache is the subject here, and a real solver would take most of the time.
NO_SOLVER = """
window.Worker = class {
  constructor() { setTimeout(() => this.onmessage({ data: {} })) }
  postMessage() {}
  terminate() {}
};
"""


def publish(folder, release):
    """Writes a site that differs in one file with each release. Returns the names to be kept."""
    files = bundle.site_files({"release.txt": release.encode()})
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return files.keys() - {"service-worker.js", "NOTICE.txt"}


def release_in(page):
    return page.evaluate("async () => (await fetch('pyodide/release.txt')).text()")


@pytest.fixture
def host(browser, tmp_path, _packed_once):
    """A blank page, the address of a site in `tmp_path`, its files, and a way to stop its host."""
    names = publish(tmp_path, "one")
    with hosted(tmp_path) as (url, stop), browser.new_context(**PHONE) as phone:
        phone.add_init_script(NO_SOLVER)
        yield phone.new_page(), url, names, stop


@pytest.fixture
def kept(host):
    page, url, *_ = host
    page.goto(url)
    wait_until_ready(page)
    return host


def wait_until_not_kept(page):
    expect(page.locator("#progress")).to_contain_text("cannot be kept", timeout=SLOW)
    expect(page.locator("#progress")).to_be_visible()


def test_a_first_visit_says_that_a_file_cannot_be_kept(host, tmp_path):
    page, url, *_ = host
    (tmp_path / "icon-512.png").unlink()
    page.goto(url)
    wait_until_not_kept(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("reloaded", [True, False])
@pytest.mark.parametrize(
    "loss", [CLEAR, "async () => (await caches.open((await caches.keys())[0])).delete('page.js')"]
)
def test_what_another_site_cleared_is_kept_again(kept, loss, reloaded):
    page, _, names, stop = kept
    page.evaluate(loss)
    page.evaluate("document.querySelector('#progress span').textContent = ''")
    page.reload() if reloaded else page.evaluate(RETURN)
    wait_until_ready(page)
    assert set(page.evaluate(KEPT)) == names
    if loss == CLEAR:
        expect(page.locator("#progress")).to_be_visible()
    stop()
    page.reload()
    wait_until_ready(page)


def test_a_cache_that_cannot_be_refilled_is_not_called_ready(kept):
    page, *_, stop = kept
    page.reload()
    wait_until_ready(page)
    expect(page.locator("#progress")).to_be_hidden()
    stop()
    page.evaluate(CLEAR)
    page.evaluate(RETURN)
    wait_until_not_kept(page)


@pytest.mark.parametrize("visited_before", [True, False])
def test_a_file_of_another_version_is_never_kept(host, tmp_path, visited_before):
    page, url, names, _ = host
    if visited_before:
        page.goto(url)
        wait_until_ready(page)
        page.evaluate(CLEAR)
    (tmp_path / "pyodide/release.txt").write_text("stale")
    page.goto(url)
    wait_until_not_kept(page)
    assert "pyodide/release.txt" not in page.evaluate(KEPT)
    publish(tmp_path, "one")
    page.reload()
    wait_until_ready(page)
    assert set(page.evaluate(KEPT)) == names


@pytest.mark.parametrize(("cleared", "release"), [(False, "one"), (True, "two")])
def test_a_new_version_takes_over_an_open_tab_only_from_a_lost_one(
    kept, tmp_path, cleared, release
):
    page, *_, stop = kept
    publish(tmp_path, "two")
    if cleared:
        page.evaluate(CLEAR)
    page.reload()
    wait_until_ready(page)
    stop()
    page.reload()
    wait_until_ready(page)
    assert release_in(page) == release
