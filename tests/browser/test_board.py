import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from tests.visiting import start_shipped

pytestmark = pytest.mark.browser
ROOM = "/c/trial/S1/"


@pytest.fixture
def campaign(live_server):
    return start_shipped()


def saved(campaign):
    return sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def home(page, campaign):
    return page.locator(f'.areas [data-area="{game_now(campaign).view("S1").realm.forces["F1"].hex}"]')


def test_the_map_is_dragged_and_zoomed_with_a_mouse(campaign, open_tab):
    page = open_tab("Red")
    page.goto(ROOM)
    hex = home(page, campaign)
    width = hex.bounding_box()["width"]

    page.mouse.move(*middle(hex))
    page.mouse.wheel(0, -100)
    expect(page.locator(".map-hint")).to_be_visible()
    assert hex.bounding_box()["width"] == width

    page.mouse.dblclick(*middle(hex))
    assert hex.bounding_box()["width"] == pytest.approx(2 * width, abs=1)

    x, y = middle(hex)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 30, y + 20, steps=2)
    page.mouse.up()
    assert middle(hex) == pytest.approx((x - 30, y + 20), abs=2)
    expect(page.locator(".map-card")).to_be_hidden()

    page.get_by_role("button", name="Recentre the map").click()
    assert hex.bounding_box()["width"] == pytest.approx(width, abs=1)


def test_a_phone_pinches_and_gives_an_order_in_three_taps(campaign, open_tab, audit):
    page = open_tab("Red", phone=True)
    page.goto(ROOM)
    hex, card = home(page, campaign), page.locator(".map-card")
    (x, y), width = middle(hex), hex.bounding_box()["width"]

    touch = page.context.new_cdp_session(page)
    for kind, reach in ("touchStart", 40), ("touchMove", 60), ("touchEnd", 0):
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert hex.bounding_box()["width"] == pytest.approx(1.5 * width, abs=2)

    page.touchscreen.tap(*middle(page.locator('[data-token="F1"]')))
    expect(card).to_contain_text("In sight now")
    expect(card.get_by_role("button", name="Move", exact=True)).to_be_visible()
    audit(page)
    card.get_by_role("button", name="Move", exact=True).tap()
    goal = card.locator("[data-step]").get_attribute("data-likely").split()[0]
    page.touchscreen.tap(*middle(page.locator(f'.areas [data-area="{goal}"]')))

    expect(card).to_contain_text("Order given.")
    expect(page.locator('.arrows [data-order="F1"]')).to_contain_text(f"F1 marches on {goal}")
    assert saved(campaign) == [f"MOVE F1 {goal}"]

    page.touchscreen.tap(*middle(page.locator('[data-token="F1"]')))
    card.get_by_role("button", name=f"Remove MOVE F1 {goal}").tap()
    expect(page.locator('.arrows [data-order="F1"]')).to_have_count(0)
    assert saved(campaign) == []


def test_an_order_is_given_by_keyboard_alone(campaign, open_tab):
    view = game_now(campaign).view("S1")
    north = view.world.board.towards(view.realm.forces["F1"].hex, "N")
    page = open_tab("Red")
    page.goto(ROOM)

    page.get_by_role("button", name="Give an order").focus()
    for focused in '[data-piece="F1"]', '[data-verb="MOVE"]', ".map-window":
        page.keyboard.press("Enter")
        expect(page.locator(focused)).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(page.locator(".map-voice")).to_contain_text(north)
    page.keyboard.press("Enter")

    expect(page.locator(".map-voice")).to_contain_text("Order given.")
    assert saved(campaign) == [f"MOVE F1 {north}"]
    page.keyboard.press("Escape")
    expect(page.locator(".map-card")).to_be_hidden()
    expect(page.locator(".map-window")).to_be_focused()
