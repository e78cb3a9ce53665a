from datetime import timedelta

import pytest
from django.utils.html import escape

from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import current_opening, game_now
from campaign.web.console.timing.views import ACTIONS
from tests.api.calling import TRIAL, Caller, refusal
from tests.mail.post import RED, only, words, work
from tests.playing import TURN, resolve, start
from tests.visiting import client_of, person, start_shipped

PAGE, API, DAY = "/c/trial/referee/time/", f"{TRIAL}referee/", timedelta(days=1)


@pytest.fixture
def campaign(clock):
    return start()


def post(campaign, act, **typed):
    return client_of("referee").post(f"{PAGE}{act}/", {"opening": current_opening(campaign).id, "key": "k", **typed})


def call(campaign, path, **body):
    return Caller("referee").send("POST", f"{API}{path}/", {"opening": str(current_opening(campaign).id), **body})


def test_a_player_finds_none_of_it(campaign):
    red = client_of("Red")
    assert {red.get(PAGE).status_code, *(red.post(f"{PAGE}{act}/").status_code for act in ACTIONS)} == {404}
    assert Caller("Red").get(f"{API}timetable/").status_code == 404


def test_a_double_click_extends_once(campaign, clock):
    assert [post(campaign, "extend", length="2 jours").status_code for _click in range(2)] == [302, 302]
    assert current_opening(campaign).deadline == clock.now + TURN + 2 * DAY


def test_a_date_is_read_in_the_referees_zone(campaign, clock):
    Person.objects.filter(id=person("referee").id).update(zone="Asia/Tokyo")
    day = clock.now.date() + 9 * DAY
    post(campaign, "extend", deadline=f"{day}T20:00")
    assert current_opening(campaign).deadline.isoformat() == f"{day}T11:00:00+00:00"


@pytest.mark.parametrize(
    ("act", "typed", "cause"),
    [
        ("extend", {"deadline": "2001-01-01T20:00"}, "has passed"),
        ("extend", {"deadline": "9999-12-31T23:59"}, "at most a year"),
        ("extend", {"length": "soon"}, "number and a unit"),
        ("holiday", {"first": "9999-12-31"}, "five years"),
        ("holiday", {"first": "2099-02-02", "last": "2099-02-01"}, "before the first"),
        ("end", {"confirm": "nope", "reason": "Tired"}, "type its name"),
    ],
)
def test_bad_input_comes_back_with_its_cause(campaign, act, typed, cause):
    page = post(campaign, act, **typed)
    assert (page.status_code, cause in page.text) == (400, True)
    assert all(escape(value) in page.text for value in typed.values())


def test_a_hold_that_the_page_did_not_show_stops_resolve_now(campaign, clock):
    def mark(page):
        return page.text.partition('name="hold" value="')[2].partition('"')[0]

    Campaign.objects.update(blind="all")
    before = client_of("referee").get(PAGE)
    clock.run(TURN)
    resolve(campaign)
    refused = post(campaign, "resolve", hold=mark(before))
    assert (refused.status_code, "silence" in refused.text) == (409, False)
    post(campaign, "resolve", hold=mark(refused))
    assert current_opening(campaign).turn == 2


def test_the_pace_form_changes_only_what_was_touched(clock):
    campaign = start(grace=timedelta(minutes=90))
    post(campaign, "pace", rhythm="interval", every=3, unit="days", grace=1, extra_time=6, most_missed="")
    campaign.refresh_from_db()
    assert (campaign.grace, campaign.schedule, campaign.most_missed) == (timedelta(minutes=90), "3d", None)


def test_the_api_keeps_the_clock(campaign, clock):
    day = str(clock.now.date() + 30 * DAY)
    assert call(campaign, "pause").json()["state"] == "paused"
    assert call(campaign, "resume", deadline=(clock.now + DAY).isoformat()).json()["state"] == "open"
    assert refusal(call(campaign, "extend", deadline=f"{day}T20:00"))[0] == 400
    call(campaign, "extend", length="12h")
    assert current_opening(campaign).deadline == clock.now + 1.5 * DAY
    call(campaign, "holidays", first=day)
    call(campaign, "timetable", schedule="lundi 20h Europe/Paris", reminder=None, most_missed=5)
    table = Caller("referee").read(f"{API}timetable/")
    assert (table["schedule"], table["most_missed"]) == ("mon 20:00 Europe/Paris", 5)
    assert table["holidays"] == [{"first": day, "last": day}]
    assert call(campaign, "resolve").json()["turn"] == 2
    assert call(campaign, "end", confirm="trial", reason="Summer.").json()["state"] == "finished"


def test_options_change_from_the_next_turn_and_all_are_told(db):
    campaign = start_shipped()
    years = game_now(campaign).state.scenario.years
    for bad in {"months": 2}, {"years": 0}, {"years": "many"}, {"club_nights": [{}]}:
        assert refusal(call(campaign, "options", options=bad))[0] == 400
    call(campaign, "options", options={"years": 9})
    assert f"Years of war: 9 (was: {years})." in words(only(work(), RED, "notice"))
    form = client_of("referee").get(PAGE).context["forms"]["options"]
    typed = {name: value for name, value in form.initial.items() if name.startswith("options.") and value}
    assert post(campaign, "options", **typed | {"options.club_nights": ["thu"]}).status_code == 302
    assert game_now(campaign).state.scenario.years == years

    resolve(campaign, force=True)

    scenario = game_now(campaign).state.scenario
    assert (scenario.years, scenario.club_nights) == (9, ("thu",))
