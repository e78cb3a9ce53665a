import pytest
from playwright.sync_api import expect, sync_playwright

from rules.kernel.scenarios import ruleset_names
from tests.visiting import CHROMIUM


@pytest.mark.browser
def test_a_turn_of_the_demo_is_played_on_a_phone_without_javascript(demo):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 375, "height": 700}, java_script_enabled=False)
        page.goto(demo)
        mail = page.locator("#mail")
        expect(mail).to_contain_text("Turn 1")
        assert page.evaluate("document.querySelector('#mail img').naturalWidth") > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 375

        template = page.locator("#orders").input_value()
        page.locator("#orders").fill(template.replace("SCOUT F1 ...", 'NAME F1 "<b>Old</b> Guard"'))
        page.get_by_role("button", name="Send the reply").click()
        expect(mail).to_contain_text("1 order accepted.")

        page.get_by_role("button", name="Bring the deadline forward").click()
        expect(mail).to_contain_text("Turn 2")
        expect(mail).to_contain_text("<b>Old</b> Guard")

        page.get_by_role("link", name="Give orders on the map").click()
        page.get_by_text("Demo", exact=True).click()
        page.get_by_role("button", name="End the turn now").click()
        expect(page.locator("main")).to_contain_text("Turn 3")

        page.get_by_role("button", name="Français").click()
        page.get_by_text("Démo", exact=True).click()
        page.get_by_role("link", name="Essayer un autre jeu").click()
        offered = page.locator("[name=scenario]").evaluate_all("buttons => buttons.map(button => button.value)")
        assert set(ruleset_names()) <= set(offered)
        page.locator("[name=scenario][value=tactics]").click()
        expect(mail).to_contain_text("demo-2")
        expect(mail).to_contain_text("votre tour est alors joué aussitôt")
