"""A pool of child processes for audio work."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self, TypeVar

import psutil

from skywave._support.children import Child, ChildDied
from skywave.errors import SkywaveError

Result = TypeVar("Result")

MAX_WORKERS = 16
# Piper takes about half of this, which leaves the rest for a local model and the desktop.
BYTES_PER_WORKER = 1_500_000_000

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
        self._children: list[Child] = []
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
        for child in self._children:
            child.kill()
        self._threads.shutdown()
        for child in self._children:
            child.close()

    def _call(self, function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        try:
            return self._child().call(function, *arguments)
        except ChildDied:
            raise SkywaveError(
                "An audio worker stopped unexpectedly, perhaps for lack of memory.",
                "Close other programs and run the command again; finished work is kept.",
            ) from None

    def _child(self) -> Child:
        child: Child | None = getattr(self._own, "child", None)
        with self._lock:
            if self._closed:
                raise SkywaveError("The audio workers have been stopped.")
            if child is None or not child.is_alive():
                child = self._own.child = Child(environment=_ONE_THREAD)
                self._children.append(child)
        return child
