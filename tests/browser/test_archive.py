import zipfile

import pytest

from campaign.roster.models import Person
from tests.playing import start

pytestmark = pytest.mark.browser


def test_a_referee_downloads_the_archive_on_a_phone(toy, open_tab, audit):
    start()
    page = open_tab("referee", phone=True)
    page.goto("/c/trial/referee/log/")
    page.get_by_role("link", name="Archive").click()
    audit(page)
    page.get_by_label("Reason").fill("We are moving.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download, and tell the players").click()
    assert download.value.suggested_filename == "trial-turn-1.zip"
    with zipfile.ZipFile(download.value.path()) as zipped:
        assert b"We are moving." in zipped.read("campaigns/1/journal.jsonl")

    Person.objects.update(language="fr")
    page.reload()
    assert page.locator("nav.segments").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")
