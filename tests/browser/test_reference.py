import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_calculator_answers_as_one_types_and_its_address_follows(open_tab, audit):
    page = open_tab(phone=True)
    page.goto("/calculator/")
    page.get_by_text("Losses for each row").click()
    heads = page.get_by_label("Heads", exact=True).first

    heads.fill("5")
    expect(heads).to_have_attribute("aria-invalid", "true")
    heads.fill("400")
    expect(page.locator(".working.side-a tr").last).to_contain_text("100")
    expect(heads).to_be_focused()
    expect(page.locator(".errorlist")).to_have_count(0)
    expect(page.locator("#rows table")).to_be_visible()

    page.get_by_role("button", name="Roll").click()
    expect(page).to_have_url(re.compile("a-size=400.*roll_b="))
    story = page.locator("#story").inner_text()
    assert f"A rolls {page.locator('#id_roll_a').input_value()}:" in story
    page.reload()
    assert page.locator("#story").inner_text() == story
    audit(page)


def test_a_search_leads_to_a_highlighted_rule(open_tab, audit):
    page = open_tab(phone=True)
    page.goto("/rules/")

    page.get_by_role("searchbox").fill("WOUNDED dead")
    page.get_by_role("link", name="Dead and wounded").click()

    expect(page.locator(".rule:target")).to_contain_text("Half the losses")
    expect(page.locator(".rule:target")).to_be_in_viewport()
    audit(page)
