"""The reader against sentences that were written without sight of its grammar."""

import json
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings

import cardsleuth
from cardsleuth.engines.count import sample
from cardsleuth.model.formulas import is_true, opposite
from cardsleuth.model.position import Claimed
from tests.claims.random_claims import some_claim
from tests.claims.sentences import first, second
from tests.claims.sentences.words import OPENINGS, as_world
from tests.conftest import ROOT, cli
from tests.explain.test_proofs import has_world
from tests.flower.games import randoms

CASES = ROOT / "tests" / "cases"
# Their writers allow a second meaning. Each is read in the usual one, which its saying-back shows.
TAKEN_ONE_WAY = {
    "All of my cards are odd or red",
    "All my cards are red or blue.",
    "Cy has the most woody cards.",
}


@cache
def opening(game):
    view = cardsleuth.take_view(cardsleuth.parse_record(OPENINGS[game]), "a")
    worlds = sample(view.position, 1500, Random(1))
    return view, [(world, as_world(view, view.named(world))) for world in worlds]


def are_the_same(view, one, other):
    pairs = ((one.formula, other.formula), (other.formula, one.formula))
    return one.formula == other.formula or not any(
        has_world(view.position.plus(Claimed(a), Claimed(opposite(b)))) for a, b in pairs
    )


def outcome(game, sentence, meanings):
    view, worlds = opening(game)
    try:
        claim = view.claim(sentence)
    except cardsleuth.CardsleuthError as error:
        for reading in error.readings:
            view.claim(reading)
        return "asked back" if error.readings else "refused"
    again = view.claim(claim.words)
    assert all(is_true(again.formula, w) == is_true(claim.formula, w) for w, _ in worlds[:300])
    fits = [
        all(is_true(claim.formula, world) == bool(meaning(named)) for world, named in worlds)
        for meaning in (meanings if isinstance(meanings, list) else [meanings])
    ]
    assert any(fits) if sentence in TAKEN_ONE_WAY else all(fits), (sentence, claim.words)
    return "read"


@pytest.mark.parametrize("written", [first, second])
def test_nothing_is_misread_and_nine_plain_sentences_in_ten_are_read(written):
    plain = Counter(outcome(*case) for case in written.PLAIN)
    tricky = Counter(outcome(*case) for case in written.TRICKY)
    assert plain["read"] >= 0.9 * len(written.PLAIN)
    assert tricky["read"] >= 0.6 * len(written.TRICKY)


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_spoken_cases_give_their_known_counts(game):
    view = cardsleuth.take_view(cardsleuth.read_record(CASES / f"spoken/{game}.game"))
    cases = json.loads((CASES / f"spoken/{game}.json").read_text())
    for claim, holds in cases["reads"].items():
        assert cardsleuth.check(view, claim).holds == holds, claim
    for claim, holds in cases.get("reads_or_refuses", {}).items():
        with suppress(cardsleuth.ReadError):
            assert cardsleuth.check(view, claim).holds == holds, claim
    for claim, counts in cases.get("asks_back", {}).items():
        run = cli("check", CASES / f"spoken/{game}.game", claim, "--json")
        readings = run.json["error"]["readings"]
        assert (run.code, run.json["error"]["code"]) == (2, "two_readings")
        assert sorted(cardsleuth.check(view, one).holds for one in readings) == sorted(counts)
        assert claim not in readings


@pytest.mark.parametrize("game", ["flower", "guardians"])
@settings(max_examples=40)
@given(rng=randoms)
def test_a_word_that_means_something_is_never_passed_over(game, rng):
    view, _ = opening(game)
    words = some_claim(rng, view, depth=0)[0].split()
    claim = view.claim(" ".join(words))
    for word in ("not", "never", "no", "except", "almost", "barely", "maybe", "unless", "nearly"):
        at = rng.randrange(1, len(words) + 1)
        with suppress(cardsleuth.CardsleuthError):
            changed = view.claim(" ".join([*words[:at], word, *words[at:]]))
            assert changed.words != claim.words


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("b3 is even higher than c3", "b3 > c3"),
        ("b1 is even lower than 3", "b1 < 3"),
        ("Ben has even more red cards than Cy", "Ben has more red cards than Cy"),
        ("b3 is even and higher than c3", "(b3 is even) and (b3 > c3)"),
        ("Ben has an even above 10", "Ben has the 12, the 14 or the 16"),
        ("the secret is not only even but woody", "secret is 4, 8, 12 or 16"),
        ("secret is 7, not 9", "secret is 7"),
        ("I think Ben has the 9", "Ben has the 9"),
        ("27 != Ben's total", "not (Ben's total is 27)"),
        ("the highest card of a1 and b1 is Ben's", "b1 > a1"),
        ("@ has the 9", None),
        ("b2 is even below 10", None),
        ("secret is just above b1", None),
        ("everyone but Ben has a red card", None),
    ],
)
def test_small_words_count(typed, meant):
    view, _ = opening("flower")
    if meant:
        assert are_the_same(view, view.claim(typed), view.claim(meant))
    else:
        with pytest.raises(cardsleuth.ReadError):
            view.claim(typed)


@pytest.mark.parametrize(
    ("claim", "meant"),
    [("P1 has the 9", "a has the 9"), ("J.R.'s lowest card is odd", "c1 is odd")],
)
def test_a_name_may_look_like_a_place_or_hold_stops(claim, meant):
    view = cardsleuth.take_view(cardsleuth.read_record(CASES / "faults/short-names.game"))
    assert view.claim(claim).formula == view.claim(meant).formula
    assert view.claim("c1 odd").words == "J.R.'s 1st card is odd"


@pytest.mark.parametrize("claim", ["secret is 12", "the secret is 12"])
def test_an_answer_that_is_also_a_cards_number_is_asked_back(claim):
    view = cardsleuth.take_view(cardsleuth.read_record(CASES / "faults/petals.game"))
    with pytest.raises(cardsleuth.ReadError) as caught:
        view.claim(claim)
    one, other = map(view.claim, caught.value.readings)
    assert one.words != other.words
    assert not are_the_same(view, one, other)


def test_a_clue_with_two_readings_is_asked_back_and_the_others_can_be_listed():
    text = OPENINGS["flower"] + "clue secret is 7, not 9\nclue Ben has more odd cards than Cy\n"
    said = cli("solve", "-", "--clues", stdin=text).said
    assert "3 | The Secret Flower is 7 and not 9" in said
    assert "Ben has more cards that are odd than Cy" in said
    run = cli("solve", "-", stdin=text + "clue Ana and Ben have exactly 2 odd cards\n")
    assert run.code == 2
    assert "line 5" in run.said
    assert "Ana and Ben together have exactly 2" in run.said
    assert "private" not in run.said


def test_the_most_tangled_claim_is_refused_rather_than_searched():
    view, _ = opening("flower")
    with pytest.raises((cardsleuth.LimitError, cardsleuth.ReadError)):
        view.claim(("if b2 is not odd and red, or Ben has 2 odd " * 9)[:-1] + " then a1 is 1")


def test_one_card_is_in_order_even_in_an_unsorted_row():
    view = cardsleuth.take_view(cardsleuth.parse_record("game flower simple 5\nunsorted a"))
    assert view.claim("a's highest card is odd").formula == view.claim("a1 is odd").formula
