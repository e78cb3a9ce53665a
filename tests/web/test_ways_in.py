"""What leads a player to a page: the links in a mail, and the count on a tab."""

import re

import pytest

from campaign.reports.loading import report_and_scene
from campaign.reports.reminders import digest_report, orders_due_report
from campaign.reports.text import as_text
from campaign.roster.models import Person
from campaign.turns.selectors import current_opening
from campaign.turns.threads import say
from tests.playing import start
from tests.visiting import client_of, person

SITE = "https://club.example"


@pytest.fixture
def campaign(db, toy, settings, tmp_path):
    settings.VEDETTE_URL, settings.VEDETTE_HOME = SITE, tmp_path
    return start("Red", "Blue")


def links_in_mail(campaign):
    seat, opening = campaign.seats.get(name="Blue"), current_opening(campaign)
    reports = report_and_scene(seat, opening)[0], digest_report([(opening, seat)], "UTC")
    mails = (*reports, orders_due_report(opening, seat, "UTC"))
    return [re.findall(r"http\S+", as_text(mail, masthead="")) for mail in mails]


def test_mail_has_no_link_while_the_sites_address_is_a_guess(campaign):
    assert links_in_mail(campaign) == [[], [], []]


@pytest.mark.parametrize("is_served", [True, False])
def test_mail_links_to_the_site_and_signs_nobody_in(campaign, settings, tmp_path, is_served):
    if is_served:
        (tmp_path / "site-port").write_text("8000")
    else:
        settings.VEDETTE_URL_IS_GIVEN = True
    page = f"{SITE}/c/{campaign.slug}/"

    assert links_in_mail(campaign) == [[f"{page}S2/"]] * 3


def test_a_link_that_opens_only_on_the_clubs_computer_is_mailed_only_to_its_operator(campaign, settings, tmp_path):
    (tmp_path / "site-port").write_text("8000")
    settings.VEDETTE_URL, settings.EMAIL_HOST = "http://127.0.0.1:8000", "mail.club.example"
    assert links_in_mail(campaign) == [[], [], []]

    Person.objects.filter(id=person("Blue").id).update(is_operator=True)
    assert links_in_mail(campaign) == [["http://127.0.0.1:8000/c/trial/S2/"]] * 3


def test_a_digest_names_a_campaign_by_its_title(campaign):
    opening = current_opening(campaign)
    opening.campaign.title = "The Summer War"

    assert digest_report([(opening, campaign.seats.first())], "UTC").sections[0].title == "The Summer War, turn 1"


def test_only_the_recipient_has_a_count_on_the_diplomacy_tab(campaign):
    say(seat=campaign.seats.get(name="Red"), to=["S2"], text="Peace?")

    assert "unread conversation" in client_of("Blue").get(f"/c/{campaign.slug}/S2/report/").text
    assert "unread conversation" not in client_of("Red").get(f"/c/{campaign.slug}/S1/report/").text
