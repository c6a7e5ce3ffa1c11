"""Runs the tests on a seeded sample of cosmic-ray's mutants, in a temporary copy. POSIX only."""

import argparse
import os
import resource
import shutil
import signal
import sys
from collections import Counter
from contextlib import suppress
from importlib import import_module  # noqa: TID251 - cosmic-ray is no dependency
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pytest
from hypothesis import Phase, settings

ROOT = Path(__file__).resolve().parent.parent
SECONDS_A_TEST = 10
MEMORY = 4 << 30

CASES = "test_cases.py"
DETAILS = "test_engine_details.py"
RULES = "test_rules.py"
FLOWER = "test_flower_records.py"
GUARDIANS = "test_guardians_records.py"
CONDENSED = "test_hard_use.py::test_a_condensed_position_has_the_same_worlds"
_F, _G = "test_flower_properties.py::test_", "test_guardians_properties.py::test_"
SMALL = _F + "engines_and_brute_force_agree_on_small_decks"
SEARCH = _F + "search_finds_a_world_exactly_when_there_is_one"
PIECES = _F + "listing_in_pieces_loses_nothing"
AGREE = _G + "engines_and_brute_force_agree"
TANGLED = _G + "the_counter_agrees_with_the_definition_on_tangled_clues"
POSSIBLE = _G + "possible_cards_agree_at_any_size"
REFUSED = _G + "too_little_noted_is_refused_and_names_cards_worth_noting"
CROWDED = _G + "cpsat_sees_that_many_slots_cannot_share_fewer_cards"
LEGAL = _G + "every_move_played_is_legal_and_is_spelt_as_it_reads"
TRUE_DEAL = _G + "the_true_deal_is_never_ruled_out_and_legal_play_is_never_warned_about"

# Each module's nearest tests, quickest to fail first.
TESTS = {
    "model/cards.py": [SEARCH, CASES, SMALL, DETAILS],
    "model/clues.py": [CASES, CONDENSED, SEARCH, FLOWER, TANGLED, DETAILS],
    "engines/count.py": [CASES, SMALL, DETAILS],
    "engines/cpsat.py": [CROWDED, POSSIBLE, PIECES, TANGLED, DETAILS],
    "engines/csp.py": [SMALL, TANGLED, DETAILS],
    "engines/narrow.py": [SEARCH, CASES, SMALL, DETAILS],
    "engines/patterns.py": [CASES, TANGLED, DETAILS],
    "engines/possible.py": [POSSIBLE, DETAILS],
    "engines/rows.py": [SEARCH, CASES, SMALL, DETAILS],
    "engines/search.py": [SEARCH, CASES, TANGLED, DETAILS],
    "engines/subsets.py": [CASES, REFUSED, TANGLED, DETAILS],
    "engines/tally.py": [POSSIBLE, AGREE, DETAILS],
    "games/flower/clues.py": [CASES, FLOWER, SMALL, RULES],
    "games/flower/rules.py": [CASES, FLOWER, RULES],
    "games/guardians/clues.py": [CASES, TRUE_DEAL, GUARDIANS, RULES],
    "games/guardians/rules.py": [LEGAL, CASES, TRUE_DEAL, GUARDIANS, RULES],
}


class Mutant(NamedTuple):
    module: str
    line: int
    operator: Any
    occurrence: int


def mutants(package: Path, seed: int) -> list[Mutant]:
    """One for each place in the code, shuffled, so that a `+` does not count eleven times."""
    trees, plugins = import_module("cosmic_ray.ast"), import_module("cosmic_ray.plugins")
    kinds = map(plugins.get_operator, sorted(plugins.operator_names()))
    operators = [kind() for kind in kinds if not kind.arguments()]
    places: dict[object, list[Mutant]] = {}
    for module in TESTS:
        nodes = list(trees.ast_nodes(trees.get_ast((package / module).read_text())))
        for operator in operators:
            spans = (span for node in nodes for span in operator.mutation_positions(node))
            for occurrence, span in enumerate(spans):
                mutant = Mutant(module, span[0][0], operator, occurrence)
                places.setdefault((module, span), []).append(mutant)
    rng = Random(seed)
    return rng.sample([rng.choice(place) for place in places.values()], len(places))


class Limits:
    def pytest_sessionstart(self) -> None:
        """The conftest has loaded its profile by now, and no test has been imported."""
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")

    def pytest_runtest_setup(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, SECONDS_A_TEST)
        signal.alarm(4 * SECONDS_A_TEST)


def outcome(tests: list[str]) -> str:
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            signal.alarm(4 * SECONDS_A_TEST)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            options = ["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
            os._exit(pytest.main([*options, *(f"tests/{test}" for test in tests)], [Limits()]))
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code in (-signal.SIGPROF, -signal.SIGALRM):
        return "timeout"
    return "killed" if code else "survived"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, help="how many mutants; all by default")
    parser.add_argument("--only", type=int, nargs="+", help="the numbers of the mutants to run")
    parser.add_argument("--tests", nargs="+", help="run these instead, named from tests/")
    arguments = parser.parse_args()
    mutate = import_module("cosmic_ray.mutating").mutate_code
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", OPENBLAS_NUM_THREADS="1")
    for library in ("ortools.sat.python.cp_model", "constraint", "typer", "rich.console"):
        import_module(library)
    with TemporaryDirectory(prefix="mut") as copy:
        for folder in ("solver", "cli", "tests", "examples"):
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        os.chdir(copy)
        sys.path[:0] = [f"{copy}/solver", f"{copy}/cli", copy]
        package = Path(copy, "solver", "cardsleuth")
        every = mutants(package, arguments.seed)
        sample = {n: every[n] for n in arguments.only or range(len(every))[: arguments.sample]}
        tests = {
            mutant.module: arguments.tests or TESTS[mutant.module] for mutant in sample.values()
        }
        if outcome(sorted({test for some in tests.values() for test in some})) != "survived":
            sys.exit("The tests fail without a mutant.")
        # A cached mutant could pass for the next one, if it had the same size and second.
        sys.dont_write_bytecode = True
        results = Counter[str]()
        with suppress(KeyboardInterrupt):
            for number, mutant in sample.items():
                path = package / mutant.module
                source = path.read_text()
                changed = mutate(source, mutant.operator, mutant.occurrence)
                for cached in path.parent.glob(f"__pycache__/{path.stem}.*"):
                    cached.unlink()
                path.write_text(changed)
                result = outcome(tests[mutant.module])
                path.write_text(source)
                results[result] += 1
                line = changed.splitlines()[mutant.line - 1].strip()
                print(number, result, f"{mutant.module}:{mutant.line}", line, flush=True)
        print(f"{results.total()} of {len(every)} mutants: {dict(results)}")


if __name__ == "__main__":
    main()
