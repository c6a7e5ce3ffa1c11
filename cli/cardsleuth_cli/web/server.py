"""The web server: the page's files, POST /api, the guards in front of it, and its workers."""

import asyncio
import errno
import ipaddress
import json
import os
import signal
import socket
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import PurePosixPath

import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from cardsleuth import ReadError
from cardsleuth_cli.storage import compiling
from cardsleuth_cli.web.handler import MAX_REQUEST
from cardsleuth_cli.web.site import MEDIA_TYPES, policy, read_assets

# The addresses and sockets that `serve` listens on.

LOOPBACK = "127.0.0.1"


def lan_address() -> str:
    """This computer's address on the local network."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket only picks a route, and sends nothing. The address is nobody's.
        probe.connect(("192.0.2.1", 9))
        address = ipaddress.ip_address(probe.getsockname()[0])
        if address.is_global:
            raise ReadError(
                f"The address {address} is open to the internet.", "Leave out --lan.", "no_network"
            )
        if not (address.is_loopback or address.is_unspecified):
            return str(address)
    raise ReadError("No local network was found.", "Join one, or leave out --lan.", "no_network")


@contextmanager
def listening(hosts: Sequence[str], port: int) -> Iterator[tuple[list[socket.socket], int]]:
    """A socket for each host, and the port that they share."""
    with ExitStack() as stack:
        sockets = []
        for host in hosts:
            sockets.append(stack.enter_context(_listen(host, port)))
            port = sockets[0].getsockname()[1]
        yield sockets, port


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise ReadError(
            f"Port {port} {cause}.", "Choose another, or give --port 0.", "bad_port"
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


# Worker processes with a deadline. Processes, since a thread cannot be stopped.

# -P: a file in the current folder must not stand in for a module.
WORKER = (sys.executable, "-P", "-m", "cardsleuth_cli.web.worker")
MAX_ANSWER = 1 << 26
BUSY = "The server is busy. Try again in a moment."
LOST = "The work was stopped before it was done. Try again."


class NoAnswerError(Exception):
    """Its text says why, in words for the player."""


class Pool:
    """At most `size` requests are worked on while `queue` more wait, each for `seconds` at most."""

    def __init__(
        self, *, size: int, queue: int, seconds: float, command: Sequence[str] = WORKER
    ) -> None:
        self._turns = asyncio.Semaphore(size)
        self._room = size + queue
        self._seconds = seconds
        self._command = command
        self._idle: list[Process] = []
        self._workers: set[Process] = set()
        self._closed = False

    async def warm(self) -> None:
        self._idle.append(await self._start())

    async def ask(self, request: bytes) -> bytes:
        if not self._room:
            raise NoAnswerError(BUSY)
        self._room -= 1
        try:
            async with asyncio.timeout(self._seconds) as waiting, self._turns:
                waiting.reschedule(None)
                return await self._work(request)
        except TimeoutError:
            raise NoAnswerError(BUSY) from None
        except OSError:
            raise NoAnswerError(LOST) from None
        finally:
            self._room += 1

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*map(self._stop, list(self._workers)))

    async def _work(self, request: bytes) -> bytes:
        if self._closed:
            raise NoAnswerError(LOST)
        worker = await self._take()
        assert worker.stdin
        assert worker.stdout
        try:
            async with asyncio.timeout(self._seconds):
                worker.stdin.write(request.hex().encode() + b"\n")
                answer = await worker.stdout.readuntil()
        except BaseException as error:
            await self._stop(worker)
            if isinstance(error, TimeoutError):
                cause = f"This was stopped at the limit of {self._seconds:g} seconds."
                raise NoAnswerError(cause) from None
            if isinstance(error, Exception):
                raise NoAnswerError(LOST) from None
            raise
        self._idle.append(worker)
        return answer

    async def _take(self) -> Process:
        while self._idle:
            worker = self._idle.pop()
            if worker.returncode is None:
                return worker
            await self._stop(worker)
        return await self._start()

    async def _start(self) -> Process:
        # In a group of its own, so that Ctrl-C reaches only the server.
        worker = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=PIPE,
            stdout=PIPE,
            limit=MAX_ANSWER,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._workers.add(worker)
        return worker

    async def _stop(self, worker: Process) -> None:
        if worker in self._workers and worker.returncode is None:
            # Not `worker.kill`, which may reap a dead worker before asyncio does, and make it warn.
            with suppress(OSError):
                os.kill(worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._workers.discard(worker)
        await worker.wait()


# The web server: the page's files, POST /api, and the guards in front of both.

UPLOAD_SECONDS = 10
HEAVY = ("advise", "review", "review_kept")
HEADERS = {
    "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    """The ASGI application. Every reply leaves by `__call__`, so that none lacks the headers."""

    def __init__(self, hosts: Sequence[str], is_compiling: Callable[[], bool]) -> None:
        self._is_compiling = is_compiling
        self._hosts = {"localhost", *hosts}
        # Read once: a request picks from this table, and never names a path.
        self._files = read_assets()
        # Apart, so that a tap never waits for advice. The long limit allows for compiling.
        self.quick = Pool(size=2, queue=64, seconds=20)
        self.heavy = Pool(size=2, queue=6, seconds=180)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(Request(scope, receive))
        response.headers.update(HEADERS)
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        # Another site can point a name of its own at this address, but cannot forge Host.
        if request.headers.get("host", "").partition(":")[0].lower() not in self._hosts:
            return _refusal(400, "Open the address that 'cardsleuth serve' printed.")
        name = request.scope["path"].removeprefix("/") or "index.html"
        if name != "api" and name not in self._files:
            return _refusal(404, "There is no such page.")
        methods = ("POST",) if name == "api" else ("GET", "HEAD")
        if request.method not in methods:
            refusal = _refusal(405, f"Use {methods[0]} here.")
            refusal.headers["Allow"] = ", ".join(methods)
            return refusal
        if name == "api":
            return await self._api(request)
        return Response(self._files[name], media_type=MEDIA_TYPES[PurePosixPath(name).suffix])

    async def _api(self, request: Request) -> Response:
        own = f"http://{request.headers['host']}"
        if request.headers.get("origin", own) != own:
            return _refusal(403, "Only this server's own page may ask.")
        # No other site can send this type without the browser asking first.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _refusal(415, "Send the request as application/json.")
        body = bytearray()
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > MAX_REQUEST:
                        cause = f"The game is over the limit of {MAX_REQUEST >> 20} MB."
                        return _refusal(413, cause, "limit")
        except (TimeoutError, ClientDisconnect):
            return _refusal(408, "The request did not arrive in time. Try again.", "limit")
        fields = _fields(body)
        if fields.get("op") in HEAVY and self._is_compiling():
            body = bytearray(json.dumps(fields | {"compiling": True}).encode())
        try:
            answer = await (self.heavy if fields.get("op") in HEAVY else self.quick).ask(
                bytes(body)
            )
        except NoAnswerError as error:
            return _refusal(503, str(error), "limit")
        return Response(answer, media_type="application/json")


def _fields(body: bytearray) -> dict[str, object]:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        # The handler says what is wrong with it.
        return {}
    return fields if isinstance(fields, dict) else {}


def _refusal(status: int, text: str, kind: str = "syntax") -> Response:
    return JSONResponse({"error": {"kind": kind, "line": None, "text": text}}, status)


def run(sockets: list[socket.socket], hosts: Sequence[str], ready: Callable[[], None]) -> None:
    """Serves until Ctrl-C, which is raised again once all is closed."""
    with compiling() as is_compiling:
        _serve(Site(hosts, is_compiling), sockets, ready)


def _serve(site: Site, sockets: list[socket.socket], ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await site.quick.warm()
            await super().startup(sockets)
            ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # First, since uvicorn waits for every request in hand.
            await asyncio.gather(site.quick.close(), site.heavy.close())
            await super().shutdown(sockets)

    config = uvicorn.Config(
        site,
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=512,
        timeout_graceful_shutdown=UPLOAD_SECONDS + 1,
    )
    # Not `Server.run`, whose choice of event loop may be one without subprocesses.
    asyncio.run(Server(config).serve(sockets))
