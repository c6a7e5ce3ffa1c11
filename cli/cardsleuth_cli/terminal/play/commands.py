"""The companion's own words, as against a record's statements."""

from cardsleuth import Deck
from cardsleuth.games.guardians.deck import GuardiansDeck, rulebook
from cardsleuth.games.guardians.looks import Look
from cardsleuth.reading.words import is_number, words_of
from cardsleuth_cli.terminal.screen import Screen

COMMANDS = {
    "undo": ("", "Take back the last change"),
    "redo": ("", "Put it back"),
    "edit": ("N STATEMENT", "Replace line N; with no statement, clear it"),
    "insert": ("N STATEMENT", "Put a new line before line N"),
    "repair": ("[N]", "Take one of the repairs on offer, or list them all"),
    "history": ("", "List the statements, with their line numbers"),
    "board": ("", "Show the board again"),
    "back": ("TURN", "Look at the board as it was after that turn"),
    "follow": ("mine|all", "Guardians: note your own turns only, or every move"),
    "deck": ("FILE", "Add your cards to this game, or correct them, at any turn"),
    "colour": ("CARD NAME", "Flower: name the colour of that card, for later games too"),
    "asks": ("CARD QUESTION", "Flower: say what that card asks, for later games too"),
    "level": ("LEVEL", "How much help: referee, hints or everything"),
    "safe": ("", "Say where a flip or a declaration is safe, and no more"),
    "hint": ("[PLACE]", "The easiest deduction; repeat it to see more"),
    "check": ("CLAIM", "Say whether a deduction is right; or type it alone"),
    "ask": ("QUESTION", "Such as 'what can b2 be?'; or type it alone"),
    "why": ("", "Explain the last verdict, or each card that is newly fixed"),
    "advise": ("", "Rank your moves"),
    "plan": ("", "Flower: how the table should share out its guesses"),
    "review": ("", "Go through the game: answers, flips and guesses"),
    "save": ("FILE", "Save to this new file from now on"),
    "help": ("", "Show this list"),
    "quit": ("", "Leave; so do Ctrl-C and Ctrl-D"),
}
_OTHER_NAMES = {"exit": "quit", "solve": "board"}
VERBS = ("draws", "names", "flips", "swaps", "declares", "discards")
_STATEMENTS = {
    "flower": {
        "12 b2 red": "A turn: the card (or ?), the slot, the answer (or ?)",
        "flip b2 9": "A card was turned up",
        "private a row 2 7 14": "A seat's own row; add 'hand 5 12' for its hand",
        "guess 10 10 4": "Each seat's guess, and then 'secret 10'",
    },
    "guardians": {
        "hand b {front} ? ?": "What you saw of a hand at the deal; 'table' likewise",
        "a draws t2 {back}": "Step 1, and what you saw of the card",
        "a names {guardian} yes": "Step 2",
        "a flips a1 {front}": "Step 3; or 'a swaps a1 b2', or 'a declares a1 no'",
        "a discards a3": "Step 4",
        "t2, {guardian} yes, flip a2": "The same moves in short, for the seat that is due",
        "seen b1 {front}": "Anything seen, at any time",
        "elsewhere {front}": "Fronts that you can see, wherever they are",
        "b names ?": "A call that you did not hear",
        "missed a2": "You stopped following; name any card that you lost",
    },
    "": {
        "game flower regular 3": "simple, regular or expert, and the number of players",
        "game flower custom": "Your own setup; then 'rows 5 5' and 'hands 3 2'",
        "game guardians 2": "Secret Guardians, and the number of players",
    },
}
_COLUMN = 24
HOW_TO_FOLLOW = {
    True: "Noting your turns only. Start each with 'draw', or with the city on the back that you "
    "draw. Then list the fronts that you see after 'elsewhere'. If you lost a card, first type "
    "'missed' and its place. 'follow all' notes every move.",
    False: "Noting every move. To catch up with the table as it lies, type 'missed', then the 'hand', "
    "'flipped' and 'table' lines. 'follow mine' notes your turns only.",
}


def command_in(typed: str) -> str | None:
    first, second, *_ = [*words_of(typed), "", ""]
    first = _OTHER_NAMES.get(first, first)
    if first in ("colour", "asks") and not is_number(second or "1"):
        return None
    # A player may be called Hint.
    return first if first in COMMANDS and second not in VERBS else None


def statement_in(typed: str) -> str:
    """The part of a line that is meant for the record."""
    command = command_in(typed)
    if command in ("edit", "insert"):
        _, *rest = typed.split(maxsplit=2)
        # Without its line's number, all the rest may be a statement.
        return "".join(rest[1:]) if rest and is_number(rest[0]) else " ".join(rest)
    return "" if command else typed


def usage(command: str) -> str:
    return f"{command} {COMMANDS[command][0]}".strip()


def examples_from(deck: Deck | None) -> dict[str, str]:
    """A `guardian`, a `front` and a `back` as typed. What the deck does not give is '?'."""
    card = (deck if isinstance(deck, GuardiansDeck) else rulebook()).faces[0]
    names = {"guardian": card[:1], "front": card[:2], "back": (card.city,)}
    return {part: str(Look(tuple(filter(None, name)))) for part, name in names.items()}


def show_help(game: str, deck: Deck | None = None) -> None:
    screen, examples = Screen(), examples_from(deck)
    statements = {typed.format_map(examples): job for typed, job in _STATEMENTS[game].items()}
    commands = {usage(name): job for name, (_, job) in COMMANDS.items()}
    for heading, rows in (("Statements", statements), ("Commands", commands)):
        screen.heading(heading)
        for typed, job in rows.items():
            screen.say((f"{typed} ".ljust(_COLUMN), "cyan"), job, indent=2, hang=_COLUMN)
    screen.show()
