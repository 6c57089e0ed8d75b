import shutil

import pytest

from tests.support.cards import make_card, make_image
from tests.support.radio import make_programme


@pytest.fixture(scope="session")
def two_hours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-hours")
    programme = make_programme(folder / "clips", djs=("ada", "bo"))
    return programme, make_card(folder / "card", programme)


@pytest.fixture
def programme(two_hours):
    return two_hours[0]


@pytest.fixture
def folder(two_hours, tmp_path):
    return shutil.copytree(two_hours[1], tmp_path / "card")


@pytest.fixture
def image(two_hours, tmp_path):
    return make_image(tmp_path / "card.img", two_hours[1])


@pytest.fixture
def flash(tmp_path):
    return tmp_path / "flash"
