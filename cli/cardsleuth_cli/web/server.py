"""The web server: the page's files, POST /api, and the guards in front of both."""

import asyncio
import json
import socket
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from cardsleuth_cli.storage.compiling import compiling
from cardsleuth_cli.web.assets import MEDIA_TYPES, policy, read_assets
from cardsleuth_cli.web.handler import MAX_REQUEST
from cardsleuth_cli.web.pool import NoAnswerError, Pool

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
