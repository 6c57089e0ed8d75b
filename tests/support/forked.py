"""Runs of the real command that start at once, forked from a server that has done the slow imports."""

import multiprocessing
import os
import resource
import signal
import sys

SLOW_IMPORTS = ["tests.support.preloaded"]


def start(folder, *arguments, file_size_limit=None):
    """Output goes to `output.txt` beside the station folder. With a size limit, the disk seems to fill up."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(SLOW_IMPORTS)
    process = context.Process(target=_run, args=(folder, arguments, dict(os.environ), file_size_limit))
    process.start()
    return process


def output(folder):
    return (folder.parent / "output.txt").read_text(encoding="utf-8")


def _run(folder, arguments, environment, file_size_limit):
    from skywave._cli.app import main

    os.chdir(folder)
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if file_size_limit:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size_limit, file_size_limit))
    sys.argv = ["skywave", *map(str, arguments)]
    sys.stdout = sys.stderr = (folder.parent / "output.txt").open("w", encoding="utf-8", buffering=1)
    main()
