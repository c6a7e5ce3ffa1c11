"""A Guardians solution: my cards, what to name, whether to declare, then the other cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from cardsleuth import (
    GuardiansSolution,
    GuardiansTable,
    Place,
)
from cardsleuth.guardians.deck import TO_WIN, GuardiansDeck
from cardsleuth.model.phrases import capitalised, listed, percent
from cardsleuth_cli.present.blocks import (
    Bars,
    Block,
    bars,
    by_look,
    fold,
    heading,
    items,
    likeliest_first,
    say,
)

_FEW = 4


def guardians_odds(solution: GuardiansSolution) -> list[Block]:
    table = _table(solution)
    own = (line for place in table.my_hand for line in _own_card(solution, place))
    blocks: list[Block] = [heading("Your cards"), items(own)]
    if not table.winner:
        blocks += [heading("A yes on your face-out cards"), shares(solution, solution.naming)]
    if solution.conditions:
        blocks += [heading("Your four cards meet"), shares(solution, solution.conditions)]
    if not table.winner:
        blocks += declaration(solution)
    if table.step in ("name", "act"):
        for bar in shares(solution, solution.declaring)["bars"] if not solution.safe else ():
            card = solution.view.pointed_at([bar["name"]])
            blocks.append(say(f"Declaring {card} would win with chance {bar['percent']}."))
    others = (p for seat, hand in table.hands.items() if seat != table.me.letter for p in hand)
    few = [
        (_label(solution, [place]), _cards(solution, place))
        for place in table.my_hand
        if _columns(solution, "colour")
        and len(solution.odds(place.name)) > 1
        and _worth_naming(solution, place)
    ]
    key = [say("* flipped", "soft")] if any(p.flipped for p in table.places.values()) else []
    return [
        *blocks,
        *([fold("Your cards, one by one", items(few))] if few else []),
        fold("The table", _listed(solution, filter(None, table.spots.values()))),
        fold("The other hands", _listed(solution, others), *key),
    ]


def declaration(solution: GuardiansSolution) -> list[Block]:
    """Whether I may declare and be sure to win, and no more."""
    table, pointed_at = _table(solution), solution.view.pointed_at
    if solution.safe:
        return [say(f"Declare {pointed_at(solution.safe, 'or')}: it is certain to win.", "good")]
    deck = solution.view.deck
    assert isinstance(deck, GuardiansDeck)
    if to_add := deck.what_to_add("A ruling on a declaration", TO_WIN):
        return [say(to_add)]
    certain = [place for place, wins in solution.declaring.items() if wins == solution.worlds]
    if certain and table.step == "name" and not solution.view.supposed:
        names = [name for name, yes in solution.naming.items() if yes == solution.worlds]
        name = (
            f"Name {listed(names, 'or')}: a yes is certain."
            if names
            else "No name is sure of a yes."
        )
        lead = f"Declaring {pointed_at(certain, 'or')} is certain to win, once you get a yes. "
        return [say(name, "good", lead=lead)]
    if table.due != table.me or table.step != "act":
        cause = "You may declare only on your turn, straight after a yes."
    else:
        cause = "" if solution.declaring else "None of your cards is flipped."
    return [say(cause, "strong", lead="No declaration is safe now. ")]


def shares(solution: GuardiansSolution, counts: Mapping[str, int]) -> Bars:
    return bars((name, Fraction(count, solution.worlds)) for name, count in counts.items())


def _table(solution: GuardiansSolution) -> GuardiansTable:
    table = solution.view.table
    assert isinstance(table, GuardiansTable)
    return table


def _listed(solution: GuardiansSolution, places: Iterable[Place]) -> Block:
    """Places of which the same is known share a line."""
    alike: dict[str, list[Place]] = {}
    for place in places:
        alike.setdefault(_known(solution, place), []).append(place)
    return items((_label(solution, some), known) for known, some in alike.items())


def _label(solution: GuardiansSolution, places: Sequence[Place]) -> str:
    view, stars = solution.view, {place.name: "*" * place.flipped for place in places}
    if not view.record.out_of_sight:
        return " ".join(name + star for name, star in stars.items())
    unflipped = view.naming.cards((name for name in stars if not stars[name]), again=True)
    flipped = (f"{view.label(name)}*" for name in stars if stars[name])
    return capitalised(", ".join(filter(None, [unflipped, *flipped])))


def _spread(odds: dict[str, Fraction]) -> str:
    return ", ".join(
        name if p == 1 else f"{name} {percent(p)}" for name, p in likeliest_first(odds)
    )


def _columns(solution: GuardiansSolution, *columns: str) -> list[str]:
    """Those of them that the deck has."""
    return [column for column in columns if _table(solution).names[column]]


def _worth_naming(solution: GuardiansSolution, place: Place) -> bool:
    """Whether the cards that fit are few, and their names differ by more than a copy's number."""
    cards = len(solution.odds(place.name))
    is_plain = all(len(solution.odds(place.name, c)) == 1 for c in ("guardian", "colour"))
    return cards == 1 or (cards <= _FEW and not is_plain)


def _cards(solution: GuardiansSolution, place: Place) -> str:
    return _spread(by_look(solution.view.deck, solution.odds(place.name)))


def _own_card(solution: GuardiansSolution, place: Place) -> Iterator[tuple[str, str]]:
    label, columns = (
        _label(solution, [place]),
        _columns(solution, "guardian", "colour", "condition"),
    )
    odds = {column: solution.odds(place.name, column) for column in columns}
    if columns[2:] and all(len(each) == 1 for each in odds.values()):
        yield label, "{1} {0}, condition {2}".format(*map(_spread, odds.values()))
        return
    for column, each in odds.items():
        yield label, f"{column}: {_spread(each)}" if columns[1:] else _spread(each)
        label = ""


def _known(solution: GuardiansSolution, place: Place) -> str:
    cards = solution.odds(place.name)
    if not _columns(solution, "colour"):
        return _spread(solution.odds(place.name, "guardian"))
    if _worth_naming(solution, place):
        return _cards(solution, place)
    columns = _columns(solution, "guardian", "colour", "city")
    each = (solution.odds(place.name, column) for column in columns)
    certain = [_spread(odds) for odds in each if len(odds) == 1]
    return ", ".join([*certain, f"one of {len(cards)} cards"])
