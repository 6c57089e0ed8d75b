import pytest

from tests.support.lore import SmallStation


@pytest.fixture
def small(tmp_path):
    return SmallStation(tmp_path.resolve() / "café station")
