import shutil

import pytest

from skywave._station.station import load_station
from skywave._support.tasks import run_to_end
from skywave._writing.room.drafting import DraftRequest, draft
from tests.support.lore import SmallStation
from tests.support.room import fen_station


@pytest.fixture(scope="session")
def indexed_fen(tmp_path_factory):
    fen = fen_station(tmp_path_factory.mktemp("fen"))
    fen.knowledge()
    return fen.root


@pytest.fixture
def fen(indexed_fen, tmp_path):
    made = SmallStation(tmp_path / "fen")
    shutil.copytree(indexed_fen, made.root, dirs_exist_ok=True)
    return made


@pytest.fixture
def room(fen):
    """`world draft`, in this process."""

    def room(server, root=fen.root, **flags):
        request = DraftRequest(**{"model": "openai/test", "api_base": server.url, "days": 0.5, **flags})
        return run_to_end(draft(load_station(root), request, fen.reporter))

    return room
