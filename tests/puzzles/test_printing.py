import re
import subprocess
import sys
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

import cardsleuth
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles import drawing
from cardsleuth.puzzles.layout import Layout, in_words
from cardsleuth.puzzles.lessons import LESSONS
from cardsleuth.puzzles.printing import booklet_html, puzzle_svg
from cardsleuth.puzzles.puzzle import Puzzle
from tests.claims.sentences import first, second
from tests.conftest import ROOT, cli

EXAMPLES = sorted(ROOT.glob("examples/puzzles/*.game"))
GAMES = ("flower", "guardians")


FIVE_CLUES = [
    "Ana's row adds up to 20",
    "Ben has no odd cards",
    "Cy's middle card is red",
    "the Secret Flower is higher than Ana's middle card",
    "Ana's lowest card and Cy's lowest card have the same colour",
]
TABLE = "game flower regular 3\nplayers Ana Ben Cy\nout 1 5 8 11 12 16\n"
LOOSE = f"The Gardeners' Quarrel\n{TABLE}" + "".join(f"clue {clue}\n" for clue in FIVE_CLUES)
QUARREL = f"{LOOSE}clue Ana's highest card is odd  # so the answer is seven\n"
SVG = "{http://www.w3.org/2000/svg}"


def puzzle_of(text, goal="", seat=None):
    record = cardsleuth.parse_record(text, folder="examples")
    return Puzzle(cardsleuth.take_view(record, seat), goal)


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_the_booklet_keeps_text_as_text_and_solutions_at_the_back(tmp_path):
    html = printed(tmp_path, "examples/puzzles", "--title", "<i>x")
    parts = ["A worked example", "<h2>Techniques", "<h2>Puzzle 1 ", "<h2>Hints", "<h2>Solutions"]
    assert sorted(parts, key=html.index) == parts
    puzzles, _, solutions = html.partition("<h2>Solutions")
    assert (puzzles.count("<h2>Puzzle"), solutions.count("<h3>Puzzle")) == (len(EXAMPLES),) * 2
    assert ("<i>" in html, "of seed" in html) == (False, False)
    assert "Secret Flower is " not in puzzles.partition("<h2>Techniques")[2]
    for path in EXAMPLES:
        steps = puzzle_of(path.read_text()).proof.steps
        assert all(f"<th>{step.technique}</th>" in html for step in steps)
    assert all("herbaceous" in page or "condition" in page for page in puzzles_in(html))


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


def test_every_technique_has_a_lesson():
    manual = (ROOT / "docs/explanations.md").read_text("utf-8")
    assert {*re.findall(rf"^\| (?:{'|'.join(TIERS)}) \| (.+?) \|", manual, re.M)} == {*LESSONS}


@pytest.mark.parametrize(("options", "most"), [((), 1), (("--two-a-page",), 2)])
def test_puzzles_to_a_page(options, most, tmp_path):
    html = printed(tmp_path, "examples/puzzles", *options)
    assert max(page.count("<article>") for page in html.split("<section")) == most
    assert re.findall(r"<h2>Puzzle (\d+)", html) == [str(n + 1) for n in range(len(EXAMPLES))]


# What the author wrote.


def test_the_title_and_each_clue_are_the_authors(tmp_path):
    html = printed(tmp_path, "-", stdin=QUARREL)
    [page], column = puzzles_in(html), " ".join(texts_in(puzzle_svg(puzzle_of(QUARREL))))
    for words in (words_in(page), column):
        assert "The Gardeners' Quarrel" in words
        assert all(f"{clue[0].upper()}{clue[1:]}." in words for clue in FIVE_CLUES)
        assert "seven" not in words
    solution = words_in(html.partition("<h2>Solutions")[2])
    assert "The Gardeners' Quarrel" in solution
    assert f"{FIVE_CLUES[4]} (clue 5)" in solution


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a1 + a2 + a3 = 20", "Ana's row adds up to 20."),
        ("a1+b1>3", "{a1} and {b1} add up to at least 4."),
        ("a1 + b1 is 9", "{a1} and {b1} add up to 9."),
        ("a3 - a1 > 2", "{a3} minus {a1} is higher than 2."),
        ("a2 1-4", "{a2} is 1 to 4."),
        ("a2 is 1-4", "{a2} is 1 to 4."),
        ("b2 colour of 10", "{b2} is colour \u25c6."),
        ("b1 not red", "{b1} is not red."),
        ("secret > a1", "The Secret Flower is higher than {a1}."),
        ("secret is odd", "The Secret Flower is odd."),
        ("the secret is 7 or higher", "The secret is 7 or higher."),
        ("B1 and b2 are both even", "{b1} and {b2} are both even."),
        ("Ben's got no odd cards", "Ben's got no odd cards."),
        ("Ben isn't holding the 7!", "Ben isn't holding the 7!"),
    ],
)
def test_notation_is_put_in_words_and_words_are_kept(typed, expected):
    puzzle = puzzle_of(f"{QUARREL}clue {typed}")
    names = {place: puzzle.view.called(place) for place in puzzle.view.places}
    assert Layout(puzzle).clues[-1] == expected.format_map(names)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "a1 and t2 have different guardians",
            "Your 1st card and the table's 2nd card have different guardians.",
        ),
        ("my first card is a merlion and a2 isn't", "My first card is a merlion and a2 isn't."),
        ("a1 a2 kirin no", "None of your 1st and 2nd cards is a kirin."),
    ],
)
def test_guardians_clues_are_sentences_too(typed, expected):
    text = (ROOT / "examples/puzzles/guardians-medium.game").read_text()
    assert Layout(puzzle_of(f"{text}clue {typed}")).clues[-1] == expected


def test_a_printed_clue_reads_as_the_same_claim():
    view, reworded = puzzle_of(QUARREL, seat="a").view, 0
    for game, typed, *_ in (*first.PLAIN, *second.PLAIN):
        if game == "flower" and re.search(r"\b[abc][123]\b", typed):
            claim, reworded = view.claim(typed), reworded + 1
            assert view.claim(words := in_words(view, typed, claim)).formula == claim.formula
            assert not re.search(r"\b[bc][123]\b", words)
    assert reworded > 15


@pytest.mark.parametrize(
    "clue", ["Ben has no odd cards", "Ana's lowest card is 3", "a1 is odd and 2-4", "nobody has 7"]
)
def test_a_clue_leaves_the_cards_as_they_lie(clue):
    before, after = (Layout(puzzle_of(text)) for text in (QUARREL, f"{QUARREL}clue {clue}"))
    assert drawing.table(before, 500, 60) == drawing.table(after, 500, 60)
    assert (after.clues[:-1], after.hidden) == (before.clues, before.hidden)


@pytest.mark.parametrize("tier", ["easy", "medium"])
@pytest.mark.parametrize("game", GAMES)
def test_a_solution_cites_the_printed_clues_and_cards_that_start_face_up_are_drawn(game, tier):
    record = cardsleuth.new_puzzle(game, difficulty=tier, several=tier != "easy")
    layout = Layout(puzzle_of(record.text))
    numbers = layout.view.clue_numbers
    assert len(layout.clues) == len(numbers)
    for step in layout.steps:
        cited = " ".join(re.findall(r"(?i)clues? ((?:\d+(?:, | and )?)+)", step.text))
        assert {*map(int, re.findall(r"\d+", cited))} == {
            numbers[line] for line in step.lines if line in numbers
        }
    cards = {card.place: card for pile in layout.piles for card in pile.cards}
    for place, name in re.findall(r"clue (\w+) is ([\w-]+)$", record.text, re.M):
        card = cards[place]
        assert name == str(card.number or "{guardian}-{colour}".format_map(card.names))
        assert place not in layout.hidden


# Any English speaker has these, and none is a term of the games or of cardsleuth.
PLAIN_ENGLISH = """a about accounts add adds all also an and another any anything are as at be been both
but by came can cannot could down each either else equal even every face fill fits for four from
had has have here higher hold in instead is it its known least leaves left lie look lower minus most
must neither no none nor not nothing now odd of on one only or
other plus rules same serves so somewhere
suppose takes than that the there they those three to together try twice two up use was were what
which with would your"""


@pytest.mark.parametrize("game", GAMES)
def test_solutions_and_hints_use_no_term_that_the_rules_have_not_taught(game):
    made = [
        cardsleuth.new_puzzle(game, difficulty=tier, several=several, number=number).text
        for tier, several in (("easy", False), ("medium", True), ("fiendish", False))
        for number in (1, 2)
    ]
    written = [path.read_text() for path in EXAMPLES if game in path.name]
    puzzles = [*map(puzzle_of, made + written + [QUARREL] * (game == "flower"))]
    front, _, back = booklet_html("", puzzles).partition("<h2>Hints</h2>")
    # The techniques' page does not count, but for the techniques' own names.
    rules = re.search(r'<section class="rules">.*?</section>', front, re.S)[0]
    names = re.findall(
        r"<th>(.*?)</th>", front.partition("<h2>Techniques")[2].partition("<article")[0]
    )
    back = re.sub("|".join([r"<h\d>.*?</h\d>", *names]), " ", back)
    deck = " ".join(" ".join(row) for row in puzzles[0].view.deck.table())

    def stems(html):
        return {w.removesuffix("s") for w in re.findall(r"\b[a-z]{2,}\b", words_in(html).lower())}

    known = stems(f"{rules} {PLAIN_ENGLISH} {deck} {' '.join(FIVE_CLUES)}")
    assert stems(back) - known == set()
    assert not re.search(r"\blines? \d| \+ ", words_in(back))


# Only a sound puzzle is printed.


@pytest.mark.parametrize("command", [("booklet", "b.html"), ("picture", "p.svg")], ids=" ".join)
@pytest.mark.parametrize(
    ("text", "said"), [(LOOSE, "several answers"), (f"{QUARREL}clue b1 odd", "Contradiction")]
)
def test_a_loose_or_contradictory_puzzle_is_not_printed(command, text, said, tmp_path):
    (file := tmp_path / "mine.game").write_text(text)
    run = cli("puzzle", command[0], file, "--output", tmp_path / command[1])
    assert (run.code > 0, said in run.said, [*tmp_path.iterdir()]) == (True, True, [file])
    puzzle = puzzle_of(text)
    for printing in (puzzle_svg, lambda bad: booklet_html("", [puzzle_of(QUARREL), bad])):
        with pytest.raises(cardsleuth.CardsleuthError):
            printing(puzzle)


def test_a_title_that_is_withheld_is_warned_of(tmp_path):
    text = QUARREL.replace("The Gardeners' Quarrel", "Ana and her 3 roses")
    run = cli("puzzle", "picture", "-", "--output", tmp_path / "p.svg", stdin=text)
    assert (run.code, "line 1" in run.said, "left out of the title" in run.said) == (0, True, True)


# The cards.


def test_the_art_is_the_pages():
    static = ROOT / "cli/cardsleuth_cli/web/static"
    scripts = "".join(file.read_text("utf-8") for file in static.glob("*.js"))
    stems = [path for path, _ in drawing.STEMS.values()]
    for art in (drawing.SIGNS, drawing.SKYLINES, stems, drawing.TINTS.values()):
        assert sorted(art, key=scripts.index) == [*art]


def test_cards_differ_without_their_colours():
    def in_black(box):
        return re.sub(r'(fill|style)="[^"]*"', "", box.svg)

    flower, guardians = map(cardsleuth.built_in_deck, GAMES)
    for deck, column, groups in (
        *((flower, q.name, [c for _, c in q.answers]) for q in flower.questions[2:]),
        (guardians, "city", [*guardians.sets["city"].values()]),
    ):
        signs = [
            {in_black(drawing.sign(deck, column, n, 12)) for n in range(17) if cards >> n & 1}
            for cards in groups
        ]
        assert [*map(len, signs)] == [1] * len(set().union(*signs))


def test_a_players_name_stays_text_and_unseen_cards_are_drawn(tmp_path):
    text = "game flower regular 3\nplayers Ana <i>Bo Cy\nclue b3 13-16\nclue b3 even\nclue b3 herbaceous"
    html = printed(tmp_path, "-", "--goal", "b3", stdin=text)
    assert ("<i>" in html, "<i>Bo" in words_in(puzzles_in(html)[0])) == (False, True)
    out = Layout(puzzle_of(text, "b3")).piles[-1]
    assert (out.title, [card.face for card in out.cards]) == ("Out", ["flower"] * 6)


def test_a_played_game_and_a_small_deck_can_be_printed(tmp_path):
    assert puzzles_in(printed(tmp_path, "examples/flower-custom-setup.game", "--goal", "a1"))
    text = cardsleuth.new_puzzle("guardians", difficulty="easy").text + "a draw t2\n"
    words = words_in(printed(tmp_path, "-", "--goal", "a1", stdin=text))
    assert "You drew " in words
    assert "after the last move" in words


def test_a_front_that_several_cards_share_is_drawn_with_its_back():
    deck = cardsleuth.read_deck("examples/guardians-own-deck.csv")
    made = (
        cardsleuth.new_puzzle("guardians", difficulty="easy", deck=deck, number=n)
        for n in (1, 2, 3)
    )
    tables = [Layout(puzzle_of(record.text)).piles[-1] for record in made]
    up = [card for table in tables for card in table.cards if card.face == "guardian"]
    fronts = [(face.guardian, face.condition) for face in deck.faces]
    shared = [c for c in up if fronts.count((c.names["guardian"], c.names["condition"])) > 1]
    assert shared
    assert all("city" in card.names for card in shared)


def test_a_seats_own_cards_and_what_is_supposed_are_printed():
    text = f"{LOOSE}private a row 3 4 13"
    assert [card.number for card in Layout(puzzle_of(text, seat="a")).piles[1].cards] == [3, 4, 13]
    view = cardsleuth.suppose(puzzle_of(LOOSE).view, "a3 is odd")
    assert Layout(Puzzle(view)).clues[-1].endswith(" is odd.")


# One puzzle for a column.


def test_a_picture_spoils_nothing():
    told = f"{QUARREL}private a row 3 4 13\nguess 7 7 7\nsecret 7\n"
    assert puzzle_svg(puzzle_of(told)) == puzzle_svg(puzzle_of(QUARREL))
    cards = ElementTree.fromstring(puzzle_svg(puzzle_of(QUARREL))).iterfind(".//*[@class]")
    faces = ["".join(card.itertext()) for card in cards]
    assert faces == ["?", *(f"{seat}{n}" for seat in "abc" for n in (1, 2, 3))]


def test_a_picture_replaces_only_an_earlier_one(tmp_path):
    file, command = tmp_path / "p.svg", ("puzzle", "picture", EXAMPLES[0], "--output")
    file.write_text("<svg/>")
    assert (cli(*command, file).code, file.read_text()) == (2, "<svg/>")
    assert (cli(*command, file, "--force").code, cli(*command, file, "--width", 120).code) == (0, 0)
    assert ElementTree.parse(file).getroot().get("width") == "120mm"
    assert "'.svg'" in cli(*command, tmp_path / "p.game", "--force").said
    assert cli(*command, file, "--width", 5).code == 2
    assert cli(*command, tmp_path / "none" / "p.svg").code == 2


@pytest.mark.parametrize("width", [50, 85])
def test_long_text_stays_text_and_stays_in_the_column(width, browser):
    name = "<b>" + "W" * 30
    title = f'</text><script>&"x"\x07 {"Wm" * 40} Щедрый жук и шмель'
    text = QUARREL.replace("The Gardeners' Quarrel", title).replace("Cy", "Quagmire")
    text += f"clue {' and '.join(['nobody has the 7'] * 8)}\n"
    text = text.replace("Ben has no odd", "b has no odd").replace("Ben", name)
    own = cardsleuth.read_deck("examples/guardians-own-deck.csv")
    page = browser.new_page()
    for record in (text, cardsleuth.new_puzzle("guardians", difficulty="easy", deck=own).text):
        page.set_content(svg := puzzle_svg(puzzle_of(record), width=width))
        spilling = """svg => [...svg.querySelectorAll('text')].filter((text) => {
            const [box, frame] = [text, text.closest('.card')?.firstChild ?? svg]
                .map((one) => one.getBoundingClientRect());
            return box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
        }).map((text) => text.textContent)"""
        assert page.locator("svg").evaluate(spilling) == []
        assert page.locator("script, b").count() == 0
        if record is text:
            assert title.replace("\x07", "").replace(" ", "") in "".join(texts_in(svg)).replace(
                " ", ""
            )
            assert name in "".join(texts_in(svg))
    page.close()


def test_the_offline_page_can_print():
    """It has neither the lab nor a compiled package, and its records are out of sight."""
    missing = ["cardsleuth.lab", "jinja2", "ortools", "numpy", "numba"]
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({missing}))\n"
        "from cardsleuth import parse_record, take_view\n"
        "from cardsleuth.puzzles.printing import Puzzle, booklet_html, puzzle_svg\n"
        f"puzzle = Puzzle(take_view(parse_record({QUARREL!r})))\n"
        "assert 'Quarrel' in puzzle_svg(puzzle) and 'Quarrel' in booklet_html('', [puzzle])"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    view = puzzle_of(QUARREL).view
    unseen = Puzzle(cardsleuth.take_view(replace(view.record, out_of_sight=True)))
    assert Layout(unseen).steps == Layout(Puzzle(view)).steps
