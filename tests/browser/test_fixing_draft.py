import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import game_now
from tests.visiting import start_shipped


@pytest.mark.browser
def test_an_override_is_tapped_previewed_and_committed(open_tab, audit):
    campaign = start_shipped()
    page = open_tab("referee", phone=True)
    page.goto("/c/trial/referee/override/")

    page.locator("[data-token=S1F1]").click(force=True)
    page.locator("[data-verb=REMOVE]").first.click()
    expect(page.locator(".board-verdict")).to_have_text("Added to the draft.")
    expect(page.locator("[data-token=S1F1]")).to_have_count(0)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Red gets this mail")).to_be_visible()
    audit(page)
    assert "F1" in game_now(campaign).state.realms["S1"].forces

    page.get_by_label("Reason").fill("It was never raised.")
    page.get_by_role("button", name="Commit").click()
    expect(page.get_by_text("The override is made")).to_be_visible()
    assert "F1" not in game_now(campaign).state.realms["S1"].forces
