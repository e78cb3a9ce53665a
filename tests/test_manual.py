import re

import pytest

from scripts import manual

PAGES = [manual.ROOT / "README.md", *manual.pages()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_agrees_with_the_code_and_its_links_lead_somewhere(page):
    text = page.read_text("utf-8")

    assert manual.refreshed(text) == text, "run `make manual`"
    assert [link for link in re.findall(r"\]\(([^)#:]+)[)#]", text) if not (page.parent / link).exists()] == []
