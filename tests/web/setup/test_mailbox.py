from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.changeable import reload_settings
from campaign.environment import load_environment
from campaign.mail.imap.models import Mailbox
from tests.playing import start

PAGE = "/operator/mailbox/"
OWN = {"address": "club@club.example", "provider": "other", "imap_host": "in.example", "smtp_host": "out.example"}


def submit(client, **typed):
    """Sends the form as the page shows it, with those changes."""
    shown = {field.name: field.value() for field in client.get(PAGE).context["form"]}
    return client.post(PAGE, {name: value for name, value in (shown | typed).items() if value})


def errors(response):
    return set(response.context["form"].errors) if response.status_code == 400 else set()


@pytest.mark.parametrize("password", ["p@ss/w#rd?%41", 'it\'s "a" $ecret \\ # too', "mot de passé"])
def test_a_password_is_kept_as_typed_and_never_shown(ann, settings, password):
    assert submit(ann, **OWN, password=f" {password} ").url == "/operator/test/"

    saved = load_environment()
    assert saved.smtp.password == saved.imap.secret == settings.EMAIL_HOST_PASSWORD == password
    assert (saved.smtp.user, saved.smtp.port, saved.imap.user, saved.imap.port) == (
        OWN["address"],
        465,
        OWN["address"],
        993,
    )
    assert password in settings.VEDETTE_SECRETS
    assert 'type="password" name="password" autocomplete' in ann.get(PAGE).text


@pytest.mark.parametrize(
    ("address", "typed", "expected"),
    [
        (
            "Club <club@GMail.com>",
            "abcd efgh\u00a0ijkl mnop",
            ("smtp.gmail.com", 465, "club@GMail.com", "abcdefghijklmnop"),
        ),
        ("club@icloud.com", "abcd-efgh", ("smtp.mail.me.com", 587, "club@icloud.com", "abcd-efgh")),
        ("club@free.fr", "two words", ("smtp.free.fr", 465, "club", "two words")),
    ],
)
def test_an_address_and_a_password_are_enough_for_a_known_provider(ann, address, typed, expected):
    submit(ann, address=address, password=typed)
    smtp = load_environment().smtp
    assert (smtp.host, smtp.port, smtp.user, smtp.password) == expected
    assert submit(ann, is_dedicated="on").status_code == 302
    assert (load_environment().smtp, load_environment().imap.is_dedicated) == (smtp, True)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"address": "club@hotmail.fr", "provider": ""}, "provider"),
        ({"address": "club@yahoo.com", "provider": ""}, "provider"),
        ({"provider": ""}, "provider"),
        ({"address": "club+war@club.example"}, "address"),
        ({"address": ""}, "address"),
        ({"imap_host": ""}, "imap_host"),
        ({"smtp_host": "me@out.example/x"}, "smtp_host"),
        ({"smtp_port": "70000"}, "smtp_port"),
        ({"password": "one\nVEDETTE_HOSTS=anyone"}, "password"),
        ({"site": "https://club.example/vedette"}, "site"),
        ({"site": "ftp://club.example"}, "site"),
    ],
)
def test_a_slip_is_named_and_nothing_is_saved(ann, home, typed, field):
    page = submit(ann, **OWN | {"password": "hunter22"} | typed)
    assert errors(page) == {field, "password"}
    assert "hunter22" not in page.text
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    "change",
    [
        {"imap_host": "else.example"},
        {"smtp_host": "else.example"},
        {"smtp_port": "2525"},
        {"user": "x"},
        {"provider": "gandi"},
    ],
)
def test_a_saved_password_goes_to_no_other_server(ann, change):
    submit(ann, **OWN, password="hunter22")
    before = load_environment()
    assert errors(submit(ann, **change)) == {"password"}
    assert load_environment() == before


def test_what_the_environment_sets_is_said_and_left_alone(ann, monkeypatch, home):
    submit(ann, **OWN, password="hunter22")
    monkeypatch.setenv("VEDETTE_IMAP_PASSWORD", "the host's own")
    monkeypatch.setenv("VEDETTE_URL", "http://club.example")
    reload_settings()

    page = ann.get(PAGE).text
    assert ("VEDETTE_IMAP_PASSWORD" in page, "VEDETTE_URL" in page) == (True, True)
    submit(ann, imap_host="else.example", smtp_host="else.example", password="another", site="else.example")

    saved = load_environment()
    assert (saved.imap.host, saved.imap.secret, saved.smtp.host) == ("in.example", "the host's own", "else.example")
    assert "VEDETTE_URL" not in (home / "settings.env").read_text()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Vedette.Club.example/", "https://vedette.club.example"),
        ("https://club.example:443", "https://club.example"),
        ("192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("échecs.example", "https://xn--checs-9ra.example"),
    ],
)
def test_the_sites_address_can_be_given_alone(ann, settings, home, typed, url):
    submit(ann, site=typed)
    assert (url, "") == (settings.VEDETTE_URL, settings.EMAIL_HOST)
    assert not (home / "mail-test.json").exists()


def test_a_new_address_during_a_campaign_is_asked_about(ann, toy, settings):
    submit(ann, **OWN, password="hunter22")
    start()
    moved = {"address": "war@club.example", "password": "hunter22"}
    assert "is_moving" in errors(submit(ann, **moved))
    submit(ann, **moved, is_moving="on")
    assert settings.VEDETTE_ADDRESS == "war@club.example"


def test_mail_that_came_while_a_renamed_server_was_unread_is_not_passed_over(ann, settings):
    submit(ann, **OWN, password="hunter22")
    last_read = timezone.now() - timedelta(days=3)
    Mailbox.objects.create(name=str(settings.VEDETTE_IMAP), since=last_read - timedelta(days=99), read_at=last_read)

    submit(ann, imap_host="renamed.example", password="hunter22")

    assert Mailbox.objects.get(name__contains="renamed").since == last_read - timedelta(minutes=5)


def test_under_celery_the_page_says_what_to_restart(ann, settings):
    settings.CELERY_BROKER_URL = "redis://broker.example"
    assert "restart Celery" in ann.get(submit(ann, site="http://club.example").url).text


def test_a_file_spoilt_by_hand_is_named_and_not_overwritten(ann, home):
    (home / "settings.env").write_text("# mine\nVEDETTE_ZONE=Europe/Pariss\n")
    assert "line 2: VEDETTE_ZONE" in ann.post(PAGE, {"site": "club.example"}, follow=True).text
    assert "Pariss" in (home / "settings.env").read_text()
