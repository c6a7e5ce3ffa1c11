"""Cards and colours by the names that players use."""

import pytest

import cardsleuth
from tests.conftest import cli

FLOWER = "game flower simple 4\nplayers Ana Ben Cy Dee\n"
GUARDIANS = "game guardians 3\ndeck built-in\nplayers Ana Ben Cy\nme b\nseen t5 tokyo\na draws t2\n"


def view_of(text, seat=None):
    return cardsleuth.take_view(cardsleuth.parse_record(text), seat)


@pytest.mark.parametrize(
    ("text", "places", "words"),
    [
        (FLOWER, "a1", "Ana's card"),
        (FLOWER, "secret c2 b1", "Ben's card, Cy's 2nd and the Secret Flower"),
        (FLOWER, "d1 c1 c2", "Cy's 1st and 2nd cards, and Dee's 1st"),
        (GUARDIANS, "b3 a4", "Ana's 4th card and your 3rd"),
        (GUARDIANS, "t1", "the table's 1st card"),
        (GUARDIANS, "t7 t1 t4 t5 t6", "the table's 1st and 4th to 7th cards"),
    ],
)
def test_each_owner_is_named_once(text, places, words):
    assert view_of(text).naming.cards(places.split()) == words


@pytest.mark.parametrize(("text", "trait"), [(FLOWER, "odd"), (GUARDIANS, "a kirin")])
def test_every_name_can_be_typed_back(text, trait):
    view = view_of(text)
    for place in view.places:
        name = view.called(place)
        assert view.claim(f"{name} is {trait}") == view.claim(f"{place} is {trait}")
        assert cardsleuth.hint(view, about=name).place == cardsleuth.hint(view, about=place).place


def test_a_flower_proof_can_be_read_out_so_it_never_says_your():
    said = cli("check", "-", "c1 < c2", "--seat", "c", stdin=FLOWER).said
    assert ("Cy's 1st card" in said, "your" in said.lower()) == (True, False)


def test_a_card_to_act_on_comes_with_its_back_and_what_to_type():
    assert view_of(GUARDIANS).pointed_at(["t5"]) == "the table's 5th card (t5, tokyo back)"


@pytest.mark.parametrize("typed", ["colour of 10", "colour \u25c6", "\u25c6", "Color Diamond"])
def test_a_colour_with_no_name_goes_by_its_shape(typed):
    view = view_of(f"{FLOWER}12 a1 not {typed}")
    assert view.table.slots[0].answers == ("not colour of 10",)
    assert view.deck.label("not colour of 10") == "not colour \u25c6"
    verdict = cardsleuth.check(view, f"Ana's card is {typed}")
    assert (verdict.verdict, verdict.claim) == ("impossible", "Ana's card is colour \u25c6")


@pytest.mark.parametrize(
    ("card", "words"), [(1, "teal"), (2, "colour \u25a0"), (9, "the colour of 9")]
)
def test_a_shape_stands_in_only_for_a_missing_name_and_is_never_shared(tmp_path, card, words):
    rows = (f"{n},colour,{'teal' if n == 1 else f'colour of {n}'}\n" for n in range(1, 17))
    (tmp_path / "own.csv").write_text("card,asks,colour\n" + "".join(rows))
    view = cardsleuth.take_view(cardsleuth.parse_record(f"{FLOWER}deck own.csv", folder=tmp_path))
    assert view.claim(f"a1 is colour of {card}").words == f"Ana's card is {words}"
    assert view.claim("a1 is colour circle").words == "Ana's card is teal"
