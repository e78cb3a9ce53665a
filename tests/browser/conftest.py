import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from tests.visiting import CHROMIUM, session_cookie

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1366, "height": 850}
# They are sifted in the page: carrying axe's whole answer out of it can cost more than the audit.
SERIOUS_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"], selectors: false })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .map((each) => [each.id, each.nodes[0].html.slice(0, 200)])"""

# Beside other tests on two cores, a long page can take more than the usual five seconds to load.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_tab(live_server, chromium, settings):
    """`open_tab("Red", phone=True)` is a page signed in as Red. Any error in its console fails the test."""
    settings.VEDETTE_URL = live_server.url
    contexts, errors = [], []

    def note(message):
        # A form that comes back with its errors has one of these statuses, which Chromium logs.
        if message.type == "error" and not any(f"status of {code}" in message.text for code in (400, 409)):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_tab(name=None, *, phone=False, **options):
        size = {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": DESKTOP}
        contexts.append(context := chromium.new_context(base_url=live_server.url, **size | options))
        if name:
            context.add_cookies([session_cookie(name, live_server.url)])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def audit():
    """`audit(page)` fails on a serious axe-core finding, or on a page wider than its window."""

    def audit(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"{AXE_SCRIPT};null")
        assert page.evaluate(SERIOUS_FINDINGS) == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url

    return audit
