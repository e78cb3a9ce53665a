import pytest

from tests.api.calling import Caller
from tests.playing import start


@pytest.fixture
def trial(db, toy):
    return start("Red", "Blue", "Green", rounds=8)


@pytest.fixture
def red(trial):
    return Caller("Red")
