import pytest

from tests.mail.post import RED, only, work
from tests.playing import Clock, start


@pytest.fixture
def clock(db, toy, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", rounds=12)


@pytest.fixture
def report(campaign):
    return only(work(), RED, "report")
