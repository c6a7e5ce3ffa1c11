"""Puzzles on the page."""

import csv
import io
import re

from playwright.sync_api import expect

import cardsleuth
from tests.web.test_handler import ask
from tests.web.test_page_storage import second_tab


def made(new_player, url, game, tier):
    player = new_player()
    player.page.goto(url)
    player.tap("Solve a puzzle")
    player.tap(f"{game}, {tier} puzzle")
    return player, cardsleuth.grade(
        cardsleuth.take_view(cardsleuth.parse_record(player.kept["text"]))
    ).answer


def test_a_flower_puzzle_is_solved_kept_and_followed_by_another(new_player, url):
    player, answer = made(new_player, url, "The Secret Flower", "medium")
    page, clues, secret = player.page, player.kept["text"], answer["secret"]
    assert clues == cardsleuth.new_puzzle("flower", difficulty="medium", seed=1, number=1).text
    expect(page.locator(".side")).to_contain_text("Each row rises")
    expect(page.get_by_role("group", name="The deck")).to_be_visible()
    for _ in range(2):
        player.tap("Undo")
    assert player.kept["text"] == clues

    player.card("secret")
    (gone,) = re.findall(r"(?m)^out (\d+)", clues)
    expect(page.locator(".turn").get_by_role("button", name=gone, exact=True)).to_be_disabled()
    offered = page.locator(".turn .numbers button:enabled").all_inner_texts()
    player.choose(next(card for card in map(int, offered) if card != secret))
    expect(page.locator(".said")).to_have_text("That is not it.")
    expect(player.sheet).to_be_hidden()
    player.tap("Hint")
    player.tap("Tell me more")
    expect(player.sheet).to_contain_text("Look at")
    player.tap("Close")
    player.card("secret")
    player.choose(secret)
    page.reload()
    expect(page.locator("#next")).to_have_text("Solved")
    expect(player.card_at("secret")).to_have_accessible_name(f"the Secret Flower, {secret}")
    assert player.kept["text"] == clues

    player.tap("Another puzzle")
    assert player.text.startswith("Puzzle 2, medium")
    player.tap("Menu")
    player.tap("A puzzle")
    page.get_by_label("Your name in the file").fill("=Ana")
    _, data = player.saved("Save my results")
    rows = {row.pop("puzzle"): row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    assert all(int(row.pop("seconds")) > 0 for row in rows.values())
    assert rows == {
        "flower-medium-1-001": {"solver": "'=Ana", "solved": "yes", "hints": "1", "wrong": "1"},
        "flower-medium-1-002": {"solver": "'=Ana", "solved": "no", "hints": "0", "wrong": "0"},
    }


def test_a_guardians_puzzle_is_solved_card_by_card(new_player, url):
    player, answer = made(new_player, url, "Secret Guardians", "easy")
    expect(player.page.locator(".side .lines")).to_contain_text(" is a ")
    expect(player.card_at("t2")).to_be_disabled()
    player.card("a1")
    player.see(answer["a2"].replace("-", " "))
    expect(player.page.locator(".said")).to_have_text("That is not it.")
    for place, card in answer.items():
        expect(player.page.locator("#next")).to_contain_text("Find")
        player.card(place)
        player.see(card.replace("-", " "))
        expect(player.card_at(place)).to_contain_text(card.replace("-", " "))
    expect(player.page.locator("#next")).to_have_text("Solved")


def test_the_note_sheet_keeps_every_mark_however_quick(new_player, url):
    player, _ = made(new_player, url, "The Secret Flower", "easy")
    boxes = player.page.get_by_role("group", name="Flower", exact=True).get_by_role("button")
    boxes.evaluate_all("([one, two]) => [one, two, two].forEach((box) => box.click())")
    player.settle()
    player.page.reload()
    expect(boxes.nth(0)).to_have_class("crossed")
    expect(boxes.nth(1)).to_have_class("ringed")
    player.tap("Undo")
    expect(boxes.nth(1)).to_have_class("crossed")


def test_time_is_counted_only_until_the_puzzle_is_solved(new_player, url):
    player = new_player()
    player.page.clock.install()
    player.page.goto(url)
    player.tap("Solve a puzzle")
    player.tap("The Secret Flower, easy puzzle")
    secret = cardsleuth.grade(
        cardsleuth.take_view(cardsleuth.parse_record(player.kept["text"]))
    ).answer["secret"]
    player.page.clock.run_for(600_000)
    player.card("secret")
    player.choose(secret)
    player.page.clock.run_for(600_000)
    assert 600 <= player.kept["tally"]["seconds"] < 1200


def test_the_referee_gives_no_reasons_in_a_puzzle(new_player, url):
    player, _ = made(new_player, url, "The Secret Flower", "easy")
    player.tap("May we flip?")
    expect(player.sheet.get_by_role("button")).to_have_text(["Close"])


def test_a_hint_counts_once_and_goes_on_from_the_marks(new_player, url):
    player, _ = made(new_player, url, "The Secret Flower", "easy")
    for _ in range(2):
        player.tap("Hint")
        player.tap("Close")
    assert player.kept["tally"]["hints"] == 1
    for name in ("Hint", *["Tell me more"] * 3, "Mark it, and hint again", "Tell me more"):
        player.tap(name)
    expect(player.sheet).to_contain_text("Look at Seat a's 1st card")
    player.tap("Close")
    assert player.kept["tally"]["hints"] == 2
    player.tap("Cross off 3 elsewhere")
    expect(player.page.get_by_role("button", name="Flower 3 crossed")).to_be_visible()


def test_two_tabs_share_one_clock(new_player, url):
    player = new_player()
    player.page.clock.install()
    player.page.goto(url)
    player.tap("Solve a puzzle")
    player.tap("The Secret Flower, easy puzzle")
    other = second_tab(player)
    expect(other.page.locator("#next")).to_contain_text("Find")
    started = player.kept["tally"]["started"]
    for _ in range(20):
        player.page.clock.run_for(5_000)
    passed = (player.page.evaluate("Date.now()") - started) / 1000
    assert 90 <= player.kept["tally"]["seconds"] <= passed


def test_results_are_in_the_order_tried_and_a_link_adds_none(new_player, url):
    link = ask("link", text=ask("make_puzzle", game="flower", level="easy")["text"])["fragment"]
    player = new_player()
    player.page.goto(f"{url}#{link}")
    expect(player.page.locator("#next")).to_contain_text("Find")
    for game in ("The Secret Flower", "Secret Guardians"):
        for name in ("Menu", "A puzzle", f"{game}, easy puzzle"):
            player.tap(name)
    player.page.goto(f"{url}#{link}")
    expect(player.page.locator("#next")).to_contain_text("Secret Flower")
    player.tap("Menu")
    player.tap("A puzzle")
    _, data = player.saved("Save my results")
    names = [row["puzzle"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
    assert names == ["flower-easy-1-001", "flower-easy-1-002", "guardians-easy-1-001"]
