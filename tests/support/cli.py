"""Running the real command."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "skywave"]


class Skywave:
    """`skywave("log", "--json")` runs the command in `folder` and insists on its exit status."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None, stdin=""):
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
