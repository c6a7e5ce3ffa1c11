"""`serve`, on loopback only."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from http.client import HTTPConnection
from unittest.mock import MagicMock
from urllib.parse import urlsplit

import pytest

from cardsleuth_cli.web import server
from cardsleuth_cli.web import server as network
from cardsleuth_cli.web.handler import handle
from cardsleuth_cli.web.server import NoAnswerError, Pool
from tests.conftest import cli
from tests.web.browser import serving

BOARD = json.dumps({"op": "board", "text": "game flower regular 5\n", "help": "everything"})
ADVISE = json.dumps(
    {
        "op": "advise",
        "seat": "a",
        "text": "game flower regular 5\nprivate a row 6 hand 1:stem 16:range\n",
    }
)
# Sleeps for as many seconds as it is sent, then gives its process id.
SLEEPER = """
import os, sys, time
for line in sys.stdin:
    time.sleep(float(bytes.fromhex(line)))
    print(os.getpid(), flush=True)
"""


def send(url, body=None, path="/api", headers=()):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=200)
    headers = {"Content-Type": "application/json", **dict(headers)}
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection


def ask(*arguments, **options):
    with closing(send(*arguments, **options)) as connection:
        response = connection.getresponse()
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        return response.status, response.read()


def test_twenty_clients_at_once(url):
    expected = json.loads(handle(BOARD, compiled=True))
    assert "error" not in expected
    with ThreadPoolExecutor(20) as clients:
        for status, body in clients.map(lambda _: ask(url, BOARD), range(100)):
            assert (status, json.loads(body)) == (200, expected)


@pytest.mark.parametrize(
    ("status", "asked"),
    [
        (200, {"path": "/"}),
        (200, {"path": "/backend.js", "headers": {"Host": "localhost:1"}}),
        (400, {"path": "/", "headers": {"Host": "other.example"}}),
        (400, {"body": BOARD, "headers": {"Host": "127.0.0.1.other.example"}}),
        (403, {"body": BOARD, "headers": {"Origin": "http://other.example"}}),
        (403, {"body": BOARD, "headers": {"Origin": "null"}}),
        (404, {"path": "/../server.py"}),
        (404, {"path": "/%2e%2e/offline/worker.js"}),
        (405, {}),
        (405, {"path": "/", "body": BOARD}),
        (413, {"body": " " * (server.MAX_REQUEST + 1)}),
        (415, {"body": BOARD, "headers": {"Content-Type": "text/plain"}}),
    ],
)
def test_guards(url, status, asked):
    assert ask(url, **asked)[0] == status


@pytest.mark.parametrize("body", [b"", b"\xff\n", b"[]", b'{"op": []}', b"[" * 5000], ids=len)
def test_nonsense_gets_an_error(url, body):
    status, answer = ask(url, body)
    assert status == 200
    assert json.loads(answer)["error"]["text"]


def test_a_deck_line_opens_no_file(url, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("not-for-the-network\n")
    request = json.loads(BOARD) | {"text": f"game flower regular 5\ndeck {deck}\n"}
    assert b"not-for-the-network" not in ask(url, json.dumps(request))[1]


ADVICE_NEVER_ENDS = """
import sys
from cardsleuth_cli.web import server
STUCK = "import sys; input(); print('in hand', file=sys.stderr, flush=True); input()"
real = server.Pool
server.Pool = lambda **limits: (
    real(**limits, command=[sys.executable, "-c", STUCK]) if limits["queue"] < 10 else real(**limits)
)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_responsive_during_advice_and_stopped_by_ctrl_c():
    with serving(ADVICE_NEVER_ENDS, stderr=subprocess.PIPE) as (process, url):
        advice = []
        for _ in range(2):
            advice.append(send(url, ADVISE))
            assert process.stderr.readline() == "in hand\n"
        for _ in range(10):
            assert ask(url, BOARD)[0] == 200
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=120) == ("", "Stopped.\n")
        assert process.returncode == 130
        assert [connection.getresponse().status for connection in advice] == [503, 503]
        for connection in advice:
            connection.close()


COMPILES_UNTIL_TOLD = """
import contextlib, os
from cardsleuth_cli.web import server
server.compiling = lambda: contextlib.nullcontext(lambda: not os.path.exists({!r}))
"""


def test_advice_is_quick_and_says_so_until_the_search_is_compiled(tmp_path):
    with serving(COMPILES_UNTIL_TOLD.format(str(done := tmp_path / "done"))) as (_, url):
        quick = json.loads(ask(url, ADVISE)[1])
        done.touch()
        full = json.loads(ask(url, ADVISE)[1])
    assert "give or take" not in json.dumps(quick["sheet"])
    assert "give or take" in json.dumps(full["sheet"])
    assert "still being prepared" not in json.dumps(full["sheet"])
    assert "still being prepared" in json.dumps(quick["sheet"])


def test_the_background_job_compiles_all_that_advice_needs():
    script = """
import runpy, cardsleuth
from numba.core.dispatcher import Dispatcher
runpy.run_module("cardsleuth_cli.storage", run_name="__main__")
Dispatcher.compile = None
record = cardsleuth.read_record("examples/flower-whole-game.game", at=7)
print(cardsleuth.advise(cardsleuth.take_view(record, seat="a"), budget=200).strategy)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "best"


def test_a_full_pool_refuses_and_a_late_or_dead_worker_is_replaced():
    command = [sys.executable, "-c", SLEEPER]

    async def scenario():
        patient = Pool(size=1, queue=0, seconds=600, command=command)
        first = await patient.ask(b"0")
        assert await patient.ask(b"0") == first
        with pytest.raises(NoAnswerError, match="Try again"):
            await patient.ask(b"no number")
        assert await patient.ask(b"0") != first
        hasty = Pool(size=1, queue=0, seconds=0.1, command=command)
        for _ in range(2):
            late, refused = await asyncio.gather(
                hasty.ask(b"600"), hasty.ask(b"0"), return_exceptions=True
            )
            assert "limit of 0.1 seconds" in str(late)
            assert "busy" in str(refused)
        await asyncio.gather(patient.close(), hasty.close())

    # On a thread, since the browser's tests leave an event loop running on this one.
    with ThreadPoolExecutor(1) as apart:
        apart.submit(asyncio.run, scenario()).result()


def test_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--no-open", "--port", taken.getsockname()[1])
    assert run.code == 2
    assert "is in use" in run.err
    assert run.err.count("\n") == 1


@pytest.mark.parametrize(
    ("address", "said"),
    [("192.168.1.20", "http://192.168.1.20:8416/"), ("127.0.0.1", "No local network")],
)
def test_lan(monkeypatch, address, said):
    sockets = MagicMock()
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = (address, 1)
    monkeypatch.setattr(network, "socket", sockets)
    monkeypatch.setattr(network, "listening", lambda hosts, port: nullcontext(([], port)))
    monkeypatch.setattr(server, "run", lambda sockets, hosts, ready: ready())
    run = cli("serve", "--lan", "--no-open")
    assert said in run.said
    assert ("█" in run.out) == (run.code == 0)
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
