import pytest
from playwright.sync_api import expect, sync_playwright

from tests.visiting import CHROMIUM


@pytest.mark.browser
def test_the_demo_lends_the_referees_console_and_takes_it_back(demo):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto(demo)
        page.get_by_text("Demo", exact=True).click()
        page.get_by_role("button", name="Be the referee").click()
        expect(page.locator("main")).to_contain_text("Who has ordered")

        page.get_by_text("Demo", exact=True).click()
        page.get_by_role("button", name="Be the player again").click()
        expect(page.locator("#mail")).to_contain_text("Turn 1")
        assert page.goto(demo.replace("/demo/", "/c/demo/referee/")).status == 404
