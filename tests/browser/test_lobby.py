import re

import pytest
from playwright.sync_api import expect

from tests.lobby.planning import hosts_client, link_sent_to

pytestmark = pytest.mark.browser


def test_the_preview_follows_the_form_and_a_guest_hears_of_a_clash_as_they_type(open_tab, audit):
    hosts_client()
    host = open_tab("host", phone=True)
    host.goto("/new/")
    host.get_by_role("button", name="Choose Empires").click()
    host.wait_for_url(re.compile("/edit/"))
    host.get_by_label("Years of war").fill("1")
    expect(host.locator("#preview")).to_contain_text("6 turns")
    host.get_by_role("button", name="Another map").click()
    expect(host.locator("[name=draw]")).to_have_value("1")
    expect(host.locator("#preview .map-window")).to_be_visible()
    audit(host)
    host.get_by_label("Name of your side").fill("Bretonnia")
    host.keyboard.press("Enter")
    host.get_by_label("Their addresses").fill("Ann <ann@example.org>")
    host.get_by_role("button", name="Send the invitations").click()
    expect(host.get_by_text("1 invitation is on its way.")).to_be_visible()

    ann = open_tab(timezone_id="Europe/Paris")
    ann.goto(link_sent_to("ann@example.org"))
    expect(ann.get_by_label("Time zone")).to_have_value("Europe/Paris")
    ann.get_by_label("Name of your side").fill("bretonnia")
    expect(ann.get_by_text("Another seat has that name.")).to_be_visible()
    ann.get_by_label("Name of your side").fill("Kislev")
    ann.keyboard.press("Enter")
    expect(ann).to_have_url(re.compile("/plans/"))
