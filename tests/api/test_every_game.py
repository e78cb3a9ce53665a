"""The site's forms and the API are made from a game's verbs, so each game is played through both."""

import pytest

from campaign.lobby.shipped import scenario_files
from campaign.turns.selectors import current_opening, game_now
from campaign.web.orders.forms import SHAPE, OrderForm
from rules.kernel.scenarios import read_scenario, ruleset_names
from tests.api.calling import RED, Caller
from tests.playing import resolve
from tests.visiting import start_loaded


def as_filled_in(order, things):
    """The line that the order's form gives, with each argument picked or typed."""
    verb, given = order.declaration, {param for param, _kind, _value in order.parts}
    shape = next(n for n, params in enumerate(verb.forms) if given <= set(params))
    blank = OrderForm(verb, things, shape=shape)
    data = {blank.add_prefix(SHAPE): shape}
    for name, field in blank.fields.items():
        if values := order.all(name):
            is_ticked = getattr(field.widget, "allow_multiple_selected", False)
            data[blank.add_prefix(name)] = values if is_ticked else " ".join(values)
    form = OrderForm(verb, things, data, shape=shape)
    assert form.is_valid(), (order.line, form.errors)
    return form.line


@pytest.mark.django_db
@pytest.mark.parametrize("name", ruleset_names())
def test_a_seat_writes_its_orders_in_forms_and_sends_them_by_the_api(name):
    campaign = start_loaded(read_scenario(scenario_files()[name]))
    red, sent = Caller("Red"), []
    for _turn in range(4):
        game = game_now(campaign)
        if "S1" in current_opening(campaign).awaits:
            wanted, things = game.bot_sheet("S1"), game.desk("S1").things
            lines = [as_filled_in(order, things) for order in game.orders(wanted)]
            assert red.save(*lines).json()["lines"] == wanted
            sent += wanted
        assert resolve(campaign, force=True) == "resolved"

    told = repr(red.pages(f"{RED}events/", limit=100))
    assert sent
    assert [line for line in sent if line not in told] == []
