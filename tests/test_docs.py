"""The README's and the manual's examples are run, and must print what they show.

`...` stands for any text. UPDATE_DOCS=1 rewrites the output of examples that have no `...`.
"""

import doctest
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

import cardsleuth
from docs.retake import follow_the_tutorial
from tests.conftest import ROOT, cli

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def examples(language):
    found = [pytest.param(p, block, id=p.name) for p in PAGES for block in blocks(p, language)]
    return pytest.mark.parametrize(("page", "block"), found)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def run_typed(command):
    """Runs `cardsleuth ...` or `printf '...' | cardsleuth ...`."""
    words, piped = shlex.split(command, comments=True), ""
    if words[0] == "printf":
        piped, words = words[1].replace(r"\n", "\n"), words[3:]
    assert words[0] == "cardsleuth"
    return cli(*words[1:], stdin=piped)


@pytest.fixture(autouse=True)
def _scratch_folder(_plain_surroundings, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands(page):
    """A page's commands run in order, in one folder, with the files that the page shows."""
    for name, text in re.findall(r"^```\w+ (\S+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        Path(name).write_text(text, "utf-8")
    for whole, command, shown in re.findall(
        r"^(\$ (.*)\n((?:(?!\$ ).*\n)*))", "".join(blocks(page, "console")), re.M
    ):
        run = run_typed(command)
        printed = run.out + run.err
        if os.environ.get("UPDATE_DOCS") and "..." not in shown:
            ahead = r"(?=```|\$ )"
            new = f"$ {command}\n{printed}".replace("\\", r"\\")
            page.write_text(re.sub(re.escape(whole) + ahead, new, page.read_text("utf-8")), "utf-8")
        else:
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
            assert run.code == 0 or shown.startswith(("Error", "Contradiction")), printed


@examples("sh")
def test_commands_that_keep_running_have_those_flags(page, block):
    for command in re.findall(r"^(?:cardsleuth|python3 run\.py) (\w[^#\n]*)", block, re.M):
        assert run_typed(f"cardsleuth {command} --help").code == 0


def test_the_tutorial_says_what_the_page_shows(new_player, url, monkeypatch):
    tutorial, player, seen, pictures = ROOT / "docs/tutorial.md", new_player(), [], []
    settle = player.settle

    def settle_and_read():
        settle()
        seen.append(" ".join(player.page.locator("body").inner_text().split()))

    monkeypatch.setattr(player, "settle", settle_and_read)
    follow_the_tutorial(player, url, lambda name, _: pictures.append(name))
    text = tutorial.read_text("utf-8")
    phrases = re.findall(r"\*\*(.+?)\*\*", text) + re.findall(r"^> (.*)", text, re.M)
    assert [words for words in phrases if not any(words in screen for screen in seen)] == []
    assert pictures == re.findall(r"pictures/(.+?)\.png", text)
    assert [player.saved("Save as a file")[1].decode()] == blocks(tutorial, "game")


@examples("game")
def test_records(page, block):
    record = cardsleuth.parse_record(block, folder="examples")
    assert cardsleuth.solve(cardsleuth.take_view(record)).worlds > 0


@pages_with("pycon")
def test_python(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted
    assert not result.failed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages
def test_links(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [p.name for p in PAGES[1:] if f"({p.relative_to(ROOT).as_posix()})" not in readme] == []


def test_contributors_notes_name_only_files_that_exist():
    notes = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/contributing/*.md"))
    named = re.findall(r"`([\w/-]+(?:\.py|\.js|/))`", notes)
    command = ROOT / "cli/cardsleuth_cli"
    homes = [ROOT, ROOT / "solver/cardsleuth", command, *command.glob("web/*/")]
    assert len(named) > 30
    assert [name for name in named if not any((home / name).exists() for home in homes)] == []


def test_every_claim_in_the_manual_reads():
    text = (ROOT / "docs/claims.md").read_text("utf-8")
    tables = re.findall(r"\| Form \| Examples \|\n(.*?)\n\n", text, re.S)
    games = ("flower regular 3\nplayers Ana Ben Cy", "guardians 2\ndeck built-in\na draws t1")
    for table, game in zip(tables, games, strict=True):
        view = cardsleuth.take_view(cardsleuth.parse_record(f"game {game}"))
        assert all(cardsleuth.check(view, claim).claim for claim in re.findall("`(.*?)`", table))
