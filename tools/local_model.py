"""A small real model on a private Ollama, for tests and benchmarks.

`python -m tools.local_model` serves it until Ctrl-C and prints the flags that use it.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from huggingface_hub import snapshot_download

from skywave._support.home import cache_folder
from tests.support.programs import find_program

REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"
NAME = "smollm2-360m"
MODEL = f"ollama_chat/{NAME}"
START_SECONDS = 120
# Ollama's threads spin while they wait for each other: with every core taken, any other work stalls them.
THREADS = max(1, (os.cpu_count() or 1) // 2)


@contextmanager
def serve() -> Iterator[str]:
    """Yields the address to give as --api-base."""
    ollama = find_program("ollama")
    if ollama is None:
        sys.exit("Ollama is not installed. Get it from https://ollama.com or conda-forge.")
    store = cache_folder() / "test-model"
    store.mkdir(parents=True, exist_ok=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{probe.getsockname()[1]}"
    settings = {
        "OLLAMA_HOST": host,
        "OLLAMA_MODELS": str(store),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",
    }
    environment = {**os.environ, **settings}
    server = subprocess.Popen(
        [ollama, "serve"], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        _wait_for(f"http://{host}")
        with FileLock(store / "create.lock"):
            if subprocess.run([ollama, "show", NAME], env=environment, capture_output=True).returncode:
                _create(ollama, environment)
        yield f"http://{host}"
    finally:
        server.terminate()
        server.wait()


def _wait_for(address: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(address, timeout=5):
            return
        time.sleep(0.1)
    raise TimeoutError(f"Ollama did not start at {address}")


def _create(ollama: str, environment: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        wanted = ["config.json", "*token*.json", "vocab.json", "merges.txt", "model.safetensors"]
        snapshot_download(REPOSITORY, local_dir=Path(folder, "weights"), allow_patterns=wanted)
        Path(folder, "Modelfile").write_text(f"FROM ./weights\nPARAMETER num_thread {THREADS}\n", "utf-8")
        made = subprocess.run(
            [ollama, "create", NAME, "-q", "q8_0"], cwd=folder, env=environment, capture_output=True
        )
        if made.returncode:
            raise RuntimeError(made.stderr.decode(errors="replace")[-2000:])


if __name__ == "__main__":
    with serve() as api_base, suppress(KeyboardInterrupt):
        print(f"--model {MODEL} --api-base {api_base}", flush=True)
        while True:
            time.sleep(3600)
