"""Worker processes with a deadline. Processes, since a thread cannot be stopped."""

import asyncio
import os
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress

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
