"""Runs of the real command that start at once, forked from a server that has done the slow imports."""

import multiprocessing
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SLOW_IMPORTS = ["tests.support.preloaded"]


class Forked:
    """Starts the command in `folder`. With a size limit, the disk seems to fill up. `now` sets its clock."""

    def __init__(self, folder, *arguments, stdin="", file_size_limit=None, now=None):
        self._streams = Path(tempfile.mkdtemp())
        for name, text in (("stdin", stdin), ("stdout", ""), ("stderr", "")):
            (self._streams / name).write_text(text, encoding="utf-8")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(SLOW_IMPORTS)
        settings = (folder, arguments, dict(os.environ), self._streams, file_size_limit, now)
        self.process = context.Process(target=_run, args=settings)
        self.process.start()

    def wait(self, *statuses):
        """Insists on one of these exit statuses, or else on 0."""
        self.process.join()
        stdout, stderr = ((self._streams / name).read_text(encoding="utf-8") for name in ("stdout", "stderr"))
        shutil.rmtree(self._streams)
        assert self.process.exitcode in (statuses or [0]) and "Traceback" not in stderr, stdout + stderr
        return subprocess.CompletedProcess([], self.process.exitcode, stdout, stderr)

    def send(self, signal_number):
        os.kill(self.process.pid, signal_number)


def _run(folder, arguments, environment, streams, file_size_limit, now):
    from skywave._cli.app import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if now is not None:
        real, ahead = time.time, now - time.time()
        time.time = lambda: real() + ahead
    if file_size_limit:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size_limit, file_size_limit))
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(os.open(streams / name, os.O_WRONLY if number else os.O_RDONLY), number)
    # As a new process has them. multiprocessing has closed the first.
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout.reconfigure(encoding="utf-8")
    sys.argv = ["skywave", *map(str, arguments)]
    main()
