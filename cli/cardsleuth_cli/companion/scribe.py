"""Changes to a game, as one seat or the whole table may make them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardsleuth import CardsleuthError, Game, Repair
from cardsleuth.api.consistency import working_on
from cardsleuth.record import is_private
from cardsleuth_cli.companion.secrecy import is_hidden


@dataclass(frozen=True)
class Change:
    """`statement` replaces `line`, or is added where that is None."""

    line: int | None
    statement: str


def write(game: Game, seat: str | None, change: Change | None, repairs: Sequence[Repair]) -> None:
    """Makes the change, the repairs or both; or raises, and leaves the game as it was."""
    lines = dict(enumerate(game.record.lines, 1))
    if change:
        change = replace(change, statement=_with_remark(change.statement, lines, change.line))
        lines[change.line or len(lines) + 1] = change.statement
    repairs = [replace(one, text=_with_remark(one.text, lines, one.line)) for one in repairs]
    if seat is not None and change and _is_sound(game, seat):
        # A game holds a public line to public lines alone, but a seat knows more.
        trial = Game(game.record)
        _apply(trial, seat, change, repairs)
        with working_on(trial.view(seat)):
            pass
    _apply(game, seat, change, repairs)


def _apply(game: Game, seat: str | None, change: Change | None, repairs: Sequence[Repair]) -> None:
    if change is None:
        for repair in repairs:
            game.mend(repair)
    elif game.record.game == "flower" and is_hidden(change.statement, game.record, seat):
        # Written unjudged, as a partial repair is: even a refusal would tell the table something.
        game.mend(Repair(change.line, change.statement, partial=True))
    elif change.line is None:
        game.add(change.statement, repair=repairs)
    else:
        game.edit(change.line, change.statement, repair=repairs)


def _is_sound(game: Game, seat: str) -> bool:
    try:
        with working_on(game.view(seat)):
            return True
    except CardsleuthError:
        return False


def _with_remark(statement: str, lines: dict[int, str], line: int | None) -> str:
    """A line keeps its comment, unless that would bring a private one into the open."""
    old = lines.get(line or 0, "")
    _, mark, remark = old.partition("#")
    if not mark or "#" in statement or (is_private(old) and not is_private(statement)):
        return statement
    return f"{statement}  #{remark}".strip()
