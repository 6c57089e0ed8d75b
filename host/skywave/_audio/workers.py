"""Worker processes that stop at once when told, and never outlive their parent.

multiprocessing's pool offers neither, and it imports the caller's main script again in every worker.
"""

import asyncio
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, Self, TypeVar, cast

import psutil

from skywave.errors import SkywaveError

Result = TypeVar("Result")

MAX_WORKERS = 16
# Piper takes about half of this, which leaves the rest for a local model and the desktop.
BYTES_PER_WORKER = 1_500_000_000

# -P keeps the current folder, which may be a stranger's station, off the import path.
_COMMAND = (sys.executable, "-P", "-m", __name__)
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def worker_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    room: int = psutil.virtual_memory().total // BYTES_PER_WORKER
    return max(1, min(cores or 1, room, MAX_WORKERS))


class Workers:
    """Runs module-level functions, first come first served. Processes start when first needed."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(worker_count(), thread_name_prefix="audio")
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        return self._threads.submit(self._call, function, arguments)

    async def run(self, function: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.wrap_future(self.submit(function, *arguments))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            with suppress(OSError), process:  # Closes its pipes, and reaps it.
                pass

    def _call(self, function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        process = self._process()
        assert process.stdin and process.stdout
        try:
            _send(process.stdin, (function, arguments))
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            process.kill()
            process.wait()
            raise SkywaveError(
                "An audio worker stopped unexpectedly, perhaps for lack of memory.",
                "Close other programs and run the command again; finished work is kept.",
            ) from None
        if error:
            raise error
        return cast(Result, result)

    def _process(self) -> subprocess.Popen[bytes]:
        process: subprocess.Popen[bytes] | None = getattr(self._own, "process", None)
        with self._lock:
            if self._closed:
                raise SkywaveError("The audio workers have been stopped.")
            if process is None or process.poll() is not None:
                # In a group of its own it never sees Ctrl-C, even while it starts.
                process = self._own.process = subprocess.Popen(
                    _COMMAND,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, **_ONE_THREAD},
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
                self._processes.append(process)
        return process


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    # Private copies of the pipes, so that no library's printing can get into them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:  # The pipe closes however the parent ends.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            function, arguments = jobs.get()
            try:
                reply: tuple[object, object] = (function(*arguments), None)
            except Exception as error:
                reply = (None, error)
            _send(replies, reply)
    os._exit(0)


if __name__ == "__main__":
    _serve()
