from datetime import timedelta

from django.db import connection
from django.utils import timezone

from campaign.changeable import save_settings
from campaign.mail.doctor import VERDICTS, Finding
from campaign.management import mail_doctor
from campaign.web.setup import checking, findings
from campaign.web.setup.checking import _run as run_check
from tests.lobby.planning import act, hosts_client, invited, mails, planned, seat_names
from tests.visiting import client_of, person

BACKUPS = "/operator/backups/"


def test_the_command_and_the_page_have_words_for_every_finding():
    assert VERDICTS.keys() == mail_doctor.WORDS.keys() == findings.WORDS.keys()


def test_findings_are_shown_in_the_readers_language_until_the_settings_change(ann, monkeypatch):
    monkeypatch.setattr(connection, "close", lambda: None)
    ann.post("/operator/test/")
    assert "hx-trigger" in ann.get("/operator/test/").text

    run_check(checking.last_check(), "en")

    assert "Vedette has no address yet." in ann.get("/operator/test/").text
    ann.post("/operator/you/", {"language": "fr", "zone": "UTC"})
    assert "Vedette n’a pas encore d’adresse." in ann.get("/operator/test/").text
    save_settings({"VEDETTE_ADDRESS": "club@club.example"})
    assert checking.last_check() is None


def test_a_test_that_is_overtaken_or_whose_process_stopped_never_passes(monkeypatch):
    monkeypatch.setattr(connection, "close", lambda: None)
    monkeypatch.setattr(checking, "examine", lambda **_options: [Finding("back")])
    checking.start_check("en")
    overtaken = checking.last_check()
    checking.start_check("en")

    run_check(overtaken, "en")

    assert checking.last_check().state == "running"
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert checking.last_check().state == "cut short"


def test_a_folder_for_backups_must_be_whole_and_writable(ann, settings, tmp_path):
    if connection.vendor != "sqlite":
        assert "pg_dump" in ann.post(BACKUPS, {"folder": tmp_path}).text
        assert settings.VEDETTE_BACKUPS is None
        return
    (tmp_path / "file").touch()
    for typed, cause in [
        ("copies", "whole path"),
        (tmp_path / "file/x", "is a file"),
        (tmp_path / ("x" * 300), "cannot write"),
    ]:
        assert cause in ann.post(BACKUPS, {"folder": typed}).text
    assert settings.VEDETTE_BACKUPS is None

    ann.post(BACKUPS, {"folder": f'"{tmp_path}/Ann\'s copies/"'})
    assert tmp_path / "Ann's copies" == settings.VEDETTE_BACKUPS
    ann.post(BACKUPS, {"stop": ""})
    assert "There are no backups." in ann.get("/operator/").text


def test_without_a_public_address_only_an_operator_seats_players(ann, toy, settings):
    red = {"email": "red@example.org", "seat_name": "Red", "language": "fr"}
    host = hosts_client()
    assert act(host, planned(host), "seat", **red).status_code == 404

    plan = planned(ann)
    assert [act(ann, plan, "seat", **red).status_code for _click in range(2)] == [302, 400]
    assert (seat_names(plan), person("Red").language, mails("red@example.org")) == (["Host", "Red"], "fr", [])
    assert act(client_of("Red"), plan, "seat", **red).status_code == 404
    settings.VEDETTE_URL = "http://club.example"
    assert act(ann, plan, "seat", **red).status_code == 404


def test_an_invitation_bears_the_operators_name(ann, toy):
    ann.post("/operator/you/", {"name": "Ann Lee", "language": "en", "zone": "UTC"})
    invited(ann, planned(ann), "red@example.org")
    assert "Ann Lee (ann@example.org) invites you" in mails("red@example.org")[0].text
