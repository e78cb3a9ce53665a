import pytest

from tests.mail.post import RED, only, work
from tests.playing import start


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", rounds=12)


@pytest.fixture
def report(campaign):
    return only(work(), RED, "report")
