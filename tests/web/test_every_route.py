"""A new route is walked by these tests as soon as it is in the URLconf."""

import re

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from django.urls import include, path

from campaign.roster.models import Seat, Tally
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from campaign.web.access import signed_in
from tests.playing import resolve, send, start
from tests.visiting import client_of, start_shipped
from tests.web.walking import addresses, caller, crawl, every_page, routes, text_of

pytestmark = pytest.mark.django_db

REDS_SECRETS = {
    "a force's name": "Quillon",
    "an order on the sheet": "Zareba",
    "a message to a third seat": "xebec",
    "a message from a third seat": "yataghan",
    "the address": "red@example.org",
}
INTRUDERS = {"a stranger": None, "a rival": "Blue", "a spectator": "Watcher"}
# By design, whoever holds one of these links needs nothing else. Only their owner is ever shown them.
KEYS = ("/calendar/",)
OF_RED = re.compile(r"/trial/(seats/)?S1/")


def play(campaign, turns):
    for _turn in range(turns):
        game = game_now(campaign)
        for seat in campaign.seats.exclude(holder=None):
            send(campaign, seat.name, f"{game.bot_text(seat.code)}\nSAY TO ALL: hail\nSAY ANONYMOUSLY: hark")
        resolve(campaign, force=True)


@pytest.fixture
def trial():
    campaign = start_shipped("empires", "Red", "Blue", "Green")
    campaign.has_spectators = True
    campaign.save()
    send(campaign, "Red", 'NAME F1 "Quillon"\nSAY TO Green: xebec')
    send(campaign, "Green", "SAY TO Red: yataghan")
    play(campaign, 1)
    send(campaign, "Red", 'NAME F2 "Zareba"')
    return campaign


def leaks(campaign, name, every_address):
    secrets = REDS_SECRETS | {"the dice secret": campaign.secret_hex, "the journal's nonce": campaign.stream.nonce}
    client, found = caller(name), []
    for address, method in ((address, method) for method in ("GET", "POST", "PUT") for address in every_address):
        if address == "/sign-out/" or address.startswith(KEYS):
            continue
        Tally.objects.all().delete()  # a rate limit must not answer in a guard's place
        response = client.generic(method, address)
        text = text_of(response)
        found += [f"{method} {address} shows {what}" for what, secret in secrets.items() if secret in text]
        is_refused = response.status_code in (401, 404, 405) or response.get("Location", "").startswith("/sign-in/")
        if response.status_code >= 500 or (OF_RED.search(address) and not is_refused):
            found.append(f"{method} {address} answers {response.status_code}")
    return found


def test_no_route_shows_anything_of_another_seat(trial):
    reds = every_page(caller("Red"))
    every_address, seen_by_red = list(reds), "".join(text for _response, text in reds.values())
    assert [what for what, secret in REDS_SECRETS.items() if secret not in seen_by_red] == []

    # The rival's own pages must be as clean as those that it is refused.
    its_own = [address for found in crawl(caller("Blue")).values() for address in found]
    every_address += [*its_own, *(address.replace("/S1/", "/S2/") for address in every_address)]
    sheet = sheet_of(current_opening(trial), trial.seats.get(code="S1"))
    for intruder, name in INTRUDERS.items():
        assert leaks(trial, name, list(dict.fromkeys(every_address))) == [], intruder
    assert sheet_of(current_opening(trial), sheet.seat).revision == sheet.revision


@signed_in
def careless(request, person, slug, code):
    seat = Seat.objects.get(campaign__slug=slug, code=code)
    return HttpResponse(str(sheet_of(current_opening(seat.campaign), seat).lines))


urlpatterns = [path("peek/<slug:slug>/<seat:code>/", careless), path("", include("campaign.urls"))]


def test_the_walk_finds_a_new_route_that_forgets_its_guard(trial, settings):
    settings.ROOT_URLCONF = type("Routes", (), {"urlpatterns": urlpatterns})
    new = [address for route in routes() if route.startswith("peek/") for address in addresses(route, {})]
    assert "GET /peek/trial/S1/ shows an order on the sheet" in leaks(trial, "Blue", new)


def queries(name, campaign):
    client, counts = caller(name), {}
    crawled = crawl(client, each_route=1)
    for route in routes():
        address = re.sub("/(trial|small|large)/", f"/{campaign.slug}/", addresses(route, crawled)[0])
        Tally.objects.all().delete()
        if client.get(address).status_code != 200:  # which also fills any cache
            continue
        Tally.objects.all().delete()
        with CaptureQueriesContext(connection) as captured:
            response = client.get(address)
            text_of(response)
        if response.status_code == 200 and not response.streaming:  # a download of the whole log reads it in pieces
            counts[route] = len(captured)
    return counts


@pytest.mark.slow
def test_no_page_takes_more_queries_with_more_turns_seats_and_campaigns():
    small = start_shipped("empires", "Red", "Blue", slug="small")
    small.has_spectators = True
    small.save()
    play(small, 2)
    counted = {visitor: queries(visitor, small) for visitor in ("Red", "referee")}

    large = start_shipped("empires", "Red", "Blue", "Green", "Gold", "Grey", slug="large")
    large.has_spectators = True
    large.save()
    play(large, 5)

    for visitor, before in counted.items():
        after = queries(visitor, large)
        grown = {route: (count, after.get(route)) for route, count in before.items() if after.get(route, 99) > count}
        assert len(before) > 15, visitor
        assert grown == {}, visitor


def test_every_route_forbids_inline_and_foreign_scripts_and_refuses_a_forged_post(toy):
    start()
    red, forger = caller("Red"), client_of("Red", enforce_csrf_checks=True)
    for address in (address for route in routes() for address in addresses(route, {})):
        policy = red.get(address)["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy, address
        # The API takes no cookie, and a mail program's unsubscribe is proved by its signed code.
        if not address.startswith(("/api/", "/unsubscribe/")):
            assert forger.post(address).status_code == 403, address
