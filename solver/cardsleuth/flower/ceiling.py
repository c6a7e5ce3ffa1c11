"""The most worlds that any guessing could win, by CP-SAT: a free guess for every row of every seat."""

from collections import defaultdict
from itertools import combinations
from math import floor

from ortools.sat.python import cp_model

from cardsleuth.flower.plan import Ceiling, Ending, Lists, Row, guess_by

# In CP-SAT's own measure of work, a few seconds, so that the result repeats on any machine.
_WORK = 4.0


def ceiling_of(ending: Ending, lists: Lists) -> Ceiling:
    """The search starts from the plan, so it never ends below it."""
    model, planned = cp_model.CpModel(), ending.won(lists)
    guesses: dict[tuple[int, Row], dict[int, cp_model.IntVar]] = defaultdict(dict)
    wins = []
    for at, (secret, rows) in enumerate(ending.worlds):
        for seat, row in enumerate(rows):
            if secret not in guesses[seat, row]:
                guesses[seat, row][secret] = model.new_bool_var("")
                model.add_hint(guesses[seat, row][secret], guess_by(lists[seat], row) == secret)
        right = [guesses[seat, row][secret] for seat, row in enumerate(rows)]
        wins.append(won := model.new_bool_var(""))
        model.add_hint(won, bool(planned >> at & 1))
        # Enough are right just when every group that leaves out too few has a right one.
        for group in combinations(right, len(right) - ending.need + 1):
            model.add_bool_or([~won, *group])
        model.add(sum(right) >= ending.need * won)
    for choices in guesses.values():
        model.add_at_most_one(choices.values())
    model.maximize(sum(wins))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    solver.parameters.max_deterministic_time, solver.parameters.catch_sigint_signal = _WORK, False
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Ceiling(planned.bit_count(), len(wins))
    found = max(round(solver.objective_value), planned.bit_count())
    return Ceiling(found, min(floor(solver.best_objective_bound + 1e-6), len(wins)))
