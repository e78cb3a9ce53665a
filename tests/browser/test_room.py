import pytest
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from tests.playing import resolve, send, start

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("toy")]

ORDER = """(line) => new Promise((done) => {
  document.addEventListener("vedette:ordered", (event) => done(event.detail), { once: true });
  document.dispatchEvent(new CustomEvent("vedette:order", { detail: { line } }));
})"""
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def lines_of(campaign):
    return sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines


def test_text_survives_clicks_a_mail_and_the_end_of_the_turn(open_tab, audit):
    campaign, page = start(), open_tab("Red", phone=True)
    page.goto("/c/trial/S1/")
    sheet, text = page.locator("#sheet"), page.locator("#sheet-text")

    sheet.get_by_role("button", name="Text", exact=True).click()
    text.fill("BDI 4")
    sheet.get_by_role("button", name="Change to BID 4").click()
    expect(text).to_have_value("BID 4")
    assert page.evaluate(ORDER, "SPY S2")["accepted"]
    assert page.evaluate(ORDER, "BID 99")["problems"][0]["cause"] == "You cannot afford it."
    expect(text).to_have_value("BID 4\nSPY Blue")

    send(campaign, "Red", "SPY Red")
    page.evaluate(COME_BACK)
    expect(sheet.locator("ins")).to_have_text("+ SPY Red")
    audit(page)
    sheet.get_by_role("button", name="Keep both").click()
    expect(page.locator("#mark-saved")).to_be_visible()
    assert lines_of(campaign) == ["BID 4", "SPY S2", "SPY S1"]

    text.fill("BID 7")
    resolve(campaign, force=True)
    page.evaluate(COME_BACK)
    sheet.get_by_role("button", name="Go to the new turn").click()
    expect(sheet.locator("h1")).to_have_text("Round 2")
    expect(text).to_have_value("BID 7")
    assert lines_of(campaign) == []


def test_the_form_works_by_keyboard_and_an_act_is_confirmed(open_tab):
    campaign, page = start(), open_tab("Red")
    page.goto("/c/trial/S1/?verb=BID")
    sheet = page.locator("#sheet")

    sheet.get_by_label("Number").fill("3")
    page.keyboard.press("Enter")
    sheet.get_by_role("button", name="Remove BID 3").press("Enter")
    expect(sheet.get_by_text("No orders yet.")).to_be_visible()
    expect(page.locator("#sheet-list")).to_be_focused()

    assert not page.evaluate(ORDER, "YIELD")["accepted"]
    assert not game_now(campaign).step.is_over
    sheet.get_by_role("button", name="Confirm").press("Enter")
    expect(sheet.locator("h1")).to_have_text("The campaign is over")
