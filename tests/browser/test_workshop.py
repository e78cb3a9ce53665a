import pytest
from playwright.sync_api import expect

from campaign.lobby.models import Sketch
from tests.lobby.planning import hosts_client

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_map_is_painted_by_finger_and_by_key_and_outlasts_a_reload(open_tab, audit):
    host = hosts_client()
    page = open_tab("host", phone=True)
    page.goto(host.post("/workshop/", {"blank": "empires", "seats": 2, "columns": 5, "rows": 3}).url)
    board, drawing = page.locator("#board"), page.locator("[name=drawing]")

    board.tap()
    expect(drawing).to_have_value("~ ~ ~ ~ ~\n~ ~ . ~ ~\n~ ~ ~ ~ ~\n")
    for key in "3", "Shift+ArrowLeft", "Shift+ArrowLeft", "Control+z", "8", "ArrowUp", "Enter":
        board.press(key)
    expect(page.locator("#flaws")).to_contain_text("The capital at 0101 is at sea")
    audit(page)

    page.get_by_role("textbox", name="Name").fill("Ys")
    expect(page.locator("#saved")).to_be_visible()
    assert Sketch.objects.get().typed["pins-capital"] == ["0101 Ys"]
    page.reload()
    expect(drawing).to_have_value("~ ~ ~ ~ ~\n~ ^ . ~ ~\n~ ~ ~ ~ ~\n")
