"""Running the real command."""

import json
import os
import subprocess
import sys

from tests.support.forked import Forked

COMMAND = [sys.executable, "-m", "skywave"]


class Skywave:
    """`skywave("log", "--json")` runs the command in `folder` and insists on its exit status."""

    forks = False
    """Starting Python costs seconds, so tests fork unless they give `env`, which imports may read."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None, stdin=""):
        if self.forks and not env:
            return Forked(self.folder, *arguments, stdin=stdin).wait(status)
        process = self.start(*arguments, env=env)
        stdout, stderr = process.communicate(stdin)
        assert process.returncode == status, stdout + stderr
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def start(self, *arguments, env=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            encoding="utf-8",
            errors="replace",
            **{**pipes, **options},
        )

    def json(self, *arguments):
        return [json.loads(line) for line in self(*arguments, "--json").stdout.splitlines()]
