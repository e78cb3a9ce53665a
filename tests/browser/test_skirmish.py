import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from rules.kernel.scenarios import parse_scenario
from tests.playing import resolve, send
from tests.visiting import start_loaded

pytestmark = pytest.mark.browser

SCENARIO = '''
ruleset = "skirmish"
order = "seats"
tables = ["""
size 100 70
area wood cover blocks 70,25 90,25 90,45 70,45
"""]
forces = ["RIFLES 40,15\\nLEADER 10,5", "SMG 40,52\\nLEADER 10,65"]
'''


def tap(page, x, y):
    """A point of the table, in centimetres."""
    script = """([x, y]) => {
        const board = document.querySelector(".board"), { origin, step } = JSON.parse(board.dataset.ruler);
        const onBoard = new DOMPoint(origin[0] + x * step[0], origin[1] + y * step[1]);
        const point = onBoard.matrixTransform(board.getScreenCTM());
        return [point.x, point.y];
    }"""
    page.touchscreen.tap(*page.evaluate(script, [x, y]))


def test_a_phone_sees_ranges_moves_and_fires_by_taps(live_server, open_tab, audit):
    campaign = start_loaded(parse_scenario(SCENARIO))
    page = open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    card, rings = page.locator(".map-card"), page.locator(".map-ranges text")

    tap(page, 80, 35)
    expect(card).to_contain_text("80,35 Wood (cover, blocks sight)")
    tap(page, 40, 15)
    expect(card).to_contain_text("Tap the table to move. 3 AP left")
    expect(rings).to_have_text(["1 AP", "2 AP", "3 AP", "rifle 30"])
    tap(page, 40, 25)
    expect(card).to_contain_text("U1 moves 10 cm to 40,25, for 1 AP.")
    expect(rings).to_have_text(["1 AP", "2 AP", "rifle 30"])
    # Five shots, each killing on 3 or more.
    expect(card.get_by_role("button", name="Fire at X2")).to_contain_text("3+, kills 3.3")
    audit(page)
    tap(page, 40, 52)
    expect(card).to_contain_text("1 AP left")
    card.get_by_role("button", name="Fire at X2").tap()
    expect(card.locator(".board-order")).to_have_count(3)
    expect(rings).to_have_text(["rifle 30"])

    saved = sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines
    assert saved == ["MOVE U1 40,25", "FIRE U1 X2", "FIRE U1 X2"]


@pytest.mark.parametrize("lines", [".board-order", "#sheet-list li"])
@pytest.mark.parametrize(("removed", "left"), [(0, ["MOVE", "FIRE"]), (2, ["FIRE", "MOVE"])])
def test_of_two_lines_that_read_the_same_the_chosen_one_is_removed(live_server, open_tab, lines, removed, left):
    campaign = start_loaded(parse_scenario(SCENARIO.replace("40,15", "40,20").replace("40,52", "40,50")))
    send(campaign, "Red", "FIRE U1 X2\nMOVE U1 40,25\nFIRE U1 X2")
    page = open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    expect(page.locator("#sheet-list li")).to_contain_text(["AP left: 2", "AP left: 1", "AP left: 0"])

    tap(page, 40, 20)
    page.locator(lines).nth(removed).get_by_role("button", name="Remove").click()

    expect(page.locator("#sheet-list li a")).to_have_text(left)


def test_a_survivor_is_placed_by_two_taps_and_stays_clear_of_the_card(live_server, open_tab):
    forces = 'forces = ["BIKES 40,15 figures=2\\nLEADER 10,5", "GUN 40,115\\nLEADER 10,115"]'
    scenario = (
        f'ruleset = "skirmish"\nmode = "campaign"\norder = "seats"\nrounds = 1\ntables = ["size 120 120"]\n{forces}'
    )
    campaign = start_loaded(parse_scenario(scenario))
    for name in "Red", "Blue":
        send(campaign, name, "FIRE U1 ANY")
        resolve(campaign, force=True)
    send(campaign, "Red", "REFILL U1")
    page = open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    card = page.locator(".map-card")

    page.get_by_role("button", name="Give an order").tap()
    card.get_by_role("button", name="U1 Bikes").tap()
    expect(card).to_contain_text("Tap your zone to place it.")
    tap(page, 80, 4)

    expect(card).to_contain_text("U1 stands at 80,4.")
    ring = page.locator(".map-ranges circle").first.bounding_box()
    assert ring["y"] + ring["height"] / 2 < card.bounding_box()["y"]
