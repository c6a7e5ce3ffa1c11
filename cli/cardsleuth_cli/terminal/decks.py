"""Decks on screen, and the questions that take someone through their 16 Guardians cards."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cardsleuth
from cardsleuth import Deck
from cardsleuth.guardians.deck import CARDS, GUARDIANS, HEADER, GuardiansDeck, key_of
from cardsleuth.model.errors import ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import CONDITIONS
from cardsleuth.records.decks import MAX_DECK_BYTES, csv_line, read_sheet
from cardsleuth.records.files import read_bytes, save, save_new
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth.records.words import fold, tidy
from cardsleuth_cli.present.blocks import Block, grid, heading, say
from cardsleuth_cli.storage import set_default
from cardsleuth_cli.terminal.screen import show, tell

_STAND_IN = {
    "flower": "The 'asks' column is the sample's, which we invented.",
    "guardians": "These are the sample's cards. Their colours, conditions and cities are invented.",
}


def deck_json(deck: Deck) -> dict[str, Any]:
    header, *rows = deck.table()
    cards: list[dict[str, int | str]] = [dict(zip(header, row, strict=True)) for row in rows]
    for card, name in zip(cards, deck.card_names, strict=True):
        card["card"] = name
    return {
        "format": JSON_FORMAT,
        "game": deck.game,
        "deck": deck.name,
        "stand_in": deck.stand_in,
        "cards": cards,
        "warnings": [{"line": None, "text": warning} for warning in deck.warnings],
    }


def show_deck(deck: Deck) -> None:
    title = say(deck.name, "strong", lead=f"Deck for {deck.game}: ")
    show([title], [grid("Cards", deck.table())], _stand_in(deck))


def show_sound_deck(deck: Deck) -> None:
    header, *rows = deck.table()
    state = "can be read as a" if deck.warnings else "is a sound"
    title = f"{deck.name} {state} deck for {deck.game}, with {counted(len(rows), 'card')}."
    blocks: list[Block] = [heading(title)]
    # A misspelt name makes a sound deck too, but shows up here.
    for column, cells in zip(header, zip(*rows, strict=True), strict=True):
        if column != "card":
            names = (f"{name or 'not known'} ({cards})" for name, cards in Counter(cells).items())
            blocks.append(say(", ".join(names), "strong", lead=f"{column}: "))
    warnings = [say(warning, "warning", lead="Warning: ") for warning in deck.warnings]
    show(blocks, warnings, _stand_in(deck))


def _stand_in(deck: Deck) -> list[Block]:
    if deck.stand_in:
        return [say(_STAND_IN[deck.game])]
    if isinstance(deck, GuardiansDeck) and (lacking := deck.lacking()):
        return [say(f"It has no {listed(lacking, 'or')}. Each that you add sharpens the odds.")]
    return []


# Takes someone with the box through their 16 Guardians cards.

_LONGEST_NAME = 8  # In words.


def blank_deck() -> str:
    return _csv([[guardian, "", "", ""] for guardian in GUARDIANS for _ in range(4)])


def _csv(cards: Sequence[Sequence[str]]) -> str:
    return "".join(map(csv_line, [HEADER, *cards]))


def type_in_deck(name: str) -> None:
    file = Path(name)
    cards = _typed_before(file)
    save_new(file, _csv(cards), mark=True)
    try:
        _ask_cards(file, cards)
    except (EOFError, KeyboardInterrupt) as stop:
        tell()
        if not cards:
            file.unlink()
        so_far = counted(len(cards), "card")
        kept = f"{name} has the {so_far} typed so far. Run the same command to go on."
        if isinstance(stop, EOFError):
            raise ReadError(
                "The input ended.", kept if cards else "Nothing was saved.", "input_ended"
            ) from None
        if cards:
            tell(kept)
        raise
    deck = cardsleuth.read_deck(name)
    show_sound_deck(deck)
    try:
        wanted = fold(input("Use it for every record that names no deck? [Y/n] ")).strip()
    except EOFError:
        wanted = "no"
    if wanted in ("", "y", "yes"):
        try:
            set_default(deck)
        except ReadError as error:
            error.remedy += f" Your cards are saved in {name}."
            raise
        tell("It is now your default deck.")
    else:
        tell(f"To use it, add the line 'deck {name}' to a record.")


def _typed_before(file: Path) -> list[list[str]]:
    """The cards of a deck that was left unfinished here. Any other file gives none."""
    try:
        sheet = read_sheet(read_bytes(file, MAX_DECK_BYTES), str(file), [HEADER])
    except cardsleuth.CardsleuthError:
        return []
    cards = [[row.cells[column] for column in HEADER] for row in sheet.rows]
    return cards if len(cards) < CARDS and _is_even(cards) else []


def _is_even(cards: list[list[str]]) -> bool:
    """Whether every card has its guardian, and the same columns as the others."""
    return all(card[0] and [*map(bool, card)] == [*map(bool, cards[0])] for card in cards)


def _ask_cards(file: Path, cards: list[list[str]]) -> None:
    if cards:
        tell(f"Going on with {file}, which has:")
        for card in cards:
            tell("  " + ", ".join(filter(None, card)))
    used = [list(dict.fromkeys(filter(None, (card[at] for card in cards)))) for at in range(3)]
    tell("First the names on your cards. Put commas between them if one has a space.")
    names = [_ask_names(f"Guardians (Enter for {' '.join(GUARDIANS)})", (), GUARDIANS, used[0])]
    for prompt, needed in (("Colours", used[1]), ("Cities on the backs", used[2])):
        taken = [name for column in names for name in column]
        is_left_out = cards and not needed
        names.append(
            [] if is_left_out else _ask_names(f"{prompt} (Enter skips)", taken, (), needed)
        )
    # A condition is about colours, so it tells nothing without them.
    names.append(list(CONDITIONS) if names[1] else [])
    columns = {column: choices for column, choices in zip(HEADER, names, strict=True) if choices}
    example = " ".join(choices[0][:2] for choices in columns.values())
    conditions = (
        "The conditions are same (four of one colour), different (four colours) and pairs. "
    )
    tell(
        f"Now each card, in any order: {', '.join(columns)}. The first letters will do: "
        f"'{example}'. {conditions if names[1] else ''}'undo' takes a card back."
    )
    while len(cards) < CARDS:
        words = re.findall(r"[^\s,;]+", input(f"Card {len(cards) + 1} of {CARDS}: "))
        if [fold(word) for word in words] == ["undo"]:
            del cards[-1:]
        else:
            try:
                cards.append(_card(words, columns, example))
            except ReadError as error:
                tell(error.text)
                continue
            tell("  " + ", ".join(filter(None, cards[-1])))
        save(file, _csv(cards), mark=True)


def _ask_names(
    prompt: str, taken: Sequence[str], default: Sequence[str], needed: Sequence[str]
) -> list[str]:
    while True:
        typed = fold(tidy(input(f"{prompt}: ")))
        parts = re.split("[,;]", typed) if re.search("[,;]", typed) else typed.split()
        names = [part.strip() for part in parts if key_of(part)] or list(default)
        keys = [key_of(name) for name in (*taken, *CONDITIONS, *names)]
        if len(set(keys)) < len(keys) or re.search("[#?]", typed):
            tell("Type each name once, without # or ?, and none that you have used already.")
        elif default and len(names) > len(default):
            tell(f"There are only {len(default)}. Put commas between names that have spaces.")
        elif missing := [name for name in needed if key_of(name) not in map(key_of, names)]:
            tell(f"The cards so far also have {listed(missing)}. Type all the names.")
        else:
            return names


def _joined(words: list[str], keys: set[str]) -> list[str]:
    """Makes one word of a name that was typed with its spaces."""
    joined, start = [], 0
    while start < len(words):
        ends = range(min(len(words), start + _LONGEST_NAME), start, -1)
        end = next((n for n in ends if key_of(" ".join(words[start:n])) in keys), start + 1)
        joined.append(" ".join(words[start:end]))
        start = end
    return joined


def _card(words: list[str], columns: dict[str, list[str]], example: str) -> list[str]:
    if len(words) > len(columns):
        words = _joined(words, {key_of(name) for names in columns.values() for name in names})
    if len(words) != len(columns):
        wanted = listed(f"a {column}" for column in columns)
        raise ReadError(f"Type {wanted}, such as '{example}'.", code="usage")
    card = dict.fromkeys(HEADER, "")
    for word, (column, choices) in zip(words, columns.items(), strict=True):
        key = key_of(word)
        exact = [name for name in choices if key_of(name) == key]
        fitting = exact or [name for name in choices if key_of(name).startswith(key)]
        if len(fitting) > 1:
            raise ReadError(
                f"{quoted(word)} could be {listed(fitting, 'or')}.", "Type more of it.", "ambiguous"
            )
        if not fitting:
            raise ReadError(
                f"{quoted(word)} is not a {column}.",
                f"{did_you_mean(key, choices)} Type {listed(choices, 'or')}.",
                "no_such_choice",
            )
        card[column] = fitting[0]
    return [*card.values()]
