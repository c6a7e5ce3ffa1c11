"""Games against bots, through the page's handler: true to the deal, and blind to hidden cards."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.play.practice import dealt_again
from cardsleuth_cli.web.requests import request as links
from tests.conftest import ROOT
from tests.web.test_handler import ask, drawn, taps

OWN_GUARDIANS = (ROOT / "examples/guardians-own-deck.csv").read_text("utf-8")
HELPS = ("referee", "hints", "everything")


class Phone:
    """It keeps only the record's text, so every tap comes after a reload."""

    def __init__(self, game="flower", help="referee", text="", **table):
        self.help, self.text = help, text
        usual = {"game": game, "level": "regular", "players": 3, "seed": 5}
        self.send({"op": "board"} if text else {"op": "practise", **usual, **table})
        assert "error" not in self.reply, self.reply["error"]

    def send(self, send):
        self.reply = ask(**{"text": self.text, "help": self.help, **send})
        self.text = self.reply.get("text", self.text)
        if "screen" in self.reply:
            self.screen = self.reply["screen"]
        return self.reply

    def play(self, move):
        return self.send({"op": "add", "statement": move})

    @property
    def is_over(self):
        return "finish" in self.screen["players"]

    @property
    def terms(self):
        return cardsleuth.parse_record(self.text).practice

    def choices(self):
        """Every statement that taps can make, from the prompt or from the private sheet it opens."""
        prompts = self.screen["prompts"]
        start = prompts["start"]
        if own := taps(start, "private"):
            start = {"blocks": self.send(own[0]["send"])["sheet"]["blocks"]}

        def ends(prompt, words):
            offered = [tap for group in drawn(prompt, "buttons") for tap in group["buttons"]]
            for tap in [*offered, *prompt.get("taps", {}).values()]:
                if (
                    "word" in tap
                    and tap.get("look") != "disabled"
                    and tap["word"] not in words[-1:]
                ):
                    said = [*words, tap["word"]]
                    yield from ends(prompts[tap["next"]], said) if "next" in tap else [said]

        return [" ".join(words).strip() for words in ends(start, [])]

    def step(self, rng):
        if "then" in self.screen:
            reply = self.send(self.screen["then"]["send"])
        else:
            reply = self.play(rng.choice(self.choices()))
        assert "error" not in reply, reply["error"]

    def finish(self, rng=None):
        rng = rng or Random(1)
        while not self.is_over:
            self.step(rng)
        return self

    def until_my_turn(self):
        return self.send({"op": "bots", "follow": "all"})


def replayed(phone, game, players):
    """The dealt game of the same seed, after the record's moves. It shares no code with a host."""
    dealt = cardsleuth.deal(game, players=players, seed=phone.terms.seed)
    for line in phone.text.splitlines():
        words = line.split()
        if words[0] == "guess":
            for card in words[1:]:
                dealt.play(f"guess {card}")
        elif move := next((m for m in dealt.moves if words[: len(m.split())] == m.split()), None):
            dealt.play(move)
    return dealt


def told(text):
    return [
        line for line in text.splitlines() if not line.startswith(("pl", "pra", "flip", "deck"))
    ]


@settings(max_examples=16)
@given(
    st.sampled_from(["flower", "guardians"]),
    st.integers(2, 5),
    st.integers(1, 2),
    st.sampled_from(["weak", "fair"]),
    st.integers(1, 10**6),
)
def test_every_record_is_true_to_its_deal_whatever_is_undone(game, players, people, bots, seed):
    people = people if game == "flower" else 1
    phone, rng = Phone(game, players=players, people=people, bots=bots, seed=seed), Random(seed)
    deal, undone = phone.terms.deal, False
    for _ in range(40):
        if rng.random() < 0.15:
            before = phone.text
            undone |= phone.send({"op": "undo"})["text"] != before
        elif not phone.is_over:
            phone.step(rng)
        assert (phone.terms.deal, phone.terms.helped) == (deal, undone)
    dealt = replayed(phone, game, players)
    assert told(phone.text) == told(dealt.record("a").text)
    assert phone.is_over == (dealt.due is None)
    assert phone.screen["players"].get("finish", {}).get("won", False) == ("a" in dealt.winners)
    assert cardsleuth.review(cardsleuth.parse_record(phone.text), skill=False).findings


def twin_of(text, rng):
    """The same moves on another deal that my seat cannot tell from this one."""
    record = cardsleuth.parse_record(text)
    view, terms = cardsleuth.take_view(record, "a"), record.practice
    (world,) = cardsleuth.sample_worlds(view, 1, seed=rng.randrange(1, 1000))
    if record.game == "guardians":
        by_slot = sorted(view.places, key=view.slots.__getitem__)
        deal = [view.deck.card_names.index(world[place]) for place in by_slot]
        return text.replace(terms.line, replace(terms, deal=tuple(deal)).line)
    table, deal = view.table, [world[place] for place in view.places]
    hands = [[] for _ in table.seats]
    for turn, card in zip(view.turns, table.played, strict=True):
        hands[table.seats.index(turn.seat)].append(card)
    hands[0] = [*table.my_hand]
    spare = [
        card for card in range(1, 17) if card not in deal and not any(card in h for h in hands)
    ]
    for hand, row in zip(hands, table.rows, strict=True):
        hand += [spare.pop() for _ in range(row.dealt - len(hand))]
        deal += sorted(hand)
    other = text.replace(terms.line, replace(terms, deal=tuple(deal)).line)
    moves = [line for line in text.splitlines(True) if re.match(r"\d|flip", line)]
    return dealt_again(cardsleuth.parse_record(other), terms.marks).text + "".join(moves)


def all_that_is_shown(text, help, move):
    places = cardsleuth.take_view(cardsleuth.parse_record(text)).places
    sends = [{"op": op} for op in ("board", "hint", "referee", "why", "review", "advise", "plan")]
    sends += [{"op": "about", "statement": place} for place in places[1:3]]
    sends += [{"op": op, "seat": "b"} for op in ("private", "hint", "advise", "board")]
    sends += [{"op": "add", "statement": f"flip b1 {card}"} for card in (1, 5)]
    replies = [ask(text=text, help=help, **send) for send in sends]
    remark = ask("add", text=text, statement=move).get("sheet")
    return [remark, *({k: v for k, v in reply.items() if k != "text"} for reply in replies)]


@settings(max_examples=8)
@given(st.sampled_from(["flower", "guardians"]), st.sampled_from(HELPS), st.integers(1, 10**6))
def test_two_deals_that_look_the_same_from_my_seat_give_the_same_screens(game, help, seed):
    phone, rng = Phone(game, seed=seed, coach="yes"), Random(seed)
    for _ in range(rng.randrange(3 if game == "flower" else 14)):
        phone.step(rng)
    phone.until_my_turn()
    if phone.is_over:
        return
    twin, move = twin_of(phone.text, rng), rng.choice(phone.choices())
    assert cardsleuth.parse_record(twin).practice.deal != phone.terms.deal
    assert all_that_is_shown(twin, help, move) == all_that_is_shown(phone.text, help, move)


def at_a_flip():
    """A game at the person's turn, and a card that may then be flipped."""
    for seed in range(1, 40):
        phone, rng = Phone(level="simple", seed=seed, coach="yes"), Random(seed)
        for _ in range(6):
            phone.step(rng)
        view = cardsleuth.take_view(cardsleuth.parse_record(phone.text))
        earlier = cardsleuth.Game(view.record).view(turn=3)
        if (flips := cardsleuth.solve(view).flips) and not cardsleuth.solve(earlier).flips:
            return phone, *next(iter(flips.items()))
    raise AssertionError


def test_the_bots_leave_flips_to_me_and_the_coach_says_when_i_pass_one_over():
    phone, place, card = at_a_flip()
    assert "flip" not in phone.text
    remark = phone.play(phone.choices()[0])["sheet"]
    assert "You could have flipped" in json.dumps(remark)
    phone.send(taps(remark, "undo")[0]["send"])
    wrong = phone.play(f"flip {place} {card % 16 + 1}")
    assert "rules out" in wrong["error"]["text"]
    assert not drawn(wrong, "grid"), "Any way at all would show the card."
    assert "error" not in phone.play(f"flip {place} {card}")
    finish = phone.finish().screen["players"]["finish"]
    assert (len(finish["found"]), finish["helped"]) == (1, True)
    assert "Moves were taken back" in phone.screen["players"]["summary"]


@pytest.mark.parametrize("card", [3, 16])
def test_an_unproven_flip_is_refused_with_two_ways_in_which_the_cards_could_lie(card):
    phone = Phone()
    phone.step(Random(1))
    before, reply = phone.text, phone.play(f"flip c1 {card}")
    (ways,) = drawn(reply["sheet"], "grid")
    assert phone.text.replace(" helped", "") == before
    view, firsts = cardsleuth.take_view(cardsleuth.parse_record(before)), set()
    for column in (1, 2):
        cards = ", ".join(row[column] for row in ways["rows"][1:]).split(", ")
        claim = " and ".join(f"{p} is {c}" for p, c in zip(view.places, cards, strict=True))
        assert cardsleuth.check(view, claim).verdict == "possible"
        firsts.add(cards[view.places.index("c1")])
    assert len(firsts) == 2


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_once_i_ask_for_the_plan_the_bots_keep_to_it(seed):
    phone, rng = Phone(players=4, bots="weak", seed=seed), Random(seed)
    for _ in range(8):
        phone.step(rng)
    phone.send(taps(phone.screen, "plan")[0]["send"])
    record = cardsleuth.parse_record(phone.text)
    plan = cardsleuth.plan(cardsleuth.take_view(record))
    guesses = cardsleuth.take_view(cardsleuth.parse_record(phone.finish().text)).table.guesses
    assert plan.wins >= plan.favourite_wins
    for seat, guess in zip("bcd", guesses[1:], strict=True):
        row = cardsleuth.take_view(record, seat).table.my_row
        assert guess == next((card for card in plan.lists[seat] if card not in row), guess)


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_link_to_a_deal_shows_no_card_and_starts_the_same_game(game):
    phone = Phone(game)
    start = phone.text
    phone.step(Random(1))
    fragment = phone.send({"op": "link"})["fragment"]
    keywords = [line.split()[0] for line in links.unpack(fragment)[0].splitlines()]
    assert sorted(keywords) == ["deck", "game", "players", "practice"]
    assert ask("open_link", fragment=fragment)["text"] == start


@pytest.mark.parametrize(
    ("game", "send", "is_help"),
    [
        ("flower", {"op": "board", "help": "hints"}, False),
        ("flower", {"op": "about", "statement": "b1"}, False),
        ("flower", {"op": "board", "help": "everything"}, True),
        ("flower", {"op": "hint", "help": "hints"}, True),
        ("flower", {"op": "referee"}, True),
        ("flower", {"op": "add", "statement": "flip b1 4"}, True),
        ("flower", {"op": "add", "statement": "flip b9 4"}, False),
        ("flower", {"op": "check", "claim": "b1 is 4"}, True),
        ("guardians", {"op": "board"}, False),
        ("guardians", {"op": "board", "help": "hints"}, True),
    ],
)
def test_a_game_in_which_help_was_used_is_marked(game, send, is_help):
    phone = Phone(game)
    phone.send(send)
    assert phone.terms.helped == is_help


def test_a_guardians_referee_shows_only_what_is_in_sight_and_the_last_round():
    phone, rng = Phone("guardians", bots="weak", seed=8), Random(3)
    while len(cardsleuth.take_view(cardsleuth.parse_record(phone.text)).turns) < 7:
        phone.step(rng)
    assert not phone.is_over

    def remembered(help):
        screen = ask("board", text=phone.text, help=help)["screen"]
        backs = [c for pile in screen["piles"] for c in pile["cards"] if c["face"] == "city"]
        turns = {item["label"] for one in drawn(screen["side"], "items") for item in one["items"]}
        return sum("colour" in card for card in backs), len(turns)

    assert remembered("referee") == (0, 3)
    assert remembered("hints") > (0, 7)


def test_several_people_share_the_open_table_and_each_has_a_private_sheet():
    phone = Phone(players=4, people=2, name_a="Zoë", name_b="Cy", coach="yes")
    assert "players Zoë, Cy, Dee, Eli" in phone.text
    assert not [c for pile in phone.screen["piles"] for c in pile["cards"] if c["face"] == "own"]
    assert [tap["label"] for tap in taps(phone.send({"op": "whose_cards"}), "private")] == [
        "Zoë",
        "Cy",
    ]
    assert "a bot's" in phone.send({"op": "private", "seat": "c"})["error"]["text"]
    rng = Random(2)
    for _ in range(8):
        phone.step(rng)
    before = phone.screen
    phone.play("guess 11")
    assert "11" not in json.dumps(phone.screen["prompts"]["start"])
    assert phone.screen["piles"] == before["piles"]
    review = cardsleuth.review(cardsleuth.parse_record(phone.finish().text), skill=False)
    assert (review.findings["answers"], review.findings["guesses"][0]["guess"]) == ("correct", 11)


def test_a_custom_setup_and_my_own_decks_can_be_played_and_learn_nothing():
    mine = cardsleuth.rulebook_deck("flower").to_csv().replace("red", "scarlet")
    sizes = {"level": "custom", "players": 2, "rows": "5, 5", "hands": "3 2", "need": "1"}
    phone, rng = Phone(**sizes, deck_flower=mine), Random(1)
    while not phone.is_over:
        move = {"op": "bots"} if "then" in phone.screen else {"op": "add"}
        statement = "" if "then" in phone.screen else rng.choice(phone.choices())
        reply = phone.send(move | {"statement": statement, "decks": {"flower": mine}})
        assert "keeps_deck" not in reply
    assert cardsleuth.take_view(cardsleuth.parse_record(phone.text)).deck.to_csv() == mine
    assert Phone("guardians", players=2, deck_guardians=OWN_GUARDIANS).finish().is_over
    error = ask("practise", game="flower", **sizes | {"rows": "5 4"})["error"]
    assert ("add up to 15" in error["text"], error["line"]) == (True, None)


@pytest.mark.parametrize("op", ["edit", "insert", "note", "enter_cards", "take_deck"])
def test_a_game_against_bots_cannot_be_noted_over(op):
    phone = Phone()
    assert "played, not noted" in phone.send({"op": op, "line": 1, "seat": "a"})["error"]["text"]


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("flower", r"(?m)^(\d+ \w+) .*", r"\1 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\nturn 3"),
        ("flower", r"deal:\w", "deal:"),
        ("flower", "people:a", "people:z"),
        ("guardians", r"names \w+ \w+", "names ?"),
        ("guardians", "me a", "me b"),
    ],
)
def test_a_record_that_was_changed_by_hand_gets_an_error_with_its_line(game, old, new):
    phone = Phone(game)
    for _ in range(2):
        phone.step(Random(1))
    reply = ask("board", text=re.sub(old, new, phone.text, count=1))
    assert reply["error"]["line"]


def test_the_first_game_teaches_each_rule_once():
    phone, rng, lessons = Phone("guardians", teach="flower guardians", bots="weak"), Random(4), []
    for _ in range(40):
        if not phone.is_over:
            lessons += [t["text"] for t in drawn(phone.screen["prompts"]["start"], "text")]
            phone.step(rng)
    assert len(lessons) == len(set(lessons)) >= 3
    assert lessons[0].startswith("To win")
    assert not drawn(Phone("guardians", teach="flower").screen["prompts"]["start"], "text")


def test_progress_adds_up_and_offers_a_puzzle_on_the_technique_most_missed():
    won = {"game": "flower", "won": True, "found": ["row order"], "missed": ["one place left"]}
    attempts = [
        {"name": "flower-easy-1-001", "solved": True},
        {"name": "flower-easy-1-002", "solved": False},
        {"name": "x", "solved": True, "finish": {"tier": "hard"}},
        {"solved": True, "finish": won},
        {"solved": True, "finish": won | {"helped": True, "missed": []}},
    ]
    reply = ask("progress", attempts=attempts)
    assert [text["text"] for text in drawn(reply, "text")] == [
        "1 easy and 1 hard.",
        "won 2 of 2, 1 unaided.",
    ]
    assert drawn(reply, "grid")[0]["rows"][1:] == [
        ["row order", "2", "0"],
        ["one place left", "0", "1"],
    ]
    puzzle = ask(**taps(reply, "technique_puzzle")[0]["send"])["text"]
    proof = cardsleuth.grade(cardsleuth.take_view(cardsleuth.parse_record(puzzle))).proof
    assert "one place left" in {step.technique for step in proof.steps}


@pytest.mark.parametrize(
    ("technique", "tier"),
    [
        ("row order", "medium"),
        ("cards that share their places", "hard"),
        ("suppose it", "fiendish"),
    ],
)
def test_the_puzzle_on_a_technique_is_of_its_tier(technique, tier):
    assert ask("technique_puzzle", statement=technique)["name"].split("-")[1] == tier


def test_the_puzzle_of_the_day_depends_on_the_day_alone():
    one, same, next_week = (
        ask("daily_puzzle", day=day, tried=tried, seed=seed)["text"]
        for day, tried, seed in (
            ("2027-01-04", [], 1),
            ("2027-01-04", ["x"], 2),
            ("2027-01-11", [], 1),
        )
    )
    assert one == same
    assert one.splitlines()[1:] != next_week.splitlines()[1:]
    assert cardsleuth.grade(cardsleuth.take_view(cardsleuth.parse_record(one))).difficulty == "easy"


def test_alone_with_bots_i_am_you():
    phone = Phone()
    phone.play(f"{phone.choices()[0].split()[0]} a1")
    assert re.match(r"You played the \d+: your 1st card is", phone.screen["story"][0]["text"])
    assert phone.finish().screen["story"][0]["text"].startswith("You guessed")


def test_mending_a_record_may_take_its_practice_line_away():
    reply = ask("undo", text=Phone().text.replace("regular", "usual"))
    assert "practice" not in reply["text"]
    assert reply["screen"]["prompts"]["start"]["title"] == ["This record needs mending"]


def test_the_two_ways_leave_me_my_own_row_but_show_none_at_a_shared_table():
    def first_row(phone):
        row = cardsleuth.take_view(cardsleuth.parse_record(phone.text), "a").table.my_row
        free = next(
            card
            for card in range(7, 17)
            if f" {card} " not in phone.text.split("\nprivate")[1] + " "
        )
        (ways,) = drawn(phone.play(f"flip c2 {free}")["sheet"], "grid")
        return ways["rows"][2], ", ".join(map(str, row))

    shown, own = first_row(Phone())
    assert shown == ["You", own, own]
    shown, own = first_row(Phone(people=2))
    assert (shown[0], own in shown) == ("Ana", False)


def test_the_coach_tells_of_a_flip_that_only_the_last_questions_allowed():
    def at_the_guess(seed):
        phone, rng = Phone(level="simple", seed=seed, coach="yes"), Random(seed)
        for _ in range(8):
            phone.step(rng)
        game = cardsleuth.Game(cardsleuth.parse_record(phone.text))
        then, now = (cardsleuth.solve(game.view(turn=turn)).flips for turn in (6, None))
        return phone if len(now) > len(then) else None

    phone = next(filter(None, map(at_the_guess, range(1, 40))))
    assert phone.screen["prompts"]["start"]["title"][0].startswith("Flip any last cards")
    assert "You could have flipped" in phone.play(phone.choices()[0])["said"][0]["text"]


def test_the_guardians_coach_says_how_much_better_its_move_looks():
    def remarks():
        for seed in range(1, 9):
            phone, rng = Phone("guardians", players=2, seed=seed, coach="yes"), Random(seed)
            while not phone.is_over:
                phone.step(rng)
                yield from drawn(phone.reply.get("sheet", {}), "text")

    said = re.fullmatch(
        r"This looks clearly better: [^.]+\. It wins roughly (\d+) more games in 100\.",
        next(remarks())["text"],
    )
    assert 20 <= int(said[1]) <= 100


def test_a_swap_of_my_card_is_told_until_my_turn_though_other_bots_move_after_it():
    def robbed(seed):
        phone, rng = Phone("guardians", bots="weak", seed=seed), Random(1)
        while "then" not in phone.screen:
            phone.step(rng)
        phone.until_my_turn()
        return phone if re.search(r"(?m)^b swaps b\d a", phone.text) else None

    phone = next(filter(None, map(robbed, range(12, 60))))
    assert re.match(r"Ben swapped .* for your", phone.screen["story"][0]["text"])
    phone.step(Random(1))
    assert [told["text"][:8] for told in phone.screen["story"]] == ["You drew"]


SMALL_DECK = "card,asks,size\n" + "".join(
    f"{n},size,{'big' if n > 4 else 'small'}\n" for n in range(1, 9)
)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"people": 3}, "3 people, but only 2 players"),
        ({"level": "custom", "rows": "5 5"}, "each seat's number of Hidden cards and of Question"),
    ],
)
def test_a_table_is_refused_in_the_words_of_its_form(table, cause):
    usual = {"game": "flower", "level": "regular", "players": 2}
    assert cause in ask("practise", **usual | table)["error"]["text"]


@pytest.mark.parametrize("op", ["new_game", "practise", "new_draft"])
@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"rows": "5 5", "hands": "3 3"}, "6 Question cards make 16. They must add up to 15"),
        ({"rows": "5 5", "hands": "3 1 1"}, "Type 2 numbers for each"),
        ({"rows": "5 5", "hands": "3 2", "need": "3"}, "cannot need 3 right guesses"),
        ({"level": "regular", "deck_flower": SMALL_DECK}, "choose the level Custom"),
    ],
)
def test_a_wrong_deal_is_refused_without_a_records_keywords(op, table, cause):
    shown = json.dumps(
        ask(op, **{"game": "flower", "level": "custom", "players": 2} | table)["sheet"]
    )
    assert cause in shown
    assert not re.search(r"\b(rows|hands|[Ll]ine)\b", shown)


def test_a_game_is_kept_on_a_deck_of_another_size():
    sizes = {"level": "custom", "players": 2, "rows": "2 1", "hands": "2 2"}
    assert ask("new_game", game="flower", deck_flower=SMALL_DECK, **sizes)["opened"]


def test_my_games_reviews_a_game_against_bots_only_once_it_is_over():
    phone = Phone()
    assert "play on" in json.dumps(phone.send({"op": "review_kept"}))
    assert "What mattered" in json.dumps(phone.finish().send({"op": "review_kept"}))
