"""The page in real Chromium, at phone size."""

import base64
import hashlib
import io
import tarfile
from fractions import Fraction
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect, sync_playwright

import cardsleuth
from cardsleuth.text.phrases import percent
from cardsleuth_cli.web.pyodide import registry
from tests.browser import exported, launch, served, wait_until_kept
from tests.conftest import ROOT
from tests.tapping import PHONE, WHOLE_GAME, Player

AXE = "axe-core/-/axe-core-4.14.1.tgz"
AXE_SHA512 = (
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def url():
    with served() as address:
        yield address


@pytest.fixture
def new_player(browser):
    contexts, faults = [], []

    def make(**options):
        contexts.append(browser.new_context(**PHONE | options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        return Player(page)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


def play_the_whole_game(player):
    player.flower(*WHOLE_GAME[:3])
    expect(player.page.get_by_text("may flip")).to_have_count(0)
    player.tap("May we flip?")
    expect(player.page.locator("main").get_by_text("Yes: b2.")).to_be_visible()
    player.page.reload()
    player.flower(*WHOLE_GAME[3:])
    player.tap("Everything")
    solution = cardsleuth.solve(
        cardsleuth.take_view(cardsleuth.read_record(ROOT / "examples/flower-whole-game.game"))
    )
    ranked = sorted(solution.odds.items(), key=lambda odds: -odds[1])
    shown = player.page.locator(".bars").inner_text().split()
    assert shown == [text for card, chance in ranked for text in (str(card), percent(chance))]
    player.page.get_by_text("Note sheet").click()
    cells = player.page.locator(".notes tbody tr").nth(1).locator("td").all_inner_texts()
    assert cells[1] == percent(Fraction(solution.hidden["a1"][2], solution.worlds))[:-1]
    for name, guess in (("Ana", "16"), ("Ben", "10"), ("Cy", "10")):
        player.page.get_by_role("combobox", name=name).select_option(guess)
    player.tap("Note the guesses")
    player.choose(10)
    player.tap("Review the game")
    expect(player.sheet).to_contain_text("The team won.")


def test_a_whole_flower_game(new_player, url):
    player = new_player()
    player.start(url)
    play_the_whole_game(player)


def test_a_whole_flower_game_offline(new_player, tmp_path):
    player = new_player()
    with exported(tmp_path / "site") as (address, stop):
        player.start(address)
        wait_until_kept(player.page)
        stop()
        play_the_whole_game(player)
        player.tap("Close")
        player.tap("Undo")
        player.own_cards("Ana", [2, 7, 14], [5, 12])
        player.tap("Advice")
        expect(player.sheet).to_contain_text("guess 16")


def test_a_whole_guardians_game(new_player, url):
    player = new_player()
    player.start(url, "Secret Guardians", ("Ana", "Ben"))
    player.see("jakarta", "seoul", "tokyo", "kirin red", "merlion gold", "cheonyong blue")
    player.see("singapore", "jakarta", "tokyo", "seoul", "jakarta", "Skip all 5")
    player.guardians("t1", [], "garuda", "Yes", "a3", flip=("a1", "garuda blue"))
    expect(player.page.get_by_role("button", name="t1, tokyo")).to_be_disabled()
    player.guardians("t2", ["kirin gold"], "kirin", "Yes", None)
    player.see("Just discard")
    player.card("b2")
    player.see("singapore")
    player.page.reload()
    player.guardians("t3", [], "cheonyong", "Yes", "a3", flip=("a2", "cheonyong red"))
    player.guardians("t4", ["garuda green"], "merlion", "No", "b3")
    player.see("singapore")
    player.guardians("t2", [], "kirin", "Yes", "a3", flip=("a3", "kirin green"))
    player.guardians("t5", ["garuda red"], "garuda", "Yes", None)
    player.see("Swap")
    player.card("b1")
    player.card("t1")
    player.see("kirin blue", "singapore")
    player.card("b2")
    player.guardians("t2", [], "merlion", "Yes", None)
    player.tap("May I declare?")
    expect(player.page.locator("main").get_by_text("Yes: a1, a2.")).to_be_visible()
    player.see("Declare")
    player.card("a1")
    player.see("Yes")
    player.tap("Review the game")
    expect(player.sheet).to_contain_text("declare safely on turn 7")


def test_a_mistake_is_explained_and_repaired_in_one_tap(new_player, url):
    player = new_player()
    player.start(url)
    player.flower((12, "b2", "red"), (5, "b2", "1-4"))
    expect(player.sheet).to_contain_text("cannot both be true")
    assert "5 b2" not in player.text
    player.tap("Line 4: 5 b2 9-12")
    assert player.text.endswith("12 b2 red\n5 b2 9-12\n")
    player.tap("Undo")
    assert player.text.endswith("12 b2 red\n")


def test_refused_typing_is_kept_and_repairs_add_up(new_player, url):
    player = new_player()
    player.start(url)
    player.page.get_by_text("History").click()
    for statement in ("out 16", "flip a1 1", "flip b1 2", "flip c1 x"):
        player.page.get_by_role("textbox", name="Type any statement").fill(statement)
        player.tap("Add")
    typed = player.sheet.get_by_role("textbox", name="Statement")
    player.tap("Correct what I typed")
    expect(typed).to_have_value("flip c1 x")
    typed.fill("flip c1 3")
    player.tap("Add", player.sheet)
    player.tap("out 16")
    typed.fill("out 1 2 3")
    player.tap("Change it")
    player.tap("Correct what I typed")
    expect(typed).to_have_value("out 1 2 3")
    player.tap("Change it")
    for slot in ("a1", "b1", "c1"):
        player.tap(f"flip {slot}", player.sheet, exact=False)
    assert "out 1 2 3" in player.text


def test_looking_back_brings_the_table_into_view(new_player, url):
    player = new_player()
    player.start(url)
    player.flower(*WHOLE_GAME[:2])
    player.tap("Everything")
    player.page.get_by_text("History").click()
    back = player.page.get_by_role("combobox", name="Look back")
    back.scroll_into_view_if_needed()
    back.select_option(label="Before turn 2")
    expect(player.page.get_by_role("button", name="Back to now")).to_be_in_viewport()


def test_private_cards_reach_neither_the_shared_view_nor_a_link(new_player, url):
    player = new_player()
    player.start(url)
    player.flower(WHOLE_GAME[0])
    player.tap("Everything")
    shared = player.page.locator("main").inner_html()
    player.own_cards("Ana", [2, 7, 14], [5, 12])
    expect(player.sheet).to_contain_text("Row: 2, 7, 14")
    player.tap("Close")
    assert "private a row 2 7 14" in player.text
    assert (player.page.locator("main").inner_html(), player.sheet.inner_html()) == (shared, "")
    player.tap("Menu")
    player.tap("Share a link")
    friend = new_player()
    friend.page.goto(player.page.get_by_role("textbox", name="Link").input_value())
    expect(friend.page.locator("#next")).to_contain_text("Turn 2 of 6: which card does Ben")
    assert "private" not in friend.text


def test_markup_stays_text_and_files_go_in_and_out(new_player, url, tmp_path):
    title, name = "<img src=x onerror=alert(1)>", "<b>Zo\u00eb</b>"
    text = f"{title}\ngame guardians 2\nplayers {name} Ben\ndeck mine.csv\n"
    (tmp_path / "a.game").write_bytes(text.encode("utf-16"))
    player = new_player()
    player.page.goto(url)
    files = [tmp_path / "a.game", ROOT / "examples/guardians-own-deck.csv"]
    player.page.locator("input[type=file]").set_input_files(files)
    expect(player.page.get_by_role("heading", name=title)).to_be_visible()
    expect(player.page.get_by_role("heading", name=name)).to_be_visible()
    assert player.page.locator("main img, main h3 b").count() == 0
    player.see("kuala lumpur")
    player.tap("Menu")
    with player.page.expect_download() as download:
        player.tap("Save as a file")
    assert "seen a1 kuala lumpur" in download.value.path().read_text("utf-8")


def test_the_deck_editor(new_player, url):
    player = new_player()
    player.start(url, "Secret Guardians", ("Ana", "Ben"))
    player.tap("Menu")
    player.tap("My Guardians deck")
    player.page.get_by_role("textbox", name="Card 1, condition").fill("smae")
    player.page.get_by_role("textbox", name="Card 1, city").fill("Bangkok")
    player.tap("Use this deck")
    expect(player.sheet).to_contain_text("Did you mean 'same'?")
    player.page.get_by_role("textbox", name="Card 1, condition").fill("same")
    player.tap("Use this deck")
    player.see("bangkok")
    expect(player.page.get_by_text("stand-in")).to_have_count(0)


@pytest.fixture(scope="module")
def axe():
    with urlopen(f"{registry().rstrip('/')}/{AXE}", timeout=120) as response:
        package = response.read()
    assert base64.b64encode(hashlib.sha512(package).digest()).decode() == AXE_SHA512
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_player, url, axe, theme):
    player = new_player(color_scheme=theme)

    def assert_accessible():
        player.page.evaluate(axe)
        found = player.page.evaluate("axe.run()")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 360

    player.page.goto(url)
    player.page.get_by_text("New game").wait_for()
    assert_accessible()
    player.start(url)
    player.flower(*WHOLE_GAME[:3])
    player.tap("Everything")
    for section in ("Note sheet", "History"):
        player.page.get_by_text(section, exact=True).click()
    assert_accessible()
    player.flower((5, "b2", "1-4"))
    assert_accessible()
    player.page.evaluate("localStorage.clear()")
    player.start(url, "Secret Guardians", ("Ana", "Ben"))
    player.tap("Everything")
    assert_accessible()


def test_a_turn_by_keyboard(new_player, url):
    player = new_player()
    player.start(url)
    for within, name in ((".turn", "1"), (".table", "a1"), (".turn", "odd")):
        player.page.locator(within).get_by_role("button", name=name).first.press("Enter")
        player.settle()
        expect(player.page.locator("#next")).to_be_focused()
    assert player.text.endswith("1 a1 odd\n")


def test_a_puzzle_opens_and_is_solved_with_hints(new_player, url):
    file = ROOT / "examples/puzzles/flower-medium.game"
    answer = cardsleuth.grade(cardsleuth.take_view(cardsleuth.read_record(file))).answer["secret"]
    player = new_player()
    player.page.goto(url)
    player.page.locator("input[type=file]").set_input_files(file)
    player.tap("Hint")
    player.tap("Tell me more")
    expect(player.sheet).to_contain_text("Look at")
    player.tap("Close")
    player.tap("Check my answer")
    player.page.get_by_role("combobox", name="What").select_option(label=str(answer))
    player.tap("Check")
    expect(player.sheet).to_contain_text("Certain")
