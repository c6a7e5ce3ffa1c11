"""A browser, and the two ways to put the page in front of it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from cardsleuth_cli.web.site import export
from run import CHROMIUMS

_NOTHING_IN_THE_BACKGROUND = """
import contextlib
from cardsleuth_cli.web import server
server.compiling = lambda: contextlib.nullcontext(lambda: False)
"""
QUIET = [
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PLAIN_HOST = "phone.test"
"""A name for loopback that the browser does not take for a secure origin."""
_RULES = f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"


def own_chromium():
    """The one in CARDSLEUTH_CHROMIUM, or on PATH, or None."""
    found = map(shutil.which, CHROMIUMS)
    return os.environ.get("CARDSLEUTH_CHROMIUM") or next(filter(None, found), None)


def launch(playwright):
    """The machine's own Chromium, or else Playwright's."""
    return playwright.chromium.launch(executable_path=own_chromium(), args=[*QUIET, _RULES])


@contextmanager
def serving(first="", **options):
    """The process of a running `serve`, and its URL. It runs the code `first`."""
    script = f"{first}\nimport sys, cardsleuth_cli.main as main\nsys.exit(main.launch())"
    command = [sys.executable, "-c", script, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            line = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+/", line)
            assert address, f"serve did not start: {line!r}"
            yield process, address[0]
        finally:
            process.terminate()


@contextmanager
def served_insecurely():
    """As a phone meets `serve --lan`, but on loopback."""
    named = f"""{_NOTHING_IN_THE_BACKGROUND}
site = server.Site
server.Site = lambda hosts, *more: site([*hosts, "{PLAIN_HOST}"], *more)
"""
    with serving(named) as (_, url):
        yield url.replace("127.0.0.1", PLAIN_HOST)


@contextmanager
def served():
    """The URL of a running `serve`, whose answers do not depend on how soon they are asked for."""
    with serving(_NOTHING_IN_THE_BACKGROUND) as (_, url):
        yield url


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith("/some/path/")
        return super().translate_path(path.removeprefix("/some/path")) if inside else ""

    def end_headers(self):
        # Or the browser's own cache could pass for the service worker's.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """A static server with the folder at a sub-path: its URL, and a function that stops it."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder))
    Thread(target=server.serve_forever, args=[0.02], daemon=True).start()

    def stop():
        server.shutdown()
        server.server_close()

    try:
        yield f"http://127.0.0.1:{server.server_port}/some/path/", stop
    finally:
        stop()


@contextmanager
def exported(folder):
    """Exports the site into the folder and hosts it. Call `wait_until_kept` before `stop`."""
    export(Path(folder))
    with hosted(folder) as running:
        yield running


def wait_until_kept(page):
    """Waits until the service worker holds the whole site."""
    page.evaluate(
        """() => new Promise((resolve, reject) => {
            if (navigator.serviceWorker.controller) resolve();
            navigator.serviceWorker.addEventListener('controllerchange', () => resolve());
            setTimeout(() => reject(new Error('No service worker took over.')), 120000);
        })"""
    )
