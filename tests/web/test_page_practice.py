"""Games against bots in a browser: the way in, the pace, the small screen, and what is kept."""

import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

import cardsleuth
from tests.web.practising import QUICK_BOTS, against_bots
from tests.web.test_page_table import NEEDED, OUT_OF_REACH
from tests.web.test_practice import Phone


def test_a_newcomer_moves_in_three_taps_and_the_bots_follow_by_themselves(new_player, url):
    player = new_player()
    player.page.goto(url)
    player.tap("Practise")
    player.tap("Play The Secret Flower")
    player.page.locator(".hand button").first.click()
    expect(player.page.locator(".card.offered")).to_have_count(9)
    player.card("b2")
    if player.sheet.is_visible():
        player.tap("Go on")
    expect(player.page.locator("#next")).to_contain_text("Ben is playing")
    player.tap("Menu")
    player.page.wait_for_timeout(2500)
    assert "Ben played" not in player.page.locator(".turn").inner_text(), "They wait for a sheet."
    player.page.reload()
    expect(player.page.locator(".turn")).to_contain_text("Ben played", timeout=15_000)


@pytest.mark.parametrize(("game", "people"), [("The Secret Flower", "2"), ("Secret Guardians", "")])
def test_a_table_of_five_fits_a_small_phone_and_its_result_is_kept(new_player, url, game, people):
    player = new_player()
    player.page.add_init_script(QUICK_BOTS)
    player.page.goto(url)
    player.tap("Practise")
    player.page.get_by_text("Choose the table").click()
    player.pick("Game", game)
    player.pick("Players", "5")
    if people:
        player.pick("People on this phone", people)
    player.tap("Deal")
    for _ in against_bots(player):
        assert player.page.evaluate(OUT_OF_REACH, NEEDED) == []
    result = player.page.locator("#next").inner_text()
    player.tap("Play again")
    for name in ("Menu", "My games"):
        player.tap(name)
    won = int(result in ("The team has won", "You have won"))
    expect(player.sheet).to_contain_text(f"against bots: won {won} of 1")
    expect(player.sheet).to_contain_text("Games are kept in this browser only")
    expect(player.sheet.get_by_role("group", name=f"5 players. {result}")).to_contain_text(
        "Against bots"
    )
    _, backup = player.saved("Save them all")
    index = json.loads(zipfile.ZipFile(io.BytesIO(backup)).read("cardsleuth.json"))
    assert [g["tally"]["finish"]["won"] for g in index["games"] if "tally" in g] == [bool(won)]


def test_the_result_of_the_days_puzzle_is_shared_without_its_answer(new_player, url):
    player, friend = new_player(), new_player()
    player.page.clock.set_fixed_time("2027-01-04T12:00:00")
    player.page.goto(url)
    player.tap("Solve a puzzle")
    player.tap("The puzzle of the day")
    view = cardsleuth.take_view(cardsleuth.parse_record(player.kept["text"]))
    player.card("secret")
    player.choose(cardsleuth.grade(view).answer["secret"])
    player.tap("Share my result")
    message, address = player.sheet.get_by_role("textbox", name="Link").input_value().rsplit(" ", 1)
    assert message == (
        "cardsleuth, Flower: Puzzle of the day, 4 January 2027, easy. Solved. "
        "Time 0:00. Hints and checks: 0. Wrong answers: 0."
    )
    friend.page.goto(address)
    expect(friend.page.locator("#next")).to_have_text("Find the Secret Flower.")


def test_a_table_that_is_refused_stays_in_sight_and_a_refused_flip_is_kept(new_player, url):
    player = new_player()
    player.page.goto(url)
    player.tap("Practise")
    player.page.get_by_text("Choose the table").click()
    player.pick("People on this phone", "4")
    player.tap("Deal")
    player.tap("Close")
    player.pick("People on this phone", "1")
    player.tap("Deal")
    player.card("b1")
    player.tap("5", player.sheet)
    expect(player.sheet).to_contain_text("It stays face down")
    assert cardsleuth.parse_record(player.kept["text"]).practice.helped


def test_a_newcomer_who_opens_a_link_to_a_deal_is_taught(new_player, url):
    friend = new_player()
    friend.page.goto(f"{url}#{Phone('guardians').send({'op': 'link'})['fragment']}")
    expect(friend.page.locator(".turn")).to_contain_text("To win")
