import pytest

from tests.mail.post import RED, only, work
from tests.playing import Clock, start


@pytest.fixture
def clock(db, toy, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", rounds=3)


@pytest.fixture
def first_mails(campaign):
    return work()


@pytest.fixture
def report(first_mails):
    return only(first_mails, RED, "report")
