import pytest

from tests.playing import start


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", "Green Isles")
