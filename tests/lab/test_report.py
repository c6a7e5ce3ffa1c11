import base64
import csv
import io
import os
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

import cardsleuth
from cardsleuth.api.simulations import report, simulate
from cardsleuth.lab import workers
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
    return report(scale=0.008, seed=5, jobs=1)


def test_win_rates_are_those_of_simulate(flower):
    wins = rows(flower.tables, "wins")
    assert len(wins) == 3 * 4 * 3
    for row, luck in zip(wins, rows(flower.tables, "luck"), strict=True):
        if row["players"] == "4":
            options = {"level": row["level"], "strategy": row["strategy"], "budget": 200}
            run = simulate("flower", players=4, games=int(row["out_of"]), seed=5, **options)
            assert int(row["count"]) == run.wins
            assert float(row["low"]) == pytest.approx(run.interval[0], abs=1e-4)
            assert int(luck["won_by_deduction"]) == run.rates["deduced"].count
            assert int(luck["won_by_deduction"]) + int(luck["won_with_luck"]) == run.wins


def test_worlds_fall_from_the_number_of_deals(flower):
    worlds = rows(flower.tables, "worlds")
    course = [int(r["median"]) for r in worlds if (r["level"], r["players"]) == ("regular", "3")]
    assert course[0] == 16 * 455 * 220 * 84
    assert len(course) == 7
    assert course == sorted(set(course), reverse=True)


def test_the_page_is_whole_and_says_how_it_was_made(flower):
    page = Page(flower.html)
    assert sum(tag == "svg" for tag, _ in page.tags) == len(flower.tables) == 8
    assert all(0 < page.text.index(f) < page.text.index("Seed") for f in flower.findings)
    for words in ("Seed5,", "32 random, 64 greedy and 2 best", "200 play-outs", "not people's"):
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
    common = ("report", "--deck", deck, "--output", output, "--scale", 0.02, "--jobs", 1)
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
    result = report("guardians", players=3, max_turns=7, scale=0.02, jobs=1)
    run = simulate("guardians", players=3, max_turns=7, games=40, jobs=1)

    def greedy(name, column="count"):
        return [int(r[column]) for r in rows(result.tables, name) if r["strategy"] == "greedy"]

    assert greedy("seats") == [run.rates[f"seat_{seat}"].count for seat in "abc"]
    assert greedy("conditions") == [run.rates[c].count for c in ("same", "different", "pairs")]
    assert greedy("stalls") == [run.rates["stalled"].count] != [0]
    assert greedy("length", "games_won") == [40 - run.rates["stalled"].count]
    assert greedy("length", "90th_percentile") <= [7]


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
    monkeypatch.setattr("cardsleuth.lab.report.run", lambda *_: pytest.fail("Games were played."))
    (tmp_path / "deck.csv").write_text(cardsleuth.built_in_deck("guardians").to_csv())
    run = cli("report", *arguments)
    assert run.code
    assert words in run.said
    assert [path.name for path in tmp_path.iterdir()] == ["deck.csv"]


def test_ctrl_c_leaves_the_old_report(tmp_path, monkeypatch):
    def stop(*_):
        raise SystemError from KeyboardInterrupt()

    monkeypatch.setattr("cardsleuth.lab.sections._measured", stop)
    (output := tmp_path / "report.html").write_text("old")
    run = cli("report", "--output", output, "--force")
    assert (run.code, run.said, output.read_text()) == (130, "Stopped.", "old")


def test_matplotlib_loads_late_and_needs_no_cache(tmp_path):
    (tmp_path / "file").touch()
    script = (
        "import sys; from cardsleuth.api.simulations import report\n"
        "assert not {'matplotlib', 'numba'} & set(sys.modules)\n"
        "assert 'No game was won' in report('guardians', players=2, max_turns=1, scale=1e-9).html"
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
        0.01,
        "--jobs",
        1,
        "--output",
        tmp_path / "r.html",
        "--json",
    )
    found = cli("report", "--playtests", tmp_path / "games", *options).json
    assert "of 3 finished games were won" in found["findings"][-1]
    assert "same deals: exact," in found["tables"]["playtests"]
    assert "no table could follow" in found["findings"][-2]
