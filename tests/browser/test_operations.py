import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from rules.kernel.scenarios import parse_scenario
from tests.operations.valley import BANK, FORD, VALLEY
from tests.visiting import start_loaded

pytestmark = pytest.mark.browser


def test_a_phone_attacks_strikes_and_chooses_by_taps(live_server, open_tab, audit):
    campaign = start_loaded(parse_scenario(VALLEY))
    page = open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    card = page.locator(".map-card")

    def tap(selector):
        page.locator(".map-window").scroll_into_view_if_needed()
        box = page.locator(selector).last.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap('.pieces [data-token="E1"]')
    card.get_by_role("button", name="Fame").tap()
    expect(card).to_contain_text("CHOOSE E1 2")
    card.get_by_role("button", name="Close").tap()

    tap(f'.areas [data-area="{BANK}"]')
    expect(card).to_contain_text("Tap a lit place to go there.")
    audit(page)
    tap(f'.areas [data-area="{FORD}"]')
    expect(card).to_contain_text("Bank → Old Ford, to attack there.")
    expect(page.locator(f'.arrows [data-order="{BANK}"]')).to_have_count(1)

    tap(f'.areas [data-area="{FORD}"]')
    card.get_by_role("button", name="Strike with U4 Bomber").tap()
    expect(card).to_contain_text("flight by")

    saved = sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines
    assert saved == ["CHOOSE E1 2", f"MOVE {BANK} {FORD}", f"STRIKE U4 {FORD}"]
