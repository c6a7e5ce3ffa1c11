import base64
import csv
import io
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from html.parser import HTMLParser
from itertools import combinations
from math import comb
from statistics import median_high

import pytest

import cardsleuth
from cardsleuth.api.simulations import report, simulate
from cardsleuth.flower.rules import standard_setup
from cardsleuth.lab import flower_report, workers
from cardsleuth.lab.report import median, share, spread
from tests.conftest import cli

ODD = "<script>$\\x$ 花"
SMALL_DECK = f"card,asks,=half,{ODD}\n" + "".join(
    f"{card},{ODD if card % 2 else '=half'},{'low' if card < 4 else 'high'},<b>{card % 2}\n"
    for card in range(1, 7)
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attrs[name] for _, attrs in self.tags if name in attrs]


def rows(tables, name):
    return list(csv.DictReader(io.StringIO(tables[name])))


@pytest.fixture(scope="module")
def flower():
    """With few games of the slow bots, but enough of the quick ones to show what a deck does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flower_report, "BUDGET", 4)
        patch.setattr(flower_report, "_GAMES", {"traced": 150, "rung": 1, "other deck": 6_000})
        for bot, games in {("greedy", "plan"): 1, ("best", "plan"): 1}.items():
            patch.setitem(flower_report._GAMES_BY_BOT, bot, games)  # noqa: SLF001
        return report(scale=0.04, seed=5, jobs=1)


def test_win_rates_are_those_of_simulate(flower):
    wins = rows(flower.tables, "wins")
    luck = {row["setup"]: row for row in rows(flower.tables, "luck")}
    assert (len(wins), len(luck)) == (11 * 4, 8)
    for row in (row for row in wins if row["setup"].endswith("4")):
        options = {"level": row["setup"].split()[0], "strategy": row["strategy"], "seed": 5}
        options["guess"] = row["guessing"].split()[-1]
        options["budget"] = 4 if row["strategy"] == "best" else None
        run = simulate("flower", players=4, games=int(row["out_of"]), **options)
        assert int(row["count"]) == run.wins
        assert float(row["low"]) == pytest.approx(run.interval[0], abs=1e-4)
        if (options["strategy"], options["guess"]) == ("greedy", "favourite") and row[
            "setup"
        ] in luck:
            deduced = luck[row["setup"]]
            assert (int(deduced["count"]), int(deduced["out_of"])) == (
                run.rates["deduced"].count,
                run.wins,
            )


def test_worlds_fall_from_the_number_of_deals(flower):
    worlds = [row for row in rows(flower.tables, "worlds") if row["level"] == "Regular"]
    course = [int(row["median"]) for row in worlds if row["players"] == "3 players"]
    assert course[0] == 16 * 455 * 220 * 84
    assert len(course) == 7
    assert course == sorted(set(course), reverse=True)


def test_no_answer_is_worth_more_bits_than_it_has(flower):
    most = {"range": 2, "parity": 1, "stem": 1, "colour": 2}
    bits = {row["question"]: float(row["high"]) for row in rows(flower.tables, "questions")}
    assert bits.keys() == most.keys()
    assert all(most[name] / 2 < bits[name] <= most[name] for name in most)


def has_every_interval(result):
    bare = re.sub(r"[<>]?\d+% \([<>]?\d+% to [<>]?\d+%\)", "", " ".join(result.findings))
    tables = [table for name, table in result.tables.items() if name != "pairs"]
    return "%" not in bare and all(table.splitlines()[0].endswith("low,high") for table in tables)


def test_every_sampled_figure_has_its_interval(flower):
    assert has_every_interval(flower)


def test_figures_are_ranked_only_if_their_intervals_are_apart():
    few = {"in A": share(12, 12), "in B": share(8, 12)}
    assert spread("They win", few, "setups") == (
        "They win 100% (76% to 100%) in A, and these games cannot tell the setups apart."
    )
    assert "in C, but 100% (76% to 100%) in A." in spread("", few | {"in C": share(9, 99)}, "")
    assert "too few" in spread("", {"in A": median(Counter({"turns 7": 5}), "turns")}, "")


@pytest.mark.parametrize("games", [4, 12, 40, 80])
def test_the_extremes_of_many_equal_setups_are_seldom_ranked(games):
    """The exact chance, for eleven setups that each win half of their games."""

    def all_within(low, high):
        return (sum(comb(games, won) for won in range(low, high + 1)) / 2**games) ** 11

    chance = 0
    for low, high in combinations(range(games + 1), 2):
        wins = {f"in {n}": share(high if n else low, games) for n in range(11)}
        if ", but " in spread("They win", wins, "setups"):
            chance += all_within(low, high) + all_within(low + 1, high - 1)
            chance -= all_within(low + 1, high) + all_within(low, high - 1)
    assert chance <= 0.05


def test_a_deal_with_no_question_gets_no_report():
    with pytest.raises(cardsleuth.RuleError, match="no question"):
        report(rows=[8, 7], hands=[0, 0])


def test_a_medians_interval_holds_it_95_times_in_100():
    for size in range(6, 200):
        low, high = median(Counter(f"turns {n}" for n in range(size)), "turns").interval
        assert (
            0.95 <= sum(comb(size, below) for below in range(low + 1, high + 1)) / 2**size < 0.999
        )


def test_the_mix_of_questions_is_varied_and_found_to_matter(flower):
    decks = {row["deck"] for row in rows(flower.tables, "shuffles")}
    assert {"this deck", "shuffle 1", "10 cards ask parity", "10 cards ask colour"} < decks
    assert "Shuffling the questions among the cards made no difference" in flower.findings[6]
    assert "Changing the mix of questions can take the win rate" in flower.findings[6]


@pytest.mark.parametrize(("planned", "disagree"), [(57, True), (91, False)])
def test_the_report_says_when_the_ways_of_guessing_disagree(planned, disagree):
    regular, expert = setups = [standard_setup(level, 4) for level in ("regular", "expert")]
    subject = flower_report.FlowerSubject(cardsleuth.built_in_deck("flower"), setups, 1)
    wins = {(regular, "favourite"): 60, (expert, "favourite"): 57, (regular, "plan"): 93}
    subject.counts = defaultdict(lambda: Counter(games=400))
    for (setup, way), won in (wins | {(expert, "plan"): planned}).items():
        subject.counts[setup, ("greedy", way)]["won"] = 4 * won
    assert ("disagree: with 4 players" in subject._wins().finding) == disagree  # noqa: SLF001


def test_the_page_is_whole_and_says_how_it_was_made(flower):
    page = Page(flower.html)
    assert sum(tag == "svg" for tag, _ in page.tags) == len(flower.tables) == 8
    assert all(0 < page.text.index(f) < page.text.index("Seed") for f in flower.findings)
    for words in ("Seed5,", "160 random and 320 greedy", "4 play-outs", "not people's"):
        assert words in page.text
    assert "The deck is a stand-in" in page.text
    ids, links = page.values("id"), page.values("href") + page.values("xlink:href")
    assert len(ids) == len(set(ids))
    assert all(link.startswith("data:") or link[1:] in ids for link in links)
    assert not page.values("src")
    files = {
        attrs["download"][:-4]: base64.b64decode(attrs["href"].split(",")[1]).decode("utf-8-sig")
        for _, attrs in page.tags
        if "download" in attrs
    }
    assert files == {**flower.tables, "deck": flower.deck.to_csv()}


def test_a_deck_of_your_own_stays_text(tmp_path):
    deck, output = tmp_path / "mine.csv", tmp_path / "out.html"
    deck.write_text(SMALL_DECK, "utf-8")
    common = ("report", "--deck", deck, "--output", output, "--scale", 0.1, "--jobs", 1)
    assert "Give 'rows' and 'hands'" in cli(*common).said
    run = cli(*common, "--rows", "1,2", "--hands", "1,1", "--json")
    assert (run.code, run.err) == (0, "")
    assert "No question tells these cards apart: 1 and 3; 4 and 6." in run.json["findings"][4]
    assert [row["question"] for row in rows(run.json["tables"], "questions")] == ["'=half", ODD]
    html = output.read_text("utf-8")
    page = Page(html)
    assert not {"script", "b"} & {tag for tag, _ in page.tags}
    assert re.search(r"<text [^>]*>&lt;script&gt;\$\\x\$ 花</text>", html)
    assert "stand-in" not in page.text
    assert str(tmp_path) not in html


def test_guardians_counts_are_those_of_simulate():
    result = report("guardians", players=5, max_turns=11, scale=0.02, jobs=1)
    run = simulate("guardians", players=5, max_turns=11, games=40, jobs=1, per_game=True)

    def greedy(name, column="count"):
        return [int(r[column]) for r in rows(result.tables, name) if r["strategy"] == "greedy"]

    assert greedy("seats") == [run.rates[f"seat_{seat}"].count for seat in "abcde"]
    assert greedy("conditions") == [run.rates[c].count for c in ("same", "different", "pairs")]
    assert greedy("stalls") == [run.rates["stalled"].count] != [0]
    lengths = [row["turns"] for row in run.rows if row["seat"]]
    assert greedy("length", "out_of") + greedy("length", "median") == [
        len(lengths),
        median_high(lengths),
    ]
    assert all("house rule" in text for text in (*result.findings, result.caveat))
    assert has_every_interval(result)


def test_the_file_depends_on_the_seed_alone(monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_WORKERS_SECONDS", 0)
    options = {"players": 2, "max_turns": 6, "scale": 0.01}
    steps = []
    one = report("guardians", jobs=1, progress=lambda *step: steps.append(step), **options)
    assert report("guardians", jobs=2, **options).html == one.html
    assert report("guardians", jobs=1, seed=2, **options).tables != one.tables
    assert steps == sorted(set(steps))
    assert (steps[0][0], steps[-1][0]) == (0, steps[-1][1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--output", "no/such/folder.html"], "cannot be written"),
        (["--output", "."], "not an ordinary file"),
        (["--deck", "deck.csv", "--output", "deck.csv"], "End its name in '.html'"),
        (["flower", "--deck", "deck.csv"], "This deck is for guardians"),
        (["--deck", "deck.csv", "--level", "simple"], "only for Flower"),
        (["--scale", "0"], "'scale' cannot be 0"),
        (["--scale", "nan"], "'scale' cannot be nan"),
        (["flwer"], "flower"),
    ],
)
def test_mistakes_are_refused_before_any_game(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "cardsleuth.lab.report.counts_of", lambda *_: pytest.fail("Games were played.")
    )
    (tmp_path / "deck.csv").write_text(cardsleuth.built_in_deck("guardians").to_csv())
    run = cli("report", *arguments)
    assert run.code
    assert words in run.said
    assert [path.name for path in tmp_path.iterdir()] == ["deck.csv"]


def test_ctrl_c_leaves_the_old_report(tmp_path, monkeypatch):
    def stop(*_):
        raise SystemError from KeyboardInterrupt()

    monkeypatch.setattr("cardsleuth.lab.workers.Job.play", stop)
    (output := tmp_path / "report.html").write_text("old")
    run = cli("report", "--output", output, "--force")
    assert (run.code, run.said, output.read_text()) == (130, "Stopped.", "old")


def test_matplotlib_loads_late_and_needs_no_cache(tmp_path):
    (tmp_path / "file").touch()
    script = (
        "import sys; from cardsleuth.api.simulations import report\n"
        "assert not {'matplotlib', 'numba'} & set(sys.modules)\n"
        "assert 'too few' in report('guardians', players=2, max_turns=1, scale=1e-9).html"
    )
    env = os.environ | {"MPLCONFIGDIR": str(tmp_path / "file" / "cache"), "MPLBACKEND": "tkagg"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_playtests_get_a_section(tmp_path):
    cardsleuth.simulate("flower", games=3, save=tmp_path / "games", jobs=1)
    options = (
        "--players",
        2,
        "--scale",
        0.001,
        "--jobs",
        1,
        "--output",
        tmp_path / "r.html",
        "--json",
    )
    found = cli("report", "--playtests", tmp_path / "games", *options).json
    assert "of 3 finished games were won" in found["findings"][-1]
    assert "same deals: exact," in found["tables"]["playtests"]
