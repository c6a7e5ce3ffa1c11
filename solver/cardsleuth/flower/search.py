"""`best`: every question played out on the same deals; as advice, and as a review's second opinion."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2, sqrt
from random import Random

import numpy as np

from cardsleuth.engines.search import find_world
from cardsleuth.flower.advice import Standing, last_question
from cardsleuth.flower.bots import Guessing, Outlook, Player
from cardsleuth.flower.deck import FORGOTTEN
from cardsleuth.flower.kernel import playout
from cardsleuth.flower.kernel.board import Board, Floats, Ints, Knowledge, Rules, board_of
from cardsleuth.flower.kernel.greedy import draw_worlds, score_questions
from cardsleuth.flower.kernel.playout import Ending, ballot_for, room_for, tallies_for
from cardsleuth.flower.learning import asks_shown
from cardsleuth.flower.notation import Ask, Private, Unsorted
from cardsleuth.flower.record import Entry
from cardsleuth.flower.review import FlowerTurn, Skill
from cardsleuth.flower.ties import Asked, questions_in_order
from cardsleuth.flower.view import FlowerView, view_of
from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.errors import LimitError, RuleError
from cardsleuth.model.position import Out, Position
from cardsleuth.records.record import with_lines
from cardsleuth.ruleset import Advice, Z

# `best`: every question played out on the same deals, dropping the weaker half in each round.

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
        head_start = {
            move: _LEAD * self._board.odds.promise[move] for move in self._questions(knows)
        }
        return self.race(knows, budget, seed, head_start)[0]

    def _questions(self, knows: Knowledge) -> list[Asked]:
        row = knows.row[self._board.rules.owner == knows.seat].tolist()
        return questions_in_order(knows.hand, row, knows.out, len(knows.domains))

    def race(
        self,
        knows: Knowledge,
        budget: int,
        seed: int,
        head_start: dict[Asked, float] | None = None,
    ) -> tuple[Asked, dict[Asked, Floats]]:
        """The best question after about `budget` play-outs, and each one's wins while it stayed in."""
        running = self._questions(knows)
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
        for card, slot in self._questions(knows) if self._guessing != "favourite" else ():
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
    seat, public, played = outlook.seat, outlook.public, outlook.out
    row = dict(zip(outlook.setup.row_slots[seat], outlook.row, strict=True))
    return knowledge_of(seat, played.bit_count(), public, played, row, card_set(outlook.hand))


def knowledge_of(
    seat: int, turn: int, public: Position, played: CardSet, row: Mapping[int, int], hand: CardSet
) -> Knowledge:
    """`row` gives the seat's cards by slot."""
    domains = np.array(public.domains(), np.int64)
    cards = np.array([row.get(slot, 0) for slot in range(public.slots)], np.int64)
    out = union(clue.cards for clue in public.clues if isinstance(clue, Out))
    return Knowledge(seat, turn, domains, out, played, cards, hand)


# `best`'s advice on a question, for a table that will guess by the spoken plan.

ADVICE_BUDGET = 12_000
# Cells of the sweep times turns, at which the whole budget takes about a second.
_STANDARD_WORK = 7_000
# Of the questions that are not known.
_DRAWS = 16


def advise(standing: Standing, budget: int | None, seed: int, usual: int = ADVICE_BUDGET) -> Advice:
    """Without a `budget` it spends `usual`, or less where play-outs are long."""
    view, public = standing.view, standing.view.public.position
    unseen = members(view.deck.cards & ~standing.played)
    unknown = not all(standing.asks[card - 1] for card in unseen)
    rng, names = Random(seed), [question.name for question in view.deck.questions]
    board, *others = (
        board_of(
            view.setup, view.deck, public.rows, [a or rng.choice(names) for a in standing.asks]
        )
        for _ in range(_DRAWS if unknown else 1)
    )
    knows = knowledge_of(
        standing.seat, standing.turn, public, standing.played, standing.row, standing.hand
    )
    budget = budget or _affordable(board, standing.turn, usual)
    best, wins = Search(board, "plan", [other.rules for other in others]).race(knows, budget, seed)
    moves = []
    for move in sorted(wins, key=lambda move: (move != best, -wins[move].mean())):
        won, deals = wins[move], len(wins[move])
        lead = wins[best][:deals] - won
        # Two wins and two losses are added, so that a short run of one result keeps a margin.
        share = (won.sum() + 2) / (deals + 4)
        margin = Z * sqrt(share * (1 - share) / (deals + 4))
        tied = move != best and lead.mean() <= Z * sqrt((lead.var() + 1 / deals) / deals)
        moves.append(standing.ranked(move, float(won.mean()), margin, bool(tied)))
    given = [*map(len, wins.values())]
    note = (
        f"The chances are estimates: each move was played out on {min(given):,} to {max(given):,} "
        "deals, with quick bots asking the other questions and the table guessing by a spoken plan."
    )
    if unknown:
        note += " Where it is not known what another seat's card asks, that is drawn at random."
    return Advice(view, "best", tuple(moves), (note,), budget, seed)


def _affordable(board: Board, turn: int, usual: int) -> int:
    work = len(board.scratch.forward) * (len(board.rules.turns) - turn)
    return max(min(usual, usual * _STANDARD_WORK // work), 1)


# A Flower review's second opinion: the better question, and what was skill and what was luck.

_BUDGET = 4_000


def judge_turns(turns: list[FlowerTurn], views: Iterable[FlowerView]) -> None:
    """Fills in the `skill` of these seats' turns."""
    for view in views:
        for turn in turns:
            if turn["seat"] == view.name:
                turn["skill"] = _judge(view, turn["line"])


def _judge(view: FlowerView, asked_on: int) -> Skill | None:
    """None unless the seat's cards are known, and it played a card that it noted."""
    entry = next(entry for entry in view.log.entries if entry.line == asked_on)
    ask, before = entry.statement, _before(view, entry)
    if not isinstance(ask, Ask) or ask.card is None or ask.answer == FORGOTTEN:
        return None
    if before.position.joint or find_world(before.position) is None:
        return None
    try:
        standing = Standing(before, asks_shown(view.log))
        advice = last_question(standing) or advise(standing, None, 1, usual=_BUDGET)
    except (RuleError, LimitError):
        return None
    best, line = advice.moves[0], standing.line(ask.card, ask.slot)
    played = next((move for move in advice.moves if move.line == line), None)
    if played is None or played.win is None or best.win is None:
        return None
    odds = standing.table_chance(ask.card, ask.slot, ask.answer.cards(view.deck))
    return {
        "win": played.win,
        "better": None if played is best or played.tied else best.line,
        "better_win": best.win,
        "luck_bits": -log2(odds) - standing.surprise(ask.card, ask.slot) if odds else None,
        "stand_in": view.deck.stand_in,
    }


def _before(view: FlowerView, turn: Entry) -> FlowerView:
    """The seat's view as the turn began. Its private lines count wherever they stand."""
    later = (e for e in view.log.entries if e.line >= turn.line and _tells(e))
    return view_of(with_lines(view.record, {entry.line: "" for entry in later}), view.name)


def _tells(entry: Entry) -> bool:
    return not isinstance(entry.statement, Private | Unsorted)
