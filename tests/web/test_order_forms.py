import pytest

from campaign.roster.languages import speaking
from campaign.web.orders.fields import field_for
from campaign.web.orders.forms import OrderForm, order_forms, submitted
from rules.empires.kinds import HEX
from rules.kernel.parser import Parser
from rules.kernel.scenarios import find_ruleset, ruleset_names
from rules.kernel.verbs import Named, Param

EMPIRES = find_ruleset("empires")
VERBS = {verb.name: verb for verb in EMPIRES.verbs}
THINGS = {
    "force": {"F1": Named("Iron Guard"), "F2": Named()},
    "fleet": {},
    "unit": {"U1": Named(), "U2": Named()},
    "hero": {"E1": Named("Grom")},
    "seat": {"S1": Named("Red"), "S2": Named("Blue")},
    "hex": {f"{x:02}{y:02}": Named() for x in range(1, 20) for y in range(1, 20)} | {"0405": Named("Velmar")},
}


def filled(verb, shape=0, fixed=None, **values):
    data = {f"{verb.lower()}-{shape}-{name}": value for name, value in {"shape": shape, **values}.items()}
    return submitted(order_forms(VERBS[verb], THINGS, data, fixed=fixed))


@pytest.mark.parametrize("name", ruleset_names())
def test_every_example_of_a_ruleset_can_be_given_by_form(name):
    ruleset = find_ruleset(name)
    for verb in (*ruleset.verbs, *ruleset.overrides):
        for example in verb.examples:
            order = Parser([verb]).stored(example)
            used = {param for param, _kind, _value in order.parts}
            shape = next(n for n, form in enumerate(verb.forms) if used <= set(form))
            blank = OrderForm(verb, {}, shape=shape)
            data = {}
            for key, field in blank.fields.items():
                is_list = getattr(field.widget, "allow_multiple_selected", False)
                data[blank.add_prefix(key)] = order.all(key) if is_list else " ".join(order.all(key))

            form = OrderForm(verb, {}, data, shape=shape)

            assert form.is_valid(), (example, form.errors)
            assert form.line == order.line


def test_a_typed_field_takes_what_a_line_would():
    form = filled("MOVE", force="F1", route="velmar, puis nord", under="900")

    assert form.is_valid()
    assert form.line == "MOVE F1 0405 N UNDER 900"


@pytest.mark.parametrize("route", ["9999", "nowhere", "\x00", "#", "...", "N " * 70])
def test_a_bad_value_is_an_error_of_its_own_field(route):
    assert list(filled("MOVE", force="F1", route=route).errors) == ["route"]


def test_a_name_cannot_slip_out_of_its_quotes():
    form = filled("NAME", what="F1", name='The "Best" » #1')

    assert form.is_valid()
    assert form.line == 'NAME F1 "The Best #1"'


def test_a_fixed_argument_has_no_field_and_cannot_be_posted_over():
    form = filled("RESULT", 1, {"hex": "0405"}, hex="0101", winner="ME", scale="MAJOR", lost="0", fallen=["E1"])

    assert form.is_valid()
    assert form.line == "RESULT 0405 WINNER ME MAJOR LOST 0 FALLEN E1"


def test_only_forms_that_can_be_filled_in_are_offered_and_each_once():
    assert order_forms(VERBS["EMBARK"], THINGS) == []
    assert len(order_forms(VERBS["BUILD"], THINGS)) == 1


def test_labels_are_in_the_language_spoken():
    with speaking("fr"):
        form = OrderForm(VERBS["RESULT"], THINGS, shape=1)

    assert form["winner"].label == "Vainqueur"


def test_a_field_with_too_many_hexes_to_list_gives_one_as_an_example():
    param = Param("hex", HEX)

    hint = field_for(param, THINGS).help_text

    assert hint.removeprefix("For example: ").removesuffix(".") in THINGS["hex"]
    assert "For example" not in field_for(param, {}).help_text
