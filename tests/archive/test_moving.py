"""Through the command line, between real databases, while play goes on."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaign.archive.exporting import export_campaigns
from campaign.archive.rebuild import rebuild_campaign
from campaign.archive.verify import verify_campaign
from tests.archive.moving import contents, eventful, exported, records_in
from tests.hosting import Installation, new_campaign, own_database
from tests.playing import resolve, send, start


def in_another_connection(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    pool = ThreadPoolExecutor(1)
    done = pool.submit(run)
    pool.shutdown(wait=False)
    return done


@pytest.mark.django_db(transaction=True)
def test_an_export_sees_one_instant_and_makes_nobody_wait(toy, tmp_path):
    campaign, outcomes = start(), []

    def play():
        send(campaign, "Red", "BID 2")
        return resolve(campaign, force=True)

    def meanwhile(done, _total):
        if done == 1:
            outcomes.append(in_another_connection(play).result(30))

    export_campaigns([campaign.id], path := tmp_path / "trial.zip", meanwhile)
    assert outcomes == ["resolved"]
    assert [(each["turn"], each["is_open"]) for each in records_in(path, "campaigns/1/openings.jsonl")] == [(1, True)]
    assert records_in(path, "campaigns/1/receipts.jsonl") == []


@pytest.mark.django_db(transaction=True)
def test_a_resolution_waits_for_a_rebuild(toy):
    campaign, waiting = start(), []

    def meanwhile(_done, _total):
        waiting.append(in_another_connection(lambda: resolve(campaign, force=True)))
        with pytest.raises(TimeoutError):
            waiting[0].result(0.3)

    rebuild_campaign(campaign.id, meanwhile)
    assert waiting[0].result(30) == "resolved"
    assert verify_campaign(campaign.id).faults == []


@pytest.mark.slow
def test_the_commands(embedded, tmp_path):
    embedded.run(*new_campaign())
    assert "keep it private" in embedded.run("campaign", "export", "trial", "trial.zip")
    code, _out, errors = embedded.attempt("campaign", "import", "trial.zip")
    assert (code, errors.count("\n")) == (1, 1)
    assert errors.startswith("Nothing was imported from trial.zip. That campaign is already here")
    with Installation(tmp_path, VEDETTE_HOME=str(tmp_path / "new")) as new:
        taken = new.json("campaign", "import", "trial.zip", "--name", "moved")
        assert taken["campaigns"] == [{"name": "moved", "turn": 1, "state": "paused"}]
        assert new.json("campaign", "rebuild", "moved")[0]["sheets"] == 2
        assert new.json("campaign", "resume", "moved")["state"] == "open"
        assert new.json("campaign", "pause", "moved")["state"] == "paused"


@pytest.mark.service
@pytest.mark.django_db
def test_from_sqlite_to_postgresql_and_back(toy, embedded, tmp_path):
    campaign, _reports = eventful()
    first = contents(exported(campaign, tmp_path))
    with own_database() as url, Installation(tmp_path, DATABASE_URL=url, VEDETTE_HOME=str(tmp_path / "big")) as server:
        server.run("migrate")
        assert "must invite again: guest@example.org" in server.run("campaign", "import", "trial.zip")
        server.run("campaign", "export", "trial", "trial.zip")
        embedded.run("campaign", "import", "trial.zip")
        embedded.run("campaign", "export", "trial", "trial.zip")
        views = []
        for installation in server, embedded:
            for action in "rebuild", "resume", "resolve", "verify":
                installation.run("campaign", action, "trial")
            views.append(installation.json("campaign", "view", "trial", "--seat", "referee"))
    last = contents(tmp_path / "trial.zip")
    assert views[0] == views[1]
    assert {name for name in first if first[name] != last[name]} == {"manifest.json", "campaigns/1/campaign.jsonl"}
    was, now = (json.loads(members["campaigns/1/campaign.jsonl"]) for members in (first, last))
    assert {name for name in was if was[name] != now[name]} == {"state", "paused_at"}
