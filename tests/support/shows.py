"""A model that plays any part in a show, and the real command without its start-up cost."""

import json
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import time

from skywave._cli.app import main
from tests.support.forked import SLOW_IMPORTS

WORDS = re.findall(
    r"\w+",
    "kettle lantern meadow copper gravel window barley harbour thistle saddle pebble willow ladder "
    "ribbon turnip feather orchard hammer basket pickle marble cobweb furrow anchor bramble puddle",
)


def speaker_of(request):
    """None for background work."""
    found = re.search(r"Your turn, ([^.]+)\.", request.last_message)
    return found and found[1]


def chatter(request):
    chance = random.Random(f"{request.body.get('seed')} {request.last_message}")
    rules = request.body["messages"][0]["content"]
    if "Score each" in rules:
        return json.dumps({name: 7 - n for n, name in enumerate(re.findall(r'"([^"]+)":', rules))})
    if "entries" in rules:
        return json.dumps({"entries": [{"name": chance.choice(WORDS), "kind": "thing", "note": "it is old"}]})
    return " ".join(f"{' '.join(chance.sample(WORDS, 12)).capitalize()}." for _ in range(3))


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return result


class Forker:
    """Like forked.start, on the same fork server, with standard input and the two outputs kept apart."""

    def start(self, folder, *arguments, stdin=""):
        """Returns its process id."""
        (folder / "stdin").write_text(stdin, encoding="utf-8")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(SLOW_IMPORTS)
        self._folder = folder
        self._process = context.Process(target=_run, args=(folder, arguments, dict(os.environ)))
        self._process.start()
        return self._process.pid

    def wait(self, status=0):
        self._process.join()
        stdout, stderr = ((self._folder / name).read_text(encoding="utf-8") for name in ("stdout", "stderr"))
        assert self._process.exitcode == status and "Traceback" not in stderr, stdout + stderr
        return subprocess.CompletedProcess([], status, stdout, stderr)

    def __call__(self, folder, *arguments, status=0, stdin=""):
        self.start(folder, *arguments, stdin=stdin)
        return self.wait(status)

    def close(self):
        """Ends a command that a failed test left running."""
        if hasattr(self, "_process"):
            self._process.kill()


def _run(folder, arguments, environment):
    os.chdir(folder)
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC if number else os.O_RDONLY), number)
    sys.argv = ["skywave", *map(str, arguments)]
    main()
