"""ZIP archives of games, sound and not."""

import base64
import io
import zipfile

from tests.conftest import ROOT, cli
from tests.test_handler import ask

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


def test_one_bad_record_blocks_no_other_on_the_page():
    reply = ask("import", record_file=base64.b64encode(zipped(a=GAME, b="no game")).decode())
    assert (reply["text"], [game["text"] for game in reply["others"]]) == (GAME, ["no game"])
