import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from tests.visiting import start_shipped

pytestmark = pytest.mark.browser


def test_a_phone_gives_war_machine_orders_by_taps(live_server, open_tab):
    campaign, page = start_shipped("warmachine"), open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    card = page.locator(".map-card")

    def tap(selector):
        box = page.locator(selector).bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap('[data-token="A3"]')
    expect(card).to_contain_text("A3 Corwin")
    expect(card.locator('[data-shortcut="TACTIC A3 TRAP"]')).to_be_attached()
    tap('.areas [data-area="0306"]')
    expect(page.locator('.arrows [data-order="A3"]')).to_contain_text("A3 reaches Meslin (0306) on day")
    expect(card.get_by_role("button", name="Remove MOVE A3 0306")).to_be_attached()
    card.locator('[data-shortcut="TACTIC A3 TRAP"]').tap()
    expect(card.get_by_role("button", name="Remove TACTIC A3 TRAP")).to_be_attached()

    tap('.areas [data-area="0704"]')
    card.get_by_role("button", name="Send A2").tap()
    expect(page.locator('.arrows [data-order="A2"]')).to_contain_text("A2 reaches 0704 on day 3")

    page.reload()
    tap('[data-token="A1"]')
    expect(card).to_contain_text("Tap where it should go.")
    tap('.areas [data-area="0104"]')  # over a week away, so it is not lit
    expect(card.get_by_role("button", name="Remove MOVE A1 0104")).to_be_attached()

    saved = sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines
    assert saved == ["MOVE A3 0306", "TACTIC A3 TRAP", "MOVE A2 0704", "MOVE A1 0104"]
