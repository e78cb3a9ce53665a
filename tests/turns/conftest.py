import pytest

from tests.playing import Clock, start


@pytest.fixture
def clock(db, toy, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", "Green Isles")
