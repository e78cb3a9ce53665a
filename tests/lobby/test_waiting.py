"""What happens to guests while a plan does not start."""

from datetime import timedelta

import pytest
from django.test import Client

from campaign.tasks import heartbeat
from tests.lobby.planning import answer, invited, mails, submit
from tests.playing import Clock

ANN, BOB, CAT, HOST = (f"{name}@example.org" for name in ("ann", "bob", "cat", "host"))


def changes_told(address):
    return [" ".join(mail.text.split()) for mail in mails(address) if "has changed" in mail.subject]


@pytest.mark.parametrize(
    ("change", "words"),
    [({"seats": 4}, "the number of seats"), ({"has_spectators": True}, "who can watch"), ({"draw": 1}, "the map")],
)
def test_those_who_accepted_are_told_once_what_has_changed(host, plan, change, words):
    answer(Client(), invited(host, plan, ANN), "Ann")
    invited(host, plan, BOB)

    submit(host, plan, seat_name="Renamed")
    assert changes_told(ANN) == []
    for _click in range(2):
        submit(host, plan, **change)

    [told] = changes_told(ANN)
    assert f"has changed {words}." in told
    assert changes_told(BOB) == changes_told(HOST) == []


def test_a_host_cannot_flood_players_with_changes(host, plan):
    answer(Client(), invited(host, plan, ANN), "Ann")

    for number in range(7):
        submit(host, plan, title=f"War {number}")

    assert len(changes_told(ANN)) == 5


def test_the_addresses_of_those_who_never_accepted_are_forgotten(host, plan, monkeypatch):
    clock = Clock(monkeypatch)
    answer(Client(), invited(host, plan, ANN), "Ann")
    invited(host, plan, BOB)
    Client().post(invited(host, plan, CAT), {"decline": ""})

    clock.run(timedelta(days=29))
    heartbeat()
    assert plan.guests.count() == 4
    clock.run(timedelta(days=2))
    heartbeat()
    assert {guest.email for guest in plan.guests.all()} == {HOST, ANN}
