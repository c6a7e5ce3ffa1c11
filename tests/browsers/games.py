"""One whole game of each kind, and the record that its taps must leave."""

from contextlib import suppress

from selenium.common.exceptions import StaleElementReferenceException

import cardsleuth
from tests.browsers.player import SHEET, TABLE, TURN, Player

FLOWER = """\
game flower regular 3
players Ana, Ben, Cy
12 b2 red
13 a3 13-16
15 c3 9-12
flip b2 9
5 a3 red
flip a3 14
1 c2 5-8
6 a2 odd
guess 16 10 10
secret 10
"""

GUARDIANS = """\
game guardians 2
me a
players Ana, Ben
seen a1 jakarta
seen a2 seoul
seen a3 tokyo
seen b1 kirin-red
seen b2 merlion-gold
seen b3 cheonyong-blue
seen t1 singapore
seen t2 jakarta
seen t3 tokyo
seen t4 seoul
seen t5 jakarta
a draws t1
a names garuda yes
a flips a1 garuda-blue
a discards a3
b draws t2 kirin-gold
b names kirin yes
b discards b2
seen t2 singapore
a draws t3
a names cheonyong yes
a flips a2 cheonyong-red
a discards a3
b draws t4 garuda-green
b names merlion no
b discards b3
seen t4 singapore
a draws t2
a names kirin yes
a flips a3 kirin-green
a discards a3
b draws t5 garuda-red
b names garuda yes
b swaps b1 t1
seen b1 kirin-blue
seen t1 singapore
b discards b2
a draws t2
a names merlion yes
a declares a1 yes
"""


def flower(player: Player) -> None:
    def ask(question: str, place: str, answer: str) -> None:
        player.choose(question)
        player.card(place)
        player.choose(answer)

    def flip(place: str, card: str) -> None:
        player.card(place)
        player.press(f"//dialog//button[normalize-space()='{card}']")

    player.start("The Secret Flower", "Ana", "Ben", "Cy")
    ask("12", "b2", "red")
    ask("13", "a3", "13-16")
    ask("15", "c3", "9-12")
    player.come_back_offline()
    flip("b2", "9")
    ask("5", "a3", "red")
    flip("a3", "14")
    ask("1", "c2", "5-8")
    ask("6", "a2", "odd")
    for name, guess in (("Ana", "16"), ("Ben", "10"), ("Cy", "10")):
        player.select(name, guess)
    player.tap("Note the guesses")
    player.choose("10")
    player.has_noted(FLOWER)
    player.sees("won", TURN)
    player.tap("Review the game")
    player.sees("The team won.", SHEET)


def guardians(player: Player) -> None:
    def play(*taps: str) -> None:
        """A place, such as t1, is tapped on the table, and all else at the prompt."""
        for tap in taps:
            if tap[-1].isdigit() and len(tap) == 2:
                player.card(tap)
            else:
                player.choose(tap)

    player.own(cardsleuth.built_in_deck("guardians").to_csv())
    player.start("Secret Guardians", "Ana", "Ben")
    play("jakarta", "seoul", "tokyo", "kirin red", "merlion gold", "cheonyong blue")
    play("singapore", "jakarta", "tokyo", "seoul", "jakarta", "Skip all 5")
    play("t1", "garuda yes", "Flip", "a1", "garuda blue", "a3")
    play("t2", "kirin gold", "kirin yes", "Just discard", "b2", "singapore")
    player.come_back_offline()
    play("t3", "cheonyong yes", "Flip", "a2", "cheonyong red", "a3")
    play("t4", "garuda green", "merlion no", "b3", "singapore")
    play("t2", "kirin yes", "Flip", "a3", "kirin green", "a3")
    play("t5", "garuda red", "garuda yes", "Swap", "b1", "t1", "kirin blue", "singapore", "b2")
    play("t2", "merlion yes", "Declare", "a1", "Yes")
    player.has_noted(GUARDIANS)
    player.sees("Ana has won", TURN)
    player.tap("Review the game")
    player.sees("You won on turn 7", SHEET)


def practice(player: Player) -> None:
    """A game of each kind against the bots, by the first move on offer."""
    offered = f"{TURN}//button[not(@disabled)] | {TABLE}//button[contains(@class, 'offered')]"
    for number, game in enumerate(("The Secret Flower", "Secret Guardians")):
        player.tap("Practise")
        player.tap(f"Play {game}")
        player.tap("Coach")
        if not number:
            player.come_back_offline()
        while "Play again" not in player.read(TURN):
            # The bots' own pause can end between finding a button and tapping it.
            with suppress(StaleElementReferenceException):
                player.press(offered)
        player.tap("Menu")
    player.tap("My games")
    player.sees("Guardians against bots: won", SHEET)


GAMES = {"flower": flower, "guardians": guardians, "practice": practice}
