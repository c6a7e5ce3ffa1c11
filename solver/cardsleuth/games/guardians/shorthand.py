"""Moves typed without what the table already knows: whose turn it is, and which step."""

from cardsleuth.games.guardians.grammar import verb_in
from cardsleuth.games.guardians.record import Log
from cardsleuth.games.guardians.rules import UNNOTED, Step
from cardsleuth.games.guardians.statements import Played, spell
from cardsleuth.model.errors import CardsleuthError, ReadError
from cardsleuth.reading.seats import LETTERS


def spelt_out(log: Log, words: list[str], *, mine_only: bool) -> list[str]:
    """The whole statements that the words stand for. There are none if they are no short move."""
    layout, seat = log.layout, LETTERS[log.layout.seat]
    verb = verb_in(words[0])
    rest = words[1:] if verb else words
    starting = layout.step is Step.DRAW or layout.seat != log.me
    if mine_only and starting and verb in ("", "draws") and layout.step is not Step.OVER:
        draws = ([LETTERS[log.me], "draws", *spot, *rest] for spot in ([], [UNNOTED]))
        draw = next(filter(None, (_statement(log, whole, verb) for whole in draws)), "")
        return my_draw(log, draw) if draw else []
    verbs = [verb] if verb else layout.due_verbs
    meant = [_statement(log, [seat, one, *rest], verb) for one in verbs]
    meant = [statement for statement in meant if statement]
    if meant and layout.anyone:
        remedy = f"Start with the seat, as in '{meant[0]}'."
        raise ReadError("After a gap, anyone may draw.", remedy, "short_move")
    if meant[1:]:
        remedy = f"Type 'flip {rest[0]}' or 'discard {rest[0]}'."
        raise ReadError("That could be a flip or the discard.", remedy, "short_move")
    return meant


def my_draw(log: Log, draw: str) -> list[str]:
    """The draw, after a gap if others have played since the last line."""
    return [draw] if log.layout.anyone or log.layout.seat == log.me else ["missed", draw]


def _statement(log: Log, words: list[str], typed_verb: str) -> str:
    try:
        said = log.grammar.statement(words)
    except CardsleuthError:
        return ""
    if typed_verb or not isinstance(said, Played):
        return spell(said)
    # On a deck that lacks a column, any sentence would pass for what was seen of a card.
    is_a_sentence = words[4:] and said.look.unchecked and said.look.names[0] in said.look.unchecked
    return "" if is_a_sentence else spell(said)
