import os
import subprocess
import sys
import time

import psutil
import pytest

from skywave._support.workers import Workers, worker_count
from skywave.errors import SkywaveError


def test_errors_come_back_and_a_dead_worker_is_replaced():
    with Workers() as workers:
        with pytest.raises(ValueError, match="invalid literal"):
            workers.submit(int, "x").result()
        with pytest.raises(SkywaveError, match="stopped unexpectedly"):
            workers.submit(os._exit, 1).result()
        assert workers.submit(print, "noise").result() is None
        assert workers.submit(os.getpid).result() != os.getpid()


@pytest.mark.parametrize(("gigabytes", "workers"), [(1, 1), (8, 5), (64, 12)])
def test_many_cores_do_not_exhaust_a_small_memory(monkeypatch, gigabytes, workers):
    memory = psutil.virtual_memory()._replace(total=gigabytes * 10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(12), raising=False)
    assert worker_count() == workers


def test_closing_does_not_wait_for_work():
    with Workers() as workers:
        workers.submit(os.getpid).result()
        jobs = [workers.submit(time.sleep, 3600) for _ in range(40)]
    assert all(job.done() for job in jobs)


def test_a_station_folder_cannot_plant_a_module(tmp_path, monkeypatch):
    (tmp_path / "queue.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with Workers() as workers:
        assert workers.submit(abs, -1).result() == 1


def test_a_busy_worker_dies_with_a_killed_parent():
    busy = "import sys, time; print('busy', file=sys.stderr, flush=True); time.sleep(3600)"
    code = f"from skywave._support.workers import Workers; Workers().submit(exec, {busy!r}).result()"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().strip() == b"busy"
        parent.kill()
        # The worker shares this pipe, which therefore ends only when both are gone.
        assert parent.communicate(timeout=60)[1] == b""
