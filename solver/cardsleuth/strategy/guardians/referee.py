"""Deals Secret Guardians games and has bots play them."""

from functools import partial

from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.games.guardians.rules import Declare
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.guardians.bots import bot_move
from cardsleuth.strategy.guardians.game import GuardiansDealer, deal_guardians
from cardsleuth.strategy.match import Batch, Match, guest


def play(match: Match, seed: int, games: range, records: bool, rows: bool = False) -> Batch:
    batch = Batch()
    for number in games:
        shift = number if match.alternate else 0
        game = _played(match, seed, number, shift)
        turns, (move, _) = min(game.layout.turn, match.max_turns), game.played[-1]
        player = seat = condition = None
        for winner in game.winners:
            assert isinstance(move, Declare)
            player, seat = (winner - shift) % game.layout.players + 1, LETTERS[winner]
            condition = game.deck.faces[game.deal[game.layout.cards[move.place]]].condition
            batch.counts.update([f"seat_{seat}", f"player_{player}", condition])
        batch.wins.append(player == 1)
        batch.counts.update(turns=turns, turns_squared=turns**2, stalled=int(seat is None))
        if rows:
            won = {"won": player == 1, "player": player, "seat": seat, "condition": condition}
            batch.rows.append({"game": number + 1, **won, "turns": turns})
        if records:
            ending = f"Seat {seat} won" if seat else "Stalled"
            batch.records.append(f"{game.record(0).text}# {ending} at turn {turns}.\n")
    return batch


def _played(match: Match, seed: int, number: int, shift: int) -> GuardiansDealer:
    """With every strategy `shift` seats clockwise."""
    assert isinstance(match.deck, GuardiansDeck)
    players = len(match.strategies)
    dealing = number // players if match.every_seat else number
    game, seeds = deal_guardians(match.deck, players, match.max_turns, seed, dealing)
    seated = (match.strategies[(seat - shift) % players] for seat in range(players))
    choosers = [
        partial(bot_move, bot, budget=match.budget)
        if isinstance(bot, str)
        else guest(bot, game, seat, number)
        for seat, bot in enumerate(seated)
    ]
    game.play_out(choosers, seeds)
    return game
