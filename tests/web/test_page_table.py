"""The page as a card table: what stays in view, what a card tells, and mending by taps."""

import json

import pytest
from playwright.sync_api import expect

import cardsleuth
from cardsleuth.flower.rules import standard_setup
from cardsleuth_cli.web.handler import handle

NAMES = ("Ana", "Bartholomew", "Cy", "Dee", "Eve")
FLOWER = "game flower regular 3\nplayers Ana Ben Cy\n12 b2 red\n13 a3 13-16\n"
OUT_OF_REACH = """(wanted) => [...document.querySelectorAll(wanted)].filter((node) => {
    const { left, top, width, height, bottom } = node.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    return top < 0 || bottom > innerHeight + 1 || !node.contains(hit);
}).map((node) => node.textContent)"""
NEEDED = '#tools button, #next, .turn button, .card.offered, .card[aria-pressed="true"]'


def ask(op, text=FLOWER, **more):
    return json.loads(handle(json.dumps({"op": op, "text": text, **more}), compiled=False))


def taps_in(sheet):
    return [tap for block in sheet["blocks"] for tap in block.get("buttons", ())]


@pytest.mark.parametrize("size", ["100%", "130%"])
def test_all_that_a_turn_needs_is_in_view_on_a_small_phone(new_player, url, size):
    player = new_player()
    player.page.goto(url)
    player.page.evaluate("(size) => { document.documentElement.style.fontSize = size }", size)

    def begin(text):
        player.give("a.game", text)
        expect(player.page.locator(f".piles.{text.split()[1]}")).to_be_visible()
        player.settle()

    def check(wanted=NEEDED):
        assert player.page.evaluate(OUT_OF_REACH, wanted) == [], player.text

    for count in (2, 3, 4, 5):
        names = f"players {' '.join(NAMES[:count])}\n"
        begin(f"game flower regular {count}\n{names}")
        check(f"{NEEDED}, .card")
        for card, answer in ((1, "herbaceous"), (2, "odd")):
            player.choose(card)
            check()
            player.card("b1")
            expect(player.card_at("b1")).to_have_attribute("aria-pressed", "true")
            check()
            player.choose(answer)
            check(f"{NEEDED}, .card" if size == "100%" else NEEDED)
        player.tap("Menu")
        begin(f"game guardians {count}\n{names}a draws t1\na names kirin yes\n")
        for _ in range(3):
            check()
            player.page.locator(".turn .buttons button, .card.offered").last.click()
            player.settle()
        player.tap("Menu")


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_the_whole_table_is_in_view_while_a_front_is_asked_for(opened, count):
    fronts = [*map(str, cardsleuth.built_in_deck("guardians").card_names)]
    places = [f"{seat}{n}" for seat in "bcde"[: count - 1] for n in (1, 2, 3)]
    seen = "".join(f"seen {place} {front}\n" for place, front in zip(places, fronts, strict=False))
    moves = f"a draws t1\na names kirin no\na discards a1\nb draws t{1 if count == 5 else 2}\n"
    names = " ".join(NAMES[:count])
    player = opened(f"game guardians {count}\ndeck built-in\nplayers {names}\n{seen}{moves}")
    player.see("Skip", "Skip", "Skip")
    expect(player.page.locator("#next")).to_contain_text("front of Bartholomew's 4th card")
    assert player.page.evaluate(OUT_OF_REACH, f"{NEEDED}, .card") == []


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_the_flower_table_is_centred_and_its_answers_show_above_the_guesses(opened, count):
    setup = standard_setup("regular", count)
    answers = ["13-16", "woody", "odd", *"?" * 5][: len(setup.turn_order)]
    *turns, last = (f"{n} {setup.slot_names[-1]} {said}" for n, said in enumerate(answers, 1))
    player = opened("\n".join([f"game flower regular {count}", *turns]))
    player.tap("Everything")
    player.flower((*last.split()[:2], "Nobody remembers"))
    assert player.page.evaluate(OUT_OF_REACH, f"{NEEDED}, .card, .place li") == []
    boxes = [card.bounding_box() for card in player.page.locator(".card").all()]
    left, right = min(box["x"] for box in boxes), max(box["x"] + box["width"] for box in boxes)
    assert abs(left - (360 - right)) < 4


def test_the_ten_boxes_of_a_usual_puzzle_stand_in_one_line_under_any_name(opened):
    names = " ".join(NAMES[:3])
    player = opened(f"game flower regular 3\nplayers {names}\nout 2 3 6 9 13 16\nclue a1 odd\n")
    tops = (
        "(rows) => rows.map((row) => [...row.querySelectorAll('button')].map((b) => b.offsetTop))"
    )
    rows = player.page.locator(".boxes").evaluate_all(tops)
    assert {(len(row), len(set(row))) for row in rows} == {(10, 1)}


@pytest.mark.parametrize("game", ["The Secret Flower", "Secret Guardians"])
def test_a_puzzles_clues_stay_in_view_with_each_of_its_boxes(new_player, url, game):
    player = new_player()
    player.page.goto(url)
    player.tap("Solve a puzzle")
    player.tap(f"{game}, medium puzzle")
    rows = player.page.locator(".boxes")
    for row in (rows.first, rows.last):
        box = row.get_by_role("button").first
        box.evaluate("(box) => { box.scrollIntoView({ block: 'end' }); scrollBy(0, 80) }")
        place = box.bounding_box()
        for _ in range(2):
            box.click()
            player.settle()
        assert box.bounding_box() == place, "A ring moves no box."
        assert player.page.evaluate(OUT_OF_REACH, ".side .lines") == []
    expect(player.page.get_by_role("button", name="Cross off").first).to_be_in_viewport()


def test_a_puzzles_card_wears_what_my_marks_leave():
    puzzle = ask("make_puzzle", game="flower", level="easy")
    (box, *_), reply = taps_in(puzzle["screen"]["side"][0]), {}
    for _ in range(2):
        reply = ask(**box["send"], text=puzzle["text"], memory=reply.get("memory"))
    worn = [
        screen["piles"][0]["cards"][0]["candidates"]
        for screen in (puzzle["screen"], reply["screen"])
    ]
    assert worn == ["", box["label"]]


def test_a_card_whose_guardian_is_noted_offers_only_that_guardians_fronts():
    text = "game guardians 2\ndeck built-in\nhand a seoul tokyo seoul\nseen b1 kirin\n"
    fronts, _ = ask("board", text)["screen"]["prompts"]["start"]["blocks"]
    assert [tap["label"] for tap in fronts["buttons"]] == ["kirin"] * 4


def test_looking_back_is_offered_once_there_is_a_turn():
    assert "Look back" in str(ask("board"))
    assert "Look back" not in str(ask("board", "game flower regular 3\n"))


def test_the_others_can_still_be_invited_once_play_has_begun():
    menu = ask("board", "game guardians 2\na draws t1\n")["screen"]["menu"]
    assert [tap["send"]["op"] for tap in menu] == ["invite"]


@pytest.mark.parametrize(
    ("help", "names_cards"), [("referee", False), ("hints", False), ("everything", True)]
)
def test_a_card_tells_only_what_the_help_allows(help, names_cards):
    screen = ask("board", help=help)["screen"]
    card = next(card for pile in screen["piles"] for card in pile["cards"] if card["place"] == "b2")
    assert card["candidates"] == ("9 14 15" if names_cards else "")
    sheet = ask(**card["about"], help=help)["sheet"]
    said = " ".join(block.get("text", "") for block in sheet["blocks"])
    assert ("9, 14 or 15" in said) == names_cards
    assert ("With more help" in said) != names_cards
    for tap in taps_in(sheet):
        assert "word" in tap or "error" not in ask(**tap["send"], help=help), tap


def test_an_unknown_colour_has_a_shape_and_no_hue():
    suits = ask("board")["screen"]["suits"]
    assert {suit["colour"] for suit in suits.values()} == {"", "red"}
    assert len({suit["shape"] for suit in suits.values()}) == 4
    assert (suits["9"]["stem"], suits["12"]["stem"]) == ("herbaceous", "woody")


@pytest.mark.parametrize(
    ("text", "line", "label", "mended"),
    [
        (FLOWER, 3, "odd", "12 b2 odd"),
        (FLOWER, 3, "colour \u25c6", "12 b2 colour of 10"),
        (FLOWER, 3, "Cy's 1st", "12 c1 red"),
        (FLOWER, 4, "5", "5 a3 13-16"),
        (FLOWER + "flip b2 9\n", 5, "14", "flip b2 14"),
        ("game guardians 2\na draws t1\na names kirin no\n", 3, "yes", "a names kirin yes"),
        ("game guardians 2\na draws t1\na names kirin no\n", 3, "garuda", "a names garuda no"),
        ("game guardians 2\ndeck built-in\nseen a1 seoul\n", 3, "tokyo", "seen a1 tokyo"),
    ],
)
def test_a_line_of_the_history_is_mended_with_a_tap(text, line, label, mended):
    tap = next(
        t for t in taps_in(ask("line_form", text, line=line)["sheet"]) if t["label"] == label
    )
    assert ask(**tap["send"], text=text)["text"].splitlines()[line - 1] == mended


def test_closing_a_contradiction_says_that_the_turn_was_not_noted(opened):
    player = opened(FLOWER)
    player.flower((5, "b2", "1-4"))
    player.tap("Close")
    expect(player.page.locator(".turn")).to_contain_text("That was not noted")
    assert player.text == FLOWER


def test_the_screen_stays_awake_until_the_end_which_offers_another_game(new_player, url):
    player = new_player()
    player.page.add_init_script(
        """window.locks = [];
        navigator.wakeLock.request = async () => {
            const lock = { released: false, release() { this.released = true } };
            return locks.push(lock) && lock;
        };"""
    )
    player.open(url, FLOWER + "guess 1 1 1\n")
    held = "locks.filter((lock) => !lock.released).length"
    assert player.page.evaluate(held) == 1
    player.choose(1)
    assert player.page.evaluate(held) == 0
    player.tap("Another game")
    player.tap("Start")
    expect(player.page.locator("#next")).to_contain_text("Turn 1 of 6: which card does Ana play?")
