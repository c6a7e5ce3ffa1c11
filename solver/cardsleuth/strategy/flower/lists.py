"""Finds a short list of guesses for each seat, so that the team wins as many worlds as it can.

Each seat in turn takes its best list, given the others'. When none can gain, a few seats' lists are
shaken up, and that is kept if it ends no worse. Chance comes from a fixed seed, so the same open
information always gives the same lists.
"""

from random import Random

from cardsleuth.strategy.flower.ending import Ending, Worlds

LONGEST = 3
_SHAKES = 300
_FEWEST_SHAKES = 25
_WORLDS_AT_FULL_EFFORT = 2_000
_SHAKEN_CARDS = 5


def best_lists(ending: Ending) -> list[list[int]]:
    rng, cards = Random(0), [*ending.secret]
    lists = _settled(ending, [cards[:LONGEST] for _ in ending.seats])
    wins = ending.won(lists).bit_count()
    best = _shortened(ending, lists)
    shakes = min(
        _SHAKES, max(_SHAKES * _WORLDS_AT_FULL_EFFORT // len(ending.worlds), _FEWEST_SHAKES)
    )
    for _ in range(shakes):
        if wins == len(ending.worlds) and all(len(cards) == 1 for cards in best):
            break
        trial = _settled(ending, _shaken(ending, lists, rng))
        if (won := ending.won(trial).bit_count()) >= wins:
            short = _shortened(ending, trial)
            best = short if won > wins or _length(short) < _length(best) else best
            lists, wins = trial, won
    return best


def _length(lists: list[list[int]]) -> int:
    return sum(map(len, lists))


def _shaken(ending: Ending, lists: list[list[int]], rng: Random) -> list[list[int]]:
    """A win takes several seats on one card, so those that are shaken mostly start alike."""
    likely = [*ending.secret][:_SHAKEN_CARDS]
    shaken, start = lists[:], rng.choice(likely)
    for seat in rng.sample(ending.seats, rng.randint(min(ending.need, len(lists)), len(lists))):
        start = start if rng.random() < 0.7 else rng.choice(likely)
        others = rng.sample(likely, len(likely))
        shaken[seat] = [*dict.fromkeys([start, *others])][:LONGEST]
    return shaken


def _settled(ending: Ending, lists: list[list[int]]) -> list[list[int]]:
    rights = [*map(ending.right, ending.seats, lists)]
    seat, calm = 0, 0
    while calm < len(lists):
        others = ending.at_least(rights[:seat] + rights[seat + 1 :])
        deciding = others[-2] & ~others[-1]
        wins, cards = _best_list(ending, seat, deciding, LONGEST)
        calm += 1
        if wins > (rights[seat] & deciding).bit_count():
            lists[seat], rights[seat], calm = cards, ending.right(seat, cards), 1
        seat = (seat + 1) % len(lists)
    return lists


def _best_list(ending: Ending, seat: int, worlds: Worlds, length: int) -> tuple[int, list[int]]:
    """The list that is right in most of these worlds, and in how many."""
    most, best = 0, []
    for card, secret in ending.secret.items():
        wins, rest = (worlds & secret).bit_count(), list[int]()
        passed = worlds & ending.holding[seat][card] if length > 1 else 0
        # A card that wins nothing may still stand first, to tell the seat's rows apart.
        if passed and passed != worlds and wins + passed.bit_count() > most:
            more, rest = _best_list(ending, seat, passed, length - 1)
            wins += more
        if wins > most:
            most, best = wins, [card, *rest]
    return most, best


def _shortened(ending: Ending, lists: list[list[int]]) -> list[list[int]]:
    """Without any card that wins nothing. Every seat keeps one."""
    lists, wins = [cards[:] for cards in lists], ending.won(lists).bit_count()
    for seat in ending.seats:
        for card in lists[seat][::-1]:
            fewer = [other for other in lists[seat] if other != card]
            if fewer and ending.won([*lists[:seat], fewer, *lists[seat + 1 :]]).bit_count() >= wins:
                lists[seat] = fewer
    return lists
