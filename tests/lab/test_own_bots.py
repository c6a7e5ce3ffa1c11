"""No bot object sees more than one seat."""

from threading import Lock
from typing import ClassVar

import pytest

from cardsleuth import ReadError, compare, simulate

SHORT = {"games": 1, "jobs": 1, "players": 3}
GAMES = [("guardians", {"max_turns": 6}), ("flower", {})]


class Spy:
    playing: ClassVar[list] = []

    def __init__(self):
        self.seats = set()

    def move(self, view, moves, seed):
        if not self.seats:
            Spy.playing.append(self)
        self.seats.add(view.name)
        return moves[0]


class Locked(Spy):
    def __init__(self):
        super().__init__()
        self.lock = Lock()


class Single(Spy):
    def __deepcopy__(self, memo):
        return self


@pytest.fixture(autouse=True)
def _nobody_playing():
    Spy.playing.clear()


def seats_seen():
    return sorted("".join(sorted(bot.seats)) for bot in Spy.playing)


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize(
    ("given", "seats"),
    [
        (lambda bot: bot, "abc"),
        (lambda bot: [bot], "abc"),
        (lambda bot: [bot, "random", bot], "ac"),
    ],
)
def test_each_seat_gets_its_own_copy(game, options, given, seats):
    simulate(game, strategy=given(bot := Spy()), **SHORT, **options)
    assert seats_seen() == list(seats)
    assert not bot.seats


def test_the_sides_of_a_comparison_share_no_bot():
    bot = Spy()
    sides = {"strategy": [bot, "random", "random"], "vs_strategy": ["random", bot, "random"]}
    compare("guardians", **sides, **SHORT, max_turns=6)
    assert seats_seen() == ["a", "b"]
    Spy.playing.clear()
    compare("guardians", strategy=bot, vs_players=2, **SHORT, max_turns=6)
    assert seats_seen() == list("aabbc")


@pytest.mark.parametrize("kind", [Locked, Single])
def test_a_bot_that_cannot_be_copied_plays_one_seat_only(kind):
    with pytest.raises(ReadError, match=f"{kind.__name__} is given for several seats") as refusal:
        simulate("guardians", strategy=kind(), **SHORT)
    assert "a separate bot for each seat" in refusal.value.remedy
    bots = [kind() for _ in range(3)]
    simulate("guardians", strategy=bots, **SHORT, max_turns=6)
    assert [bot.seats for bot in bots] == [{"a"}, {"b"}, {"c"}]
