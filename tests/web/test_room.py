import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.mail.inbound.door import receive
from campaign.turns.events import MessageSent
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from tests.mail.post import RED, only, reply, work
from tests.playing import journalled, resolve, send, start
from tests.visiting import client_of, start_shipped

pytestmark = pytest.mark.usefixtures("db", "toy")
ROOM = "/c/trial/S1/"


class Page:
    """Red's war room in a browser without scripts."""

    def __init__(self, orders="", **options):
        self.campaign, self.client = start(**options), client_of("Red")
        if orders:
            send(self.campaign, "Red", orders)
        self.show(self.client.get(ROOM))

    def show(self, response):
        self.status, self.html = response.status_code, response.content.decode()
        self.fields = {
            name: html.unescape(value)
            for name, value in re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', self.html)
        }
        typed = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", self.html, re.DOTALL)
        self.text = html.unescape(typed[1]) if typed else ""

    def post(self, name, value="", url=ROOM, **fields):
        return self.client.post(url, {**self.fields, "text": self.text, name: value, **fields}, follow=True)

    def press(self, name, value="", **fields):
        self.show(self.post(name, value, **fields))

    def confirmation(self):
        name, value, query = re.search(r'name="(\w+)" value="([^"]*)" formaction="([^"#]+)', self.html).groups()
        return name, html.unescape(value), ROOM + query

    @property
    def sheet(self):
        return sheet_of(current_opening(self.campaign), self.campaign.seats.get(code="S1"))

    @property
    def purse(self):
        return game_now(self.campaign).view("S1").purse


def test_only_the_holder_gets_in():
    start()
    for name in "Blue", "referee":
        client = client_of(name)
        answers = client.get(ROOM), client.get(f"{ROOM}sheet/stamp/"), client.post(f"{ROOM}sheet/check/")
        assert {answer.status_code for answer in (*answers, client.post(ROOM, {"add": "BID 1"}))} == {404}


def test_the_form_gives_an_order_and_keeps_a_bad_value():
    page = Page()
    page.press("pick", "BID")
    assert page.fields["picked"] == "BID 0"

    page.press("fill", **{"bid-0-coins": "5000"})
    assert page.status == 400
    assert 'value="5000"' in page.html

    page.press("fill", **{"bid-0-coins": "21"})
    assert (page.status, page.sheet.lines) == (400, [])
    assert "You cannot afford it." in page.html

    page.press("fill", **{"bid-0-coins": "5"})
    assert (page.status, page.sheet.lines, page.text) == (200, ["BID 5"], "BID 5")


def test_adding_and_removing_keep_unsaved_text_and_it_can_then_be_saved():
    page = Page("BID 3\nSPY Blue")
    page.text += "\n# later\nspy red"

    page.press("remove", "SPY S2")
    page.press("add", "BID 4")
    assert (page.sheet.lines, page.text) == (["BID 4"], "# later\nspy red\nBID 4")

    page.press("save")
    assert (page.status, page.sheet.lines) == (200, ["SPY S1", "BID 4"])


def test_a_suggestion_mends_its_line():
    page = Page("BID 3")
    page.press("save", text="BDI 4")
    assert (page.status, page.sheet.lines, page.text) == (400, ["BID 3"], "BDI 4")

    page.press("mend", html.unescape(re.search(r'name="mend" value="([^"]+)"', page.html)[1]))

    assert page.text == "BID 4"


@pytest.mark.parametrize(
    ("choice", "lines"),
    [("mine", ["BID 4", "SPY S1"]), ("theirs", ["BID 9", "SPY S2"]), ("both", ["BID 4", "SPY S2"])],
)
def test_a_save_over_a_mail_shows_the_change_and_offers_a_choice(choice, lines):
    page = Page("BID 3\nSPY Red")
    send(page.campaign, "Red", "BID 9\nCANCEL SPY\nSPY Blue")

    for _twice in range(2):
        page.press("save", text="BID 4\nSPY Red")
        assert (page.status, page.text) == (409, "BID 4\nSPY Red")
        assert "+ BID 9" in page.html

    page.press(choice)
    assert (page.status, page.sheet.lines) == (200, lines)


def test_a_click_does_not_replace_a_mailed_order_unseen():
    page = Page()
    send(page.campaign, "Red", "BID 9")

    page.press("add", "BID 1")
    assert (page.status, page.sheet.lines) == (409, ["BID 9"])

    page.press("add", "BID 1")
    assert page.sheet.lines == ["BID 1"]


def test_ready_by_mail_is_no_conflict():
    page = Page("BID 3")
    send(page.campaign, "Red", "READY")

    page.press("save", text="BID 4")

    assert (page.status, page.sheet.lines, page.sheet.is_ready) == (200, ["BID 4"], True)


@pytest.mark.parametrize(("name", "fields"), [("add", {"add": "BEG"}), ("save", {"text": "beg\nSAY TO Blue: alms"})])
def test_an_act_is_confirmed_first_and_a_double_click_does_it_once(name, fields):
    page = Page()
    page.press(name, **fields)
    assert page.purse == 20

    for _click in range(2):
        assert page.post(*page.confirmation()).status_code == 200

    assert page.purse == 21
    assert len(journalled(page.campaign, MessageSent)) == (name == "save")


def test_orders_for_a_closed_turn_wait_to_be_saved_again():
    page = Page()
    resolve(page.campaign, force=True)

    page.press("save", text="BID 4")
    assert (page.status, page.sheet.lines, page.text) == (409, [], "BID 4")
    assert "for turn 2" in page.html

    page.press("save")
    assert page.sheet.lines == ["BID 4"]


def test_a_finished_campaign_still_shows_what_was_typed():
    page = Page(rounds=1)
    resolve(page.campaign, force=True)

    page.press("save", text="BID 4")

    assert (page.status, page.text) == (409, "BID 4")
    assert "The campaign is over" in page.html


def test_ready_waits_for_unsaved_text():
    page = Page()
    page.press("ready", "yes", text="BID 1")
    assert (page.status, page.sheet.is_ready) == (400, False)

    page.press("save")
    page.press("ready", "yes")
    assert page.sheet.is_ready


def test_extending_and_resigning_are_confirmed():
    page = Page(extra_time=timedelta(days=2))
    opening = current_opening(page.campaign)
    page.press("extend", length="86400")
    assert current_opening(page.campaign).deadline == opening.deadline
    page.show(page.post(*page.confirmation(), length="86400"))
    assert current_opening(page.campaign).deadline == opening.deadline + timedelta(days=1)

    page.press("resign")
    assert page.client.get(ROOM).status_code == 200
    page.post(*page.confirmation())
    assert page.client.get(ROOM).status_code == 404


def test_the_stamp_moves_with_ones_own_sheet_and_not_with_a_rivals():
    page = Page()

    def stamp():
        return page.client.get(f"{ROOM}sheet/stamp/").json()["stamp"]

    first = stamp()
    send(page.campaign, "Blue", "BID 1\nREADY")
    assert stamp() == first
    send(page.campaign, "Red", "BID 1")
    assert stamp() != first


def test_an_argument_named_key_does_not_garble_its_form():
    campaign, client = start_shipped(), client_of("Red")
    policy = next(verb for verb in game_now(campaign).ruleset.verbs if verb.name == "POLICY")

    page = client.get(ROOM, {"verb": "POLICY 1"}).content.decode()

    assert 'name="picked" value="POLICY 1"' in page
    assert re.findall(r'name="pick" value="POLICY (\d)"', page) == [str(n) for n in range(len(policy.forms))]


def test_a_window_shows_what_is_owed():
    assert "Who won?" in Page(duel="tabletop").html


@pytest.mark.parametrize("junk", ["a\x00", "9" * 5000, "<b>é²", "x\n" * 6000], ids=["nul", "long", "markup", "many"])
def test_junk_in_any_field_is_no_crash(junk):
    page = Page("BID 1")
    for name in "add", "remove", "mend", "pick", "extend", "both", "fill":
        assert page.post(name, junk, revision=junk, picked=junk, length=junk, nonce=junk).status_code in (200, 400, 409)
    assert page.post("save", editor=junk).status_code == 409
    assert "<b>é" not in page.post("save", text=junk).content.decode()
    assert page.sheet.lines == ["BID 1"]


def test_queries_do_not_grow_with_turns():
    page, counts = Page(rounds=9), []
    for _turn in range(4):
        resolve(page.campaign, force=True)
        with CaptureQueriesContext(connection) as queries:
            page.client.get(ROOM)
        counts.append(len(queries))
    assert counts[0] == counts[-1]


def test_a_mail_that_is_still_unread_is_seen_before_a_later_save():
    page = Page()
    receive(reply(only(work(), RED), "BID 5").as_bytes())
    page.press("save", text="BID 2")
    assert (page.status, page.sheet.lines) == (409, ["BID 5"])
