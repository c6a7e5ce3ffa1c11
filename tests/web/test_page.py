"""The page in real Chromium, at phone size."""

import json

import pytest
from playwright.sync_api import expect

import cardsleuth
from cardsleuth_cli.web.requests import request
from tests.conftest import ROOT
from tests.web.tapping import ON_THE_SAMPLE, SAMPLE, WHOLE_GAME, Player

TABLE = "game flower regular 3\nplayers Ana Ben Cy\n"
ANA = "private a row 2 7 14 hand 5 12\n"
OPENING = "12 b2 red\n13 a3 13-16\n15 c3 9-12\n"
ALL_PLAYED = f"{OPENING}5 a3 red\n1 c2 5-8\n6 a2 odd\n"


def test_a_whole_guardians_game(new_player, url):
    player = new_player()
    player.start(url, "Secret Guardians", ("Ana", "Ben"), SAMPLE)
    player.see("jakarta", "seoul", "tokyo", "kirin red", "merlion gold", "cheonyong blue")
    player.see("singapore", "jakarta", "tokyo", "seoul", "jakarta", "Skip all 5")
    player.guardians("t1", [], "garuda", "Yes", "a3", flip=("a1", "garuda blue"))
    expect(player.page.get_by_role("button", name="the table's 1st card, tokyo")).to_be_disabled()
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
    expect(player.sheet).to_contain_text("Declare your 1st or 2nd card: it is certain")
    player.tap("Close")
    player.see("Declare")
    player.card("a1")
    player.see("Yes")
    player.tap("Review the game")
    expect(player.sheet).to_contain_text("You won on turn 7")


def test_a_mistake_is_explained_and_repaired_in_one_tap(opened):
    player = opened(f"{TABLE}12 b2 red\n")
    player.flower((5, "b2", "1-4"))
    expect(player.sheet).to_contain_text("cannot all be true")
    assert "5 b2" not in player.text
    player.repair("Ben played the 5: Ben's 2nd card is 9 to 12")
    assert player.text.endswith("12 b2 red\n5 b2 9-12\n")
    player.tap("Undo")
    assert player.text.endswith("12 b2 red\n")


def test_refused_typing_is_kept_and_repairs_add_up(opened):
    player = opened(TABLE)
    player.page.get_by_text("History").click()
    for statement in ("out 16", "flip a1 1", "flip b1 2", "flip c1 x"):
        player.page.get_by_role("textbox", name="Type any statement").fill(statement)
        player.tap("Add")
    typed = player.sheet.get_by_role("textbox", name="Statement")
    player.tap("Correct what I typed")
    expect(typed).to_have_value("flip c1 x")
    typed.fill("flip c1 3")
    player.tap("Add", player.sheet)
    player.tap("16 is out")
    typed.fill("out 1 2 3")
    player.tap("Change it")
    player.tap("Correct what I typed")
    expect(typed).to_have_value("out 1 2 3")
    player.tap("Change it")
    for name in ("Ana", "Ben", "Cy"):
        player.repair(f"{name}'s 1st card was flipped")
    assert "out 1 2 3" in player.text


def test_looking_back_brings_the_table_into_view(opened):
    player = opened(f"{TABLE}12 b2 red\n13 a3 13-16\n")
    player.tap("Everything")
    player.page.get_by_text("History").click()
    back = player.page.get_by_role("combobox", name="Look back")
    back.scroll_into_view_if_needed()
    back.select_option(label="Before turn 2")
    player.tap("Look")
    expect(player.page.get_by_role("button", name="Back to now")).to_be_in_viewport()


def test_private_cards_reach_neither_the_shared_view_nor_a_link(opened, new_player):
    player = opened(f"{TABLE}12 b2 red\n")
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
    saved, data = player.saved("Save as a file")
    (tmp_path / saved).write_bytes(data)
    record = cardsleuth.read_record(tmp_path / saved)
    assert cardsleuth.take_view(record).table.places["a1"].city == "kuala lumpur"


def test_a_turn_by_keyboard(opened):
    player = opened(TABLE)
    for within, name in ((".turn", "1"), (".table", "Ana's 1st card"), (".turn", "odd")):
        player.page.locator(within).get_by_role("button", name=name).first.press("Enter")
        player.settle()
        expect(player.page.locator("#next")).to_be_focused()
    assert player.text.endswith("1 a1 odd\n")


def second_tab(player):
    other = Player(player.page.context.new_page())
    other.page.goto(player.page.url)
    return other


def test_tabs_follow_each_other_and_a_stale_repair_is_refused(opened):
    one = opened(f"{TABLE}12 b2 red\n")
    one.flower((5, "b2", "1-4"))
    second_tab(one).flower(WHOLE_GAME[1])
    expect(one.page.locator("#next")).to_contain_text("Turn 3")
    one.repair("Ben played the 5: Ben's 2nd card is 9 to 12")
    expect(one.sheet).to_contain_text("has changed meanwhile")
    assert one.text == f"{TABLE}12 b2 red\n13 a3 13-16\n"


@pytest.mark.parametrize("tap", ["Hints", "Undo", "Skip", "tokyo"])
def test_a_tab_that_missed_the_news_overwrites_nothing(opened, tap):
    player = opened(f"game guardians 2\n{ON_THE_SAMPLE}")
    # A tab hears no event for its own writes, as a sleeping one may hear none for another's.
    player.page.evaluate(
        """() => {
            const kept = JSON.parse(localStorage.cardsleuth);
            localStorage.cardsleuth = JSON.stringify({ ...kept, text: `${kept.text}seen b1 red\\n` });
        }"""
    )
    player.tap(tap)
    assert player.text == "game guardians 2\nseen b1 red\n"


def test_private_cards_that_no_longer_fit_can_be_entered_again_or_cleared(opened):
    player = opened(f"game flower simple 3\nplayers Ana Ben Cy\n{ANA}private b row 1\n")
    player.own_cards("Ana", [2, 7], [])
    player.tap("Close")
    player.private("Ben")
    player.tap("Clear my cards")
    expect(player.sheet).to_contain_text("Row: not entered")
    assert player.text.endswith("Cy\n\n\nprivate a row 2 7\n")


def test_refused_private_picks_are_kept_and_repaired(opened):
    player = opened(TABLE + OPENING)
    player.private("Ana")
    player.tap("Enter my cards")
    player.pick_cards([2, 7])
    player.tap("Save")
    expect(player.sheet).to_contain_text("has 3 Hidden cards")
    player.tap("Close")
    assert player.sheet.inner_html() == ""
    player.private("Ana")
    player.tap("Enter my cards")
    player.pick_cards([8])
    player.tap("Save")
    expect(player.sheet.get_by_role("button", pressed=True)).to_have_text(["2", "7", "8"])
    player.repair("Ana's cards: row 2 7 14")
    expect(player.sheet).to_contain_text("Row: 2, 7, 14")


def test_a_private_contradiction_is_repaired_in_a_view_that_still_hides(new_player, url):
    player = new_player()
    player.page.clock.install()
    player.open(url, f"{TABLE}{ANA}{OPENING}5 a2 1-4\n")
    player.private("Ana")
    expect(player.sheet.locator(".items li > :last-child")).to_have_text(
        ["Ana's cards: row 2 7 14 hand 5 12", "Ana played the 5: Ana's 2nd card is 1 to 4"]
    )
    expect(player.sheet.get_by_text("Why")).to_be_visible()
    player.page.clock.fast_forward(1_000)
    player.repair("2nd card is 5 to 8")
    expect(player.sheet).to_contain_text("Row: 2, 7, 14")
    player.page.clock.fast_forward(46_000)
    expect(player.sheet).to_be_empty()
    assert player.text.endswith("5 a2 5-8\n")


def test_an_unsorted_row_is_kept_in_the_order_picked(opened):
    player = opened(f"{TABLE}unsorted a\n")
    player.own_cards("Ana", [14, 2, 7], [])
    assert player.text.endswith("private a row 14 2 7\n")


def test_skips_can_be_taken_back(opened):
    player = opened(f"game guardians 2\n{ON_THE_SAMPLE}")
    prompt = player.page.locator("#next")
    player.see("tokyo", "Skip")
    player.tap("Undo")
    expect(prompt).to_contain_text("back of your 2nd card")
    assert "seen a1 tokyo" in player.text
    player.see("Skip all 15")
    player.card("t1")
    player.tap("Note the skipped cards")
    expect(prompt).to_contain_text("back of your 2nd card")


def test_the_line_just_tapped_is_heard_of_at_once(opened):
    player = opened(TABLE + OPENING)
    player.flower(("b2", 14))
    expect(
        player.sheet.get_by_role("button", name="Ben's 2nd card was flipped: the 9")
    ).to_be_in_viewport()
    player.tap("Close")
    player.flower(("a3", 14))
    expect(player.page.locator("main").get_by_text("too early")).to_be_in_viewport(ratio=1)
    expect(player.page.locator("#said")).to_contain_text("3rd card was flipped too early")


def test_half_made_entries_outlive_other_taps_and_a_reload(opened):
    player = opened(TABLE + ALL_PLAYED)
    guess = player.page.get_by_role("combobox", name="Ben")
    typed = player.page.get_by_label("Type any statement")
    guess.select_option("10")
    player.page.get_by_text("History").click()
    typed.fill("flip b2 9")
    player.tap("May we flip?")
    player.tap("Close")
    expect(typed).to_have_value("flip b2 9")
    player.tap("Add")
    expect(typed).to_have_value("")
    player.page.reload()
    expect(guess).to_have_value("10")


def test_the_deck_editor_loses_neither_its_edits_nor_the_welcome_form(new_player, url):
    player = new_player()
    player.page.goto(url)
    name, city = (
        player.page.get_by_role("textbox", name="Seat a"),
        player.page.get_by_role("textbox", name="city 1"),
    )
    name.fill("Ana")
    player.tap("My Guardians deck")
    player.tap("Close")
    player.give("mine.csv", (ROOT / "examples/guardians-own-deck.csv").read_text("utf-8"))
    player.page.locator("main").get_by_text("deck is saved").wait_for()
    player.tap("My Guardians deck")
    city.fill("Oslo")
    player.page.keyboard.press("Escape")
    player.tap("My Guardians deck")
    expect(city).to_have_value("Oslo")
    player.tap("Use this deck")
    expect(player.page.locator("main").get_by_text("Guardians deck is saved")).to_be_in_viewport()
    expect(name).to_have_value("Ana")
    player.tap("My Guardians deck")
    player.tap("Back to the rulebook\u2019s deck")
    player.tap("All my decks")
    player.tap("Edit")
    expect(player.sheet).to_contain_text("your saved deck. It is not in use")
    expect(city).to_have_value("oslo")
    city.fill("Rome")
    for name in ("Close", "All my decks", "Edit"):
        player.tap(name)
    player.tap("Discard my edits")
    expect(city).to_have_value("oslo")
    player.tap("Close")
    player.pick("Game", "Secret Guardians")
    player.tap("Start")
    assert player.kept["text"].endswith("deck rulebook\n")
    for name in ("Menu", "All my decks", "Edit"):
        player.tap(name)
    expect(city).to_have_value("oslo")


def test_a_new_game_keeps_the_table_but_not_the_help(opened):
    player = opened(TABLE + OPENING)
    for name in ("Everything", "Menu", "New game", "Start"):
        player.tap(name)
    expect(player.page.locator("#next")).to_contain_text("Turn 1 of 6: which card does Ana")
    expect(player.page.get_by_role("button", pressed=True)).to_have_text("Referee only")


def test_answers_stay_whole_and_unnamed_colours_go_by_their_shapes(opened):
    player = opened(f"{TABLE}1 a1 herbaceous\n2 b3 colour of 10\n")
    word = player.page.locator(".table").get_by_text("herbaceous")
    lines = """(node) => {
        const text = new Range();
        text.selectNodeContents(node);
        return text.getClientRects().length;
    }"""
    assert word.evaluate(lines) == 1
    expect(player.page.locator(".table")).to_contain_text("colour \u25c6")
    player.tap("Check or ask")
    expect(player.sheet).to_contain_text("colour \u25c6")
    assert "colour of" not in player.page.locator("body").text_content()


def test_a_review_before_the_guesses_shows_no_private_card(opened):
    def review(private):
        player = opened(TABLE + ALL_PLAYED + private)
        player.tap("Everything")
        player.page.get_by_text("History").click()
        player.tap("Review so far")
        player.sheet.get_by_text("The figures").click()
        expect(player.sheet.get_by_role("row")).to_have_count(8)
        return player.sheet.inner_html()

    # Ana's last answer was false, which only her own line can show.
    assert review("private a row 2 8 14 hand 5 12\n") == review("")


def test_drafts_stay_with_their_game(opened):
    player = opened(TABLE)
    picked = player.sheet.get_by_role("button", pressed=True)

    def enter():
        player.private("Ana")
        player.tap("Enter my cards")

    enter()
    player.pick_cards([2])
    player.tap("Close")
    for name in ("Menu", "New game", "Start"):
        player.tap(name)
    enter()
    player.pick_cards([7])
    expect(picked).to_have_text(["7"])
    player.tap("Close")
    player.reopen("Flower, Ana, Ben and Cy", 1)
    enter()
    expect(picked).to_have_text(["2"])


def test_a_link_says_that_it_replaced_the_game_and_closes_its_forms(opened):
    one = opened(TABLE)
    one.private("Ana")
    one.tap("Enter my cards")
    one.pick_cards([2])
    record = cardsleuth.parse_record(TABLE.replace("Ana", "Zed"))
    other = Player(one.page.context.new_page())
    other.page.goto(f"{one.page.url}#{request.pack(record)}")
    for tab in (other, one):
        expect(tab.page.locator(".turn")).to_contain_text("is kept under Menu")
    expect(one.sheet).to_be_empty()
    one.private("Zed")
    one.tap("Enter my cards")
    one.pick_cards([7])
    expect(one.sheet.get_by_role("button", pressed=True)).to_have_text(["7"])
    other.reopen("Flower, Ana, Ben and Cy")
    expect(one.page.locator("#next")).to_contain_text("does Ana play")


def test_private_cards_typed_under_history_are_not_kept(opened):
    player = opened(TABLE)
    typed = player.page.get_by_label("Type any statement")
    player.page.get_by_text("History").click()
    typed.fill("private b row 2 8 hand 4 6")
    player.settle()
    assert "row 2 8" not in player.page.evaluate("JSON.stringify(sessionStorage)")
    player.tap("Add")
    expect(player.sheet).to_contain_text("under My cards")
    expect(typed).to_have_value("")


def test_a_saved_deck_that_does_not_fit_spoils_no_game(new_player, url):
    player = new_player()
    player.page.goto(url)
    player.give("small.csv", (ROOT / "examples/flower-small-deck.csv").read_text("utf-8"))
    player.page.locator("main").get_by_text("deck is saved").wait_for()
    player.tap("Start")
    player.tap("Start with the rulebook's deck")
    expect(player.page.locator("#next")).to_contain_text("Turn 1 of 6")
    player.tap("Menu")
    player.give("a.game", (ROOT / "examples/mistakes/flower-wrong-line.game").read_text("utf-8"))
    player.page.get_by_role("heading", name="needs mending").wait_for()
    player.tap("Menu")
    player.give("mine.csv", (ROOT / "examples/guardians-own-deck.csv").read_text("utf-8"))
    expect(player.page.locator("main")).to_contain_text("deck is saved, for new games")
    expect(player.page.locator("main")).to_contain_text("No world is left")


def test_my_cards_warns_of_cards_that_belong_to_nobody(opened):
    player = opened(f"{TABLE}private Anna row 2 7 14\n")
    player.private("Ana")
    expect(player.sheet).to_contain_text("The cards on this line belong to no player")


def test_what_the_first_release_stored_opens_whole(new_player, url):
    kept = json.loads(
        json.loads((ROOT / "tests/promises/format-1/storage.json").read_text())["cardsleuth"]
    )
    kept["past"] = [
        ["game guardians 2\nseen a1 tokyo\n", "", ["1b"], False, "7-7"],
        [TABLE, "", [], False, kept["id"]],
    ]
    player = new_player()
    player.page.goto(url)
    player.page.evaluate("(kept) => { localStorage.cardsleuth = JSON.stringify(kept); }", kept)
    player.page.reload()
    expect(player.page.locator("#next")).to_contain_text("Turn 4 of 6: which card does Ana")
    expect(player.page.get_by_role("button", pressed=True)).to_have_text("Everything")
    assert player.text == kept["text"]
    player.tap("Undo")
    assert player.text == f"{TABLE}private Ana row 2 7 14 hand 5 12\n"
    player.reopen("Guardians, 2 players")
    expect(player.page.locator("#next")).to_contain_text("back of your 3rd card")
    for name in ("Menu", "My Guardians deck"):
        player.tap(name)
    cities = player.page.get_by_role("radiogroup", name="Card 3, city")
    expect(cities.get_by_role("radio", name="kuala lumpur")).to_be_checked()


def test_a_claim_is_typed_or_tapped_and_a_misspelt_one_is_kept(opened):
    player = opened(f"{TABLE}12 b2 red\n")
    player.flower((13, "a3", "Nobody remembers"))
    assert player.text.endswith("13 a3 ?\n")
    player.tap("Check or ask")
    words = player.sheet.get_by_role("textbox")
    words.fill("Ben has no rde")
    player.tap("Check these words")
    expect(player.sheet).to_contain_text("Did you mean 'red'?")
    expect(words).to_have_value("Ben has no rde")
    player.sheet.get_by_text("What someone holds").click()
    for name, label in (("Who", "Ben"), ("How many", "has no"), ("Of which", "red")):
        player.sheet.get_by_role("combobox", name=name).select_option(label=label)
    player.tap("Check the hand")
    expect(player.sheet).to_contain_text("Impossible: Ben has no card that is red.")


def test_the_plan_waits_for_the_help_level_that_allows_it(opened):
    player = opened(TABLE + ALL_PLAYED)
    expect(player.page.get_by_role("button", name="How should we guess?")).to_have_count(0)
    for name in ("Everything", "How should we guess?"):
        player.tap(name)
    expect(player.sheet).to_contain_text("With this plan the team wins")


def test_a_reading_is_chosen_with_a_tap_and_one_box_takes_questions(opened):
    player = opened(TABLE + "12 b2 red\n")

    def ask(sentence):
        player.tap("Check or ask")
        player.sheet.get_by_role("textbox").fill(sentence)
        player.sheet.get_by_role("textbox").press("Enter")
        player.settle()

    ask("Ben has 2 odd cards")
    player.tap("Ben has at least 2 cards that are odd")
    expect(player.sheet).to_contain_text("Possible, but not certain: Ben has at least 2")
    assert "%" not in player.sheet.inner_html()
    player.tap("Close")
    ask("what can b2 be?")
    assert "14" not in player.sheet.inner_text().partition("help level")[0]
    expect(player.sheet).to_contain_text("help level")
    player.tap("Close")
    player.tap("Everything")
    ask("what can b2 be?")
    expect(player.sheet).to_contain_text("can be: 9, 14 or 15")
