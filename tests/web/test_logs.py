import json
import logging
import sys
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.test import Client

from campaign import logs
from campaign.logs import JsonFormatter, TextFormatter
from campaign.mail.inbound.door import receive
from campaign.tasks import heartbeat
from tests.mail.post import RED, only, reply, work
from tests.playing import TURN, Clock, start

SECRET = "Zq3-x_9Lm0PaV7cT1uYw8KdE"


def logged(caplog):
    return "\n".join(map(TextFormatter().format, caplog.records))


@pytest.mark.parametrize("path", ["/calendar/{}.ics", "/join/{}/", "/invitation/{}/", "/unsubscribe/a.{}"])
def test_the_secret_of_a_link_is_not_logged(db, caplog, path):
    Client(enforce_csrf_checks=True).post(path.format(SECRET))

    assert f"/{path.split('/')[1]}/[secret]" in logged(caplog)
    assert SECRET not in logged(caplog)


@pytest.mark.parametrize("page", ["/sign-in/link/?token={}", "/x/?code={}", "/sign-in/?next=%2Fjoin%2F{}%2F"])
def test_nor_is_one_in_a_refused_referer(db, caplog, page):
    referer = f"https://old.example.org{page.format(SECRET)}"
    Client(enforce_csrf_checks=True).post("/sign-in/", secure=True, headers={"Referer": referer})

    assert "old.example.org" in logged(caplog)
    assert SECRET not in logged(caplog)


def test_other_paths_are_logged_whole():
    line = "Not Found: /c/calendar/S1/report/ /c/join/history-of-the-long-war/ campaign/web/account/calendar.py"

    assert TextFormatter().format(logging.makeLogRecord({"msg": line})).endswith(line)


@pytest.fixture
def written(caplog):
    """Each line as it was written, in JSON."""
    caplog.set_level(logging.INFO, "campaign")
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


@pytest.mark.parametrize("formatter", [TextFormatter, JsonFormatter])
@pytest.mark.parametrize(
    ("words", "secret"),
    [
        ('535 no such password: cor"réct horse', "horse"),
        (f"Not Found: /join/{SECRET}/", SECRET),
        ("550 <Zoé.Quill@example.org> is unknown", "Quill"),
        ("/sign-in/?email=quill%40example.org", "quill"),
        ("RCPT TO:<orders+abcdefghijklmnopqrstuvw2@vedette.example>", "abcdefgh"),
        ("no user orders+ABCDEFGHIJKLMNOPQRSTUVW2 here", "ABCDEFGH"),
        (f"Not Found: /api/vdt_{'5e' * 32}", "5e5e"),
        ("null value in column\nDETAIL:  Failing row contains (7, MOVE F1\n\nSAY TO Blue: xebec).", "xebec"),
    ],
)
def test_secrets_and_addresses_are_blanked_in_message_field_and_traceback(settings, formatter, words, secret):
    settings.VEDETTE_SECRETS = ['cor"réct horse']
    try:
        raise ValueError(words)
    except ValueError:
        records = [{"msg": "%s", "args": (words,)}, {"cause": words}, {"exc_info": sys.exc_info()}]

    for record in records:
        line = formatter().format(logging.makeLogRecord({"levelname": "ERROR", **record}))
        assert words[:3] in line
        assert secret not in line


def test_a_failure_is_one_line_that_names_its_job(written):
    log = logging.getLogger("campaign.trial")
    with logs.in_job("turns", 7):
        try:
            raise KeyError("purse")
        except KeyError:
            log.exception("It\nfailed.", extra={"turn": 3, "request": "what a library attached"})
    log.info("Afterwards.")

    failure, afterwards = written()
    assert abs(datetime.fromisoformat(failure.pop("time")) - datetime.now(UTC)) < timedelta(hours=1)
    assert failure.pop("exception").endswith("KeyError: 'purse'")
    assert failure.pop("duration") >= 0
    expected = {"level": "error", "logger": "campaign.trial", "message": "It\nfailed."}
    assert failure == {**expected, "job": "turns", "job_id": 7, "turn": 3}
    assert set(afterwards) == {"time", "level", "logger", "message"}


def test_the_text_form_has_the_fields_too():
    record = logging.makeLogRecord({"msg": "Turn held.", "campaign": "trial", "turn": 2})

    assert TextFormatter().format(record).endswith('Turn held. campaign="trial" turn=2')


def test_what_rolled_back_is_not_told(transactional_db, written):
    for turn in 1, 2:
        with transaction.atomic():
            logs.note(logging.getLogger("campaign.trial"), "Turn resolved.", turn=turn)
            transaction.set_rollback(turn == 1)

    assert [line["turn"] for line in written()] == [2]


def test_a_turn_can_be_followed_in_the_log_without_its_orders(transactional_db, toy, monkeypatch, written):
    clock = Clock(monkeypatch)
    start()
    mail, _is_new = receive(reply(only(work(), RED, "report"), "SAY TO Blue: xebec").as_bytes())
    heartbeat()
    clock.run(TURN + timedelta(seconds=1))
    heartbeat()

    def has(message, **fields):
        return any(line.items() >= {"message": message, **fields}.items() for line in written())

    assert has("Mail stored.", incoming=mail.id, outcome="waiting")
    assert has("Mail read.", incoming=mail.id, outcome="read", campaign="trial", job="turns")
    assert has("Turn resolved.", campaign="trial", turn=1, job="turns")
    assert has("Mail sent.", campaign="trial", turn=2, kind="report", job="mail")
    assert "xebec" not in str(written())
