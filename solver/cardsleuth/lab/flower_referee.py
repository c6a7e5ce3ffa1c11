"""Flower games between bots: compiled where they are simple, and otherwise turn by turn."""

from functools import partial
from itertools import count
from random import Random

import numpy as np

from cardsleuth.flower.bots import Player
from cardsleuth.flower.dealer import SEEDS, FlowerDealer
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.kernel.board import board_of
from cardsleuth.flower.kernel.greedy import Games, dealt_games, play_games
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.search import Search, Searcher
from cardsleuth.flower.ties import mix
from cardsleuth.lab.match import FLOWER_BUDGET, Batch, Bot, Match, guest
from cardsleuth.model.cards import members
from cardsleuth.records.words import LETTERS


def play(match: Match, seed: int, games: range, records: bool, rows: bool = False) -> Batch:
    referee = Referee(match, seed, games)
    setup, played = referee.setup, referee.play()
    right = played.guesses == played.worlds[:, :1]
    counts = right.sum(axis=1)
    batch = Batch((counts >= setup.need).tolist())
    batch.counts["all_right"] = int((counts == setup.players).sum())
    batch.counts["deduced"] = int(((played.certain >= setup.need) & (counts >= setup.need)).sum())
    batch.counts["right_guesses"] = int(counts.sum())
    for letter, times in zip(LETTERS, right.sum(axis=0).tolist(), strict=False):
        batch.counts[f"right_{letter}"] = times
    for index, number in enumerate(games if records or rows else ()):
        game = referee.game(index)
        if records:
            game.note_flips(match.reasoning, match.slips, Random(f"flips {seed} {number}"))
            batch.records.append(game.record().text)
        if rows:
            batch.rows.append(_row(game, number, int(played.certain[index])))
    return batch


def _row(game: FlowerDealer, number: int, certain: int) -> dict[str, object]:
    outcome = {"won": bool(game.winners), "right_guesses": game.right, "certain": certain}
    guesses = {f"guess_{letter}": card for letter, card in zip(LETTERS, game.guesses, strict=False)}
    return {"game": number + 1, **outcome, "secret": game.world[SECRET], **guesses}


class Referee:
    def __init__(self, match: Match, seed: int, numbers: range) -> None:
        assert match.setup is not None
        assert isinstance(match.deck, FlowerDeck)
        self.setup, self._deck = match.setup, match.deck
        self._match, self._seed, self._numbers = match, seed % SEEDS, numbers
        rows = [row for row in self.setup.row_slots if row]
        self._board = board_of(self.setup, self._deck, rows, self._deck.asks)
        self._games = dealt_games(self._board.rules, self._seed, numbers)

    def play(self) -> Games:
        match, games = self._match, self._games
        simple = all(bot in ("random", "greedy") for bot in match.strategies)
        if compiled := simple and match.reasoning == "exact" and not match.slips:
            is_greedy = np.array([bot == "greedy" for bot in match.strategies], np.int64)
            play_games(self._board, is_greedy, self._seed, self._numbers.start, games)
            if match.guess in (None, "favourite"):
                return games
            games.guesses[:] = 0
        players = [self._player(seat) for seat in range(self.setup.players)]
        for index, number in enumerate(self._numbers):
            game, luck = self.game(index), mix(mix(self._seed, number), 1)
            choosers = [
                player.choose if isinstance(player, Player) else guest(player, game, seat, number)
                for seat, player in enumerate(players)
            ]
            game.play_out(choosers, map(partial(mix, luck), count(len(game.moves))))
            games.moves[index], games.guesses[index] = np.reshape(game.moves, (-1, 2)), game.guesses
            if not compiled:
                outlooks = map(game.knowledge, range(len(players)))
                games.certain[index] = sum(each.is_certain(match.reasoning) for each in outlooks)
        return games

    def _player(self, seat: int) -> Player | Bot:
        match = self._match
        strategy, guess = match.strategies[seat], match.guessing(seat)
        if not isinstance(strategy, str):
            return strategy
        if strategy != "best" and guess != "full":
            return Player(strategy, match.reasoning, guess, match.slips)
        search, budget = Search(self._board, guess), match.budget or FLOWER_BUDGET
        return Searcher(strategy, match.reasoning, guess, match.slips, search=search, budget=budget)

    def game(self, index: int) -> FlowerDealer:
        """As far as it has been played."""
        games = self._games
        world, hands = games.worlds[index].tolist(), [*map(members, games.hands[index].tolist())]
        moves = [(card, slot) for card, slot in games.moves[index].tolist() if card]
        guesses = [card for card in games.guesses[index].tolist() if card]
        return FlowerDealer(self.setup, self._deck, world, hands, moves, guesses)
