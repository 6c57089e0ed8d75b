import shutil

import pytest

from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._station.station import load_station
from skywave._support.tasks import run_to_end
from tests.support.reporter import Notes


@pytest.fixture
def station(station):
    """Without its talk shows, which have tests of their own."""
    path = station.root / "station.toml"
    path.write_text(path.read_text(encoding="utf-8").partition("[[shows]]")[0], encoding="utf-8")
    return load_station(station.root)


@pytest.fixture
def twin(station, tmp_path):
    return load_station(shutil.copytree(station.root, tmp_path / "twin" / "station"))


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def write(station, notes):
    """`generate --scripts-only`, in this process."""

    def write(where=station, **flags):
        return run_to_end(
            generate(load_station(where.root), Request(**{"scripts_only": True, **flags}), notes)
        )

    return write
