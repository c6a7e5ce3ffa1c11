"""One's own cards on the page: entering them, correcting them, and meeting other people's."""

import json
import re

import pytest
from playwright.sync_api import expect

import cardsleuth
from cardsleuth.flower.learning import named
from cardsleuth.records.heading import holding
from cardsleuth_cli.web.requests import request
from tests.conftest import ROOT
from tests.web.tapping import SAMPLE
from tests.web.test_handler import OWN, ask
from tests.web.test_page_evening import OWN_DECK, tap_all

GAME = "game guardians 2\n"
CITIES = ("oslo", "lima", "rome", "cairo")
COLOURS = ("purple", "teal", "pink", "black")


def deck_of(player):
    return cardsleuth.take_view(cardsleuth.parse_record(player.kept["text"])).deck


def name_them(player, column, names):
    for number, name in enumerate(names, 1):
        player.sheet.get_by_role("textbox", name=f"{column} {number}").fill(name)


def enter_cities(player):
    name_them(player, "city", CITIES)
    player.pick_many({f"Card {n + 1}, city": CITIES[(n // 4 + n % 4 // 2) % 4] for n in range(16)})


def test_cities_come_first_and_each_saving_sharpens_the_game_in_one_step(opened):
    player = opened(f"{GAME}seen b1 kirin\n")
    tap_all(player, "Menu", "My Guardians deck")
    assert player.sheet.locator(".deck-card b").all_inner_texts() == [*map(str, range(1, 17))]
    enter_cities(player)
    expect(player.sheet.get_by_role("button", name="Each comes in four colours")).to_be_disabled()
    player.pick("Card 1, condition", "pairs")
    tap_all(player, "Use this deck", "Use it without condition for now")
    assert deck_of(player).table()[:2] == [["guardian", "city"], ["garuda", "oslo"]]
    tap_all(player, "Menu", "My Guardians deck", "Each guardian has one colour")
    conditions = player.sheet.get_by_role("radiogroup", name="Card 1, condition")
    expect(conditions.get_by_role("radio", name="pairs")).to_be_checked()
    player.pick("Card 1, condition", "?")
    name_them(player, "colour", ("purple", "Purple", "pink", "black"))
    player.tap("Use this deck")
    expect(player.sheet).to_contain_text("\u201cpurple\u201d and \u201cPurple\u201d would count")
    name_them(player, "colour", COLOURS)
    player.tap("Use this deck")
    assert deck_of(player).table()[5] == ["kirin", "teal", "lima"]
    assert [deck["text"] for deck in player.kept["ownDecks"]] == [deck_of(player).to_csv()]
    player.tap("Undo")
    assert deck_of(player).table()[0] == ["guardian", "city"]


def test_a_deck_that_the_game_does_not_fit_can_be_undone(opened):
    player = opened(f"{GAME}seen a1 tokyo\n")
    player.tap("Menu")
    player.give("mine.csv", OWN_DECK)
    expect(player.page.locator("#next")).to_contain_text("needs mending")
    player.tap("Undo")
    assert deck_of(player).name == "rulebook"


def test_a_record_asks_for_the_deck_that_it_lacks(new_player, url):
    player = new_player()
    player.page.goto(url)
    player.own(OWN_DECK.replace("Jakarta", "Oslo"))
    player.give("a.game", f"{GAME}deck theirs.csv\nseen a1 jakarta\n")
    expect(player.page.locator(".notice")).to_contain_text("theirs.csv")
    file = ROOT / "examples/guardians-own-deck.csv"
    player.page.get_by_label("Open the deck").set_input_files(file)
    expect(player.page.get_by_role("button", name="your 1st card, jakarta")).to_be_visible()
    assert len(player.kept["ownDecks"]) == 2
    assert "oslo" in player.kept["decks"]["guardians"]


def test_a_link_s_deck_joins_the_list_and_is_offered_for_the_next_game(new_player, url):
    theirs = cardsleuth.parse_deck(OWN_DECK, source="club.csv")
    player = new_player()
    player.page.goto(url)
    player.own(OWN_DECK.replace("Jakarta", "Oslo"))
    player.page.goto(f"{url}#{request.pack(holding(cardsleuth.parse_record(GAME), theirs))}")
    expect(player.page.locator(".turn")).to_contain_text("jakarta")
    tap_all(player, "Menu", "New game")
    choice = player.sheet.get_by_role("combobox", name="Deck")
    expect(choice.locator(":checked")).to_have_text("mine.csv")
    choice.select_option(label="club.csv")
    player.tap("Start")
    assert (deck_of(player), player.kept["decks"]["guardians"]) == (theirs, theirs.to_csv())
    tap_all(player, "Menu", "All my decks")
    player.tap("Use", player.sheet.get_by_role("group", name="mine.csv"))
    assert deck_of(player) == theirs
    player.tap("Use it for this game too")
    assert "oslo" in player.kept["text"]


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_puzzle_keeps_its_cards_and_the_editor_takes_none_of_them(game):
    text, rulebook = (
        ask("make_puzzle", game=game, level="easy")["text"],
        cardsleuth.rulebook_deck(game),
    )
    assert "text" not in ask("offer_deck", text=text, game=game, csv=rulebook.to_csv())
    assert ask("deck", text=text, game=game)["rows"] == rulebook.table()


def test_a_colour_is_renamed_in_the_game_that_has_just_taught_the_deck():
    mine = named(cardsleuth.rulebook_deck("flower"), "colour", {1: "blue"})
    text = holding(cardsleuth.parse_record("game flower regular 3\n12 b2 blue\n"), mine).text
    ended = ask("add", text=text, statement="guess 1 1 1", decks={"flower": mine.to_csv()})
    taught = ended["keeps_deck"]["text"]
    edited = {"game": "flower", "csv": taught.replace("blue", "teal"), "was": taught}
    assert "12 b2 teal" in ask("offer_deck", text=ended["text"], **edited)["text"]


def test_cards_added_in_mid_game_are_offered_by_the_guardian_that_was_noted():
    text = f"{GAME}a draws t1\na names garuda yes\na flips a1 kirin\n"
    fronts, _ = ask("take_deck", text=text, csv=SAMPLE)["screen"]["prompts"]["start"]["blocks"]
    assert {tap["label"] for tap in fronts["buttons"]} == {"kirin"}


def test_an_old_game_s_undo_and_redo_get_its_deck():
    past = [{"head": 1, "tail": 0, "lines": [], "marks": []}]
    future = [{"head": 2, "tail": 0, "lines": ["seen a2 seoul"], "marks": ["1b"]}]
    memory = {"marks": [], "past": past, "future": future}
    old = {"text": f"{GAME}seen a1 kuala lumpur\n", "deck": OWN_DECK, "memory": memory}
    [game] = ask("upgrade", games=[old])["games"]
    deck = "|" + OWN.partition("|")[2]
    for op, moves in (("undo", 0), ("redo", 2)):
        text = ask(op, text=game["text"], memory=game["memory"])["text"]
        assert (text.count("seen"), text.endswith(deck)) == (moves, True)


def test_old_ticks_become_evidence():
    text = "game guardians 3\nhand a seoul seoul tokyo\n"
    old = {"text": text, "deck": "", "memory": {"marks": ["tick 4"], "past": [], "future": []}}
    [game] = ask("upgrade", games=[old])["games"]
    assert "elsewhere kirin-red" in game["text"]
    assert "tick 4" not in json.dumps(game["memory"])


def test_colours_named_by_an_earlier_release_lose_only_the_invented_questions():
    named = cardsleuth.built_in_deck("flower").to_csv().replace("colour of 2", "yellow")
    rulebook = cardsleuth.rulebook_deck("flower").to_csv()
    assert ask("upgrade", listed=[named])["listed"] == [rulebook.replace("colour of 2", "yellow")]


def test_a_game_starts_on_the_rulebook_and_gets_its_cards_on_turn_3(new_player, url):
    player = new_player()
    player.start(url, "Secret Guardians", ("Ana", "Ben"))
    player.see("kirin", "merlion", "cheonyong")
    player.guardians("t1", [], "garuda", "Yes", "a3", flip=("a1", "garuda"))
    player.guardians("t2", ["kirin"], "merlion", "Yes", "b2")
    expect(player.page.locator("#next")).to_contain_text("Turn 3")
    tap_all(player, "Add my cards", "Each guardian has one colour")
    name_them(player, "colour", COLOURS)
    enter_cities(player)
    player.pick_many({f"Card {n + 1}, condition": "different" for n in range(16)})
    player.tap("Use this deck")
    backs = {"a1": "oslo", "a2": "lima", "a3": "rome", "t3": "cairo"}
    while "What do you see" in player.page.locator("#next").inner_text():
        asked = player.page.locator('.card[aria-pressed="true"]').get_attribute("data-place")
        player.see(backs.get(asked, "Skip"))
    assert "seen a2 lima" in player.text
    player.card("t3")
    player.see("cheonyong yes")
    player.tap("May I declare?")
    expect(player.sheet).not_to_contain_text("it is certain")
    player.tap("Close")
    player.see("Declare")
    player.card("a1")
    player.see("Yes")
    expect(player.page.locator("#next")).to_contain_text("Ana has won")
    assert player.kept["decks"]["guardians"] == deck_of(player).to_csv()


def test_three_flower_games_teach_what_the_cards_ask(new_player, url):
    """These cards ask by their quarter of the deck, as the sample's do not."""
    questions = ("stem", "range", "colour", "parity")
    header, *cards = cardsleuth.rulebook_deck("flower").table()
    asks = {card: questions[(card - 1) // 4] for card in range(1, 17)}
    player = new_player()
    player.start(url)
    for played in ((1, 5, 9, 13, 2, 6), (3, 7, 10, 14, 4, 8), (11, 15, 12, 16, 1, 5)):
        secret, *hidden = (card for card in asks if card not in played)
        for turn, card in enumerate(played):
            row = (turn + 1) % 3
            answer = cards[hidden[3 * row + turn // 3] - 1][header.index(asks[card])]
            player.choose(card)
            player.card(f"{'abc'[row]}{turn // 3 + 1}")
            # A colour with no name shows its cards, the lowest first.
            label = re.sub(r"colour of (\d+)", r"colour . \1", answer)
            player.tap(re.compile(rf"^{label}\b"), player.page.locator(".turn"))
        for name in ("Ana", "Ben", "Cy"):
            player.page.get_by_role("combobox", name=name).select_option(str(secret))
        player.tap("Note the guesses")
        player.choose(secret)
        tap_all(player, "Menu", "New game", "Start")
    assert deck_of(player).asks == tuple(asks.values())
    assert len(player.kept["ownDecks"]) == 1
    player.tap("Everything")
    player.own_cards("Ana", [2, 7, 14], [9, 16])
    player.tap("Advice")
    expect(player.sheet).to_contain_text("Best moves")
    told = set(
        re.findall(r"Play your (\d+) on [^P]+?asks about (\w+)", player.sheet.text_content())
    )
    assert ("9", "colour") in told
    assert told <= {("9", "colour"), ("16", "parity")}
