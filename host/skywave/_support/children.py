"""Child processes that run module-level functions, stop when told, and never outlive their parent.

Calls, reports and results are pickled over standard input and output. The input closes however the parent
ends, even by a kill, and on every platform. multiprocessing offers none of that, and it imports the caller's
main script again in every child.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

Result = TypeVar("Result")


class ChildDied(Exception):
    """It ended without answering."""


class Child:
    """Once told to stop, a call gets a KeyboardInterrupt and `grace_seconds` to finish."""

    def __init__(
        self,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        grace_seconds: float = 0,
    ) -> None:
        self._process = subprocess.Popen(
            # -P keeps the current folder, which may be a stranger's station, off the import path.
            (sys.executable, "-P", "-m", __name__, str(grace_seconds)),
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(environment or {})},
            # In a group of its own it never sees Ctrl-C, even while it starts.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        on_report: Callable[[Any], object] | None = None,
    ) -> Result:
        """With `on_report`, the function's first argument is a function that sends reports to it."""
        assert self._process.stdin and self._process.stdout
        try:
            _send(self._process.stdin, (function, arguments, bool(on_report)))
            kind, value = pickle.load(self._process.stdout)
            while on_report and kind == "report":
                on_report(value)
                kind, value = pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.kill()
            raise ChildDied from None
        if kind == "error":
            raise value
        return cast(Result, value)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # Closes its pipes.
            pass


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(requests: IO[bytes], calls: queue.SimpleQueue[Any], grace_seconds: float) -> None:
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        if grace_seconds:
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
            time.sleep(grace_seconds)
        os._exit(0)


def _serve(grace_seconds: float) -> None:
    # Private copies of the pipes, so that no library can print into them or wait on them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    lock = threading.RLock()

    def answer(kind: str, value: object) -> None:
        with lock, suppress(OSError):
            _send(replies, (kind, value))

    with suppress(KeyboardInterrupt):
        threading.Thread(target=_listen, args=(requests, calls, grace_seconds), daemon=True).start()
        while True:
            function, arguments, reports = calls.get()
            if reports:
                arguments = (lambda report: answer("report", report), *arguments)
            try:
                answer("result", function(*arguments))
            except Exception as error:
                answer("error", error)
    os._exit(0)  # A normal exit would wait for libraries' threads.


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
