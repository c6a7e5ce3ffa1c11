"""The Guardians bots, their referee, and advice."""

import re
from collections import Counter
from random import Random

import pytest

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.guardians.advice import advise
from cardsleuth.guardians.bots import bot_move, knowledge_of, sample_deals
from cardsleuth.guardians.dealer import GuardiansDealer
from cardsleuth.guardians.deck import GuardiansDeck, built_in
from cardsleuth.guardians.rules import Layout, spell_move
from cardsleuth.guardians.view import view_of
from cardsleuth.lab.match import STRATEGIES, Match, play
from tests.conftest import FAULTS

DECK = built_in()
SURE = """game guardians 2
hand a garuda-red kirin-red merlion-red
flipped a1
a draws t1 cheonyong-red
a names kirin yes
deck built-in
"""


def view(text, at=None):
    return view_of(cardsleuth.parse_record(text, at=at), None)


def saved_game():
    return play(Match(DECK, ("greedy", "greedy")), 1, range(1), True).records[0]


class FromView:
    """A built-in bot, played through the protocol for users' bots."""

    def __init__(self, strategy):
        self.strategy = strategy

    def move(self, view, moves, seed):
        return spell_move(view.log.me, bot_move(self.strategy, knowledge_of(view), seed))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_deals_that_look_alike_get_the_same_move(strategy):
    for seed in range(5):
        deal = Random(seed).sample(range(16), 16)
        unseen = [0, 1, 2, *range(6, 16)]
        city = [DECK.faces[card].city for card in deal]
        one, two = next((i, j) for i in unseen for j in unseen if i < j and city[i] == city[j])
        other = deal[:]
        other[one], other[two] = deal[two], deal[one]
        games = [GuardiansDealer(DECK, tuple(cards), Layout(2), 1) for cards in (deal, other)]
        for _ in ("draw", "name"):
            (move,) = {bot_move(strategy, game.knowledge(0), seed) for game in games}
            for game in games:
                game.play(move)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_bot_knows_just_what_its_record_says(strategy):
    inside, outside = (
        play(Match(DECK, (bot, "random", bot), max_turns=12), 3, range(2), True)
        for bot in (strategy, FromView(strategy))
    )
    assert inside == outside


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("own_deck", [False, True])
def test_saved_games_open(players, own_deck):
    faces = tuple(card._replace(colour=f"deep {card.guardian[0]}") for card in DECK.faces)
    deck = GuardiansDeck("mine", faces) if own_deck else DECK
    strategies = ("random", "best", "greedy", "random", "greedy")[:players]
    batch = play(Match(deck, strategies, max_turns=15, alternate=True), 2, range(2), True)
    for text in batch.records:
        assert ("deck built-in" in text) != own_deck
        record = cardsleuth.parse_record(text)
        assert cardsleuth.take_view(record).deck == deck
        assert not cardsleuth.solve(cardsleuth.take_view(record)).view.warnings
        cardsleuth.review(record)


def test_games_do_not_depend_on_their_batch():
    match = Match(DECK, ("greedy", "random"), alternate=True)
    whole = play(match, 4, range(20), True)
    assert whole.records[7:9] == play(match, 4, range(7, 9), True).records
    assert sum(whole.wins) == whole.counts["player_1"] >= 16
    assert whole.counts["seat_a"] + whole.counts["seat_b"] + whole.counts["stalled"] == 20


def test_best_beats_random():
    assert sum(play(Match(DECK, ("best", "random"), alternate=True), 5, range(8), False).wins) >= 7


def test_deals_are_drawn_evenly():
    seen = view(
        "game guardians 2\nhand a tokyo seoul singapore\na draws t1 tokyo\na names kirin yes"
    )
    deals = sample_deals(knowledge_of(seen), 3000, 30_000, Random(1))
    tally = count(seen.position)
    assert all(map(seen.position.allows, deals))
    for slot, cards in enumerate(tally.slots):
        drawn = Counter(deal[slot] for deal in deals)
        for card, worlds in cards.items():
            assert drawn[card] / len(deals) == pytest.approx(worlds / tally.worlds, abs=0.035)


def test_advice_repeats_with_a_seed():
    start = view(saved_game(), at=5)
    advice = advise(start, "best", 8, 1)
    assert advice.moves == advise(start, "best", 8, 1).moves
    assert len(advice.moves) == 10
    assert all(move.margin > 0 for move in advice.moves)


def test_quick_advice_is_in_the_order_of_the_figures_that_it_shows():
    game, compared = cardsleuth.deal("guardians", players=2, seed=5, max_turns=9), Counter()
    while game.due:
        moves = advise(game.view(game.due), "greedy", None, 1).moves
        for verb in ("draws", "flips", "discards"):
            shown = [figure_in(move.reason) for move in moves if verb in move.line]
            assert shown == sorted(shown, reverse=True)
            compared[verb] += len(set(shown)) > 1
        game.play(moves[0].line)
    assert all(compared.values())


def figure_in(reason):
    found = re.search(r"(?:condition|wins) in (every|[<>]?\d+)", reason)
    return float({"every": 100, "<1": 0.5, ">99": 99.5}.get(found[1], found[1])) if found else 0


def test_a_certain_declaration_is_exact():
    first, *rest = advise(view(SURE), "best", 2, 1).moves
    assert (first.line, first.win, first.margin) == ("a declares a1", 1, 0)
    assert not any(move.tied for move in rest)
    quick = advise(view(SURE), "greedy", None, 1).moves[0]
    assert (quick.line, quick.win, quick.margin) == ("a declares a1", None, None)


@pytest.mark.parametrize(
    ("more", "words"), [("a declares a1 yes", "is over"), ("a discards a2", "seat b's turn")]
)
def test_advice_is_for_my_turn(more, words):
    with pytest.raises(cardsleuth.RuleError, match=words):
        advise(view(SURE + more), "best", None, 1)


@pytest.mark.parametrize("seed", [2, 5, 7])
def test_a_turn_that_only_a_swap_can_save_is_not_called_lost_before_it(seed):
    text = (FAULTS / f"saved-by-a-swap-{seed}.game").read_text()
    before, after = (
        cardsleuth.advise(cardsleuth.take_view(cardsleuth.parse_record(t)), budget=40).moves[0]
        for t in (text[: text.rindex("a names")], text)
    )
    assert " swaps " in after.line
    assert before.win > after.win / 3 > 0.15
