import pytest

from tests.playing import Clock


@pytest.fixture
def clock(db, toy, monkeypatch):
    return Clock(monkeypatch)
