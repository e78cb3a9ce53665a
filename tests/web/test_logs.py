import logging

import pytest
from django.test import Client

from campaign.secrecy import Formatter

SECRET = "Zq3-x_9Lm0PaV7cT1uYw8KdE"


def logged(caplog):
    return "\n".join(map(Formatter().format, caplog.records))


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

    assert Formatter().format(logging.makeLogRecord({"msg": line})) == line
