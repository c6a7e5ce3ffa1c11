"""Flower games between bots: compiled if all are built in, else turn by turn on real views."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cardsleuth.engines.count import count
from cardsleuth.games.flower.answers import Answer
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.grammar import Ask, Grammar
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.rules import SECRET, Setup, setup_lines
from cardsleuth.games.flower.slips import spell_line
from cardsleuth.games.flower.view import FlowerView, view_of
from cardsleuth.model.cards import members
from cardsleuth.reading.deck import BUILT_IN
from cardsleuth.reading.record import record_of
from cardsleuth.reading.seats import LETTERS, Seats
from cardsleuth.strategy.flower.bots import BuiltInBot
from cardsleuth.strategy.flower.kernel.board import Board, board_of
from cardsleuth.strategy.flower.kernel.game import deal, move_seed, play_games
from cardsleuth.strategy.flower.kernel.search import EVERY_PART
from cardsleuth.strategy.match import DECK_FILE, FLOWER_BUDGET, STRATEGIES, Batch, Match, ask


@dataclass
class _Game:
    grammar: Grammar
    world: list[int]
    hands: list[list[int]]
    moves: list[Sequence[int]]
    guesses: list[int]
    certain: int = 0

    def text(self, seats: Sequence[int]) -> str:
        """The game so far, with the private lines of these seats."""
        setup, deck = self.grammar.setup, self.grammar.deck
        questions = {question.name: question for question in deck.questions}
        lines = setup_lines(setup) + [f"deck {DECK_FILE}"] * (deck.name != BUILT_IN)
        for seat in seats:
            row = tuple(self.world[slot] for slot in setup.row_slots[seat])
            if row or self.hands[seat]:
                lines.append(spell_line(Private(seat, row, tuple(self.hands[seat])), self.grammar))
        for card, slot in self.moves:
            answer = questions[deck.asks[card - 1]].answer_for(self.world[slot])[1]
            lines.append(spell_line(Ask(card, slot, Answer(answer)), self.grammar))
        if self.guesses:
            lines += [f"guess {' '.join(map(str, self.guesses))}", f"secret {self.world[SECRET]}"]
        return "\n".join(lines) + "\n"

    def view(self, seat: int) -> FlowerView:
        return view_of(
            record_of(self.text([seat]), "game", None, self.grammar.deck, None), LETTERS[seat]
        )


def play(match: Match, seed: int, games: range, records: bool, parts: int = EVERY_PART) -> Batch:
    setup, deck = match.setup, match.deck
    assert setup is not None
    assert isinstance(deck, FlowerDeck)
    board, grammar = _board(setup, deck), Grammar(setup, Seats(setup.players), deck)
    seed, budget = seed % 2**62, match.budget or FLOWER_BUDGET
    if all(isinstance(strategy, str) for strategy in match.strategies):
        kinds = np.array([STRATEGIES.index(str(name)) for name in match.strategies], np.int64)
        worlds, moves, guesses, certain = play_games(
            board, kinds, seed, games.start, len(games), budget, parts
        )
        played = []
        for index, number in enumerate(games if records else ()):
            played.append(_dealt(board, grammar, seed, number))
            played[-1].moves, played[-1].guesses = moves[index].tolist(), guesses[index].tolist()
        right = (guesses == worlds[:, :1]).sum(axis=1)
    else:
        played = [_turn_by_turn(match, _dealt(board, grammar, seed, n), seed, n) for n in games]
        right = np.array([game.guesses.count(game.world[SECRET]) for game in played])
        certain = np.array([game.certain for game in played])
    batch = Batch((right >= setup.need).tolist())
    batch.counts["all_right"] = int((right == setup.players).sum())
    batch.counts["deduced"] = int(((certain >= setup.need) & (right >= setup.need)).sum())
    batch.counts["right_guesses"] = int(right.sum())
    batch.records = [game.text(range(setup.players)) for game in played] if records else []
    return batch


def _board(setup: Setup, deck: FlowerDeck) -> Board:
    return board_of(setup, deck, [row for row in setup.row_slots if row], deck.asks)


def _dealt(board: Board, grammar: Grammar, seed: int, number: int) -> _Game:
    world, hands = np.zeros(len(board.owner), np.int64), np.zeros(board.players, np.int64)
    deal(board, seed, number, world, hands)
    return _Game(grammar, world.tolist(), [members(int(hand)) for hand in hands], [], [])


def _turn_by_turn(match: Match, game: _Game, seed: int, number: int) -> _Game:
    setup, deck = game.grammar.setup, game.grammar.deck
    bots = [BuiltInBot(s, match.budget) if isinstance(s, str) else s for s in match.strategies]
    for turn, seat in enumerate(setup.turn_order):
        spent = {card for card, _ in game.moves}
        moves = {
            f"{card} {name}": (card, slot)
            for card in game.hands[seat]
            for slot, name in enumerate(setup.slot_names)
            if card not in spent and slot != SECRET
        }
        chance = move_seed(seed, number, turn)
        game.moves.append(moves[ask(bots[seat], game.view(seat), [*moves], chance, number)])
    cards, guesses = {f"guess {card}": card for card in members(deck.cards)}, []
    for seat, bot in enumerate(bots):
        view, chance = game.view(seat), move_seed(seed, number, len(game.moves) + seat)
        guesses.append(cards[ask(bot, view, [*cards], chance, number)])
        game.certain += len(count(view.position).slots[SECRET]) == 1
    game.guesses = guesses
    return game
