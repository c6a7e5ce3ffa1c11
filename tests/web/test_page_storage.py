"""What the page keeps: backups, earlier releases' storage, damage, and a full browser."""

import json

import pytest
from playwright.sync_api import expect

import cardsleuth
from tests.conftest import ROOT, cli
from tests.web.browser import served_insecurely
from tests.web.tapping import WHOLE_GAME
from tests.web.test_page import ANA, OPENING, TABLE, second_tab
from tests.web.test_page_evening import OWN_DECK, WON, tap_all

RELEASED = ROOT / "tests/promises/format-2"
STORAGE = json.loads((RELEASED / "local-storage.json").read_text("utf-8"))
OLD = json.loads(STORAGE["cardsleuth"])
OLD_GAMES = {game["name"]: game for game in [OLD, *OLD["earlier"]]}


def store(player, url, items):
    player.page.goto(url)
    player.page.evaluate("(items) => { Object.assign(localStorage, items); }", items)
    player.page.reload()
    player.page.locator("#next, form").first.wait_for()
    player.settle()


def games_of(player):
    return {game.get("name"): game for game in [player.kept, *player.kept["earlier"]]}


def restore(player, data, news):
    player.give("backup.zip", data)
    expect(player.page.locator("main")).to_contain_text(news)
    player.settle()


def moves(text):
    return [line for line in text.splitlines() if line and not line.startswith("deck ")]


def check_the_released_games(player):
    games = games_of(player)
    assert {name: moves(game["text"]) for name, game in games.items()} == {
        name: moves(game["text"]) for name, game in OLD_GAMES.items()
    }
    decks = {
        name: cardsleuth.take_view(cardsleuth.parse_record(game["text"])).deck
        for name, game in games.items()
    }
    assert decks["own-deck"].to_csv() == OLD_GAMES["own-deck"]["deck"]
    names = [decks[name].name for name in ("no-deck", "flower-easy-1-001", "played")]
    assert names == ["built-in", "built-in", "rulebook"]
    assert [deck["text"] for deck in player.kept["ownDecks"]] == [OLD["ownDecks"][0]["text"]]
    assert not any("deck" in game for game in games.values())


@pytest.fixture(scope="module")
def insecure_url():
    with served_insecurely() as address:
        yield address


def test_a_backup_restores_all_of_it_on_an_origin_that_is_not_secure(
    new_player, url, insecure_url, tmp_path
):
    player = new_player()
    store(player, url, STORAGE)
    player.flower((5, "a3", "red"), (1, "c2", "5-8"))
    tap_all(
        player, "Undo", "Menu", "A puzzle", "The Secret Flower, easy puzzle", "Menu", "A puzzle"
    )
    player.page.get_by_label("Your name in the file").fill("Zo\u00eb")
    player.saved("Save my results")
    tap_all(player, "Close", "Menu", "My games", "Delete", "Delete it", "Close")
    player.give("played.game", TABLE + WON)
    player.page.locator("#next").wait_for()
    tap_all(player, "Hints", "Menu", "My games")
    name, data = player.saved("Save them all")
    assert (len(player.kept["deletedTallies"]), len(player.kept["earlier"])) == (1, 4)
    (tmp_path / name).write_bytes(data)
    assert cli("review", tmp_path / name, "--no-skill").code == 0

    fresh = new_player()
    fresh.page.goto(insecure_url)
    assert fresh.page.evaluate("isSecureContext") is False
    restore(fresh, data, "Opened 5 games.")
    assert fresh.kept == player.kept
    fresh.tap("Menu")
    restore(fresh, data, "5 games had been here already")
    assert fresh.kept == player.kept


def test_a_backup_neither_undoes_later_play_nor_loses_a_game_that_went_another_way(opened):
    player = opened(TABLE)

    def backup():
        tap_all(player, "Menu", "My games")
        data = player.saved("Save them all")[1]
        player.tap("Close")
        return data

    def texts_after(data, news):
        player.tap("Menu")
        restore(player, data, news)
        return [moves(game["text"])[2:] for game in [player.kept, *player.kept["earlier"]]]

    early = backup()
    player.flower(WHOLE_GAME[0])
    late = backup()
    assert texts_after(early, "Opened 0") == [["12 b2 red"]]
    player.tap("Undo")
    assert texts_after(late, "Opened 1") == [["12 b2 red"]]
    player.tap("Undo")
    player.flower((1, "a1", "odd"))
    for news in ("Opened 1", "Opened 0"):
        assert texts_after(late, news) == [["1 a1 odd"], ["12 b2 red"]]


def test_what_the_second_release_stored_opens_whole(new_player, url):
    player = new_player()
    store(player, url, STORAGE)
    expect(player.page.locator("#next")).to_contain_text("Turn 4 of 6: which card does Zo")
    check_the_released_games(player)
    for name, game in games_of(player).items():
        for key in ("id", "started", "tally"):
            assert game.get(key) == OLD_GAMES[name].get(key)
    assert (player.kept["decks"], player.kept["ownDecks"]) == (OLD["decks"], OLD["ownDecks"])
    player.tap("Menu")
    restore(player, (RELEASED / "all-games.zip").read_bytes(), "4 games had been here already")
    player.reopen("Puzzle 1 of seed 1")
    assert player.kept["memory"]["marks"] == ["found secret 1"]
    player.tap("Undo")
    assert player.kept["memory"]["marks"] == []
    assert player.kept["text"].endswith("deck built-in\n")
    player.reopen("Guardians", 1)
    expect(player.page.locator(".table")).to_contain_text("invented")
    tap_all(player, "Use another deck", "Choose another deck", "The rulebook\u2019s")
    assert player.kept["text"].endswith("deck rulebook\n")


def test_what_the_second_release_saved_opens_whole(new_player, url):
    player = new_player()
    player.page.goto(url)
    restore(player, (RELEASED / "all-games.zip").read_bytes(), "Opened 4 games.")
    check_the_released_games(player)


@pytest.mark.parametrize(
    ("stored", "left"),
    [
        (STORAGE["cardsleuth"][:900], 0),
        ("null", 0),
        (json.dumps(OLD | {"format": 99}), 0),
        (json.dumps(OLD | {"earlier": [7, *OLD["earlier"]], "decks": None}), 3),
    ],
    ids=["cut short", "null", "a later format", "in part"],
)
def test_damaged_storage_is_set_aside_and_reported(new_player, url, stored, left):
    player = new_player()
    store(player, url, {"cardsleuth": stored})
    assert len(player.kept["earlier"]) == left
    if not left:
        player.tap("Start")
    player.page.reload()
    assert player.saved("Save the damaged data")[1].decode() == stored
    tap_all(player, "Delete the damaged data", "Delete it")
    expect(player.page.locator(".notice")).to_have_count(0)


FILL_UP = """() => {
    localStorage.removeItem('cardsleuth-screen');
    for (let size = 1 << 22; size > 0; size >>= 1) {
        try { localStorage.other = (localStorage.other ?? '') + 'x'.repeat(size); } catch {}
    }
}"""


def test_in_full_storage_old_undo_goes_first_and_then_the_prompt_says_so(opened):
    player = opened(TABLE)
    player.flower(*WHOLE_GAME[:4])
    tap_all(player, "Menu", "New game", "Start")
    player.page.evaluate(FILL_UP)
    player.flower(WHOLE_GAME[0])
    kept = player.kept
    assert (len(kept["memory"]["past"]), kept["earlier"][0]["memory"]["past"]) == (1, [])
    expect(player.page.locator(".turn")).not_to_contain_text("not saved")
    player.page.evaluate(FILL_UP)
    player.flower(WHOLE_GAME[1])
    assert (player.text.endswith("13-16\n"), player.kept["memory"]["past"]) == (True, [])
    player.page.evaluate(FILL_UP)
    player.flower(WHOLE_GAME[2])
    expect(player.page.locator(".turn").get_by_text("not saved")).to_be_in_viewport()
    player.page.evaluate("localStorage.removeItem('other')")
    player.flower(WHOLE_GAME[3])
    expect(player.page.locator(".turn")).not_to_contain_text("not saved")
    assert player.text.endswith(f"{OPENING}flip b2 9\n")


def test_kept_taps_survive_a_reload_and_are_noted_once_by_two_tabs(opened):
    player, held = opened(TABLE + ANA), []
    page = player.page
    page.context.route("**/api", lambda route: held.append(route))
    page.reload()
    for card, place, answer in WHOLE_GAME[:2]:
        page.locator(".turn").get_by_role("button", name=str(card)).first.click()
        page.locator(f'[data-place="{place}"]').click()
        page.locator(".turn").get_by_role("button", name=answer).first.click()
    page.reload()
    other = second_tab(player)
    for tab in (player, other):
        expect(tab.page.locator(".turn")).to_contain_text("Kept.")
    page.context.unroute("**/api")
    for tab in (player, other):
        expect(tab.page.locator("#next")).to_contain_text("Turn 3 of 6")
        tab.settle()
        expect(tab.sheet).to_be_hidden()
    assert player.text == f"{TABLE}{ANA}12 b2 red\n13 a3 13-16\n"
    assert "pending" not in player.kept


def test_a_kept_tap_outlasts_a_solver_that_does_not_answer(opened):
    player = opened(TABLE)
    player.page.route("**/api", lambda route: route.abort())
    player.page.reload()
    player.flower(WHOLE_GAME[0])
    expect(player.page.locator(".turn")).to_contain_text("What you tapped is kept")
    player.page.unroute("**/api")
    player.page.reload()
    expect(player.page.locator("#next")).to_contain_text("Turn 2 of 6")


def test_decks_alone_can_be_backed_up(new_player, url):
    player, fresh = new_player(), new_player()
    player.page.goto(url)
    player.own(OWN_DECK)
    player.tap("My games")
    fresh.page.goto(url)
    restore(fresh, player.saved("Save them all")[1], "Opened 0")
    assert fresh.kept == player.kept
