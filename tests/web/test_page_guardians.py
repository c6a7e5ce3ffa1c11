"""Keeping a game of Secret Guardians on a small phone."""

from random import Random

import pytest
from playwright.sync_api import expect

import cardsleuth
from tests.guardians.games import Referee
from tests.web.tapping import ON_THE_SAMPLE, SAMPLE

FOUR = ("Ana", "Ben", "Cy", "Dee")


def fronts_in_sight(game):
    held = (card for place, card in game.places.items() if place[0] not in (game.me, "t"))
    return {" ".join(game.faces[game.truth[card]][:2]) for card in held if card not in game.flipped}


def test_four_players_and_my_turns_only_take_few_taps(new_player, url):
    referee = Referee(Random(5), 4, cardsleuth.built_in_deck("guardians"), 1, True)
    game, player, ticked = referee.game, new_player(), set()
    game.me = "a"

    def face(place):
        return game.faces[game.truth[game.places[place]]]

    player.page.goto(url)
    player.own(SAMPLE)
    player.pick("Game", "Secret Guardians")
    player.pick("Players", "4")
    player.tap("Start")
    player.see(*(face(place)[2] for place in game.hand("a")))
    assert player.taps <= 6
    for flip in ("a1", "a2", "a4"):
        player.taps = 0
        player.see(*sorted(fronts_in_sight(game) ^ ticked))
        ticked = fronts_in_sight(game)
        game.places["a4"] = game.places.pop("t1")
        player.see(face("a4")[2], f"{face('a4')[0]} yes", "Flip")
        player.card(flip)
        player.see(" ".join(face(flip)[:2]))
        player.card("a3")
        game.flipped = (game.flipped | {game.places[flip]}) - {game.places["a3"]}
        game.places["t1"], game.places["a3"] = game.places["a3"], game.places.pop("a4")
        assert player.taps <= 15
        mine = [game.places[place] for place in game.hand("a")]
        for seat in "bcd":
            # Nobody takes a card of mine, which the next test does.
            referee.protected = tuple(mine)
            referee.turn(seat, may_win=False, only_yes=False)
        solution = cardsleuth.solve(
            cardsleuth.take_view(cardsleuth.parse_record(player.kept["text"]))
        )
        assert all("-".join(face(p)[:2]) in solution.cards[p] for p in game.hand("a"))
    assert player.text.count("missed") == 2


def test_a_lost_card_a_swap_and_catching_up(opened):
    player = opened(
        "game guardians 3\nplayers Ana Ben Cy\nhand a seoul seoul tokyo\n" + ON_THE_SAMPLE
    )
    player.see("Someone took a card of mine")
    player.card("a2")
    player.see("Not sure", "jakarta", "kirin red", "merlion gold", "singapore", "merlion yes")
    player.see("Swap")
    for place in ("a3", "a3", "a1"):
        player.card(place)
    player.card("c3")
    player.see("kirin red", "singapore", "merlion blue")
    player.card("a2")
    assert player.text.splitlines()[3:] == [
        "missed a2",
        "seen a2 jakarta",
        "elsewhere kirin-red merlion-gold",
        "a draws ? singapore",
        "elsewhere kirin-red merlion-gold",
        "a names merlion yes",
        "a swaps a1 c3",
        "seen a1 kirin-red",
        "seen a1 singapore",
        "seen c3 merlion-blue",
        "a discards a2",
    ]
    player.tap("Every move")
    player.see("Done", "garuda red", "tokyo", "merlion gold", "Skip Cy's hand", "Skip all 7", "Ben")
    player.see("Didn't catch it", "Skip", "Didn't catch it", "Didn't catch it", "Done")
    assert player.text.endswith("hand b ? ? ?\nb draws ?\nb names ?\nmissed\n")
    assert "flipped b2\n" in player.text


@pytest.mark.parametrize("seed", [1, 2])
def test_with_five_players_the_card_to_tap_is_always_in_sight(opened, seed):
    rng = Random(seed)
    player = opened("game guardians 5\nplayers Ana Ben Cy Dee Eli\nhand b ? ? ?\n" + ON_THE_SAMPLE)
    hidden = """() => [...document.querySelectorAll('.card.offered, .turn button')].filter((node) => {
        const { top, bottom, left, right } = node.getBoundingClientRect();
        const covered = (y) => !node.contains(document.elementFromPoint((left + right) / 2, y));
        return [top + 2, bottom - 2].some(covered);
    }).map((node) => node.ariaLabel ?? node.textContent)"""
    prompts = set()
    for _ in range(45):
        assert player.page.evaluate(hidden) == []
        prompts.add(title := player.page.locator("#next").inner_text())
        if "What do you see" in title:
            player.tap("Skip all" if "your 1st" in title else "Skip", exact=False)
        elif cards := player.page.locator(".card.offered").all():
            rng.choice(cards).click()
            player.settle()
        else:
            player.see(
                "Swap" if title.endswith("do?") else f"{rng.choice(['kirin', 'garuda'])} yes"
            )
    assert sum("takes for" in title for title in prompts) >= 4


WRONG_FLIP = """game guardians 2
hand a jakarta seoul tokyo
a draws t1 singapore
a names garuda yes
a flips a2
seen a2 garuda-blue
a discards a3
"""


def test_a_wrong_flip_is_mended_by_a_tap_and_takes_its_front_along(opened):
    player = opened(WRONG_FLIP.replace("jakarta seoul", "jakarta jakarta") + ON_THE_SAMPLE)
    player.page.get_by_text("History").click()
    expect(player.page.get_by_role("heading", name="Turn 1: Seat a")).to_be_visible()
    player.tap("You flipped your 2nd card")
    player.tap("You flipped your 1st card", player.sheet)
    assert "a flips a1\nseen a1 garuda-blue\n" in player.text


def test_no_tap_is_dropped_in_silence(opened):
    player = opened("game guardians 3\nhand a seoul seoul tokyo\n" + ON_THE_SAMPLE)
    at_once = """(labels) => labels.forEach((label) =>
        [...document.querySelectorAll('.turn button')].find((b) => b.textContent === label).click())"""
    player.page.evaluate(at_once, ["kirin red", "garuda red", "singapore", "jakarta"])
    player.settle()
    assert player.text.endswith("a draws ? singapore\nelsewhere garuda-red kirin-red\n")
    expect(player.page.locator("main")).to_contain_text("did not count")


def test_an_invited_friend_is_playing_after_one_tap(opened, new_player):
    host = opened(
        "game guardians 3\nplayers Ana Ben Cy\nhand a seoul seoul tokyo\n" + ON_THE_SAMPLE
    )
    host.tap("Invite the others")
    expect(host.sheet.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    friend = new_player()
    friend.page.goto(host.sheet.get_by_role("textbox", name="Link").input_value())
    friend.see("Ben", "tokyo")
    assert friend.text == "game guardians 3\nplayers Ana Ben Cy\nme b\nseen b1 tokyo\n"


def test_advice_is_tapped_to_play(opened):
    player = opened(
        "game guardians 4\nhand a jakarta seoul tokyo\na draws ? singapore\n" + ON_THE_SAMPLE
    )
    for name in ("Everything", "Advice"):
        player.tap(name)
    player.tap("Name merlion", exact=False)
    player.tap("Yes")
    assert player.text.endswith("a names merlion yes\n")


def test_a_deck_is_named_once_and_then_picked(new_player, url):
    player = new_player()
    player.page.goto(url)
    player.tap("My Guardians deck")
    colours, cities = ("orange", "sky blue", "pink", "black"), ("singapore", "oslo", "lima", "rome")
    for column, names in (("colour", colours), ("city", cities)):
        for number, name in enumerate(names, 1):
            player.sheet.get_by_role("textbox", name=f"{column} {number}").fill(name)
    player.page.keyboard.press("Enter")
    player.tap("Each comes in four colours")
    player.pick("Card 1, city", "oslo")
    player.tap("Use this deck")
    expect(player.sheet).to_contain_text("Card 2: Nothing stands under 'city'")
    conditions = ("same", "different", "pairs")
    player.pick_many({f"Card {n + 1}, city": cities[n // 4] for n in range(16)})
    player.pick_many({f"Card {n + 1}, condition": conditions[n % 3] for n in range(16)})
    expect(player.sheet).to_contain_text("singapore 4, oslo 4, lima 4, rome 4")
    player.tap("Another colour")
    player.sheet.get_by_role("textbox", name="colour 5").fill("Ornage")
    player.sheet.get_by_role("combobox", name="Card 5, colour").select_option(label="Ornage")
    player.tap("Use this deck")
    expect(player.sheet).to_contain_text(
        "Only one card has the colour 'ornage'. Did you mean 'orange'?"
    )
    player.sheet.get_by_role("combobox", name="Card 5, colour").select_option(label="orange")
    player.tap("Use this deck")
    player.pick("Game", "Secret Guardians")
    player.tap("Start")
    player.see("singapore", "oslo", "lima")
    swatch = player.page.get_by_role("button", name="kirin sky blue").locator(".swatch")
    expect(swatch).to_have_css("background-color", "rgb(135, 206, 235)")
    expect(player.page.get_by_text("stand-in")).to_have_count(0)
