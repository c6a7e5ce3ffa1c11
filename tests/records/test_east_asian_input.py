"""Decks as Excel saves them in East Asia, and ranges as a Japanese keyboard types them."""

import pytest

import cardsleuth
from cardsleuth.records.files import text_lines
from cardsleuth.records.words import words_of
from tests.conftest import cli

NAMES = [
    ("cp932", "赤 青 緑 金", "東京 ソウル シンガポール ジャカルタ"),
    ("cp932", "レッド ブルー ピンク 水色", "Tokyo Seoul Jakarta Singapore"),
    ("gb18030", "红色 蓝色 绿色 金色", "东京 首尔 新加坡 雅加达"),
    ("gb18030", "红色 蓝色 绿色 金色", "Tokyo Seoul Jakarta Singapore"),
    ("big5", "紅色 藍色 綠色 金色", "東京 首爾 新加坡 雅加達"),
    ("big5", "紅 藍 綠 金", "Tokyo Seoul Jakarta Singapore"),
    ("cp949", "빨강 파랑 초록 금색", "도쿄 서울 싱가포르 자카르타"),
    ("cp1252", "grün weiß türkis doré", "Köln Zürich Séoul Århus"),
    *(
        ("cp1252", f"red blue green {word}", "Tokyo Seoul Jakarta Singapore")
        for word in ("ação", "ÄÖÜ", "Öl", "«été»", "••", "Größe")
    ),
]


def deck(colours, cities, separator=","):
    colours, cities = colours.split(), cities.split()
    rows = [("guardian", "colour", "city", "condition")] + [
        (guardian, colours[n], cities[(n + shift) % 4], "same")
        for shift, guardian in enumerate(("garuda", "kirin", "merlion", "cheonyong"))
        for n in range(4)
    ]
    return "".join(f"{separator.join(row)}\r\n" for row in rows)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("code_page", "colours", "cities"), NAMES)
def test_a_deck_opens_with_its_names_as_typed(tmp_path, code_page, colours, cities, separator):
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16"):
        (file := tmp_path / "deck.csv").write_bytes(
            deck(colours, cities, separator).encode(encoding)
        )
        cells = cardsleuth.read_deck(file).to_csv().casefold().replace(",", " ").split()
        assert set(f"{colours} {cities}".casefold().split()) <= set(cells), encoding


def test_a_flower_deck_opens_too(tmp_path):
    seasons = ["はる", "なつ", "あき", "ふゆ"]
    text = "card,asks,季節\n" + "".join(f"{n},季節,{seasons[n % 4]}\n" for n in range(1, 17))
    (file := tmp_path / "deck.csv").write_bytes(text.encode("cp932"))
    shown = cli("deck", "show", file).out
    assert all(name in shown for name in ["季節", *seasons])


def test_names_that_are_as_good_in_two_languages_are_not_guessed_at(tmp_path):
    text = deck("红 蓝 绿 金", "Tokyo Seoul Jakarta Singapore")
    (file := tmp_path / "deck.csv").write_bytes(text.encode("gb18030"))
    run = cli("deck", "show", file)
    assert (run.code, "Save it as 'CSV UTF-8'." in run.said) == (2, True)


def test_a_record_is_not_guessed_at():
    data = "players 东京 首尔".encode("gb18030")
    assert text_lines(data, "record", 100) == [data.decode("cp1252")]


@pytest.mark.parametrize("end", ["", "。", "\uff61", "\uff0e"])
@pytest.mark.parametrize("mark", [*"\uff5e\u301c~\u223c\u30fc\uff70\uff0d\u2212", "\u3000\uff5e "])
def test_a_range_is_read_however_it_is_typed(mark, end):
    def worlds(answer):
        record = cardsleuth.parse_record(f"game flower regular 3\n12 b2 {answer}\n")
        return cardsleuth.solve(cardsleuth.take_view(record)).worlds

    assert worlds(f"\uff11\uff13{mark}\uff11\uff16{end}") == worlds("13-16")


def test_the_long_vowel_mark_stays_a_letter_in_a_name():
    assert words_of("12 b2 ブルー") == ["12", "b2", "ブルー"]
