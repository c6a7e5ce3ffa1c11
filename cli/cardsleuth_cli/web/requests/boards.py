"""The `board` and the other keys that programs may rely on. The page itself draws a `Screen`."""

from collections.abc import Mapping
from typing import TypeAlias

from cardsleuth import (
    CardsleuthError,
    ContradictionError,
    FlowerSolution,
    FlowerTable,
    GuardiansSolution,
    GuardiansTable,
    Solution,
)
from cardsleuth_cli.present.blocks import Bar, bars, likeliest_first
from cardsleuth_cli.present.errors import complaint
from cardsleuth_cli.present.flower import sheet_cells
from cardsleuth_cli.present.guardians import shares
from cardsleuth_cli.web.requests.remedies import in_page_words
from cardsleuth_cli.web.screens.scene import Scene

Keys: TypeAlias = dict[str, object]


def history(statements: Mapping[int, str]) -> list[Keys]:
    return [{"line": line, "text": text} for line, text in statements.items()]


def board_keys(scene: Scene) -> Keys:
    view, table, solution = scene.view, scene.view.table, scene.solution
    keys: Keys = {
        "game": view.record.game,
        "title": view.record.title,
        "note": view.deck.caveat or "",
        "clues": history(scene.clues),
        "warnings": [warning.to_json() for warning in view.warnings],
        "history": history(scene.statements),
        "seats": [{"letter": seat.letter, "name": seat.called} for seat in table.seats],
        "worlds": solution and f"{solution.worlds:,}",
        "turns": scene.turns,
    }
    if isinstance(table, FlowerTable):
        return keys | _flower(table) | odds_keys(solution)
    assert isinstance(table, GuardiansTable)
    return keys | _guardians(table) | odds_keys(solution)


def _flower(table: FlowerTable) -> Keys:
    due = table.due and {
        "seat": table.seats.index(table.due),
        "turn": table.turn,
        "of": table.turns,
    }
    return {
        "secret": vars(table.secret),
        "rows": [[*map(vars, row.slots)] for row in table.rows],
        "hands": [row.dealt for row in table.rows],
        "cards": table.cards,
        "played": table.played,
        "out": table.out,
        "next": due,
        "guessed": bool(table.guesses),
        "questions": [
            {
                "name": name,
                "answers": [{"say": say, "cards": cards} for say, cards in answers.items()],
            }
            for name, answers in table.questions.items()
        ],
    }


def _guardians(table: GuardiansTable) -> Keys:
    places = {name: vars(place) | {"noted": place.noted} for name, place in table.places.items()}
    seat = table.due or table.winner
    mover = table.seats.index(seat) if seat else None
    return {
        "me": table.seats.index(table.me),
        "hands": [[places[place.name] for place in hand] for hand in table.hands.values()],
        "table": [places.get(spot, {"name": spot, "empty": True}) for spot in table.spots],
        "next": {"seat": mover, "turn": table.turn, "step": table.step},
        "moves": [
            {"line": m.line, "verb": m.verb, "what": m.target, "taken": m.using}
            for m in table.moves
        ],
        "fronts": [{"say": say, "names": names} for say, names in table.fronts.items()],
        "names": table.names,
    }


def odds_keys(solution: Solution | None) -> Keys:
    if isinstance(solution, FlowerSolution):
        ranked = likeliest_first(solution.odds)
        return {
            "flips": solution.flips,
            "odds": bars(ranked)["bars"],
            "sheet": sheet_cells(solution),
        }
    if not isinstance(solution, GuardiansSolution):
        return {}

    def odds(place: str, column: str | None = None) -> list[Bar]:
        ranked = likeliest_first(solution.odds(place, column))
        return bars(ranked)["bars"]

    mine = (place for place in solution.cards if place[0] == solution.view.name)
    columns = [c for c in solution.view.deck.table()[0] if c != "city"]
    return {
        "mine": {p: {c: odds(p, c) for c in columns} for p in mine},
        "naming": shares(solution, solution.naming)["bars"],
        "conditions": shares(solution, solution.conditions)["bars"],
        "safe": solution.safe,
        "sheet": {place: odds(place) for place in solution.cards},
    }


def error_keys(error: CardsleuthError) -> Keys:
    """With the text of each line that it names, since the player has no file to look at."""
    words = (in_page_words(note) for note in (complaint(error), error.caveat) if note)
    keys = error.to_json() | {"text": " ".join(map(str, words)), "typed": error.typed}
    if isinstance(error, ContradictionError):
        keys["clash"] = history(error.conflict)
    return keys | ({"private": True} if error.code == "typed_in_the_open" else {})
