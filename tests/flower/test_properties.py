from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines import cpsat, search
from cardsleuth.engines.count import ENGINES, count, possible
from tests.conftest import cli
from tests.flower.games import counts, finished_games, randoms, small_games, standard_games

seats = st.sampled_from([None, "a", "b"])


def assert_engines_agree(game, seat):
    worlds, view = game.worlds(seat), game.view(seat)
    for engine in ENGINES:
        solution = cardsleuth.solve(view, engine=engine)
        assert solution.worlds == len(worlds)
        assert {"secret": solution.secret, **solution.hidden} == counts(worlds)
        assert solution.flips == cardsleuth.solve(game.view()).flips
    listed = sorted(tuple(world.items()) for world in cardsleuth.iter_worlds(view))
    assert listed == sorted(tuple(world.items()) for world in worlds)


@settings(max_examples=40)
@given(small_games, seats)
def test_engines_and_brute_force_agree_on_small_decks(game, seat):
    assume(cardsleuth.solve(game.view(seat)).worlds < 3000)
    assert_engines_agree(game, seat)


@settings(max_examples=25)
@given(finished_games, seats)
def test_engines_and_brute_force_agree_on_real_games(game, seat):
    assume(cardsleuth.solve(game.view(seat)).worlds < 3000)
    assert_engines_agree(game, seat)


@settings(max_examples=15)
@given(standard_games)
def test_possible_cards_agree_at_any_size(game):
    position = game.view().position
    assert possible("cpsat", position) == possible("count", position)


@given(small_games)
def test_listing_in_pieces_loses_nothing(game):
    position = game.view().position
    assume(count(position).worlds < 300)
    whole, cpsat.PIECE = cpsat.PIECE, 40
    try:
        listed = list(cpsat.list_worlds(position))
    finally:
        cpsat.PIECE = whole
    assert len(set(listed)) == len(listed) == len(game.worlds())
    assert all(map(position.allows, listed))


@settings(max_examples=300)
@given(standard_games, randoms)
def test_search_finds_a_world_exactly_when_there_is_one(game, rng):
    for _ in range(rng.randint(1, 6)):
        game.add(f"clue {rng.choice(list(game.truth))} {rng.choice(['odd', 'red', '5-12'])}")
    position = game.view().position
    world = search.find_world(position)
    assert (world is not None) == (count(position).worlds > 0)
    assert world is None or position.allows(world)


@given(standard_games, seats)
def test_the_true_deal_is_never_ruled_out(game, seat):
    view = game.view(seat)
    solution = cardsleuth.solve(view)
    assert view.position.allows(tuple(game.truth.values()))
    table = {"secret": solution.secret, **solution.hidden}
    assert all(card in table[slot] for slot, card in game.truth.items())
    assert sum(solution.odds.values()) == 1


@settings(max_examples=150)
@given(small_games, seats)
def test_a_flip_is_offered_exactly_when_one_card_is_left_in_public(game, seat):
    left = counts(game.worlds())
    assert cardsleuth.solve(game.view(seat)).flips == {
        slot: game.truth[slot]
        for slot, cards in left.items()
        if len(cards) == 1 and slot != "secret" and slot not in game.flipped
    }


@given(standard_games, seats)
def test_a_true_line_never_adds_worlds(game, seat):
    start = 1 + len(game.rows) + len(game.unsorted)
    sizes = [
        cardsleuth.solve(game.view(seat, at)).worlds for at in range(start, len(game.lines) + 1)
    ]
    assert sizes == sorted(sizes, reverse=True)


def with_other_private_lines(lines, noise):
    """A file is in one encoding, so the noise is written in that of the other lines."""
    text = noise.decode("latin-1").replace("\n", "").replace("\r", "")
    return "\n".join(f"private {text}" if line.startswith("private") else line for line in lines)


@settings(max_examples=40)
@given(
    standard_games,
    st.binary(max_size=30) | st.sampled_from([b"a row 1 1 1", b"z hand 99", b"\xff", b""]),
    st.sampled_from(["", "99 a1 odd", "clue a1 odd\nclue a1 even", "nonsense"]),
    st.sampled_from([["solve"], ["solve", "--json"], ["worlds", "--limit", "2"]]),
)
def test_public_output_does_not_change_with_private_lines(game, noise, ending, command):
    lines = ["Zo\u00eb's game", "private a row 1", *game.lines, ending]
    before = cli(*command, "-", stdin="\n".join(lines))
    assert cli(*command, "-", stdin=with_other_private_lines(lines, noise)) == before


@settings(max_examples=40)
@given(
    finished_games | standard_games,
    st.binary(max_size=30) | st.sampled_from([b"a row 1 1 1", b"z hand 99", b"b row 1", b""]),
    st.sampled_from(["", "clue a1 odd", "clue a1 odd\nclue a1 even", "guess 1", "secret 99"]),
    st.sampled_from([[], ["--json"]]),
)
def test_a_review_before_the_guesses_does_not_change_with_private_lines(game, noise, last, flags):
    lines = [*game.lines, *last.split("\n")]
    before = cli("review", "-", *flags, stdin="\n".join(lines))
    assert cli("review", "-", *flags, stdin=with_other_private_lines(lines, noise)) == before
    ended = "\n".join([*lines, f"secret {game.truth['secret']}"])
    assert cli("review", "-", "--at", len(lines), *flags, stdin=ended) == before


@given(standard_games, st.text(max_size=20))
def test_a_seat_sees_no_other_seats_lines(game, noise):
    noise = " ".join(noise.split())
    other = [f"private b {noise}" if line.startswith("private b") else line for line in game.lines]
    before = cardsleuth.solve(game.view("a")).to_json()
    assert cardsleuth.solve(game.view("a", text="\n".join(other))).to_json() == before


WORDS = """game flower custom regular rows hands need players deck turn private row hand flip clue
out unsorted guess secret not of colour red ? a b a1 b2 z9 0 1 2 7 16 17 99999999999 1-4 4-1 - : ,
12:colour 12: \u0663 \u00b2 \x00 \x1b # to"""
soup = st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join), max_size=4)
openings = st.sampled_from([b"", b"game flower regular 3\n", b"game flower custom\n", b"\xff\xfe"])


@settings(max_examples=1000)
@given(openings, st.binary(max_size=60) | soup.map(lambda s: "\n".join(s).encode()), seats)
def test_arbitrary_bytes_give_a_result_or_one_of_our_errors(opening, rest, seat):
    try:
        record = cardsleuth.parse_record(opening + rest)
        outcome = cardsleuth.solve(cardsleuth.take_view(record, seat)).to_json()["worlds"]
    except cardsleuth.CardsleuthError as error:
        outcome = error.text
    assert outcome


@settings(max_examples=300)
@given(st.binary(max_size=80) | st.text('1234,;"\n\r\x00q x', max_size=60).map(str.encode))
def test_arbitrary_bytes_give_a_deck_or_one_of_our_errors(rest):
    with suppress(cardsleuth.CardsleuthError):
        deck = cardsleuth.parse_deck(b"card,asks,q\n" + rest)
        assert cardsleuth.parse_deck(deck.to_csv()) == deck
