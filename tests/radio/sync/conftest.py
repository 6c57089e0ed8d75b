import pytest

from tests.support.cards import make_card
from tests.support.radio import HOUR, MONDAY, make_programme


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    return tmp_path_factory.mktemp("clips")


@pytest.fixture(scope="session")
def on_air(clips):
    return make_programme(clips, MONDAY, 1)


@pytest.fixture(scope="session")
def extended(clips, on_air):
    """The same, and a small second hour."""
    channel = on_air.channels[0]
    later = make_programme(clips, MONDAY + HOUR, 1, song=6, speech=8).channels[0].hours
    return on_air.model_copy(
        update={"channels": (channel.model_copy(update={"hours": channel.hours + later}),)}
    )


@pytest.fixture
def folder(on_air, tmp_path):
    return make_card(tmp_path / "card", on_air)


@pytest.fixture
def flash(tmp_path):
    return tmp_path / "flash"
