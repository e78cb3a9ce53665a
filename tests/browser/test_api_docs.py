import pytest
from playwright.sync_api import expect

from tests.playing import start

pytestmark = pytest.mark.browser


def test_a_token_from_its_page_draws_a_map_in_the_docs(toy, open_tab, audit, live_server):
    start()
    page, addresses = open_tab("Red", phone=True), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/settings/tokens/")
    page.get_by_label("Name").fill("Trial")
    page.get_by_role("button", name="Make the token").click()
    secret = page.input_value("#secret")
    audit(page)

    page.goto("/api/docs/")
    page.click("button.authorize")
    page.fill(".auth-container input", secret)
    page.click(".auth-btn-wrapper .authorize")
    page.click(".btn-done")
    page.click("#operations-orders-save_sheet .opblock-summary-control")
    route = page.locator("#operations-knowledge-get_map_png")
    route.locator(".opblock-summary-control").click()
    route.get_by_placeholder("slug").fill("trial")
    route.get_by_placeholder("code").fill("S1")
    route.get_by_role("button", name="Execute").click()

    picture = route.get_by_alt_text("The map")
    picture.wait_for()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    audit(page)
    assert [address for address in addresses if not address.startswith((live_server.url, "data:"))] == []
