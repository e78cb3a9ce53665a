import pytest

pytestmark = pytest.mark.browser

PAGE = '<html lang="en"><title>Orders</title><main>{}</main>'


def test_the_audit_fails_a_page_that_is_hard_to_use(chromium, audit):
    page = chromium.new_page()
    for fault, markup in {"color-contrast": '<p style="color: #eee">Hold the ford</p>', "label": "<input>"}.items():
        page.set_content(PAGE.format(markup))
        with pytest.raises(AssertionError, match=fault):
            audit(page)
    page.set_content(PAGE.format("<p>Hold the ford</p>"))
    audit(page)
