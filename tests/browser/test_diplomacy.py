import pytest
from playwright.sync_api import expect

from tests.playing import send
from tests.visiting import start_shipped

pytestmark = pytest.mark.browser


def test_a_message_arrives_by_itself_spares_the_draft_and_is_marked_read(open_tab):
    campaign = start_shipped()
    page = open_tab("Red", phone=True)
    page.clock.install()
    page.goto("/c/trial/S1/diplomacy/with/S2/")
    page.get_by_label("Your message").fill("Half a thought")

    send(campaign, "Blue", "SAY TO Red: Peace?")
    with page.expect_response("**/read/"):
        page.clock.run_for(10_000)

    expect(page.locator(".bubble")).to_contain_text("Peace?")
    page.get_by_label("Your message").press("Control+Enter")
    expect(page.locator(".bubble.own")).to_contain_text("Half a thought")
