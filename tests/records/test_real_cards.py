"""Nothing invented is evidence in somebody's real game, and a record means the same anywhere."""

import shutil
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.play.game import Game, take_deck
from cardsleuth.play.noting import Noting
from cardsleuth.records.heading import deck_statement
from tests.conftest import ROOT, cli
from tests.guardians.games import COLUMNS, meets, play, random_deck
from tests.guardians.gap_games import with_gaps

FAULTS = ROOT / "tests/cases/faults"
OWN = ROOT / "examples/guardians-own-deck.csv"
RULEBOOK_NAMES = {"ox": "garuda", "sea serpent": "kirin", "owl": "merlion", "yak": "cheonyong"}
SOME_COLUMNS = [c for size in range(4) for c in combinations(COLUMNS[1:], size)]


def real_deck(rng):
    """The rulebook's guardians, on cards that are nothing like the sample's."""
    rows = [[RULEBOOK_NAMES.get(row[0], row[0]), *row[1:]] for row in random_deck(rng).table()]
    return cardsleuth.parse_deck("\n".join(",".join(row).replace(" ", "-") for row in rows))


def part_of(deck, columns):
    kept = [at for at, name in enumerate(COLUMNS) if name in ("guardian", *columns)]
    return cardsleuth.parse_deck(
        "\n".join(",".join(row[at] for at in kept) for row in deck.table())
    )


def view_of(text, **options):
    return cardsleuth.take_view(cardsleuth.parse_record(text, **options))


@settings(max_examples=120)
@given(st.randoms(use_true_random=True), st.sampled_from([None, *SOME_COLUMNS]), st.booleans())
def test_a_true_game_is_never_refused_or_misjudged(rng, columns, gaps):
    deck, players, turns = real_deck(rng), rng.randint(2, 5), rng.randint(1, 20)
    game = with_gaps(rng, players, turns, deck) if gaps else play(rng, players, turns, deck)
    known = None if columns is None else part_of(deck, columns)
    solution = cardsleuth.solve(view_of(game.text, deck=known))
    for place in game.hand(game.me) if gaps else game.places:
        face = dict(zip(COLUMNS, game.faces[game.truth[game.places[place]]], strict=True))
        assert face["guardian"] in solution.guardians[place]
        for column in columns or ():
            assert face[column] in solution.odds(place, column)
        if known:
            assert known.card_names[game.truth[game.places[place]]] in solution.cards[place]


@settings(max_examples=120)
@given(st.randoms(use_true_random=True), st.sampled_from([None, *SOME_COLUMNS]))
def test_a_declaration_is_safe_only_if_it_wins(rng, columns):
    deck = real_deck(rng)
    game = play(rng, rng.randint(2, 5), 60, deck, may_win=True, only_yes=True)
    known = None if columns is None else part_of(deck, columns)
    for at, line in enumerate(game.lines):
        if line.startswith(f"{game.me} declares"):
            *_, place, answer = line.split()
            safe = cardsleuth.solve(view_of(game.text, deck=known, at=at)).safe
            assert place not in safe or answer == "yes"
            assert not safe or {"colour", "condition"} <= set(columns)


def test_a_sure_loss_is_not_called_safe():
    plain = cli("solve", FAULTS / "false-safe.game", "--json").json
    assert (plain["safe"], plain["deck"], "declaring" in plain) == ([], "rulebook", False)
    assert "needs the cards' colours" in cli("solve", FAULTS / "false-safe.game").said
    real = cli("solve", FAULTS / "false-safe.game", "--deck", FAULTS / "real-cards.csv", "--json")
    assert real.json["declaring"] == {"a1": 0}


def test_a_whole_deck_still_finds_a_safe_declaration():
    faces = cardsleuth.read_deck(OWN).table()[1:]
    assert meets(faces, range(4), "same")
    text = (
        "game guardians 2\nturn 7\nhand a garuda-same garuda garuda\nflipped a1\n"
        "a draws t1 garuda\na names garuda yes\n"
    )
    assert cli("solve", "-", "--deck", OWN, "--json", stdin=text).json["safe"] == ["a1"]


def test_unchecked_words_are_shown_and_tell_nothing():
    view = view_of(
        "game guardians 2\nhand b kirin-sky-blue ? ?\ntable kuala lumpur, oslo, merlion\nseen a1 berlin"
    )
    places = view.table.places
    assert (places["b1"].colour, places["t1"].city, places["a1"].city) == (
        "sky blue",
        "kuala lumpur",
        "berlin",
    )
    bare = view_of("game guardians 2\nseen b1 kirin\nseen t3 merlion")
    assert cardsleuth.solve(view).cards == cardsleuth.solve(bare).cards


@pytest.mark.parametrize(
    "look",
    ["kirn-red", "merlin", "garda-blue", "not kirin", "maybe kirin", "kirin or merlion", "t2"],
)
def test_a_near_miss_or_a_sentence_is_no_look(look):
    run = cli("solve", "-", "--json", stdin=f"game guardians 2\nseen b1 {look}\n")
    assert run.json["error"]["code"] == "no_such_look"


def test_a_title_is_not_taken_for_the_table():
    assert view_of("Table for two\ngame guardians 2").record.title == "Table for two"


@pytest.mark.parametrize(
    "claim", ["a1 is red", "a1 purple", "my hand meets pairs", "a1 and a2 have the same colour"]
)
def test_a_claim_about_what_the_deck_lacks_says_what_to_add(claim):
    run = cli("check", "-", claim, "--json", stdin="game guardians 2\na draws t1\n")
    assert (run.code, run.json["error"]["code"]) == (2, "needs_deck")


@pytest.mark.parametrize("columns", SOME_COLUMNS[:-1])
def test_every_command_works_on_part_of_a_deck_or_says_what_to_add(columns, tmp_path):
    deck = tmp_path / "part.csv"
    deck.write_text(part_of(cardsleuth.built_in_deck("guardians"), columns).to_csv())
    record = "examples/guardians-whole-game.game"
    commands = [
        ("solve", record, "--why"),
        ("solve", record, "--at", 14),
        ("hint", record),
        ("review", record),
        ("worlds", record, "--limit", 2),
        ("check", record, "I have a kirin"),
        *(("advise", record, "--budget", 2, "--at", at) for at in range(6, 11)),
        ("puzzle", "grade", "examples/puzzles/guardians-medium.game"),
        ("puzzle", "new", "guardians"),
        ("simulate", "guardians", "--games", 1),
    ]
    for command in commands:
        run = cli(*command, "--deck", deck)
        assert run.code in (0, 1) or "needs the cards'" in run.said or "turn" in run.said, run.said


def test_a_misspelt_column_is_not_taken_for_one_left_out():
    with pytest.raises(cardsleuth.ReadError, match="Did you mean 'city'"):
        cardsleuth.parse_deck(OWN.read_text().replace("city", "citty"))


@given(st.text("ab #|,;%2C'=\"", min_size=1, max_size=6), st.text("ab #|,%", max_size=5))
def test_a_held_deck_reads_back_the_same(answer, name):
    rows = [("card", "asks", "kind"), *((n, "kind" * (n % 2), "x") for n in range(1, 16))]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    quoted = f"y{answer}".replace('"', '""')
    deck = cardsleuth.parse_deck(f'{text}16,,"{quoted}"', source=f"{name}.csv")
    assert view_of(f"game flower regular 3\n{deck_statement(deck)}").deck == deck


@pytest.mark.parametrize("first_default", [None, OWN])
def test_a_played_game_means_the_same_under_any_default(first_default, tmp_path):
    if first_default:
        cli("deck", "default", first_default)
    file = tmp_path / "tonight.game"
    run = cli("play", file, stdin="game guardians 2\nseen a1 jakarta\nseen b1 kirin\n")
    assert "Saved line 2: seen a1 jakarta" in run.said
    before = cli("solve", file, "--json").json
    cli("deck", "default", FAULTS / "real-cards.csv")
    after = cli("solve", "-", "--json", stdin=file.read_text()).json
    assert after == before
    assert str(tmp_path.parent) not in file.read_text()


@pytest.mark.parametrize("deck", [(), ("--deck", OWN)])
def test_a_new_puzzle_is_the_same_under_any_default(deck):
    text = cli("puzzle", "new", "guardians", "--difficulty", "easy", *deck).out
    cli("deck", "default", FAULTS / "real-cards.csv")
    assert cli("puzzle", "grade", "-", "--json", stdin=text).json["unique"]


@pytest.mark.parametrize(
    "remark", ["# Made with the stand-in deck.", "# Seat a won at turn 9, with the stand-in deck."]
)
def test_what_earlier_releases_dealt_is_on_the_sample(remark):
    cli("deck", "default", OWN)
    run = cli("solve", "-", "--json", stdin=f"{remark}\ngame guardians 2\nseen a1 tokyo\n")
    assert run.json["deck"] == "built-in"


def test_cards_are_added_and_corrected_in_mid_game(tmp_path):
    file, deck = tmp_path / "tonight.game", tmp_path / "mine.csv"
    cli("play", file, stdin="game guardians 2\nhand a seoul seoul seoul\nt1\nkirin yes\n")
    assert "garuda" in cli("solve", file, "--json").json["guardians"]["a1"]
    # A slip: one of the four Seoul backs is entered as Jakarta.
    deck.write_text(OWN.read_text().lower().replace("seoul", "jakarta", 1))
    cli("play", file, stdin="deck mine.csv\n")
    assert "garuda" not in cli("solve", file, "--json").json["guardians"]["a1"]
    refused = cli("play", file, stdin="seen a4 seoul\n")
    assert (refused.code, "may also be in the deck" in refused.said) == (3, True)
    shutil.copy(OWN, deck)
    assert cli("play", file, stdin="deck mine.csv\nseen a4 seoul\n").code == 0
    deck.unlink()
    assert cli("solve", file).code == 0


def test_the_deck_is_no_suspect_where_the_guardians_alone_clash():
    text = "game guardians 2\nseen a1 kirin\nseen a1 merlion\n"
    assert "in the deck" not in cli("solve", "-", "--deck", OWN, stdin=text).said


def test_a_corrected_spelling_follows_into_the_record():
    wrong = cardsleuth.parse_deck(OWN.read_text().lower().replace("kuala lumpur", "kuala lumper"))
    text = f"game guardians 2\nhand a Kuala Lumper, seoul, kuala-lumper\n{deck_statement(wrong)}"
    game = Game(cardsleuth.parse_record(text))
    take_deck(game, cardsleuth.read_deck(OWN))
    assert [p.city for p in game.view().table.my_hand] == [
        "kuala lumpur",
        "seoul",
        "kuala lumpur",
    ]
    assert game.undo()
    assert game.view().deck == wrong


def test_a_typo_is_not_taken_for_a_draw(tmp_path):
    file = tmp_path / "tonight.game"
    cli("play", file, stdin="game guardians 3\nunod\nI hold a purple thing\ndraw\nkirin no\n")
    assert file.read_text().splitlines()[1:] == ["a draws ?", "a names kirin no", "deck rulebook"]


def ticked(game, *cards):
    for card in cards:
        game.change(Noting(game).ticking(card))
    return cardsleuth.solve(game.view()).guardians["a1"]


def test_what_is_ticked_counts_at_once_and_is_in_the_record():
    game = Game(cardsleuth.parse_record("game guardians 3\ndeck rulebook"))
    assert "kirin" not in ticked(game, 4, 5, 6, 7)
    assert game.record.lines[1:] == ("elsewhere kirin kirin kirin kirin", "deck rulebook")
    assert "kirin" in ticked(game, 7)


def test_a_card_that_i_lost_may_be_ticked_before_i_say_so():
    game = Game(cardsleuth.parse_record("game guardians 3\ndeck built-in\nturn 2"))
    ticked(game, 4)
    game.change(Noting(game).adding(["missed a1", "seen a1 garuda-blue"]))
    assert game.record.lines[-3:] == ("missed a1", "seen a1 garuda-blue", "elsewhere kirin-red")
    # A card whose front I did not catch may be one that is ticked.
    game.change(Noting(game).adding(["missed a2"]))
    assert game.record.lines[-2:] == ("missed a2", "elsewhere ?")


def flower_game(*turns):
    return "\n".join(["game flower regular 3", *turns, "guess 1 1 1", "secret 1", ""])


FIRST = ["9 a1 herbaceous", "5 a2 odd", "12 b3 13-16", "13 c1 1-4", "14 b1 even", "15 c3 ?"]


def advice_on(hand):
    text = f"game flower regular 3\nprivate a row 2 7 14 hand {hand}\n"
    return cli("advise", "-", "--seat", "a", "--strategy", "greedy", "--json", stdin=text)


def test_advice_asks_what_my_cards_ask():
    run = cli("advise", FAULTS / "unknown-questions.game", "--seat", "a", "--json")
    assert (run.code, run.json["error"]["code"]) == (2, "needs_question")
    assert "the 5 and the 12" in run.json["error"]["text"]
    assert "the 5" not in advice_on("5:stem 12").json["error"]["text"]
    assert advice_on("5:stem 12:stem").json["moves"][0]["reason"].startswith("It asks about stem")


def test_the_full_search_says_that_it_draws_unknown_questions():
    text = "game flower regular 3\nprivate a row 2 7 14 hand 5:stem 12:range\n"
    run = cli("advise", "-", "--seat", "a", "--budget", 200, "--json", stdin=text)
    assert "drawn at random" in run.json["notes"][0]


def test_finished_games_teach_what_each_card_asks(tmp_path):
    cli("play", tmp_path / "unfinished.game", stdin=f"game flower regular 3\n{FIRST[0]}\n")
    assert advice_on("9 5").code == 2
    assert (
        "knows what 5 of its 16" in cli("play", tmp_path / "1.game", stdin=flower_game(*FIRST)).said
    )
    reasons = {m["line"]: m["reason"] for m in advice_on("9 5").json["moves"]}
    assert (reasons["9 b2"][14:18], reasons["5 b2"][14:20]) == ("stem", "parity")
    assert advice_on("9 15").code == 2


def test_games_that_disagree_are_asked_about(tmp_path):
    cli("play", tmp_path / "1.game", stdin=flower_game(*FIRST))
    second = cli("play", tmp_path / "2.game", stdin=flower_game("9 a1 1-4", *FIRST[1:]))
    assert "'asks 9 stem' or 'asks 9 range'" in second.said
    assert advice_on("9 5").code == 2
    cli("play", tmp_path / "2.game", stdin="asks 9 range\n")
    assert any(
        m["reason"].startswith("It asks about range") for m in advice_on("9 5").json["moves"]
    )


def test_a_game_on_the_sample_teaches_nothing(tmp_path):
    cli("play", tmp_path / "1.game", "--deck", "built-in", stdin=flower_game(*FIRST))
    assert "flower: rulebook" in cli("deck", "default").said


def test_colours_are_named_and_renamed_in_play(tmp_path):
    file = Path(tmp_path, "1.game")
    typed = "game flower regular 3\ncolour 10 sky blue\n12 b2 sky blue\ncolour 11 teal\n"
    assert cli("play", file, stdin=typed).code == 0
    assert "12 b2 teal" in file.read_text()
    assert cli("play", tmp_path / "2.game", stdin="game flower regular 3\n1 a3 teal\n").code == 0
    assert "two answers" in cli("play", file, stdin="colour 1 Teal\n").said
