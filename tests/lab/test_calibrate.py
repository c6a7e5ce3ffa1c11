"""`puzzle calibrate`, on simulated solvers whose difficulties, paces and noise are known."""

import math
import shutil
from dataclasses import replace
from random import Random
from statistics import correlation, fmean

import pytest

import cardsleuth
from cardsleuth.lab.attempts import Scored, TimedAttempt, read_attempts, sifted
from cardsleuth.lab.calibration import calibration_of, fit, spearman, student_tails
from tests.conftest import ROOT, cli

HEADER = "puzzle,solver,seconds,solved,hints,wrong\n"
SCORES = {f"p{number}": 10 + 2.5 * number for number in range(20)}
EXAMPLES = ROOT / "examples" / "puzzles"


def difficulties(scores=SCORES, **factors):
    return {p: math.log(60 * factors.get(p, 1)) + 0.045 * (s - 10) for p, s in scores.items()}


def simulated(truth, seed, *, solvers=12, patience=600, tries=lambda puzzle, pace: True):
    rng, attempts = Random(seed), []
    for solver in range(solvers):
        pace = rng.gauss(0, 0.5)
        for puzzle in (puzzle for puzzle in truth if tries(puzzle, pace)):
            needed = math.exp(truth[puzzle] + pace + rng.gauss(0, 0.35))
            spent, solved = min(needed, patience), needed < patience
            attempts.append(
                TimedAttempt(len(attempts) + 2, puzzle, f"s{solver}", spent, solved, False)
            )
    return attempts


def judged(attempts, scores=SCORES):
    kept, warnings = sifted(attempts)
    return calibration_of(kept, {p: Scored(p, s, True) for p, s in scores.items()}, warnings)


def proved(found):
    return {puzzle.name: puzzle.proved for puzzle in found.puzzles if puzzle.proved}


def gap(attempts):
    """How much harder the fit finds the last five puzzles than the first five, less the truth."""
    found, truth = fit(attempts), difficulties()
    errors = [found[puzzle].difficulty - truth[puzzle] for puzzle in SCORES]
    return fmean(errors[-5:]) - fmean(errors[:5])


@pytest.mark.parametrize("seed", range(3))
def test_it_recovers_the_true_order_whatever_the_scores_say(seed):
    values = Random(seed).sample([*difficulties().values()], len(SCORES))
    found = judged(simulated(dict(zip(SCORES, values, strict=True)), seed))
    assert correlation(values, [math.log(puzzle.seconds) for puzzle in found.puzzles]) > 0.96


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_planted_puzzles(seed):
    found = judged(simulated(difficulties(p4=4, p15=1 / 4), seed))
    assert (found.verdict, proved(found)) == ("agrees", {"p4": "harder", "p15": "easier"})


def test_true_scores_seldom_raise_an_alarm():
    runs = [judged(simulated(difficulties(), seed)) for seed in range(100)]
    assert min(run.correlation for run in runs) > 0.9
    assert sum(bool(proved(run)) for run in runs) <= 5


def test_shuffled_times_show_a_link_no_more_often_than_chance():
    attempts, runs = simulated(difficulties(p4=4), 1), []
    for seed in range(100):
        others = Random(seed).sample(attempts, len(attempts))
        pairs = zip(attempts, others, strict=True)
        runs.append(judged([replace(a, seconds=b.seconds, solved=b.solved) for a, b in pairs]))
    assert sum(run.verdict != "unclear" for run in runs) <= 10
    assert sum(bool(proved(run)) for run in runs) <= 1


def test_reversed_scores_disagree():
    reverse = {puzzle: 100 - score for puzzle, score in SCORES.items()}
    assert judged(simulated(difficulties(), 1), reverse).verdict == "disagrees"


def test_unfinished_attempts_do_not_make_hard_puzzles_look_easy():
    attempts = simulated(difficulties(), 1, solvers=60, patience=300)
    assert abs(gap(attempts)) < 0.1
    assert gap([replace(attempt, solved=True) for attempt in attempts]) < -0.3


def test_quick_solvers_who_choose_hard_puzzles_do_not_either():
    def tries(puzzle, pace):
        return SCORES[puzzle] > 22 if pace < 0 else SCORES[puzzle] < 46

    attempts = simulated(difficulties(), 1, solvers=60, patience=math.inf, tries=tries)
    assert abs(gap(attempts)) < 0.12
    assert gap([replace(attempt, solver="all") for attempt in attempts]) < -0.5


def test_a_puzzle_that_nobody_finished_can_prove_harder():
    found = judged(simulated(difficulties(p2=1000), 1))
    assert proved(found) == {"p2": "harder"}
    assert 600 < found.puzzles[2].seconds < 36_000
    assert "1 puzzle that nobody finished" in found.findings[-1]


def test_solvers_who_share_no_puzzle_are_pointed_out():
    linked = simulated(difficulties(), 1)
    apart = [replace(a, solver=f"{a.solver} {a.puzzle == 'p3'}") for a in linked]
    assert judged(linked).warnings == ()
    [warning] = judged(apart).warnings
    assert "2 groups that share no puzzle, and those of 'p3'" in warning.text


def test_rows_that_tell_nothing_are_left_out_and_named():
    rows = [("p1", 90, True), ("p1", 20, True), ("p2", 0, False), ("p3", 4, False)]
    found = judged([TimedAttempt(n, p, "a", t, s, False) for n, (p, t, s) in enumerate(rows, 2)])
    assert [(puzzle.name, round(puzzle.seconds)) for puzzle in found.puzzles] == [("p1", 90)]
    codes = [(warning.line, warning.text.code) for warning in found.warnings]
    assert codes == [(3, "repeated"), (4, "untimed"), (5, "untried")]


@pytest.mark.parametrize(("count", "verdict"), [(1, "too_few"), (7, "too_few"), (8, "agrees")])
def test_it_takes_eight_puzzles(count, verdict):
    found = judged(simulated(difficulties(dict([*SCORES.items()][::2][:count])), 1))
    assert (found.verdict, found.correlation is None) == (verdict, count < 8)
    assert all(high > 1.2 * low for low, high in (puzzle.interval for puzzle in found.puzzles))


def test_equal_scores_or_times_have_no_order():
    attempts = simulated(difficulties(), 1)
    assert judged(attempts, dict.fromkeys(SCORES, 20)).verdict == "too_few"
    assert judged([replace(a, seconds=60, solved=True) for a in attempts]).verdict == "too_few"


def test_the_statistics_match_worked_values():
    # Squared differences of rank add up to 10, and 1 - 6 * 10 / (10 * 99) is 0.939.
    found = spearman(range(10), [1, 0, 3, 2, 5, 4, 7, 6, 9, 8])
    assert found == pytest.approx((0.939, 0.688, 0.989), abs=0.001)
    assert spearman([1, 2, 2, 3], [1, 2, 3, 4]).value == pytest.approx(math.sqrt(0.9))
    assert spearman(range(8), range(8)).low < 0.9
    for t, freedom in [(12.706, 1), (4.303, 2), (2.571, 5), (2.228, 10)]:
        assert student_tails(t, freedom) == pytest.approx(0.05, abs=1e-4)


@pytest.fixture
def results(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "results.csv").write_text(text, encoding)
        return tmp_path / "results.csv"

    return write


@pytest.mark.parametrize(
    ("cells", "seconds", "warned"),
    [
        (["95", "1:35", "95,5", "95.5 s", "01:35.0"], [95, 95, 95.5, 95.5, 95], False),
        (["1 200", "1,200.0", "1.200,0", "1.2E+03", "75:00"], [*[1200] * 4, 4500], False),
        (["1:35:00", "25:10:00", "2:00"], [95, 1510, 120], True),
        (["1:35:00 AM", "12:45:00 AM", "1:35 PM", "12:05:00 PM"], [95, 45, 815, 725], True),
        (["0:01:35", "0:02:00", "1:00:07"], [95, 120, 3607], False),
        (["0:01:35", "0:03:10", "1:35:00"], [95, 190, 5700], True),
    ],
)
def test_times_as_spreadsheets_save_them(results, cells, seconds, warned):
    attempts, warnings = read_attempts(results(HEADER + "".join(f'p,a,"{c}",1\n' for c in cells)))
    assert ([attempt.seconds for attempt in attempts], bool(warnings)) == (seconds, warned)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tables_as_spreadsheets_save_them(results, encoding):
    text = "Tests\nSolved;Notes;SOLVER;Seconds;Puzzle;Hints\nTRUE;;Zoë;9,5;p\n;;\nyes;;ZOË.;8;q;2\n"
    attempts, _ = read_attempts(results(text, encoding))
    assert attempts == [
        TimedAttempt(3, "p", "zoë", 9.5, True, False),
        TimedAttempt(5, "q", "zoë", 8, True, True),
    ]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("puzzle,time\np,95\n", "no_header", None),
        (HEADER, "no_results", None),
        *(
            (f"{HEADER}flower-easy,a,{time},yes\n", "bad_time", 2)
            for time in ("soon", "-5", "nan", "1:75", "1.234", "0.066", "", "9" * 400)
        ),
        (HEADER + "flower-easy,a,95,maybe\n", "bad_cell", 2),
        (HEADER + "flower-easy,a,95,yes,lots\n", "bad_cell", 2),
        (HEADER + "flower-easy,,95,yes\n", "missing", 2),
        pytest.param(HEADER + '"' + "p,a,95,yes\n" * 20_000, "bad_cell", 2, id="open quote"),
        (HEADER + "flower-eazy,a,95,yes\n", "no_such_puzzle", 2),
        (HEADER + "flower-easy,a,95,yes,1\n", "none_finished", None),
    ],
)
def test_bad_results(results, text, code, line):
    run = cli("puzzle", "calibrate", file := results(text), EXAMPLES, "--json")
    error = run.json["error"]
    assert (run.code, error["code"], error["line"], error["source"]) == (2, code, line, str(file))


def test_bad_paths(results, tmp_path):
    file = results(text := HEADER + "flower-easy,a,95,yes\n")
    for arguments, code in [
        ((tmp_path / "none.csv", EXAMPLES), "unreadable"),
        ((file, tmp_path / "none"), "unreadable"),
        ((file, tmp_path), "no_records"),
        ((file, EXAMPLES, "--plot", file), "not_a_picture"),
        ((file, EXAMPLES, "--plot", tmp_path / "none" / "p.png"), "unwritable"),
    ]:
        assert cli("puzzle", "calibrate", *arguments, "--json").json["error"]["code"] == code
    assert file.read_text() == text


def test_puzzles_are_found_by_any_name_and_bad_ones_skipped(results, tmp_path):
    text, folder = (EXAMPLES / "flower-easy.game").read_text(), tmp_path / "set"
    body = text[text.index("game flower") :]
    files = {"007": f"Roses\n{body}", "a/twin": body, "b/twin": body, "broken": "nonsense"}
    for name, record in (files | {"open": "game flower regular 3", "unused": "nonsense"}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.game").write_text(record)
    names = ["007", "7", "007.GAME", "roses", "a\\twin", "twin", "open", "broken", "gone"]
    file = results(HEADER + "".join(f"{name},{name},95,yes\n" for name in names))
    for place in (folder, shutil.make_archive(folder, "zip", folder)):
        found = cardsleuth.calibrate(file, place)
        assert sorted(puzzle.attempts for puzzle in found.puzzles) == [1, 4]
        codes = [error.code for error in found.skipped]
        assert codes == ["ambiguous", "no_such_puzzle", "no_game_line", "not_unique"]


def test_the_command_on_real_puzzles(results, tmp_path):
    records = [*map(cardsleuth.read_record, sorted(EXAMPLES.glob("flower-*")))]
    records += (
        cardsleuth.new_puzzle(difficulty=tier, scores=(0, 99), number=number)
        for tier in ("easy", "medium")
        for number in range(1, 5)
    )
    scores = {}
    for number, record in enumerate(records):
        name = f"$x^$ [b]{number}"
        (tmp_path / f"{name}.game").write_text(record.text)
        scores[name] = cardsleuth.grade(cardsleuth.take_view(record)).score
    planted = next(iter(scores))
    rows = [
        f"{a.puzzle},{a.solver},{a.seconds:.0f},{a.solved},{int(a.line == 2)},0\n"
        for a in simulated(difficulties(scores, **{planted: 8}), 1)
    ]
    command = ("puzzle", "calibrate", results(HEADER + "".join(rows)), tmp_path)
    found = cli(*command, "--json").json
    assert found == cardsleuth.calibrate(*command[2:]).to_json()
    assert {puzzle["name"]: puzzle["score"] for puzzle in found["puzzles"]} == scores
    run = cli(*command, "--plot", tmp_path / "plot.svg", encoding="ascii")
    assert run.code == 0
    assert f"{planted} proved harder than graded" in run.said
    assert "hint counts as unfinished. That applies to 1 attempt." in run.said
    assert max(map(len, run.out.splitlines())) <= 80
    assert planted in (tmp_path / "plot.svg").read_text()


def test_an_attempt_after_an_untimed_one_is_not_a_first():
    attempts = [
        TimedAttempt(2, "p", "Ann", 0, False, False),
        TimedAttempt(3, "p", "Ann", 20, True, False),
    ]
    assert sifted(attempts)[0] == []


def with_measures(attempts, seed, **measures):
    """Beside these, the puzzles have six measures that mean nothing."""
    rng = Random(seed)
    scored = {
        name: Scored(
            name,
            score,
            True,
            "flower",
            {f"noise {n}": rng.random() for n in range(6)}
            | {m: v[name] for m, v in measures.items()},
        )
        for name, score in SCORES.items()
    }
    return calibration_of(sifted(attempts)[0], scored)


def test_it_says_which_measure_fits_best():
    depths = dict(zip(SCORES, Random(1).sample([*SCORES.values()], len(SCORES)), strict=True))
    found = with_measures(simulated(difficulties(depths), 1), 1, depth=depths)
    assert (found.best_measure, found.beats_score) == ("depth", True)
    assert "fits best is depth" in found.findings[1]
    found = with_measures(simulated(difficulties(), 1), 1, depth=depths)
    assert (found.best_measure, found.beats_score) == ("score", False)


def test_the_best_of_many_measures_is_not_flattered():
    by_chance, beaten = 0, 0
    for seed in range(40):
        rng = Random(seed)
        unrelated = {name: rng.uniform(10, 58) for name in SCORES}
        attempts = simulated(difficulties(unrelated), seed, solvers=3, patience=math.inf)
        by_chance += with_measures(attempts, -seed - 1).best_measure is not None
        # The score and the rival are equally far from the truth.
        rival = {name: score + rng.gauss(0, 11) for name, score in SCORES.items()}
        truth = {name: (score + rival[name]) / 2 for name, score in SCORES.items()}
        attempts = simulated(difficulties(truth), seed, solvers=3, patience=math.inf)
        beaten += with_measures(attempts, seed, rival=rival).beats_score
    assert by_chance <= 3
    assert beaten <= 3


SETUPS = {
    "flower": "game flower regular 3\nunsorted a\nunsorted b\nunsorted c",
    "guardians": "game guardians 2\ndeck built-in",
}
CHAINS = {
    "flower": ([*(seat + n for seat in "abc" for n in "123"), "secret"], range(1, 11)),
    "guardians": (
        [f"t{n}" for n in range(1, 11)],
        cardsleuth.built_in_deck("guardians").card_names,
    ),
}


def test_the_two_games_are_kept_apart(results, tmp_path):
    """Guardians takes these solvers far longer, and among its puzzles a higher score takes less."""
    rows = []
    for game, sign, count in (("flower", 1, 9), ("guardians", -1, 8)):
        for number in range(1, count + 1):
            # Each card found leaves one for the next, so a longer chain has a higher score.
            places, cards = CHAINS[game]
            clues = [f"clue {places[0]} is {cards[0]}"]
            clues += (
                f"clue {places[n]} is {cards[n - 1]} or {cards[n]}" for n in range(1, number + 1)
            )
            text = "\n".join([f"Find {places[number]}", SETUPS[game], *clues])
            (tmp_path / f"{game}{number}.game").write_text(text)
            seconds = (100 + sign * 5 * number) * (2 - sign) ** 2
            rows.append(f"{game}{number},{game} fan,{seconds},yes\n")
    command = ("puzzle", "calibrate", results(HEADER + "".join(rows)), tmp_path)
    found = cli(*command, "--json").json
    verdicts = [(one["game"], one["verdict"]) for one in found["games"]]
    assert verdicts == [("flower", "agrees"), ("guardians", "disagrees")]
    assert (found["verdict"], found["solvers"], found["attempts"], found["warnings"]) == (
        "agrees",
        2,
        17,
        [],
    )
    assert "search" in found["measures"]
    said = cli(*command, "--plot", tmp_path / "times.svg").said
    assert said.index("Flower: 9 puzzles") < said.index("Guardians: 8 puzzles")
    assert "less time" in (tmp_path / "times-guardians.svg").read_text()
    assert "less time" not in (tmp_path / "times.svg").read_text()


def test_results_find_a_made_puzzle_by_its_title_with_or_without_the_seed(results, tmp_path):
    cli("puzzle", "new", "--difficulty", "easy", "--seed", 7, "--save", tmp_path)
    title = cardsleuth.read_record(tmp_path / "flower-easy-7-001.game").title
    old = "Puzzle 1 of seed {}, easy: which card is the Secret Flower?"
    names = ["flower-easy-7-001", title, old.format(7), old.format(8)]
    rows = "".join(f'"{name}",s{n},95,yes\n' for n, name in enumerate(names))
    found = cardsleuth.calibrate(results(HEADER + rows), tmp_path)
    assert ([puzzle.attempts for puzzle in found.puzzles], len(found.skipped)) == ([3], 1)
