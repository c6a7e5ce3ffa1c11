import re
from html import unescape

import pytest

import cardsleuth
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.lessons import LESSONS
from tests.conftest import ROOT, cli

EXAMPLES = sorted(ROOT.glob("examples/puzzles/*.game"))
WHOLE = "examples/flower-whole-game.game"
GAMES = ("flower", "guardians")


def graded(text):
    return cardsleuth.grade(cardsleuth.take_view(cardsleuth.parse_record(text)))


def test_the_booklet_keeps_text_as_text_and_solutions_at_the_back(tmp_path):
    file = tmp_path / "b.html"
    assert (
        cli("puzzle", "booklet", "examples/puzzles", "--title", "<i>x", "--output", file).code == 0
    )
    puzzles, _, solutions = file.read_text("utf-8").partition("<h2>Solutions")
    assert (puzzles.count("<h2>Puzzle"), solutions.count("<h3>Puzzle")) == (len(EXAMPLES),) * 2
    assert "<i>" not in puzzles
    assert "Secret Flower is " not in puzzles.partition("<h2>Techniques")[2]
    assert cli("puzzle", "booklet", WHOLE, "--output", file).code == 2


@pytest.mark.parametrize("command", [("puzzle", "booklet", "{}"), ("report",)], ids=" ".join)
@pytest.mark.parametrize("name", ["keep.game", "deck.csv", "out.pdf"])
def test_a_page_is_never_written_over_another_kind_of_file(command, name, tmp_path):
    (file := tmp_path / name).write_text(text := cardsleuth.new_puzzle(difficulty="easy").text)
    run = cli(*(word.format(file) for word in command), "--output", file)
    assert (run.code, "'.html'" in run.said, file.read_text()) == (2, True, text)


def printed(tmp_path, *options, stdin=""):
    run = cli("puzzle", "booklet", *options, "--output", tmp_path / "b.html", stdin=stdin)
    assert run.code == 0, run.said
    return (tmp_path / "b.html").read_text("utf-8")


def puzzles_in(html):
    return re.findall(r"<article>.*?</article>", html, re.S)


def words_in(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def test_the_booklet_teaches_first_and_gives_hints_before_solutions(tmp_path):
    html = printed(tmp_path, "examples/puzzles")
    parts = ["A worked example", "<h2>Techniques", "<h2>Puzzle 1 ", "<h2>Hints", "<h2>Solutions"]
    assert sorted(parts, key=html.index) == parts
    for path in EXAMPLES:
        assert all(f"<th>{s.technique}</th>" in html for s in graded(path.read_text()).proof.steps)
    assert all("herbaceous" in page or "condition" in page for page in puzzles_in(html))
    assert "<sup" not in html


def test_every_technique_has_a_lesson():
    manual = (ROOT / "docs/explanations.md").read_text("utf-8")
    assert {*re.findall(rf"^\| (?:{'|'.join(TIERS)}) \| (.+?) \|", manual, re.M)} == {*LESSONS}


@pytest.mark.parametrize(("options", "most"), [((), 1), (("--two-a-page",), 2)])
def test_puzzles_to_a_page(options, most, tmp_path):
    html = printed(tmp_path, "examples/puzzles", *options)
    assert max(page.count("<article>") for page in html.split("<section")) == most
    assert re.findall(r"<h2>Puzzle (\d+)", html) == [str(n + 1) for n in range(len(EXAMPLES))]


@pytest.mark.parametrize("tier", ["easy", "medium"])
@pytest.mark.parametrize("game", GAMES)
def test_every_line_that_a_solution_cites_is_on_the_puzzles_page(game, tier, tmp_path):
    text = cardsleuth.new_puzzle(game, difficulty=tier, several=tier != "easy").text
    [page] = puzzles_in(printed(tmp_path, "-", stdin=text))
    assert {*map(int, re.findall(r">line (\d+)<", page))} >= {*graded(text).proof.lines}
    for place, card in re.findall(r"clue (\w+) is ([\w-]+)$", text, re.M):
        assert f'class="card up"><b>{place}</b>' in page
        assert f"{place} {card.replace('-', ' ')} line" in words_in(page)


def test_guardians_clues_are_printed_as_sentences(tmp_path):
    [page] = puzzles_in(printed(tmp_path, "examples/puzzles/guardians-medium.game"))
    assert "At least one of a1 and a2 is a merlion." in words_in(page)


def test_a_players_name_stays_text_and_unseen_cards_are_drawn(tmp_path):
    text = "game flower regular 3\nplayers Ana <i>Bo Cy\nclue b3 13-16\nclue b3 even\nclue b3 herbaceous"
    [page] = puzzles_in(printed(tmp_path, "-", "--goal", "b3", stdin=text))
    assert ("<i>" in page, "<i>Bo" in words_in(page)) == (False, True)
    assert "Out, unseen ? ? ? ? ? ? card" in words_in(page)


def test_a_played_game_and_a_small_deck_can_be_printed(tmp_path):
    assert puzzles_in(printed(tmp_path, "examples/flower-custom-setup.game", "--goal", "a1"))
    text = cardsleuth.new_puzzle("guardians", difficulty="easy").text + "a draw t2\n"
    assert "You drew t2." in words_in(printed(tmp_path, "-", "--goal", "a1", stdin=text))


def test_a_front_that_several_cards_share_is_drawn_with_its_back(tmp_path):
    own = ("guardians", "--deck", "examples/guardians-own-deck.csv", "--difficulty", "easy")
    assert cli("puzzle", "new", *own, "--count", 3, "--save", tmp_path).code == 0
    assert cli("puzzle", "grade", tmp_path, "--expect", "easy").code == 0
    pages = words_in("".join(puzzles_in(printed(tmp_path, tmp_path))))
    assert re.search(
        r"t\d+ \w+ \w+ (pairs|different) (seoul|jakarta|singapore|kuala lumpur) line", pages
    )
