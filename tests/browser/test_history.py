import json
import re

import pytest
from playwright.sync_api import expect

from campaign.archive import rolls
from campaign.journal.models import Entry
from tests.playing import drop_triggers, resolve, start
from tests.visiting import start_shipped

pytestmark = pytest.mark.browser


@pytest.fixture
def at_turn_four(live_server):
    campaign = start_shipped()
    for _turn in range(3):
        resolve(campaign, force=True)


def shows(page, turn):
    expect(page.locator("[data-words] h2")).to_contain_text(f"Turn {turn}:")


def test_the_slider_follows_the_keyboard_keeps_the_zoom_and_plays_to_the_end(open_tab, at_turn_four, audit):
    page = open_tab("Red", phone=True, reduced_motion="reduce")
    page.goto("/c/trial/S1/history/")
    page.get_by_label("Zoom in").click()
    page.get_by_role("slider").press("ArrowLeft")
    shows(page, 3)
    zoomed = page.locator(".map-stage").bounding_box()

    page.get_by_role("slider").press("Home")
    shows(page, 1)
    expect(page.locator(".map-title")).to_contain_text("Turn 1")
    assert page.locator(".map-stage").bounding_box() == pytest.approx(zoomed, abs=1)
    expect(page).to_have_url(re.compile(r"turn=1$"))

    page.get_by_label("Play the turns").press("Enter")
    shows(page, 4)
    expect(page.get_by_label("Play the turns")).to_have_attribute("aria-pressed", "false")
    audit(page)


def test_a_late_answer_is_not_shown(open_tab, at_turn_four):
    page, held = open_tab("Red"), []
    page.route("**/1.json", lambda route: held.append(route))
    page.goto("/c/trial/S1/history/")
    with page.expect_request("**/1.json"):
        page.get_by_role("slider").press("Home")
    page.get_by_role("slider").press("ArrowRight")

    held[0].continue_()

    shows(page, 2)
    expect(page).to_have_url(re.compile(r"turn=2$"))


def test_without_scripts_a_turn_is_typed(open_tab, at_turn_four):
    page = open_tab("Red", java_script_enabled=False)
    page.goto("/c/trial/S1/history/")
    page.get_by_role("textbox", name="Turn").fill("2")
    page.get_by_role("button", name="Show").click()

    shows(page, 2)


def test_the_browser_checks_the_dice_itself_and_finds_a_tampered_roll(open_tab, toy, audit):
    campaign = start(rounds=1)
    resolve(campaign, force=True)
    page = open_tab("Red")
    page.goto("/c/trial/dice/")

    def findings(pasted):
        page.get_by_label("The fingerprint at the foot").fill(pasted)
        page.get_by_role("button", name="Check in my browser").click()
        expect(page.locator("progress")).to_be_hidden()
        return [note.get_attribute("data-finding") for note in page.locator("[data-finding]:visible").all()]

    wrapped = f"> will reveal:\n> {campaign.commitment[:40]}\n> {campaign.commitment[40:].upper()}"
    assert findings(wrapped) == ["same", "true"]
    assert findings("ab" * 32) == ["other", "true"]
    assert findings("abc") == ["unreadable"]

    drop_triggers()
    entry = Entry.objects.filter(tag="kernel.rolled").first()
    roll = json.loads(entry.text)
    Entry.objects.filter(id=entry.id).update(text=json.dumps(roll | {"faces": [roll["faces"][0] % 6 + 1]}))
    rolls._audit.cache_clear()  # as a few minutes would

    assert findings(campaign.commitment) == ["same", "false"]
    audit(page)
