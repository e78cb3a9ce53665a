import pytest
from django.test import Client

from campaign.roster.addresses import register_address
from campaign.roster.models import Address
from campaign.roster.services import set_rights
from tests.visiting import client_of, person

WORK = "ann@work.example"


@pytest.fixture
def red(clock):
    return client_of("Red")


def test_preferences_are_saved_and_confirmed_in_the_new_language(red):
    chosen = {"language": "fr", "zone": "Europe/Paris", "messages": "daily", "takes_digest": "on"}

    page = red.post("/settings/", chosen, follow=True)

    now = person("Red")
    assert (now.language, now.zone, now.messages) == ("fr", "Europe/Paris", "daily")
    assert (now.takes_digest, now.takes_reminders, now.takes_html) == (True, False, False)
    assert "Vos réglages" in page.text


def test_a_bad_zone_changes_nothing_and_keeps_the_rest(red):
    page = red.post("/settings/", {"language": "fr", "zone": "Paris", "messages": "daily"})

    assert (page.status_code, person("Red").language) == (400, "en")
    assert "Did you mean Europe/Paris?" in page.text
    assert 'value="fr" selected' in page.text


def test_a_new_address_needs_its_link_and_whoever_asked(red, links):
    red.post("/settings/addresses/add/", {"email": WORK})
    [link] = links()
    assert [red.get(link).status_code, client_of("Blue").post(link).status_code] == [200, 404]
    assert red.post(link[:-2]).status_code == 404
    assert not Address.objects.filter(key=WORK).exists()

    red.post(link)
    red.post("/settings/addresses/", {"main": WORK})

    assert person("Red").address == WORK


def test_only_the_reader_of_an_address_learns_that_it_is_taken(red, links):
    blue = person("Blue")
    assert red.post("/settings/addresses/add/", {"email": blue.address}).status_code == 302

    assert red.post(links()[0]).status_code == 409
    assert not person("Red").has_address(blue.address)


@pytest.mark.parametrize(
    "change",
    [{"remove": "red@example.org"}, {"remove": "blue@example.org"}, {"retry": "blue@example.org"}, {"main": "\0"}],
)
def test_my_last_address_and_other_peoples_are_out_of_reach(red, change):
    person("Blue")

    assert (red.post("/settings/addresses/", change).status_code, Address.objects.count()) == (409, 2)


def test_an_address_that_bounced_says_why_and_can_be_tried_again(red, clock):
    register_address(person("Red"), WORK)
    Address.objects.filter(key="red@example.org").update(bounced_at=clock.now, bounce_cause="552 Mailbox full")
    assert ("552 Mailbox full" in red.get("/settings/").text, person("Red").address) == (True, WORK)

    red.post("/settings/addresses/", {"retry": "red@example.org"})

    assert person("Red").address == "red@example.org"


def test_the_footer_changes_the_language_of_strangers_and_of_people(client, red):
    assert '<html lang="fr">' in client.post("/language/", {"language": "fr", "next": "/sign-in/"}, follow=True).text
    assert [red.post("/language/", {"language": language}).status_code for language in ("fr", "de")] == [302, 400]
    assert person("Red").language == "fr"


def test_only_an_operator_grants_and_withdraws_hosting(red):
    assert red.post("/operator/", {"email": WORK}).status_code == 404
    set_rights(person("Red"), is_operator=True)

    assert WORK in red.post("/operator/", {"email": WORK}, follow=True).text
    assert person(WORK).may_host
    red.post("/operator/", {"email": WORK, "withdraw": ""})
    assert not person(WORK).may_host


def test_each_failure_has_a_page_of_ours(monkeypatch):
    monkeypatch.setattr("campaign.web.account.home.visitor", lambda _request: 1 / 0)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)

    pages = client.get("/", HTTP_HOST="other.example"), client.post("/sign-in/"), client.get("/")

    assert [(page.status_code, "Go to my campaigns" in page.text) for page in pages] == [
        (400, True),
        (403, True),
        (500, True),
    ]
