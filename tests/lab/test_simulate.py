import csv
import io
import os
import signal
import socket
import subprocess
import sys
import time
from functools import partial

import pytest

from cardsleuth import LimitError, ReadError
from cardsleuth.api.simulations import Interrupted, compare, simulate
from cardsleuth.lab import workers as batches
from cardsleuth.lab import workers as cluster
from cardsleuth.lab.simulation import Rate, paired_interval
from cardsleuth.lab.workers import Job
from cardsleuth.model.errors import RuleError
from tests.conftest import cli

BOTS = """
import multiprocessing, os

class First:
    def move(self, view, moves, seed):
        return moves[0]

class Cheat:
    def move(self, view, moves, seed):
        return "win" if multiprocessing.parent_process() else moves[0]

class Crash:
    def move(self, view, moves, seed):
        return os._exit(1) if multiprocessing.parent_process() else moves[0]
"""


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path / "bots.py"


@pytest.fixture
def eager_workers(monkeypatch):
    monkeypatch.setattr(batches, "WORTH_WORKERS_SECONDS", 0)
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)


def test_intervals():
    assert Rate(7204, 20000).interval == pytest.approx((0.3536, 0.3669), abs=5e-5)
    assert Rate(0, 10).interval == pytest.approx((0, 0.2775), abs=5e-5)
    assert Rate(10, 10).interval[1] == 1
    low, high = paired_interval(0, 0, 100)
    assert low == -high < 0


def test_json_repeats_the_run():
    run = cli("simulate", "flower", "--level", "expert", "--need", 2, "--seed", 7, "--json").json
    settings = {key: run[key] for key in ("level", "rows", "hands", "need", "games", "seed")}
    assert simulate("flower", strategy=run["strategies"], **settings).to_json() == run
    assert run["interval"][0] < run["win_rate"] == run["wins"] / 1000 < run["interval"][1]


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_text_owns_up(game):
    said = cli("simulate", game, "--games", 2, "--strategy", "random").said
    assert "stand-in" in said
    assert "not people's" in said


@pytest.mark.usefixtures("eager_workers")
def test_jobs_do_not_change_the_result(bots):
    options = {"strategy": f"{bots}:First,greedy,random", "games": 12}
    assert simulate("flower", jobs=2, **options) == simulate("flower", jobs=1, **options)


def test_a_short_run_starts_no_workers(monkeypatch):
    monkeypatch.setattr(batches, "processes", None)
    assert simulate("flower", games=200, jobs=2).games == 200


@pytest.mark.usefixtures("eager_workers")
@pytest.mark.parametrize(("bot", "said"), [("Cheat", "not a legal move"), ("Crash", "died")])
def test_trouble_in_a_worker(bots, bot, said):
    short = ("--games", 4, "--max-turns", 1, "--jobs", 2)
    run = cli("simulate", "guardians", "--strategy", f"{bots}:{bot}", *short)
    assert run.code in (2, 4)
    assert said in run.said


def test_an_illegal_flower_move_is_refused(tmp_path):
    run = cli("simulate", "flower", "--strategy", bot_that("return 'win'", tmp_path), "--jobs", 1)
    assert (run.code, "'win', which is not a legal move" in run.said) == (2, True)


def test_a_stopped_run_equals_a_shorter_one():
    def stop(done, total):
        if done > 50:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        simulate("flower", games=10**9, jobs=1, progress=stop)
    part = caught.value.result
    whole = simulate("flower", games=part.games)
    assert (part.partial, part.wins, part.rates, part.means) == (
        True,
        whole.wins,
        whole.rates,
        whole.means,
    )


@pytest.mark.parametrize("command", [["simulate"], ["compare", "--vs-need", 1]])
@pytest.mark.parametrize("after", [0, 5])
def test_partial_is_marked(monkeypatch, command, after):
    play = Job.play

    def stopping(job, games):
        if games.start >= after:
            raise KeyboardInterrupt
        return play(job, games)

    monkeypatch.setattr(Job, "play", stopping)
    text, json, table = (cli(*command, "flower", *form) for form in ([], ["--json"], ["--csv"]))
    assert text.code == json.code == table.code == 130
    assert text.out.startswith("Partial")
    assert json.json["partial"]
    assert {row["partial"] for row in csv.DictReader(io.StringIO(table.out))} == {"true"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_reaches_the_workers_quietly(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import multiprocessing, pathlib\n"
        "class Bot:\n"
        "    def move(self, view, moves, seed):\n"
        "        if multiprocessing.parent_process():\n"
        "            pathlib.Path('working').touch()\n"
        "        return moves[0]\n"
    )
    arguments = (
        "-m cardsleuth_cli simulate guardians --strategy bot.py:Bot --games 9999999 --jobs 2"
    )
    with subprocess.Popen(
        [sys.executable, *arguments.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            if (tmp_path / "working").exists():
                break
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, err) == (130, "Stopped.\n")
    assert out.startswith("Partial")


@pytest.mark.parametrize(
    "options",
    [
        "flower",
        "flower --level expert --need 1",
        "guardians --deck examples/guardians-own-deck.csv --max-turns 6",
    ],
)
def test_saved_games_open(tmp_path, options):
    arguments = ["simulate", *options.split(), "--games", 2, "--save", tmp_path]
    assert cli(*arguments).code == cli(*arguments).code == 0
    files = sorted(tmp_path.glob("*.game"))
    assert [cli("solve", file).code for file in files] == [0, 0]
    files[0].write_text("mine")
    assert "exists already" in cli(*arguments).said
    assert files[0].read_text() == "mine"


def test_compare_pairs_the_games():
    result = compare("flower", strategy="random", vs_strategy="greedy", games=500)
    assert result.first == simulate("flower", strategy="random", games=500)
    assert result.second == simulate("flower", games=500)
    assert "more often" in result.text
    same = compare("flower", vs_strategy="greedy", games=500)
    assert (same.only_first, same.only_second, same.clear) == (0, 0, False)
    harder = compare("flower", vs_need=3, guess="favourite", games=500)
    assert harder.only_second == 0 < harder.only_first


def test_a_change_of_need_is_played_both_ways_and_they_disagree():
    found = compare("flower", players=4, vs_level="expert", games=60, jobs=1)
    planned = found.other_way
    assert (found.first.settings["guess"], planned.second.settings["guess"]) == (
        "favourite",
        "plan",
    )
    assert planned.difference < -0.2 < -0.1 < found.difference
    assert found.ways_disagree
    assert f"{100 * planned.difference:+.1f} percentage points" in found.text
    assert "The two ways of guessing disagree" in found.text


def test_the_other_way_is_in_every_format():
    command = ("compare", "flower", "--vs-players", 2, "--games", 3)
    said = cli(*command).said
    assert "Second won with the plan" in said
    assert "no disagreement between the two ways" in said
    planned = cli(*command, "--guess", "plan", "--json").json
    assert cli(*command, "--json").json["other_way"] == planned
    rows = csv.DictReader(io.StringIO(cli(*command, "--csv").out))
    assert {row["guess"] for row in rows if row["side"].endswith("the other way")} == {"plan"}


@pytest.mark.parametrize(
    "options", [{"vs_level": "simple"}, {"vs_need": 1, "vs_guess": "plan"}, {"vs_slips": 0.5}]
)
def test_one_way_is_played_if_the_need_is_the_same_or_the_way_is_given(options):
    assert compare("flower", games=2, **options).other_way is None


def test_best_guesses_by_the_spoken_plan():
    options = {"strategy": "best", "budget": 5, "games": 2}
    found = compare("flower", vs_need=1, **options)
    assert found.first.to_json() == simulate("flower", guess="plan", **options).to_json()
    assert found.other_way.first.settings["guess"] == "favourite"


def test_ctrl_c_during_the_other_way_keeps_the_first():
    def stop(done, total):
        if done > 30:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        compare("flower", vs_need=1, games=30, jobs=1, progress=stop)
    found = caught.value.result
    assert (found.games, found.other_way.games, found.to_json()["partial"]) == (30, 1, True)


@pytest.mark.parametrize(
    ("arguments", "idle"),
    [
        ("simulate flower --strategy BOT --guess plan", "guess"),
        ("simulate flower --strategy BOT --slips 0.1", "slips"),
        ("simulate flower --strategy BOT --reasoning easy", "reasoning"),
        ("simulate flower --budget 50", "budget"),
        ("simulate guardians --strategy greedy,BOT --budget 50", "budget"),
        ("compare flower --vs-strategy BOT --vs-slips 0.1", "vs-slips"),
        ("compare flower --strategy BOT --vs-need 1 --guess plan", "guess"),
        ("compare flower --strategy best --vs-strategy greedy --vs-budget 5", "vs-budget"),
        ("compare flower --budget 5 --vs-strategy best --vs-budget 9", "budget"),
        ("balance --target 0.5 --strategy BOT --guess plan", "guess"),
        ("balance --target 0.5 --budget 5", "budget"),
        ("balance --target 0.5 --level simple", "level"),
        ("balance --target 0.5 --level expert --need 2", "level"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(arguments, idle, bots):
    run = cli(*(word.replace("BOT", f"{bots}:First") for word in arguments.split()))
    assert (run.code, f"'{idle}' would do nothing" in run.said) == (2, True)


def test_an_option_is_reported_only_for_the_bots_that_heed_it(bots):
    own, keys = f"{bots}:First", ("guess", "reasoning", "slips", "budget")
    found = compare("flower", strategy=own, vs_strategy="best", budget=5, slips=0.1, games=1)
    assert [found.first.settings[key] for key in keys] == [None] * 4
    assert [found.second.settings[key] for key in keys] == ["plan", "exact", 0.1, 5]
    assert "guessing" not in cli("simulate", "flower", "--strategy", own, "--games", 1).said
    mixed = cli("simulate", "flower", "--strategy", f"{own},greedy", "--slips", 0.001, "--games", 1)
    assert "0.1% slips; guessing each its own favourite (the built-in bots only)" in mixed.said


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_five_guardians_name_the_house_rule(form):
    short = ("guardians", "--games", 1, "--max-turns", 2, *form)
    assert "a house rule" in cli("simulate", *short, "--players", 5).said
    assert "a house rule" in cli("compare", *short, "--vs-players", 5).said
    assert "a house rule" not in cli("simulate", *short, "--players", 4).said


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("simulate flowr", 2, "Did you mean 'flower'"),
        ("simulate flower --level hard", 2, "simple, regular or expert"),
        ("simulate flower --players 6", 2, "2 to 5"),
        ("simulate flower --strategy gredy", 2, "Did you mean 'greedy'"),
        ("simulate flower --players 3 --strategy best,random", 2, "one a seat"),
        ("simulate flower --strategy missing.py:Bot", 2, "no such file"),
        ("simulate flower --strategy fractions:Fraction", 2, "not a bot"),
        ("simulate flower --rows 5,x", 2, "--rows 3,3,3"),
        ("simulate flower --rows 5,5 --hands 3,3", 2, "add up to 15"),
        ("simulate flower --games 0", 2, "from 1"),
        ("simulate flower --jobs 9999", 4, "to 256"),
        ("simulate flower --alternate", 2, "only for Guardians"),
        ("simulate guardians --level simple", 2, "only for Flower"),
        ("simulate flower --save README.md", 2, "cannot be made"),
        ("compare flower", 2, "--vs-strategy"),
    ],
)
def test_bad_input(arguments, code, said):
    run = cli(*arguments.split())
    assert run.code == code
    assert said in run.said


def test_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ReadError, match=r"pip install ..\[cluster\]"):
        simulate("flower", scheduler="unused")


def test_unreachable_scheduler(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(ReadError, match="No Dask scheduler"):
            simulate("flower", scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def local_cluster(workers):
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def test_a_cluster_gives_the_same_result_though_a_worker_dies():
    short = partial(simulate, "guardians", games=150, max_turns=6)
    with local_cluster(2) as local:
        victims = [local.workers[0].pid]

        def kill(done, total):
            if done > 20 and victims:
                os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

        result = short(scheduler=local.scheduler_address, progress=kill)
    assert not victims
    assert result == short(jobs=1)


def test_a_cluster_with_no_workers(monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.5)
    with local_cluster(0) as local, pytest.raises(LimitError, match="dask worker"):
        simulate("flower", scheduler=local.scheduler_address)


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_bot_imports_its_neighbours_and_its_failure_names_its_line(game, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / f"beside_{game}.py").write_text("def choose():\n    return 1 / 0\n")
    (bot := tmp_path / "bot.py").write_text(
        f"from beside_{game} import choose\n"
        "class Bot:\n"
        "    def move(self, view, moves, seed):\n"
        "        return choose()\n"
    )
    error = cli("simulate", game, "--strategy", f"{bot}:Bot", "--json").json["error"]
    assert (error["source"], error["line"]) == (str(bot.resolve()), 4)
    assert error["text"].startswith("In game 1, the bot Bot failed: ZeroDivisionError")


def bot_that(does, folder):
    (file := folder / "bot.py").write_text(
        "import sys, time\nprint('loaded')\n"
        f"class Bot:\n    def move(self, view, moves, seed):\n        {does}\n        return moves[0]\n"
    )
    return f"{file}:Bot"


def test_a_worker_plays_flower_and_is_named_when_it_fails_or_has_another_version(tmp_path):
    def become_older():
        import cardsleuth

        cardsleuth.__version__ = "0.1.0"

    with local_cluster(1) as local, local.get_client() as client:
        on_it = partial(simulate, "guardians", games=2, scheduler=local.scheduler_address)
        flower = partial(simulate, "flower", games=50)
        assert flower(scheduler=local.scheduler_address) == flower(jobs=1)
        with pytest.raises(RuleError, match="ZeroDivision") as error:
            on_it(strategy=bot_that("1 / 0", tmp_path))
        (address,) = client.run(become_older)
        assert error.value.text.startswith(f"On the worker at {address}")
        with pytest.raises(LimitError, match=f"{address} has cardsleuth 0.1.0"):
            on_it()


def test_a_bot_that_prints_or_exits_spoils_no_output(tmp_path):
    run = cli(
        "simulate",
        "flower",
        "--games",
        2,
        "--strategy",
        bot_that("print('hm')", tmp_path),
        "--json",
    )
    assert (run.json["games"], "hm" in run.err) == (2, True)
    (other := tmp_path / "other").mkdir()
    run = cli("simulate", "flower", "--strategy", bot_that("sys.exit(0)", other))
    assert (run.code, "failed: SystemExit(0)" in run.said) == (2, True)


HANGING = """
import time
from cardsleuth.lab.workers import processes

class Hangs:
    def play(self, games):
        print("hanging", flush=True)
        time.sleep(600)

if __name__ == "__main__":
    with processes(Hangs(), 1) as workers:
        workers.start(range(1))()
"""


def test_a_hung_worker_ends_with_its_parent(tmp_path):
    (script := tmp_path / "hangs.py").write_text(HANGING)
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "hanging\n"
        parent.kill()
        # The pipe closes only when the worker, which shares it, has gone too.
        assert parent.communicate(timeout=120)[0] == ""


def test_a_deal_with_no_hidden_card_is_refused():
    with pytest.raises(RuleError, match="no Hidden card"):
        simulate("flower", rows=[0, 0, 0], hands=[5, 5, 5], reasoning="easy")
