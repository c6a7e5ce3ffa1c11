"""A Guardians solution: my cards, what to name, whether to declare, then the other cards."""

from fractions import Fraction

from cardsleuth import GuardiansSolution
from cardsleuth.guardians.rules import TABLE, Step
from cardsleuth.text.phrases import counted, listed, percent
from cardsleuth_cli.screens.parts import bar, show_heading
from cardsleuth_cli.terminal import Screen, fitted

_NEXT = {
    Step.DRAW: "draws",
    Step.NAME: "names a guardian",
    Step.ACT: "may flip, swap or declare, then discards",
    Step.DISCARD: "discards",
    Step.OVER: "has won",
}


def board(screen: Screen, solution: GuardiansSolution) -> None:
    view, table = solution.view, solution.view._table
    turn = f"Turn {table.turn}: {view._seats.label(table.seat)} {_NEXT[table.step]}."
    show_heading(screen, view, f"{counted(solution.worlds, 'world')} left. {turn}")
    mine = table.hand(view._log.me)
    screen.heading("Your cards")
    for place in mine:
        _own_card(screen, solution, place)
    if table.step is not Step.OVER:
        _bars(screen, "A yes on your face-out cards", solution.naming, solution.worlds)
    if solution.conditions:
        _bars(screen, "Your four cards meet", solution.conditions, solution.worlds)
    if table.step is not Step.OVER:
        _declaration(screen, solution)
    screen.heading("The table")
    alike: dict[str, list[str]] = {}
    for place in solution.cards:
        if place[0] == TABLE:
            alike.setdefault(_known(solution, place), []).append(place)
    for known, places in alike.items():
        screen.say((" ".join(places).ljust(3), "bold"), "  ", known, indent=2, hang=5)
    screen.heading("The other hands")
    for seat in range(table.players):
        if seat != view._log.me:
            for place in table.hand(seat):
                screen.say(_label(solution, place), _known(solution, place), indent=2, hang=5)
    if table.flipped:
        screen.say(("* flipped", "dim"), indent=2)


def _label(solution: GuardiansSolution, place: str) -> tuple[str, str]:
    table = solution.view._table
    return f"{place}{'*' if table.cards[place] in table.flipped else ''}".ljust(5), "bold"


def _spread(odds: dict[str, Fraction]) -> str:
    ranked = sorted(odds.items(), key=lambda pair: -pair[1])
    return ", ".join(name if odd == 1 else f"{name} {percent(odd)}" for name, odd in ranked)


def _own_card(screen: Screen, solution: GuardiansSolution, place: str) -> None:
    label = _label(solution, place)
    if len(solution.cards[place]) == 1:
        card, condition = _spread(solution.odds(place)), _spread(solution.odds(place, "condition"))
        screen.say(label, (card, "bold green"), f", condition {condition}", indent=2)
        return
    for column in ("guardian", "colour", "condition"):
        screen.say(label, f"{column:<11}", _spread(solution.odds(place, column)), indent=2, hang=16)
        label = " " * len(label[0]), ""


def _bars(screen: Screen, title: str, counts: dict[str, int], worlds: int) -> None:
    screen.heading(title)
    for name, count in counts.items():
        screen.say(fitted(name, 14), *bar(Fraction(count, worlds)), indent=2)


def _declaration(screen: Screen, solution: GuardiansSolution) -> None:
    view, table = solution.view, solution.view._table
    if solution.safe:
        screen.say()
        screen.say((f"Declare {listed(solution.safe, 'or')}: it is certain to win.", "bold green"))
        return
    acting = table.seat == view._log.me and table.step is Step.ACT
    if not acting:
        cause = "You may declare only on your turn, straight after a yes."
    else:
        cause = "" if solution.declaring else "None of your cards is flipped."
    screen.say()
    screen.say(("No declaration is safe now. ", "bold"), cause)
    if table.step in (Step.NAME, Step.ACT):
        for place, count in solution.declaring.items():
            chance = percent(Fraction(count, solution.worlds))
            screen.say(f"Declaring {place} would win with chance {chance}.", indent=2)


def _known(solution: GuardiansSolution, place: str) -> str:
    cards = solution.odds(place)
    if len(cards) <= 3:
        return _spread(cards)
    columns = (solution.odds(place, column) for column in ("guardian", "colour", "city"))
    certain = [_spread(odds) for odds in columns if len(odds) == 1]
    return ", ".join([*certain, f"one of {len(cards)} cards"])
