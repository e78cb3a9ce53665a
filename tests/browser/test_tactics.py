import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from rules.kernel.scenarios import parse_scenario
from tests.visiting import start_loaded

pytestmark = pytest.mark.browser

SCENARIO = '''
ruleset = "tactics"
order = "seats"
map = """
HW....
......
......
......
....WH

owner 1 A1 B1
owner 2 E5 F5
unit 1 TANK A2
unit 2 RECON D2
"""
'''


def test_a_phone_moves_fires_and_buys_by_taps(live_server, open_tab, audit):
    campaign = start_loaded(parse_scenario(SCENARIO))
    page = open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    card, lit = page.locator(".map-card"), page.locator(".map-overlay .likely")

    def tap(cell):
        box = page.locator(f'.areas [data-area="{cell}"]').bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap("A2")
    expect(card).to_contain_text("Tap a lit place to go there.")
    tap("C2")
    expect(card).to_contain_text("Route: A2 B2 C2.")
    expect(card.get_by_role("button", name="Fire at X1 Recon")).to_contain_text("deals 6")
    expect(lit).to_have_count(1)
    audit(page)
    tap("D2")
    expect(card).to_contain_text("Expected damage: 6.0 HP")
    expect(page.locator('.arrows [data-order="U1"]')).to_have_count(2)

    card.get_by_role("button", name="Close").tap()
    tap("B1")
    card.get_by_role("button", name="Bazooka").tap()
    expect(card).to_contain_text("Bazooka costs 3, which leaves 4.")

    saved = sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines
    assert saved == ["MOVE U1 C2", "FIRE U1 X1", "BUY BAZOOKA B1"]
