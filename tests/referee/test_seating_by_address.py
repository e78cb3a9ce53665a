"""A club's site with no public address, where no invitation could be opened."""

import pytest

from campaign.roster.models import Person
from campaign.roster.services import person_at
from campaign.turns.selectors import current_opening
from tests.mail.post import only, work
from tests.referee.seated import NEW
from tests.visiting import client_of, person, start_shipped


@pytest.fixture
def campaign(db, settings):
    settings.VEDETTE_URL = "http://127.0.0.1:8000"
    campaign = start_shipped("empires", "Red", "Blue")
    Person.objects.filter(id=person("referee").id).update(is_operator=True)
    work()
    return campaign


def post(campaign, page, **fields):
    form = {"opening": current_opening(campaign).id, "key": "k", "reason": "As agreed.", "sheet": "stands"}
    form |= {"to": "person", "address": NEW, "language": "fr", **fields}
    return client_of("referee").post(f"/c/trial/referee/people/{page}/", form)


def test_the_operator_seats_a_replacement_at_once_and_in_their_language(campaign):
    assert post(campaign, "S1").status_code == 302

    assert (campaign.seats.get(code="S1").holder.address, campaign.offers.count()) == (NEW, 0)
    assert "Tour 1" in only(work(), NEW, "report")["Subject"]


def test_a_new_side_is_promised_in_the_same_way(campaign):
    assert post(campaign, "new", name="Green").status_code == 302

    assert (campaign.latecomers.get().holder.address, campaign.offers.count()) == (NEW, 0)


@pytest.mark.parametrize("fields", [{"name": "Red"}, {"name": "Green", "address": "nobody"}])
def test_a_refusal_keeps_no_address(campaign, fields):
    assert post(campaign, "new", **fields).status_code in (400, 409)

    assert (person_at(NEW), campaign.latecomers.count()) == (None, 0)


@pytest.mark.parametrize(("url", "is_operator"), [("http://club.example", True), ("http://127.0.0.1:8000", False)])
def test_anywhere_else_and_for_anyone_else_it_is_an_invitation(campaign, settings, url, is_operator):
    settings.VEDETTE_URL = url
    Person.objects.filter(id=person("referee").id).update(is_operator=is_operator)

    post(campaign, "S1")

    assert (campaign.seats.get(code="S1").holder, campaign.offers.get().email) == (person("Red"), NEW)
