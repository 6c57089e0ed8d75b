import pytest

from tests.support.owner import make_template, owner_of


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    return make_template(tmp_path_factory.mktemp("template"))


@pytest.fixture
def owner(template, tmp_path):
    with owner_of(template, tmp_path) as owner:
        yield owner
