"""Deals Secret Guardians games and has bots play them."""

from dataclasses import replace
from random import Random

from cardsleuth.games.guardians.deck import CARDS, GuardiansDeck
from cardsleuth.games.guardians.rules import Declare, Layout, Step, spell_move
from cardsleuth.model.clues import World
from cardsleuth.reading.seats import LETTERS, check_players
from cardsleuth.strategy.guardians.bots import bot_move
from cardsleuth.strategy.guardians.game import Game
from cardsleuth.strategy.guardians.transcript import Transcript
from cardsleuth.strategy.match import Batch, Match, ask


def play(match: Match, seed: int, games: range, records: bool, rows: bool = False) -> Batch:
    """Game N's deal and moves depend on `seed` and N alone; its deal not even on the strategies."""
    batch = Batch()
    for number in games:
        dealing = number // len(match.strategies) if match.every_seat else number
        rng = Random(f"guardians {seed} {dealing}")
        deal = tuple(rng.sample(range(CARDS), CARDS))
        _play_game(match, deal, number, rng, records, batch)
    return batch if rows else replace(batch, rows=[])


def _play_game(
    match: Match, deal: World, number: int, rng: Random, record: bool, batch: Batch
) -> None:
    deck, players = match.deck, check_players(len(match.strategies))
    assert isinstance(deck, GuardiansDeck)
    game = Game(deck, deal, Layout(players))
    layout, shift = game.layout, number if match.alternate else 0
    seated = [match.strategies[(seat - shift) % players] for seat in range(players)]
    transcripts = {
        seat: Transcript(game, seat)
        for seat, strategy in enumerate(seated)
        if not isinstance(strategy, str) or (record and seat == 0)
    }
    winner = condition = None
    while layout.step is not Step.OVER and layout.turn <= match.max_turns:
        seat, seed = layout.seat, rng.getrandbits(32)
        strategy, knowledge = seated[seat], game.knowledge()
        if isinstance(strategy, str):
            move = bot_move(strategy, knowledge, seed, match.budget)
        else:
            moves = {spell_move(seat, move): move for move in knowledge.moves()}
            move = moves[ask(strategy, transcripts[seat].view(), list(moves), seed, number)]
        yes = game.play(move)
        for transcript in transcripts.values():
            transcript.add(seat, move, yes)
        if yes and isinstance(move, Declare):
            winner = (seat - shift) % players
            condition = deck.faces[deal[layout.cards[move.place]]].condition
            batch.counts.update([f"seat_{LETTERS[seat]}", f"player_{winner + 1}", condition])
    turns = min(layout.turn, match.max_turns)
    batch.wins.append(winner == 0)
    batch.counts.update({"turns": turns, "turns_squared": turns**2, "stalled": int(winner is None)})
    won = {"won": winner == 0, "player": None if winner is None else winner + 1}
    seat_won = None if winner is None else LETTERS[layout.seat]
    batch.rows.append(
        {"game": number + 1, **won, "seat": seat_won, "condition": condition, "turns": turns}
    )
    if record:
        ending = "Stalled" if winner is None else f"Seat {LETTERS[layout.seat]} won"
        note = f"# {ending} at turn {turns}.\n"
        batch.records.append("\n".join([*transcripts[0].lines, note]))
