import re
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client

from campaign import tasks
from campaign.lobby.models import Plan
from campaign.mail.models import PlainMail
from campaign.roster.addresses import register_address, remove_address
from campaign.roster.models import Person, Session, SignInLink, Tally
from campaign.roster.services import person_at
from tests.visiting import client_of, person

RED = "red@example.org"


@pytest.fixture(autouse=True)
def red(clock):
    return person("Red")


def ask(email=RED, next="/", **extra):
    return Client().post("/sign-in/", {"email": email, "next": next}, **extra)


def use(client, link, **fields):
    return client.post("/sign-in/link/", {"token": link.partition("token=")[2], **fields})


def is_signed_in(client):
    return client.get("/settings/").status_code == 200


def test_a_scanner_cannot_use_up_a_link_and_the_button_works_once(client, links):
    ask(" Red Baron <RED@example.org>\u00a0", "/settings/?a=b")
    [link] = links()
    scanner = Client()
    assert [scanner.head(link).status_code, scanner.get(link).status_code, is_signed_in(scanner)] == [200, 200, False]

    assert use(client, link).url == "/settings/?a=b"

    assert is_signed_in(client)
    assert (use(scanner, link).status_code, is_signed_in(scanner)) == (400, False)
    assert use(client, link).url == "/settings/?a=b"


def test_the_token_is_in_no_table_log_or_referer(client, links, caplog):
    ask()
    [link] = links()
    token = link.partition("token=")[2]

    assert client.get(link)["Referrer-Policy"] == "strict-origin"
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert "/sign-in/link/" in caplog.text
    assert token not in f"{caplog.text} {list(SignInLink.objects.values())} {list(PlainMail.objects.values())}"


def test_an_expired_link_offers_a_new_one_to_the_same_place(client, links, clock):
    ask(next="/settings/")
    [link] = links()
    clock.run(timedelta(minutes=31))

    page = client.get(link).text

    assert all(part in page for part in ("Send me a new link", f'value="{RED}"', 'value="/settings/"'))
    assert (use(client, link).status_code, is_signed_in(client)) == (400, False)


def test_a_link_dies_with_its_address(client, links, red):
    ask()
    register_address(red, "other@example.org")
    remove_address(red, RED)

    assert (use(client, links()[0]).status_code, person_at(RED)) == (400, None)


def test_a_stranger_gets_the_same_answers_and_no_mail(links, clock):
    def answer(email):
        page = ask(email)
        return page.status_code, re.sub(r'value="\w{64}"', "", page.text).replace(email, "")

    statuses = []
    for _attempt in range(6):
        known = answer(RED)
        assert known == answer("who@example.org")
        statuses.append(known[0])
        clock.run(timedelta(minutes=1))

    assert statuses == [200] * 5 + [429]
    assert len(links()) == 5
    assert {sent.to[0] for sent in mail.outbox} == {RED}


def test_a_double_click_sends_one_mail(links):
    assert [ask().status_code, ask().status_code, len(links())] == [200, 200, 1]


@pytest.mark.parametrize(("is_behind_proxy", "neighbour"), [(True, 200), (False, 429)])
def test_a_client_is_limited_by_the_address_that_our_own_proxy_saw(settings, monkeypatch, is_behind_proxy, neighbour):
    monkeypatch.setattr("campaign.web.account.entrance.MOST_FROM_A_CLIENT", 2)
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if is_behind_proxy else None

    answers = [ask(f"{n}@example.org", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}, 2001:db8::{n}") for n in (1, 2, 3)]

    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert ask(HTTP_X_FORWARDED_FOR="198.51.100.7").status_code == neighbour


def test_where_anyone_may_host_a_newcomer_is_made_at_first_sign_in(settings, links):
    settings.VEDETTE_HOSTS = "anyone"
    ask("new@example.org", HTTP_ACCEPT_LANGUAGE="fr-CA")
    [link] = links()
    assert (mail.outbox[0].subject, Person.objects.count()) == ("Connexion à Vedette", 1)

    use(Client(HTTP_ACCEPT_LANGUAGE="fr-CA"), link, zone="America/Toronto")

    newcomer = person_at("new@example.org")
    assert (newcomer.language, newcomer.zone) == ("fr", "America/Toronto")


def test_only_a_real_invitation_lets_a_stranger_in(links, red):
    plan = Plan.objects.create(host=red, is_draft=False, seats=2)
    ask("new@example.org", "/join/guessed/")
    assert links() == []

    ask("new@example.org", f"/join/{plan.link_token}/")

    assert use(Client(), links()[0], zone="Mars\0").url == f"/join/{plan.link_token}/"


@pytest.mark.parametrize("next", ["//other.example", "/\\other.example", "https://other.example", "/a\nb", "/\0", "x"])
def test_next_never_leaves_the_site(next):
    assert client_of("Red").get("/sign-in/", {"next": next}).url == "/"


@pytest.mark.parametrize("typed", ["", "red", "a@example.org, b@example.org", "x" * 300 + "@example.org"])
def test_a_bad_address_comes_back_with_its_error(typed):
    page = ask(typed)

    assert (page.status_code, "errorlist" in page.text, typed in page.text) == (400, True, True)


@pytest.mark.parametrize(
    ("site", "start"),
    [("http://127.0.0.1:8000", "http://localhost:8123/"), ("http://club.example", "http://club.example/")],
)
def test_a_link_follows_the_host_header_only_without_a_public_address(settings, links, site, start):
    settings.VEDETTE_URL = site
    ask(HTTP_HOST="localhost:8123")

    assert links()[0].startswith(start)


def test_signing_out_everywhere_ends_only_my_sessions_and_links(links):
    phone, laptop, desk, rival = (client_of(name) for name in ("Red", "Red", "Red", "Blue"))
    ask()
    phone.post("/sign-out/")
    assert [is_signed_in(each) for each in (phone, laptop)] == [False, True]

    laptop.post("/sign-out/", {"everywhere": ""})

    assert [is_signed_in(each) for each in (laptop, desk, rival, client_of("Red"))] == [False, False, True, True]
    assert use(phone, links()[0]).status_code == 400


def test_the_heartbeat_sends_links_and_deletes_only_what_has_run_out(clock):
    client_of("Red")
    ask()
    tasks.heartbeat()
    assert [len(mail.outbox), *(table.objects.count() for table in (Session, SignInLink, Tally))] == [1, 1, 1, 2]

    clock.run(timedelta(days=366))
    tasks.heartbeat()

    assert [table.objects.count() for table in (Session, SignInLink, Tally)] == [0, 0, 0]


def test_signing_out_everywhere_says_what_it_leaves(db):
    assert "API tokens" not in client_of("Red").post("/sign-out/", follow=True).text
    assert (
        "API tokens and your calendar link" in client_of("Red").post("/sign-out/", {"everywhere": ""}, follow=True).text
    )
