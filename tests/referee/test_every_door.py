"""A new route of the console or of the referee's API is walked by these tests as soon as it is in the URLconf."""

import re

import pytest

from campaign.journal.reading import entries
from campaign.referee import fixing, looks, undoing
from campaign.roster.models import Tally
from tests.mail.post import work
from tests.playing import Clock, resolve, send, start
from tests.refereeing import warrant
from tests.visiting import person, start_shipped
from tests.web.walking import addresses, caller, crawl, routes, text_of

pytestmark = pytest.mark.django_db

SECRETS = {"a force's name": "Quillon", "an order on the sheet": "Zareba", "an override's reason": "wapentake"}
METHODS = "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"
NEW_EACH_TIME = re.compile(r"[A-Za-z0-9_-]{22,}|name=.key. value=\S+|'(ETag|Expires|Content-Length)': '[^']*'")


@pytest.fixture
def club(monkeypatch):
    """Green referees and plays. A colleague, who does not play, has fixed things and had a turn played again."""
    Clock(monkeypatch)
    campaign = start_shipped("empires", "Red", "Green")
    campaign.co_referees.add(person("Green"))
    send(campaign, "Red", 'NAME F1 "Quillon"')
    resolve(campaign, force=True)
    undoing.annul(warrant(campaign))
    fixing.override(warrant(campaign, "For the wapentake."), lines=["CROWNS Red SET 77"])
    undoing.rerun(warrant(campaign))
    return campaign


def doors(crawled):
    return [address for route in routes() if "/referee/" in f"{route}/" for address in addresses(route, crawled)]


def answers(client, every_address, method="GET"):
    for address in every_address:
        Tally.objects.all().delete()  # a rate limit must not answer in a guard's place
        yield address, client.generic(method, address)


def pages(client, every_address, method="GET"):
    found = dict(answers(client, every_address, method))
    assert [address for address, response in found.items() if response.status_code >= 500] == []
    return {address: NEW_EACH_TIME.sub("", text_of(response)) for address, response in found.items()}


def secrets_in(texts):
    return {(what, where) for where, text in texts.items() for what, secret in SECRETS.items() if secret in text}


def test_a_playing_referee_learns_nothing_of_a_rival_until_they_look(club):
    green = caller("Green")
    every_address = doors(crawl(caller("referee"), each_route=2))
    before = pages(green, every_address)
    send(club, "Red", 'NAME F2 "Zareba"\nSAY ANONYMOUSLY: hark\nREADY')
    after = pages(green, every_address)
    assert [address for address in every_address if before[address] != after[address]] == []
    assert secrets_in(after) | secrets_in(pages(green, every_address, "POST")) == set()
    mail = [each.get_body(["plain"]).get_content() for each in work() if "green@" in each["To"]]
    assert mail
    assert secrets_in(dict(enumerate(mail))) == set()

    looks.look(warrant(club, by="Green"))
    assert {what for what, _where in secrets_in(pages(green, every_address))} == set(SECRETS)


def test_for_a_player_and_for_another_campaigns_referee_there_is_no_console(toy):
    campaign = start()
    start(slug="other").co_referees.add(person("Neighbour"))
    resolve(campaign, force=True)
    every_address, length = doors({}), entries(campaign.stream_id).count()
    assert len(every_address) > 50
    found = [
        f"{name}: {method} {address} answers {response.status_code}"
        for name, client in (("a player", caller("Red")), ("a neighbour", caller("Neighbour")))
        for method in METHODS
        for address, response in answers(client, every_address, method)
        if response.status_code != 404
    ]
    assert found == []
    assert entries(campaign.stream_id).count() == length
