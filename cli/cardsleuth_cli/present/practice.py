"""A game against bots: its latest moves, my cards, its ending, and a player's progress."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from cardsleuth import FlowerTable, Table
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.proof import TIERS
from cardsleuth.play.audience import Help
from cardsleuth.play.practice import Practice
from cardsleuth_cli.present.blocks import Block, ending, grid, heading, say

_QUESTIONS_TOLD = 3


def latest_moves(practice: Practice, help: Help) -> list[Block]:
    """Flower's last few questions, or the Guardians turn in hand and any swap of my cards before it."""
    view, story = practice.game.view(), practice.story(help)
    moves = [line for line, text in story.items() if not text.startswith(("seen ", "secret "))]

    def told(line: int) -> str:
        return f"{view.told(story[line], line)}."

    if isinstance(view.table, FlowerTable):
        shown = min(view.seats.count, _QUESTIONS_TOLD) if view.table.step == "ask" else 1
        return [say(told(line)) for line in moves[-shown:]]
    turn = [told(line) for line in moves if line >= view.turns[-1].line]
    if not turn:
        return []
    mover = view.turns[-1].seat
    who = "You " if mover == view.table.me else f"{mover.called} "
    steps = ", then ".join(step.removeprefix(who).rstrip(".") for step in turn)
    # A card of mine that has changed unseen would be taken for the old one.
    mine = (turn.line for turn in view.turns if turn.seat == view.table.me)
    unseen = range(max(mine, default=0), view.turns[-1].line)
    taken = re.compile(rf"\w+ swaps \w+ {view.name}\d")
    earlier = (told(line) for line in moves if line in unseen and taken.match(story[line]))
    return [*map(say, earlier), say(f"{who}{steps}.")]


def questions_held(table: FlowerTable) -> dict[int, str]:
    """By card, what each unplayed one of a seat's own table asks."""
    return {card: table.my_asks.get(card, "") for card in table.my_hand if card not in table.played}


def cards_in_hand(table: Table) -> list[Block]:
    held = questions_held(table) if isinstance(table, FlowerTable) else {}
    cards = listed(f"{card} (asks {asks})" for card, asks in held.items())
    return [say(f"{cards}.", "soft", lead="My Question cards: ")] if held else []


def result_of(practice: Practice) -> str:
    """For a game that is over, without a full stop."""
    table = practice.game.open_view().table
    if isinstance(table, FlowerTable):
        return f"The team has {'won' if practice.won else 'lost'}"
    if table.step != "over":
        return f"Nobody has won in {table.turn - 1} turns"
    winner = table.seats[(table.turn - 1) % len(table.seats)]
    return "You have won" if practice.won else f"{winner.called} has won"


def how_it_ended(practice: Practice) -> list[Block]:
    table, (found, missed) = practice.game.open_view().table, practice.flips
    blocks: list[Block] = []
    if isinstance(table, FlowerTable):
        flips = f" You found {len(found)} of {counted(len(found + missed), 'flip')}."
        cause = ending(table).partition(". ")[0]
        blocks.append(say(f"{cause}.{flips if found or missed else ''}", "strong"))
    return [*blocks, *([say(practice.aids, "soft")] if practice.aids else [])]


# Progress over many games and puzzles.


class Finish(TypedDict, total=False):
    """Of a solved puzzle, which has a `tier`; or of a game against bots, which has the rest."""

    game: str
    tier: str
    won: bool
    helped: bool
    found: list[str]
    missed: list[str]


def finish_of(practice: Practice) -> Finish:
    found, missed = practice.flips
    return {
        "game": practice.game.record.game,
        "won": practice.won,
        "helped": practice.terms.helped,
        "found": [*found],
        "missed": [*missed],
    }


def most_missed(finishes: Sequence[Finish]) -> str:
    missed = Counter(name for finish in finishes for name in finish.get("missed", ()))
    return max(missed, key=missed.__getitem__, default="")


def progress(finishes: Sequence[Finish]) -> list[Block]:
    blocks: list[Block] = []
    tiers = Counter(finish["tier"] for finish in finishes if "tier" in finish)
    if tiers:
        solved = [f"{tiers[tier]} {tier}" for tier in TIERS if tiers[tier]]
        others = sum(count for tier, count in tiers.items() if tier not in TIERS)
        solved += [f"{others} ungraded"] if others else []
        blocks.append(say(f"{listed(solved)}.", lead="Puzzles solved: "))
    for game in ("flower", "guardians"):
        if games := [one for one in finishes if "won" in one and one.get("game") == game]:
            wins = [one for one in games if one["won"]]
            unaided = f", {sum(not one.get('helped') for one in wins)} unaided" if wins else ""
            tally = f"won {len(wins)} of {len(games)}{unaided}."
            blocks.append(say(tally, lead=f"{game.title()} against bots: "))
    found = Counter(name for one in finishes for name in one.get("found", ()))
    missed = Counter(name for one in finishes for name in one.get("missed", ()))
    if found or missed:
        rows = ((name, found[name], missed[name]) for name, _ in (missed + found).most_common())
        blocks.append(grid("Flips", [("Flips that took", "Found", "Missed"), *rows]))
    return [heading("My progress"), *blocks] if blocks else []
