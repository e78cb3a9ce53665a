import re

import pytest
from django.core import mail

from campaign.mail.outbound import plain
from tests.playing import Clock


@pytest.fixture(autouse=True)
def clock(db, toy, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def links():
    """`links()` sends the mail that is owed, and gives the link in each."""

    def links():
        mail.outbox.clear()
        for id in plain.owed():
            plain.send(id)
        return [re.search(r"http\S+", sent.body)[0] for sent in mail.outbox]

    return links
