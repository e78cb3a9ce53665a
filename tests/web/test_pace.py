from datetime import timedelta

import pytest
from django.test import Client

from campaign.web import pace
from tests.playing import Clock, resolve, start
from tests.visiting import client_of


@pytest.mark.parametrize("path", ["/calculator/", "/c/trial/watch/", "/c/trial/war/", "/c/trial/dice/rolls.jsonl"])
def test_a_stranger_cannot_keep_the_site_busy(db, toy, monkeypatch, path):
    monkeypatch.setattr(pace, "MOST_A_MINUTE", 1)
    clock = Clock(monkeypatch)
    resolve(start(rounds=1, has_spectators=True), force=True)

    assert [Client().get(path).status_code for _visit in range(2)] == [200, 429]
    assert client_of("Red").get(path).status_code == Client(REMOTE_ADDR="192.0.2.1").get(path).status_code == 200
    clock.run(timedelta(minutes=1))
    assert Client().get(path).status_code == 200
