"""The page over a whole evening: nothing lost, nothing spoiled, and sure under the thumb."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT, cli
from tests.web.tapping import ON_THE_SAMPLE
from tests.web.test_page import ALL_PLAYED, ANA, OPENING, TABLE

OWN_DECK = (ROOT / "examples/guardians-own-deck.csv").read_text("utf-8")
WON = f"{ALL_PLAYED}guess 16 10 10\nsecret 10\n"


def tap_all(player, *names):
    for name in names:
        player.tap(name)


def test_every_game_is_listed_reviewed_saved_and_deleted(opened, new_player, url, tmp_path):
    player = opened(TABLE + WON)
    tap_all(player, "Menu", "New game", "Start", "Undo", "Undo")
    assert player.text == TABLE.replace(" Ben ", ", Ben, ")
    player.tap("Menu")
    player.give("mine.csv", OWN_DECK)
    player.page.locator("main").get_by_text("deck is saved").wait_for()
    tap_all(player, "Menu", "New game")
    player.pick("Game", "Secret Guardians")
    tap_all(player, "Start", "kuala lumpur", "Menu", "My games")
    won = player.sheet.get_by_role("group", name="Ana, Ben and Cy. Game over, the team has won")
    expect(won).to_contain_text(re.compile(r"20\d\d"))
    name, data = player.saved("Save them all")
    (tmp_path / name).write_bytes(data)
    reviewed = cli("review", tmp_path / name)
    assert (reviewed.code, "a.game" in reviewed.err) == (0, False)
    player.tap("Review", won)
    expect(player.sheet).to_contain_text("The team won.")
    tap_all(player, "Close", "Menu", "My games", "Review")
    expect(player.sheet).to_contain_text("This game is not over")
    tap_all(player, "Close", "Menu", "My games", "Delete", "Keep it", "Delete", "Delete it")
    expect(player.sheet.get_by_role("button", name="Open")).to_have_count(2)

    other = new_player()
    other.page.goto(url)
    other.page.locator("input[type=file]").set_input_files(tmp_path / name)
    other.page.locator("#next").wait_for()
    other.reopen("Guardians")
    expect(other.page.get_by_role("button", name="your 1st card, kuala lumpur")).to_be_visible()
    assert len(other.kept["earlier"]) == 2


def test_a_second_deck_joins_the_first_and_storage_is_asked_to_last(new_player, url):
    player = new_player()
    player.page.add_init_script("navigator.storage.persist = async () => { window.asked = true }")
    player.page.goto(url)
    for name, city in (("one.csv", "Oslo"), ("two.csv", "Rome")):
        player.give(name, OWN_DECK.replace("Jakarta", city))
        player.page.wait_for_function("(name) => localStorage.cardsleuth?.includes(name)", arg=name)
        player.settle()
    player.tap("All my decks")
    first = player.sheet.get_by_role("group", name="one.csv")
    assert b"oslo" in player.saved("Save", first)[1]
    player.tap("Use", first)
    player.pick("Game", "Secret Guardians")
    player.tap("Start")
    expect(player.page.locator(".turn")).to_contain_text("oslo")
    assert player.page.evaluate("window.asked")


def test_undo_on_the_table_leaves_private_cards(opened):
    player = opened(TABLE)
    player.flower((12, "b2", "red"))
    player.own_cards("Ana", [2, 7, 14], [5, 12])
    tap_all(player, "Close", "Undo")
    expect(player.page.locator(".said")).to_have_text(
        "Took back: Ana played the 12: Ben's 2nd card is red."
    )
    assert player.text == TABLE + ANA


def test_a_verdict_and_a_ruling_keep_their_reasons_behind_why(opened):
    player = opened(f"{TABLE}{OPENING}5 a3 red\n")
    player.tap("Check or ask")
    player.sheet.get_by_role("textbox").fill("secret is 14")
    player.tap("Check these words")
    assert re.findall(r"\d+", player.sheet.inner_text()) == ["14"]
    player.sheet.get_by_text("Why?").click()
    assert "turn 4" in player.sheet.inner_text()
    assert "line" not in player.sheet.inner_text()
    tap_all(player, "Close", "May we flip?")
    assert not re.search(r"\b(9|14)\b", player.sheet.inner_text())
    player.tap("Why?")
    expect(player.sheet).to_contain_text("2nd card is 9")


def test_cards_follow_the_person_through_a_reseating_and_its_undo(opened):
    player = opened(TABLE + ANA)
    player.page.get_by_text("History").click()
    player.tap("The players are Ana, Ben and Cy")
    player.sheet.get_by_role("textbox", name="Statement").fill("players Ben, Cy, Ana")
    player.tap("Change it")
    for after in ("Undo", "Redo", "Undo"):
        for name, row in (("Ben", "not entered"), ("Ana", "2, 7, 14")):
            player.private(name)
            expect(player.sheet).to_contain_text(f"Row: {row}")
            player.tap("Close")
        player.tap(after)


def test_every_private_sheet_is_marked_and_leads_back(opened):
    player = opened(TABLE + ANA + OPENING)
    player.tap("Hints")
    player.private("Ana")
    for name in ("Enter my cards", "Check or ask", "Hint"):
        player.tap(name, player.sheet)
        expect(player.sheet.locator("h2").first).to_contain_text("Ana: private")
        expect(player.sheet).to_have_class("private")
        player.tap("Back to my cards")
        expect(player.sheet).to_contain_text("Row: 2, 7, 14")


@pytest.mark.parametrize(
    ("repair", "told"),
    [
        ("2nd card is 5 to 8", "Changed from a private sheet: Ana played the 5"),
        ("Ana's cards: row 2 4", ""),
    ],
)
def test_the_table_is_told_of_a_private_repair_only_if_it_is_open(opened, repair, told):
    player = opened(f"{TABLE}{ANA}{OPENING}5 a2 1-4\n")
    player.private("Ana")
    for more in player.sheet.get_by_text("More repairs").all():
        more.click()
    label = player.sheet.get_by_role("button", name=repair).first.inner_text()
    assert ("changes the open table" in label) == bool(told)
    player.repair(repair)
    player.tap("Close")
    said = player.page.locator(".said").text_content()
    assert said.startswith(told) if told else said == ""


def test_a_double_tap_does_not_fall_through(opened):
    player = opened(TABLE + ALL_PLAYED)
    for name in ("Ana", "Ben", "Cy"):
        player.page.get_by_role("combobox", name=name).select_option("10")
    player.double_tap(player.page.get_by_role("button", name="Note the guesses"))
    assert player.text.endswith("guess 10 10 10\n")
    player.double_tap(player.page.get_by_role("button", name="Undo"))
    assert player.text == TABLE + ALL_PLAYED
    player = opened(f"game guardians 2\n{ON_THE_SAMPLE}")
    player.double_tap(player.page.get_by_role("button", name="tokyo"))
    assert player.text == "game guardians 2\nseen a1 tokyo\n"


def test_undo_in_mid_entry_takes_back_one_tap_and_buttons_stay_put(opened):
    player = opened(f"{TABLE}12 b2 red\n")
    places = "(all) => all.map((node) => [node.offsetLeft, node.offsetTop - all[0].offsetTop])"
    numbers = player.page.locator(".turn .numbers button")
    before = numbers.evaluate_all(places)
    player.choose(13)
    player.card("a2")
    player.tap("Undo")
    expect(player.page.locator("#next")).to_contain_text("Card 13: tap")
    player.card("a3")
    player.choose("13-16")
    expect(player.page.get_by_text("Noted: Ben played the 13: Ana's 3rd").first).to_be_in_viewport()
    assert numbers.evaluate_all(places) == before


def test_the_ending_stands_though_private_cards_clash_and_the_clash_is_repaired(opened):
    player = opened(f"{TABLE}{ANA}private b row 2 9 11\n{WON}")
    expect(player.page.locator("#next")).to_contain_text("the team has won")
    player.tap("Review the game")
    player.repair("Ben's cards: row 3 9 11")
    assert "row" not in player.page.locator("main").inner_text()
    assert "private b row 3 9 11" in player.text
    player.tap("Review the game")
    expect(player.sheet.get_by_text("What mattered")).to_be_visible()


def test_odds_and_claims_say_that_they_leave_out_the_turned_up_flower(opened):
    player = opened(TABLE + WON)
    tap_all(player, "Everything", "Check or ask")
    player.sheet.get_by_role("textbox").fill("secret is 10")
    player.tap("Check these words")
    for part in (player.sheet, player.page.locator(".side")):
        expect(part).to_contain_text("leaves out the Secret Flower that was turned up")


def test_back_closes_a_sheet_and_a_new_game_starts_at_the_top(opened):
    player = opened(TABLE + OPENING)
    player.tap("Menu")
    player.page.go_back()
    expect(player.sheet).to_be_hidden()
    tap_all(player, "Menu", "New game")
    player.page.evaluate("scrollTo(0, 300)")
    player.tap("Start")
    assert player.page.evaluate("scrollY") == 0


def test_looking_back_applies_to_claims_and_says_so(opened):
    player = opened(TABLE + OPENING)
    player.page.get_by_text("History").click()
    player.page.get_by_role("combobox", name="Look back").select_option(label="Before turn 2")
    tap_all(player, "Look", "Check or ask")
    player.sheet.get_by_role("textbox").fill("b2 is 9")
    player.tap("Check these words")
    expect(player.sheet).to_contain_text("Looking back: before turn 2.Possible")
    expect(player.page.locator(".side")).to_contain_text("Advice and My cards do not look back")


def test_the_colours_are_named_once(opened):
    player = opened(f"{TABLE}2 b3 colour of 10\n")
    player.choose(3)
    player.card("a1")
    player.tap("Name the colours")
    for cards, name in (("1 4 6 7", "white"), ("2 3 5 8", "white"), ("10 11 13 16", "violet")):
        player.page.get_by_label(f"Cards {cards}").fill(name)
    player.tap("Use these names")
    expect(player.sheet).to_contain_text("would stand for two answers")
    player.tap("Close")
    player.choose(3)
    player.card("a1")
    player.tap("Name the colours")
    player.page.get_by_label("Cards 2 3 5 8").fill("yellow")
    player.tap("Use these names")
    expect(player.page.locator(".table")).to_contain_text("violet")
    tap_all(player, "Menu", "New game", "Start")
    player.choose(3)
    player.card("a1")
    expect(player.page.get_by_role("button", name="Name the colours", exact=True)).to_have_count(0)
    player.choose("yellow 2 3 5 8")
    assert player.text.endswith("3 a1 yellow\n")


def test_an_unreachable_server_leaves_the_table_and_says_what_it_is(opened):
    player = opened(TABLE + OPENING)
    player.page.route("**/api", lambda route: route.abort())
    player.page.reload()
    expect(player.page.locator(".said")).to_contain_text("The server cannot be reached")
    expect(player.page.locator("#next")).to_contain_text("Turn 4 of 6")


@pytest.mark.parametrize("seed", [1, 2])
def test_random_taps_lose_no_game_and_show_no_private_card(opened, seed):
    player, rng = opened(TABLE + WON), Random(seed)
    player.tap("Menu")
    player.give("b.game", f"{TABLE}{ANA}12 b2 red\n")
    player.page.get_by_text("Turn 2 of 6").first.wait_for()
    page, games = player.page, {}
    for _ in range(70):
        within = player.sheet if player.sheet.is_visible() else page.locator("body")
        # Deleting is meant to lose a game, and advice takes long.
        buttons = within.locator("button:enabled:visible").filter(
            has_not_text=re.compile("Delete|Advice|Review")
        )
        target, chance = buttons.nth(rng.randrange(buttons.count())), rng.random()
        if chance < 0.08:
            page.reload()
            page.locator("#next").wait_for()
        elif chance < 0.16 and not player.sheet.is_visible():
            player.tap("Undo")
        elif chance < 0.4:
            player.double_tap(target)
        else:
            target.dispatch_event("click")
        player.settle()
        kept = player.kept
        now = {game["id"]: game["text"] for game in kept["earlier"]}
        assert games.keys() <= {*now, kept["id"]}
        assert all(now[id] == text for id, text in games.items() if id in now and text)
        games = now | {kept["id"]: None}
        shown = page.locator("main").text_content() + page.evaluate(
            "JSON.stringify(JSON.parse(localStorage['cardsleuth-screen']).screen)"
        )
        if "private" not in (player.sheet.get_attribute("class") or ""):
            shown += player.sheet.text_content()
        assert re.findall(r".{0,80}2,? 7,? 14", shown) == []
    assert len(games) > 1
