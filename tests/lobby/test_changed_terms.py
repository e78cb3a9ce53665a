import re

import pytest

from tests.lobby.planning import answer, invited, seat_names, shared_link, submit
from tests.visiting import client_of


def terms_on(page):
    return re.search(r'name="terms" value="(\w+)"', page.text)[1]


@pytest.mark.parametrize("is_invited", [True, False])
def test_a_guest_must_see_terms_that_changed_after_their_page_loaded(host, plan, is_invited):
    ann, link = client_of("Ann"), invited(host, plan, "ann@example.org") if is_invited else shared_link(plan)
    shown = terms_on(ann.get(link))
    submit(host, plan, seats=4)

    refused = answer(ann, link, "Avalon", terms=shown)

    assert (refused.status_code, seat_names(plan)) == (409, ["Host"])
    assert "changed the set-up" in refused.text
    assert 'value="Avalon"' in refused.text
    assert answer(ann, link, "Avalon", terms=terms_on(refused)).status_code == 302
    assert seat_names(plan) == ["Host", "Avalon"]
