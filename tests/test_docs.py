"""The README's and the manual's examples are run, and must print what they show.

`...` stands for any text. UPDATE_DOCS=1 rewrites the output of examples that have no `...`.
"""

import doctest
import os
import re
import shlex
import shutil

import pytest

import cardsleuth
from tests.conftest import ROOT, cli

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def examples(language):
    found = [pytest.param(p, block, id=p.name) for p in PAGES for block in blocks(p, language)]
    return pytest.mark.parametrize(("page", "block"), found)


@pytest.fixture(autouse=True)
def _scratch_folder(_plain_surroundings, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@examples("console")
def test_commands(page, block):
    for whole, command, shown in re.findall(
        r"^(\$ cardsleuth(.*)\n((?:(?!\$ ).*\n)*))", block, re.M
    ):
        run = cli(*shlex.split(command))
        printed = run.out + run.err
        if os.environ.get("UPDATE_DOCS") and "..." not in shown:
            ahead = r"(?=```|\$ )"
            new = f"$ cardsleuth{command}\n{printed}".replace("\\", r"\\")
            page.write_text(re.sub(re.escape(whole) + ahead, new, page.read_text("utf-8")), "utf-8")
        else:
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@examples("game")
def test_records(page, block):
    record = cardsleuth.parse_record(block, folder="examples")
    assert cardsleuth.solve(cardsleuth.take_view(record)).worlds > 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted
    assert not result.failed


@pages
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_architecture_page_names_only_files_that_exist():
    named = re.findall(
        r"`([\w/]+(?:\.py|\.js|/))`", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    homes = [ROOT, ROOT / "solver/cardsleuth", ROOT / "cli/cardsleuth_cli"]
    assert len(named) > 30
    assert [name for name in named if not any((home / name).exists() for home in homes)] == []


def test_every_claim_in_the_manual_reads():
    text = (ROOT / "docs/claims.md").read_text("utf-8")
    tables = re.findall(r"\| Form \| Examples \|\n(.*?)\n\n", text, re.S)
    games = ("flower regular 3\nplayers Ana Ben Cy", "guardians 2\na draws t1")
    for table, game in zip(tables, games, strict=True):
        view = cardsleuth.take_view(cardsleuth.parse_record(f"game {game}"))
        assert all(cardsleuth.check(view, claim).claim for claim in re.findall("`(.*?)`", table))
