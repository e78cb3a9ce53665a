"""Pacts, gifts and a tabletop battle of Empires, through the page's own forms."""

import re

import pytest

from campaign.roster.services import Contact
from campaign.turns.events import ActSubmitted
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from campaign.turns.starting import start_campaign
from rules.kernel.heraldry import COLOURS
from rules.kernel.scenarios import parse_scenario
from tests.mail.test_tabletop import SCENARIO
from tests.playing import TURN, journalled, resolve, send
from tests.visiting import client_of

CODES = {"Red": "S1", "Blue": "S2"}
PEACE = {"realm": "S2", "terms": "PEACE", "deadlines": "6", "secrecy": "SECRET"}
I_WON = {"winner": "ME", "scale": "MAJOR", "lost": "0", "killed": "400"}


class Page:
    """The diplomacy page as it was when it was loaded."""

    def __init__(self, who):
        self.client, self.url = client_of(who), f"/c/club/{CODES[who]}/diplomacy/"
        self.text = self.client.get(self.url).text
        self.forms = re.findall(r"<form.*?</form>", self.text, re.S)

    def press(self, label):
        button = rf'name="line" value="([^"]*)">[^<]*{label}'
        form = next(form for form in self.forms if re.search(button, form))
        return self._post(form, {"line": re.search(button, form)[1]})

    def fill(self, affair, values):
        form = next(form for form in self.forms if f'name="{affair}' in form)
        id = re.search(r'name="affair" value="([^"]*)"', form)[1]
        return self._post(form, {f"{id}-{name}": value for name, value in values.items()})

    def _post(self, form, data):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        return self.client.post(self.url, hidden | data, follow=True)


@pytest.fixture
def campaign(clock):
    players = [(name, Contact(f"{name.lower()}@example.org")) for name in CODES]
    loaded, referee = parse_scenario(SCENARIO), Contact("referee@example.org")
    return start_campaign(loaded=loaded, slug="club", referee=referee, players=players, schedule=Interval(TURN), seed=1)


@pytest.fixture
def battle(campaign):
    while not current_opening(campaign).is_window:
        send(campaign, "Red", "MOVE F1 S")
        send(campaign, "Blue", "MOVE F1 N")
        resolve(campaign, force=True)
    return lambda: game_now(campaign).state.war.battles[0]


def sheet(campaign, name):
    return sheet_of(current_opening(campaign), campaign.seats.get(name=name)).lines


def test_a_pact_is_proposed_signed_taken_back_and_signed_again(campaign):
    assert "binds nobody until Blue signs" in Page("Red").fill("pact", PEACE).text
    assert "Offer P1" not in Page("Blue").text
    resolve(campaign, force=True)
    offer = Page("Blue")

    assert "1 order accepted" in offer.press("Accept").text
    assert "Accept and sign" not in Page("Blue").text
    Page("Blue").press("Take it back")
    assert sheet(campaign, "Blue") == []
    offer.press("Accept")
    resolve(campaign, force=True)

    assert "It binds for 5 more deadlines" in Page("Red").text


def test_tribute_alone_needs_its_sum_and_each_proposal_is_taken_back_alone(campaign):
    tribute = PEACE | {"terms": "TRIBUTE"}
    assert Page("Red").fill("pact", tribute).status_code == 400
    Page("Red").fill("pact", PEACE)
    Page("Red").fill("pact", tribute | {"tribute": "-2"})
    Page("Red").press("Take it back")

    assert sheet(campaign, "Red") == ["PACT S2 TRIBUTE -2 6 SECRET"]


def test_a_form_from_a_closed_turn_is_refused_and_keeps_what_was_typed(campaign):
    old = Page("Red")
    resolve(campaign, force=True)

    response = old.fill("pact", PEACE | {"deadlines": "17"})

    assert (response.status_code, sheet(campaign, "Red")) == (409, [])
    assert "Turn 1 had closed" in response.text
    assert 'value="17"' in response.text


@pytest.mark.parametrize("data", [{"opening": "x"}, {"affair": "nothing"}, {"line": "\0"}, {"line": "SIGN P9"}, {}])
def test_a_bad_post_is_refused(campaign, data):
    page = Page("Red")

    assert page.client.post(page.url, {"opening": current_opening(campaign).id} | data).status_code == 400


def test_the_war_room_leads_to_the_result_form_until_it_is_filled(campaign, battle):
    link = "/c/club/S1/diplomacy/#battle"
    assert link in client_of("Red").get("/c/club/S1/").text

    Page("Red").fill("battle", I_WON)

    assert "give your answer" not in client_of("Red").get("/c/club/S1/").text


def test_a_result_is_reported_once_and_confirmed(campaign, battle):
    red = Page("Red")
    assert red.text.index("Battle sheet") < red.text.index("Messages")
    assert " checked" not in red.text

    assert [red.fill("battle", I_WON).status_code for _click in range(2)] == [200, 200]
    blue = Page("Blue")
    assert "Red reports: a major victory for Red" in blue.text
    assert [blue.press("Confirm").status_code for _click in range(2)] == [200, 200]

    assert (battle().settled.scale, sorted(battle().settled.fallen)) == ("major", [0, 400])
    assert len(journalled(campaign, ActSubmitted)) == 2


def test_a_result_corrected_meanwhile_is_not_confirmed_unseen(campaign, battle):
    unreported = Page("Blue")
    Page("Red").fill("battle", I_WON)
    blue = Page("Blue")
    Page("Red").fill("battle", I_WON | {"scale": "MASSACRE"})

    late = unreported.fill("battle", I_WON | {"killed": "123"})
    assert (late.status_code, "KILLED 123" in late.text, battle().is_disputed) == (409, True, False)
    assert (blue.press("Confirm").status_code, battle().settled) == (409, None)
    Page("Blue").press("Dispute")
    assert "Disputed" in Page("Red").text


def test_losses_beyond_the_army_come_back_with_the_rules_reason(campaign, battle):
    response = Page("Red").fill("battle", I_WON | {"killed": "99999"})

    assert (response.status_code, battle().claims) == (400, {})
    assert "cannot have 99999 points fallen" in response.text
    assert 'value="99999"' in response.text
    assert Page("Red").fill("battle", I_WON | {"winner": "", "scale": "DRAW"}).status_code == 200


def test_the_dice_take_both_sides(campaign, battle):
    Page("Red").press("Ask for the dice")
    assert battle().mode == "tabletop"
    Page("Blue").press("Agree to the dice")
    assert battle().mode == "auto"


def test_the_colours_are_those_of_the_map(campaign):
    assert f".side-S2 {{ --side: {COLOURS[1]}; }}" in client_of("Red").get("/c/club/S1/diplomacy/colours.css").text
