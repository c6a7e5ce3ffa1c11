"""The table as the page draws it. Odds are sent only when the player has asked for everything."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import cardsleuth
from cardsleuth import FlowerSolution, GuardiansSolution
from cardsleuth.api.consistency import working_on
from cardsleuth.cards import members
from cardsleuth.clues import Out
from cardsleuth.flower.answers import spell
from cardsleuth.flower.grammar import Ask, Told
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.clues import sightings
from cardsleuth.guardians.looks import Look
from cardsleuth.guardians.rules import TABLE, Name, Swap, spell_move
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.record import is_private
from cardsleuth.text.phrases import percent
from cardsleuth.text.seats import LETTERS
from cardsleuth.text.words import words_of
from cardsleuth_cli.web.requests.wording import reworded

Json = dict[str, Any]


def history(lines: Sequence[str]) -> list[Json]:
    shown = (
        (n, text) for n, text in enumerate(lines, 1) if words_of(text) and not is_private(text)
    )
    return [{"line": line, "text": text.strip()} for line, text in shown]


def board(view: cardsleuth.View, everything: bool) -> Json:
    with working_on(view):
        solution = cardsleuth.solve(view) if everything else None
    seats, lines = view._seats, history(view.record.lines)
    common = {
        "game": view.record.game,
        "title": view.record.title,
        "note": reworded(view.deck._caveat),
        "clues": [] if view._turn_lines else [e for e in lines if words_of(e["text"])[0] == "clue"],
        "warnings": [warning.to_json() for warning in view.warnings],
        "history": lines,
        "seats": [
            {"letter": LETTERS[n], "name": seats.names[n] if seats.names else f"Seat {LETTERS[n]}"}
            for n in range(seats.count)
        ],
        "worlds": solution and f"{solution.worlds:,}",
    }
    if isinstance(view, FlowerView):
        return (
            common
            | _flower(view)
            | (flower_odds(solution) if isinstance(solution, FlowerSolution) else {})
        )
    assert isinstance(view, GuardiansView)
    return (
        common
        | _guardians(view)
        | (_guardians_odds(solution) if isinstance(solution, GuardiansSolution) else {})
    )


def _bars(chances: dict[Any, Fraction], *, ranked: bool = True) -> list[Json]:
    pairs = sorted(chances.items(), key=lambda pair: -pair[1]) if ranked else chances.items()
    return [{"name": str(name), "share": float(p), "percent": percent(p)} for name, p in pairs]


def _flower(view: FlowerView) -> Json:
    setup, deck, statements = view._setup, view.deck, [e.statement for e in view._log.entries]

    def slot(index: int) -> Json:
        heard = (s.answer for s in statements if isinstance(s, Ask | Told) and s.slot == index)
        answers = ["not " * answer.negated + spell(answer.named, deck) for answer in heard]
        return {
            "name": setup.slot_names[index],
            "card": view._flipped.get(index),
            "answers": answers,
        }

    outs = [clue for clue in view._position.clues if isinstance(clue, Out)]
    played = [card for out in outs if out.holder is not None for card in members(out.cards)]
    turn, order = view._log.turns, setup.turn_order
    return {
        "secret": slot(SECRET) | {"card": view._secret},
        "rows": [[*map(slot, row)] for row in setup.row_slots],
        "hands": setup.hands,
        "cards": len(deck),
        "played": played,
        "out": sorted({card for out in outs for card in members(out.cards)} - set(played)),
        "next": {"seat": order[turn], "turn": turn + 1, "of": len(order)}
        if turn < len(order)
        else None,
        "guessed": bool(view._guesses),
        "questions": [
            {
                "name": q.name,
                "answers": [{"say": spell(c, deck), "cards": members(c)} for _, c in q.answers],
            }
            for q in deck._questions
        ],
    }


def flower_odds(solution: FlowerSolution) -> Json:
    cards = range(1, len(solution.view.deck) + 1)
    table = {"secret": solution.secret} | solution.hidden
    sheet = {
        slot: [percent(Fraction(counts[c], solution.worlds)) if c in counts else "" for c in cards]
        for slot, counts in table.items()
    }
    return {"flips": solution.flips, "odds": _bars(solution.odds), "sheet": sheet}


def _guardians(view: GuardiansView) -> Json:
    table, log, deck = view._table, view._log, view.deck
    noted: dict[int, Look] = {}
    for entry in log.entries:
        for where, look in sightings(entry.statement):
            card = entry.table.cards[where]
            noted[card] = noted.get(card, Look()).and_also(look)

    def place(name: str) -> Json:
        card = table.cards[name]
        look = noted.get(card, Look())
        seen = {c: next((n for n in look.names if n in deck._sets[c]), None) for c in deck._sets}
        front = name[0] != TABLE and (name[0] == LETTERS[log.me]) == (card in table.flipped)
        fitting = (face for n, face in enumerate(deck._faces) if look.cards >> n & 1)
        fronts = {(face.guardian, face.colour, face.condition) for face in fitting}
        if front and len(fronts) == 1:
            seen["guardian"], seen["colour"], seen["condition"] = fronts.pop()
        known = seen["guardian"] and seen["colour"] if front else seen["city"]
        return {
            "name": name,
            "card": card,
            "flipped": card in table.flipped,
            "front": front,
            "noted": bool(known),
            **seen,
        }

    moves = table.legal_moves(tuple(deck._sets["guardian"]))
    return {
        "me": log.me,
        "hands": [[*map(place, table.hand(seat))] for seat in range(table.players)],
        "table": [
            place(spot) if spot in table.cards else {"name": spot, "empty": True}
            for spot in table.spots
        ],
        "next": {"seat": table.seat, "turn": table.turn, "step": str(table.step)},
        "moves": [
            {
                "line": spell_move(table.seat, move),
                "verb": move.verb,
                "what": move.guardian if isinstance(move, Name) else move.place,
                "taken": move.taken if isinstance(move, Swap) else None,
            }
            for move in moves
        ],
        "fronts": _fronts(view),
        "names": {column: list(names) for column, names in deck._sets.items()},
    }


def _fronts(view: GuardiansView) -> list[Json]:
    """Each different front, with its condition only where that tells two cards apart."""
    faces = list(dict.fromkeys((c.guardian, c.colour, c.condition) for c in view.deck._faces))
    fronts = []
    for face in faces:
        names = face if sum(other[:2] == face[:2] for other in faces) > 1 else face[:2]
        fronts.append({"say": str(Look(names)), "names": names})
    return fronts


def _guardians_odds(solution: GuardiansSolution) -> Json:
    def shares(counts: dict[str, int]) -> list[Json]:
        return _bars(
            {name: Fraction(n, solution.worlds) for name, n in counts.items()}, ranked=False
        )

    mine = solution.view._table.hand(solution.view._log.me)
    return {
        "mine": {
            p: {c: _bars(solution.odds(p, c)) for c in ("guardian", "colour", "condition")}
            for p in mine
        },
        "naming": shares(solution.naming),
        "conditions": shares(solution.conditions),
        "safe": solution.safe,
        "sheet": {place: _bars(solution.odds(place)) for place in solution.cards},
    }
