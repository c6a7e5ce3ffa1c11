"""ZIP archives of games, sound and not."""

import base64
import io
import zipfile
from random import Random

from cardsleuth.records.record import MAX_RECORD_BYTES
from tests.conftest import ROOT, cli
from tests.web.test_handler import ask

GAME = (ROOT / "examples/flower-whole-game.game").read_text()


def zipped(**files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.game", text)
    return packed.getvalue()


def test_a_damaged_archive_gets_an_error(tmp_path):
    data = bytearray(zipped(a=GAME))
    data[36] = 0xFF
    (file := tmp_path / "games.zip").write_bytes(data)
    assert "cannot be opened as a ZIP archive" in cli("review", file).said


def opened(data, **more):
    return ask("import", record_file=base64.b64encode(data).decode(), **more)


def from_files(files):
    """As an archiver packs them."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    return packed.getvalue()


def test_each_bad_file_is_named_and_the_rest_open():
    files = {
        "a.game": GAME,
        "b.game": "no game",
        "c.game": "game guardians 2\ndeck bad.csv\n",
        "bad.csv": "a,b",
        "d.game": "game guardians 2\ndeck lost.csv\n",
        "e.game": "game flower simple 2 # flipped",
        "f.game": "#" * (MAX_RECORD_BYTES + 1),
        "cardsleuth.json": '{"games": 7}',
    }
    reply = opened(from_files(files).replace(b"# flipped", b"# flopped"))
    assert [game["name"] for game in reply["games"]] == ["a", "b", "c", "d"]
    named = {fault.partition(":")[0] for fault in reply["faults"]}
    assert named == files.keys() - {"a.game", "c.game"}


def test_a_record_with_no_deck_is_on_the_sample_only_if_the_old_page_packed_it():
    record, mine = "game guardians 2\n", (ROOT / "examples/guardians-own-deck.csv").read_text()
    [old] = opened(zipped(a=record), decks={"guardians": mine})["games"]
    assert old["text"] == f"{record}deck built-in\n"
    [new] = opened(from_files({"a.game": record}))["games"]
    assert new["text"] == f"{record}deck rulebook\n"
    [new] = opened(from_files({"a.game": record}), decks={"guardians": mine})["games"]
    assert "kuala lumpur" in new["text"]


def test_no_game_is_dropped_when_names_collide(tmp_path):
    names = ["a", "a-3", "a", "A", "a-2", "a"]
    games = [
        {"id": str(n), "name": name, "text": f"Game {n}\n{GAME}"} for n, name in enumerate(names)
    ]
    data = base64.b64decode(ask("pack", games=games)["file"]["data"])
    assert opened(data)["games"] == games
    (file := tmp_path / "games.zip").write_bytes(data)
    assert len({name.lower() for name in zipfile.ZipFile(file).namelist()}) == len(games) + 1
    assert cli("review", file, "--no-skill").code == 0


def test_a_backup_of_full_storage_goes_out_and_comes_back():
    games = [
        {"id": str(n), "text": f"# {Random(n).randbytes(5000).hex()}\n{GAME}"} for n in range(500)
    ]
    assert opened(base64.b64decode(ask("pack", games=games)["file"]["data"]))["games"] == games
