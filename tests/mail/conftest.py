import pytest

from tests.mail.post import RED, only, work
from tests.playing import start


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", rounds=3)


@pytest.fixture
def first_mails(campaign):
    return work()


@pytest.fixture
def report(first_mails):
    return only(first_mails, RED, "report")
