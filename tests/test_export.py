"""`export-page`. Only the browser test needs the real Pyodide; the rest use a stand-in registry."""

import base64
import hashlib
import json
import os
import tarfile
import zipfile

import pytest
from playwright.sync_api import sync_playwright

from cardsleuth_cli.web import bundle, export, pyodide
from cardsleuth_cli.web.handler import handle
from tests.browser import exported, hosted, launch, wait_until_kept
from tests.conftest import cli
from tests.test_serve import ADVISE, BOARD


@pytest.fixture
def tarball(tmp_path, monkeypatch):
    """A small package, pinned in Pyodide's place and offered by a registry on loopback."""
    file = tmp_path / "registry/pyodide/-" / pyodide.TARBALL
    file.parent.mkdir(parents=True)
    with tarfile.open(file, "w:gz") as archive:
        for name in [*pyodide.FILES, "console.html"]:
            archive.addfile(tarfile.TarInfo(f"package/{name}"))
    digest = hashlib.sha512(file.read_bytes()).digest()
    monkeypatch.setattr(pyodide, "SHA512", base64.b64encode(digest).decode())
    monkeypatch.setenv("CARDSLEUTH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
    monkeypatch.chdir(tmp_path)
    with hosted(tmp_path / "registry") as (url, _):
        monkeypatch.setenv("npm_config_registry", url)
        yield file


def test_fetches_once_and_takes_only_what_is_needed(tarball, tmp_path):
    assert cli("export-page", "site").code == 0
    tarball.unlink()
    assert cli("export-page", "site").code == 0
    site = tmp_path / "site"
    assert {file.name for file in (site / "pyodide").iterdir()} == set(pyodide.FILES.values())
    assert "default-src 'none'" in (site / "index.html").read_text("utf-8")
    with zipfile.ZipFile(site / "library.zip") as library:
        assert not [name for name in library.namelist() if "/lab/" in name or "server" in name]
    (tmp_path / "cache" / pyodide.TARBALL).write_text("damaged")
    assert "cannot be fetched" in cli("export-page", "site").said


def test_works_without_a_cache_or_from_a_local_copy(tarball, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's way")
    assert cli("export-page", "site").code == 0
    assert cli("export-page", "site", "--pyodide", tarball.rename("local.tgz")).code == 0
    assert "cannot be read" in cli("export-page", "site", "--pyodide", "missing.tgz").said


def test_another_hash_is_refused(tarball, tmp_path):
    tarball.write_text("something else")
    assert "hash differs" in cli("export-page", "site").said
    assert "hash differs" in cli("export-page", "site", "--pyodide", tarball).said
    assert not (tmp_path / "site").exists()


def test_replaces_only_an_earlier_export(tarball, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "index.html").write_text("mine")
    assert cli("export-page", site).code == 2
    assert cli("export-page", site / "index.html").code == 2
    assert (site / "index.html").read_text() == "mine"
    (site / "index.html").rename(site / "old.js")
    (site / export.INVENTORY).write_text('["old.js"]')
    assert cli("export-page", site).code == 0
    assert not (site / "old.js").exists()
    (site / "notes.txt").write_text("mine")
    assert "notes.txt" in cli("export-page", site).said


def test_the_cache_name_follows_the_content():
    one, same, other = (bundle.site_files({"a": data}) for data in (b"1", b"1", b"2"))
    assert one == same
    assert one["service-worker.js"] != other["service-worker.js"]


def test_the_registry_is_the_one_npm_would_use(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().startswith("npm_config")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("npm_config_userconfig", "user")
    assert pyodide.registry() == pyodide.DEFAULT_REGISTRY
    for name in ("user", ".npmrc"):
        (tmp_path / name).write_text(f'; registry=no\nregistry = "http://127.0.0.1/{name}"\n')
        assert pyodide.registry() == f"http://127.0.0.1/{name}"
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "http://127.0.0.1/set")
    assert pyodide.registry() == "http://127.0.0.1/set"


def test_answers_with_its_server_stopped(tmp_path):
    call = "async (text) => (await import('./backend.js')).call(JSON.parse(text))"
    with exported(tmp_path / "site") as (url, stop), sync_playwright() as playwright:
        context = launch(playwright).new_context()
        page = context.new_page()
        page.goto(url)
        assert page.evaluate(call, BOARD) == json.loads(handle(BOARD, compiled=False))
        wait_until_kept(page)
        stop()
        page.close()
        page = context.new_page()
        page.goto(f"{url}?from=link")
        for request in (BOARD, ADVISE):
            answer = page.evaluate(call, request)
            assert "error" not in answer
            assert answer.keys() == json.loads(handle(request, compiled=False)).keys()
