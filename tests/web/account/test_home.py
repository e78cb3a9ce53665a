import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from campaign.lobby.models import Plan
from campaign.roster.models import Campaign
from campaign.turns.agenda import commitments_of
from campaign.turns.deadlines import move_deadline, set_state
from campaign.turns.models import Sheet
from campaign.turns.schedules import Interval
from tests.playing import TURN, resolve, send, start
from tests.visiting import client_of, person


def home_of(name):
    return re.sub(r'value="\w{64}"', "", client_of(name).get("/").text)


def feed_of(client):
    return re.search(r'value="(http[^"]+\.ics)"', client.get("/settings/").text)[1]


def events(client, url):
    return Calendar.from_ical(client.get(url).content).walk("VEVENT")


def test_the_most_urgent_campaign_comes_first():
    resolve(start(slug="over", rounds=1), force=True)
    start("Blue", "Red", slug="theirs", one_at_a_time=True)
    set_state(start(slug="stuck"), Campaign.State.HELD, "silence")
    send(start(slug="set"), "Red", "READY")
    send(start(slug="sent"), "Red", "BID 1")
    start(slug="later")
    start(slug="soon", schedule=Interval(timedelta(hours=2)))

    page = home_of("Red")

    assert re.findall(r'href="/c/(\w+)/S', page) == ["soon", "later", "sent", "set", "stuck", "theirs", "over"]
    badges = ["Orders due", "Orders due", "Orders in", "Ready", "Held", "Waiting for others", "Finished"]
    assert re.findall(r'"badge">\s*(.*?)\s*<', page) == badges
    assert "2 turns await you" in page
    assert re.findall(r'href="/c/(\w+)/referee/"', home_of("referee"))[0] == "stuck"


def test_my_page_does_not_tell_whether_a_rival_has_ordered():
    campaign = start(grace=timedelta(hours=6))
    send(campaign, "Red", "BID 2")
    before = home_of("Red")

    send(campaign, "Blue", "BID 1\nREADY")

    assert home_of("Red") == before


def test_my_orders_show_even_if_their_cache_is_lost():
    send(start(), "Red", "BID 2")
    Sheet.objects.all().delete()

    assert [each.standing for each in commitments_of(person("Red"))] == ["ordered"]


def test_more_campaigns_take_no_more_queries():
    def queries_with(slug):
        start("Referee Ann", "Blue", slug=slug)
        Plan.objects.create(host=person("referee"), is_draft=False, seats=2, title=f"plan {slug}")
        client = client_of("referee")
        with CaptureQueriesContext(connection) as queries:
            assert f"plan {slug}" in client.get("/").text
        return len(queries)

    assert queries_with("one") == queries_with("two") == queries_with("three")


def test_only_a_host_is_offered_a_new_campaign(settings):
    assert "/new/" not in home_of("Red")
    settings.VEDETTE_HOSTS = "anyone"
    assert "/new/" in home_of("Red")


def test_a_moved_deadline_is_the_same_event_at_its_new_time(client, clock):
    campaign = start()
    start("Blue", "Red", slug="theirs", one_at_a_time=True)
    url = feed_of(client_of("Red"))
    [before] = events(client, url)

    move_deadline(campaign.id, clock.now + 2 * TURN)

    [after] = events(client, url)
    assert (before.start, after.start, after["uid"]) == (clock.now + TURN, clock.now + 2 * TURN, before["uid"])
    assert after["summary"] == "trial: deadline of turn 1 (Red)"


def test_a_replaced_or_altered_calendar_link_is_a_404(client):
    red = client_of("Red")
    old = feed_of(red)

    red.post("/settings/calendar/")

    new = feed_of(red)
    forged = new.replace(person("Red").id.hex, person("Blue").id.hex)
    assert [client.get(url).status_code for url in (old, new, forged, "/calendar/%00.ics")] == [404, 200, 404, 404]
