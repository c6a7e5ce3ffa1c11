import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardsleuth
from tests.conftest import cli

GAME = "game flower regular 3\n"


def solved(text, seat=None, **options):
    return cardsleuth.solve(cardsleuth.take_view(cardsleuth.parse_record(text, **options), seat))


def error_of(text, seat=None, **options):
    with pytest.raises(cardsleuth.CardsleuthError) as caught:
        solved(text, seat, **options)
    return caught.value


def warned(text, seat=None):
    return [warning.line for warning in solved(text, seat).view.warnings]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("12 b2 9 to 12", "12 b2 9-12"),
        ("12 b2 9to12", "12 b2 9-12"),
        ("12 b2 9 \u2212 12", "12 b2 9-12"),
        ("12 b2 9;12; 14,15", "12 b2 red"),
        ("12 b2 COLOR OF 15.", "12 b2 red"),
        ("12 b2 colour red", "12 b2 red"),
        ("12 b 2 not odd", "12 b2 even"),
        ("\uff11\uff12\u3000b2\u200b red # remark", "12 b2 red"),
        ('"12 b2 red",,', "12 b2 red"),
        ("players Ana Ben Cy\n12 BEN2 red", "12 b2 red"),
        ("players Ana, Mary Ann, Cy\n12 Mary Ann2 red", "12 b2 red"),
        ("players P1 P2 P3\n12 P22 red", "12 b2 red"),
        ("players Ana Zoe\u0308 Cy\n12 ZO\u00cb2 red", "12 b2 red"),
        ("\x1b[32m12\x1b[0m b2 red\n```", "12 b2 red"),
        ("players Ana J.R. Cy\n12 J.R.2 red", "12 b2 red"),
        ("12 b2 9\u2e3a12", "12 b2 9-12"),
        ("out 1-3, 7", "out 1 2 3 7"),
        ("12 b2 red\nguess 1 2 3\nsecret 4", "12 b2 red"),
    ],
)
def test_spellings(typed, plain):
    assert solved(GAME + typed).hidden == solved(GAME + plain).hidden


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = end.join(["Zo\u00eb's", "", GAME.strip(), "players Zo\u00eb B C", "1 Zo\u00eb9 odd"])
    error = error_of(text.encode(encoding))
    assert (error.kind, error.line, error.typed) == ("rule", 5, "1 Zo\u00eb9 odd")


@pytest.mark.parametrize(
    ("text", "kind", "line", "advice"),
    [
        ("game flowr regular 3", "syntax", 1, "Did you mean 'game flower'?"),
        ("game flower reglar 3", "syntax", 1, "Did you mean 'regular'?"),
        ("game flower regular", "syntax", 1, "game flower regular 3"),
        ("12 b2 red", "syntax", None, "no 'game' line"),
        ("players Ana Ben Cy\n" + GAME, "syntax", 1, "Move it below"),
        ("17 b2 red\n" + GAME, "syntax", 1, "Move it below"),
        ("players Mary Ann, Ben, Cy\n" + GAME, "syntax", 1, "Move it below"),
        (GAME + "12 b9 red\nplayers Ana Ben", "rule", 2, "no slot b9"),
        (GAME + GAME, "rule", 2, "Keep only one"),
        (GAME + "12 b2 rde", "syntax", 2, "Did you mean 'red'?"),
        (GAME + "12 b2", "syntax", 2, "answer is missing"),
        (GAME + "flpi b2 9", "syntax", 2, "Did you mean 'flip'?"),
        (GAME + "flip b2 9 now", "syntax", 2, "left over"),
        (GAME + "players Ana Ben Cy\n1 Bne2 odd", "syntax", 3, "Did you mean 'ben2'?"),
        (GAME + "12 b2 16-13", "syntax", 2, "'13-16'"),
        (GAME + "12 b2 13-17", "rule", 2, "1 to 16"),
        (GAME + "12 d1 red", "rule", 2, "no seat d"),
        (GAME + "12 b0 red", "rule", 2, "b1 to b3"),
        (GAME + "12 secret red", "rule", 2, "clue secret"),
        (GAME + "flip secret 3", "rule", 2, "secret 3"),
        (GAME + "9" * 5000 + " b2 red", "rule", 2, "too large"),
        (GAME + "players Ana Ben", "rule", 2, "3 players"),
        (GAME + "players Ana ana Cy", "rule", 2, "stands twice"),
        (GAME + "players B A C", "rule", 2, "another seat"),
        (GAME + "guess 1 2", "rule", 2, "guess 10 10 10"),
        (GAME + "secret 1\nsecret 2", "rule", 3, "Line 2"),
        (GAME + "turn 6\n1 a1 odd\n2 a1 odd", "rule", 4, "only 6"),
        (GAME + "1 a1 odd\nturn 1", "rule", 3, "turn 2"),
        (GAME + "turn 8", "rule", 2, "only 6"),
        (GAME + "rows 3 3 3", "rule", 2, "custom"),
        (GAME + "deck mine.csv", "syntax", 2, "no folder"),
        (GAME + "1 a1 odd\n2 a1 even\nnonsense", "syntax", 4, "No statement"),
        (GAME + "nonsense\nrows 1 2", "syntax", 2, "No statement"),
        ("game flower custom\nrows 5 5", "rule", 1, "'hands' line"),
        ("game flower custom\nrows 5 5\nhands 3 3", "rule", 3, "add up to 15"),
        ("game flower custom\nrows 5 5\nhands 3 1 1", "rule", 3, "one number a seat"),
        ("game flower custom\nrows 5 5\nhands 3 2\nneed 3", "rule", 4, "1 to 2"),
        (GAME + "out 1-7", "contradiction", 2, "No world"),
        (GAME + "flip a1 3\n3 b1 odd\n4 b1 odd", "contradiction", 3, "No world"),
    ],
)
def test_errors_give_the_line_and_what_to_type(text, kind, line, advice):
    error = error_of(text)
    assert (error.kind, error.line) == (kind, line)
    assert advice in error.text


@pytest.mark.parametrize(
    ("lines", "kind", "line"),
    [
        ("private a row 1 2", "rule", 2),
        ("private a hand 1 2 3", "rule", 2),
        ("private a hand 1:shape", "syntax", 2),
        ("private a rwo 1 2 3\nnonsense", "syntax", 2),
        ("private a row 3 2 1", "contradiction", 2),
        ("private a row 1 2 3 hand 3", "contradiction", 2),
        ("private a hand 5 12\n6 b1 odd", "contradiction", 3),
        ("private a hand 5\n? b1 odd\n5 b1 odd", "contradiction", 4),
        ("private a hand 5\n6 b1 odd\nturn 4\n7 b1 odd", "contradiction", 5),
    ],
)
def test_a_seats_own_mistakes(lines, kind, line):
    error = error_of(GAME + lines, "a")
    assert (error.kind, error.line) == (kind, line)


def test_turns_pass_over_seats_with_no_card_left():
    text = "game flower custom\nrows 6 5\nhands 1 3\nprivate b hand 2 3 4\n"
    assert solved(text + "1 a1 odd\n2 a1 odd\n3 a1 odd\n4 a1 odd", "b").worlds > 0


@pytest.mark.parametrize(
    "title", ["25 Dec 2026", "Game night", "Game Flower with Ana", "Secret Flower", "Deck test"]
)
def test_a_title_that_starts_like_a_statement(title):
    assert solved(f"{title}\n{GAME}").view.record.title == title


def test_warnings():
    assert warned(GAME + "12 b2 9 10\nclue a1 1 2\n1 a1 not red") == [2]
    assert warned(GAME + "13 b3 13-16\n15 a1 odd\nflip b3 14\n16 a1 odd") == [4]
    assert warned(GAME + "13 b3 13-16\n15 a1 odd\n16 a1 odd\nflip b3 14") == []
    assert warned(GAME + "private b row 1 2 3\nflip b1 1", "b") == [3]
    assert warned(GAME + "12 b2 red\nsecret 12") == [3]
    assert warned(GAME + "private Anna row 1 2 3", "a") == [2]


def test_an_out_card_may_still_be_played():
    assert solved(GAME + "out 12\n12 b2 red").worlds == solved(GAME + "12 b2 red").worlds


def test_at_hides_a_later_unsorted_line_and_later_errors():
    text = GAME + "1 b1 13-16\n2 b2 5-8\nunsorted b\nnonsense"
    assert error_of(text, at=3).kind == "contradiction"
    assert solved(text, at=4).worlds > 0


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GAME + "\n" * 9_999, 0),
        (GAME + "\n" * 10_000, 4),
        (GAME + "#" * (2**20 - len(GAME)), 0),
        (GAME + "#" * (2**20 - len(GAME) + 1), 4),
    ],
    ids=["lines under", "lines over", "bytes under", "bytes over"],
)
def test_limits(text, code):
    assert cli("solve", "-", stdin=text).code == code


def test_a_file_in_two_encodings_shows_no_private_card():
    error = error_of(GAME.encode() + b"\xc2\xa0private a row 11 12 13 # Zo\xeb")
    assert (error.line, "11" in f"{error.typed} {error.text}") == (2, False)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\0\x1a\ufeff")))
def test_no_text_is_taken_for_another_encoding(title):
    text = f"{title}\n{GAME}"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert cardsleuth.parse_record(text.encode(encoding)).text == text


@pytest.mark.parametrize("answer", ["blue", "green", "not gold", "colour blue", "teal"])
def test_a_colour_without_a_name_says_how_to_type_it(answer):
    text = error_of(f"{GAME}12 b2 {answer}").text
    assert "'colour of N'" in text
    assert "deck new flower" in text
    assert "Did you mean" not in text


def test_a_deck_that_names_its_colours_is_not_asked_to():
    table = cardsleuth.built_in_deck("flower").to_csv()
    for card, name in ((10, "white"), (1, "blue"), (2, "gold")):
        table = table.replace(f"colour of {card}", name)
    deck = cardsleuth.parse_deck(table)
    assert solved(f"{GAME}12 b2 blue", deck=deck).hidden["b2"].keys() == {4, 6, 7}
    assert "deck new" not in error_of(f"{GAME}12 b2 pink", deck=deck).text


def test_a_slot_without_its_seat_gets_no_guess():
    assert "Did you mean" not in error_of(f"{GAME}12 2 red").text


@pytest.mark.parametrize("seat", [[], ["--seat", "a"]])
@pytest.mark.parametrize(
    "text",
    [
        f"privat a row 3 9 11 hand 13 1\n{GAME}",
        f"Tuesday\nprivte Ben 3 9 11\n{GAME}",
        f"Ben row 3 9 11 hand 13:range\n{GAME}",
        f"hand 13 11\n{GAME}",
        f"{GAME}pirvate b row 3 9 11",
        f"{GAME}b hand 11",
        f"{GAME}players Ana Ben Cy\nBen has 3 9 11",
    ],
)
def test_a_mistyped_private_line_is_refused_and_not_shown(text, seat):
    run = cli("solve", "-", *seat, stdin=text)
    line = next(n for n, typed in enumerate(text.splitlines(), 1) if "11" in typed)
    assert (run.code, f"line {line}" in run.said, "11" in run.said) == (2, True, False)
    assert "Start it with 'private'" in run.said


@pytest.mark.parametrize(
    "title",
    [
        "Hand 3",
        "Row 2, 25 Dec",
        "Pirate night 3",
        "Privat 2026",
        "Round 2, hand 3",
        "Game Flower 2026",
    ],
)
def test_a_title_with_a_number_is_no_private_line(title):
    assert solved(f"{title}\n{GAME}").view.record.title == title


@pytest.mark.usefixtures("among_the_faults")
@pytest.mark.parametrize(
    "names",
    [
        "Ana, Ben and Cy",
        "Ana, Ben, and Cy",
        "Ana Ben & Cy",
        "Ana&Ben&Cy",
        "Ana\uff0c Ben\uff0c Cy",
        "Ana\u3001Ben\u3001Cy",
    ],
)
def test_names_are_read_as_people_list_them(names):
    record = cardsleuth.parse_record(f"game flower regular 3\nplayers {names}")
    assert [seat.name for seat in cardsleuth.take_view(record).table.seats] == ["Ana", "Ben", "Cy"]


@pytest.mark.usefixtures("among_the_faults")
@pytest.mark.parametrize(
    "names", [["Ana & Ben", "Cy"], ["Mum and Dad", "Cy"], ["Ana", "and", "Cy"]]
)
def test_a_name_keeps_its_and_where_the_count_needs_it(names):
    record = cardsleuth.parse_record(
        f"game flower regular {len(names)}\nplayers {', '.join(names)}"
    )
    assert [seat.name for seat in cardsleuth.take_view(record).table.seats] == names


@pytest.mark.usefixtures("among_the_faults")
def test_wide_commas_and_and_in_the_released_records():
    assert "\u4f50\u85e4" in cli("solve", "wide-commas.game").out
    assert "Private view of Ana (a)" in cli("solve", "names-with-and.game", "--seat", "Ana").said


@pytest.mark.usefixtures("among_the_faults")
@pytest.mark.parametrize("game", ["flower regular", "guardians"])
def test_a_seat_does_not_hide_a_fault_in_the_players_line(game):
    run = cli("solve", "-", "--seat", "Ana", "--json", stdin=f"game {game} 3\nplayers Ana Ben\n")
    assert (run.json["error"]["line"], "gives 2 names" in run.json["error"]["text"]) == (2, True)


def test_repeats_in_a_line_do_not_multiply_the_work():
    out = cli(
        "solve", "-", "--json", stdin="game flower regular 5\nout " + "1-6 " * 5000 + "\nflip a1 3"
    )
    assert max(len(repair["text"]) for repair in out.json["error"]["repairs"]) < 30
    view = cardsleuth.take_view(
        cardsleuth.parse_record("game guardians 2\nseen a1 red" + "-red" * 5000)
    )
    assert view.log.entries[0].statement.look.names == ("red",)
