"""`best`: every question played out on the same deals, dropping the weaker half in each round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.clues import Out
from cardsleuth.model.position import Position
from cardsleuth.strategy.flower.kernel import playout
from cardsleuth.strategy.flower.kernel.board import Board, Knowledge, Rules
from cardsleuth.strategy.flower.kernel.ending import Ending, room_for
from cardsleuth.strategy.flower.kernel.greedy import score_questions
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints
from cardsleuth.strategy.flower.kernel.lists import tallies_for
from cardsleuth.strategy.flower.kernel.plan import ballot_for
from cardsleuth.strategy.flower.kernel.sweep import draw_worlds
from cardsleuth.strategy.flower.players import Player
from cardsleuth.strategy.flower.thinking import Asked, Guessing, Outlook

_GOLDEN = 0.6180339887498949
# A move starts this many wins ahead for each nat that it promises, so that few deals cannot mislead.
_LEAD = 4.0
# Past this, planning would cost more than the rest of a play-out many times over.
_WORLDS_IN_A_PLAYOUT = 1_000
_WORLDS_AT_THE_END = 30_000
_STARTS_IN_A_PLAYOUT = {"plan": 2, "full": 1}
_STARTS_AT_THE_END = 16


class Search:
    """It aims at the way in which the table will guess. Threads cannot share one."""

    def __init__(self, board: Board, guessing: Guessing, other_rules: Sequence[Rules] = ()) -> None:
        """The deals are shared out among the board's rules and the `other_rules`."""
        self._boards = [board, *(board._replace(rules=rules) for rules in other_rules)]
        self._board, self._guessing = board, guessing
        self._small = room_for(board.rules, _WORLDS_IN_A_PLAYOUT)
        self._tallies, self._ballot = (
            tallies_for(board.rules),
            ballot_for(board.rules, _WORLDS_AT_THE_END),
        )

    def question(self, knows: Knowledge, budget: int, seed: int) -> Asked:
        if knows.turn == len(self._board.rules.turns) - 1 and (chances := self.last_turn(knows)):
            return max(chances, key=lambda question: round(chances[question], 9))
        score_questions(self._board, knows)
        head_start = {move: _LEAD * self._board.odds.promise[move] for move in _questions(knows)}
        return self.race(knows, budget, seed, head_start)[0]

    def race(
        self,
        knows: Knowledge,
        budget: int,
        seed: int,
        head_start: dict[Asked, float] | None = None,
    ) -> tuple[Asked, dict[Asked, Floats]]:
        """The best question after about `budget` play-outs, and each one's wins while it stayed in."""
        running = _questions(knows)
        rounds = max((len(running) - 1).bit_length(), 1)
        deals = self.deals(knows, budget // 2 + rounds, seed)
        scores = head_start or dict.fromkeys(running, 0.0)
        wins, done = {move: np.zeros(0) for move in running}, 0
        for _ in range(rounds):
            more = max(budget // (rounds * max(len(running), 2)), 1)
            some = playout.Playouts._make(array[done : done + more] for array in deals)
            for move in running:
                self._play_out(knows, move, some)
                wins[move] = np.append(wins[move], some.wins)
                scores[move] += some.wins.sum()
            running = sorted(running, key=lambda move: -round(scores[move], 9))[
                : (len(running) + 1) // 2
            ]
            done += more
        return running[0], wins

    def deals(self, knows: Knowledge, count: int, seed: int) -> playout.Playouts:
        """Drawn evenly from what the seat knows."""
        rules, numbers = self._board.rules, np.arange(count)
        worlds = np.zeros((count, len(rules.owner)), np.int64)
        # Steps of the golden ratio spread any run of deals evenly over the worlds.
        draw_worlds(
            self._board, knows, (seed % 1_000_003 / 1_000_003 + numbers * _GOLDEN) % 1, worlds
        )
        hands = np.zeros((count, rules.players), np.int64)
        return playout.Playouts(
            worlds, seed % 2**40 * 2**20 + numbers, hands, worlds * 0, numbers * 0, np.zeros(count)
        )

    def _play_out(self, knows: Knowledge, move: Asked, deals: playout.Playouts) -> None:
        board, starts = self._board, _STARTS_IN_A_PLAYOUT.get(self._guessing, 0)
        shares = zip(*(np.array_split(array, len(self._boards)) for array in deals), strict=True)
        for one, share in zip(self._boards, shares, strict=True):
            playout.ask_all(one, knows, *move, playout.Playouts._make(share))
        if self._guessing == "plan":
            playout.guess_by_lists(board, deals, self._small, self._tallies, starts)
        elif self._guessing == "full":
            playout.guess_by_full_plan(board, deals, self._small, self._ballot, starts)
        if playout.UNPLANNED in deals.wins:
            playout.guess_favourites(board, deals)

    def last_turn(self, knows: Knowledge) -> dict[Asked, float]:
        """Each question's chance to win, over every world. Nothing if there is no plan to be had."""
        rules, chances = self._board.rules, dict[Asked, float]()
        for card, slot in _questions(knows) if self._guessing != "favourite" else ():
            won = fitting = 0
            for answer in {*rules.answers[card, 1:].tolist()}:
                domains = knows.domains.copy()
                domains[slot] &= answer
                if (
                    mine := self._planned(
                        knows._replace(domains=domains, out=knows.out | 1 << card)
                    )
                ) is None:
                    return {}
                right = (self._large.best[:, mine] == self._large.worlds[mine, 0]).sum(axis=0)
                won, fitting = won + int((right >= rules.need).sum()), fitting + len(mine)
            chances[card, slot] = won / fitting
        return chances

    def planned_guess(self, knows: Knowledge) -> int | None:
        mine = self._planned(knows)
        return None if mine is None else int(self._large.best[knows.seat, mine[0]])

    @cached_property
    def _large(self) -> Ending:
        return room_for(self._board.rules, _WORLDS_AT_THE_END)

    def _planned(self, knows: Knowledge) -> Ints | None:
        """Plans the guesses, and gives the worlds in which the seat has its row. None if too many."""
        board, ending = self._board, self._large
        if self._guessing == "plan":
            count = playout.lists_for(board, knows, ending, self._tallies, _STARTS_AT_THE_END)
        else:
            count = playout.full_plan_for(board, knows, ending, self._ballot, _STARTS_AT_THE_END)
        if not count and ending.favour.any():
            return None
        own = board.rules.owner == knows.seat
        return np.flatnonzero((ending.worlds[:count, own] == knows.row[own]).all(axis=1))


@dataclass(frozen=True, kw_only=True)
class Searcher(Player):
    """A bot that needs the kernel: to ask as `best` does, or to guess by the full plan."""

    search: Search
    budget: int

    def question(self, outlook: Outlook, seed: int, /) -> Asked:
        if self.strategy != "best":
            return super().question(outlook, seed)
        return self.search.question(_knows(outlook), self.budget, seed)

    def guesses(self, outlook: Outlook) -> list[int]:
        planned = self.search.planned_guess(_knows(outlook)) if self.guess == "full" else None
        return [planned] if planned else super().guesses(outlook)


def _knows(outlook: Outlook) -> Knowledge:
    """In a dealt game, the only cards that are out are those played."""
    seat, public, played = outlook.seat, outlook.public, _out(outlook.public)
    row = dict(zip(outlook.setup.row_slots[seat], outlook.row, strict=True))
    return knowledge_of(seat, played.bit_count(), public, played, row, card_set(outlook.hand))


def _out(position: Position) -> CardSet:
    return union(clue.cards for clue in position.clues if isinstance(clue, Out))


def _questions(knows: Knowledge) -> list[Asked]:
    return [(card, slot) for card in members(knows.hand) for slot in range(1, len(knows.domains))]


def knowledge_of(
    seat: int, turn: int, public: Position, played: CardSet, row: Mapping[int, int], hand: CardSet
) -> Knowledge:
    """`row` gives the seat's cards by slot."""
    domains = np.array(public.domains(), np.int64)
    cards = np.array([row.get(slot, 0) for slot in range(public.slots)], np.int64)
    return Knowledge(seat, turn, domains, _out(public), played, cards, hand)
