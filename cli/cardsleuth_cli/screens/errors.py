"""An error: the file, the line, the cause and what to type instead."""

from cardsleuth import CardsleuthError
from cardsleuth.deck import BUILT_IN
from cardsleuth_cli.terminal import Screen

EXIT_CODES = {"syntax": 2, "rule": 2, "contradiction": 3, "limit": 4}
_TITLES = {
    "syntax": "Error",
    "rule": "Against the rules",
    "contradiction": "Contradiction",
    "limit": "Past a limit",
}


def show_error(error: CardsleuthError) -> None:
    screen = Screen(stderr=True)
    title = (f"{_TITLES[error.kind]}: ", "bold red")
    if error.where:
        screen.say(title, error.where)
        if error.line is not None:
            quote_line(screen, error.line, error.typed)
        screen.say(error.text)
    else:
        screen.say(title, error.text)
    if error.deck not in ("", BUILT_IN):
        screen.say(f"Deck: {error.deck}")
    screen.show()


def quote_line(screen: Screen, line: int, typed: str) -> None:
    typed = typed.strip()
    shown = typed if len(typed) <= 200 else f"{typed[:200]}..."
    screen.say((f"{line:>4} | ", "dim"), shown, hang=7)
