import pytest

from campaign.web.diplomacy.prompts import AffairForm
from rules.empires import EMPIRES
from rules.empires.pieces import Prisoner, Unit
from rules.kernel.extras import Affair
from tests.empires.positions import HERE, NORTH, Position


@pytest.fixture
def desk():
    position = Position()
    position.land(NORTH, "village", "S1")
    position.force(provisions=4)
    position.force(HERE, "S2")
    captive = Unit(id="U9", category="character", points=100, level=2, name="Odo")
    position.state.realms["S1"].prisoners["U9"] = Prisoner(unit=captive, realm="S2")
    position.look()
    return position.game.desk("S1")


@pytest.mark.parametrize(
    ("id", "values", "line"),
    [
        ("crowns", {"count": "3"}, "GIVE S2 3 CROWNS"),
        ("provisions", {"force": "F1", "count": "2"}, "GIVE S2 2 PROVISIONS F1"),
        ("land", {"what": NORTH, "ransom": "5"}, f"GIVE S2 {NORTH} FOR 5"),
        ("prisoner", {"what": "U9"}, "GIVE S2 U9"),
    ],
)
def test_each_gift_has_a_form_that_writes_its_order(desk, id, values, line):
    [affair] = [affair for affair in EMPIRES.affairs(desk.view) if affair.id == id]
    form = AffairForm(affair, desk, {f"{id}-{name}": value for name, value in {"realm": "S2", **values}.items()})

    assert (form.errors, form.line) == ({}, line)


def test_an_affair_with_no_prompts_asks_for_what_its_verb_still_needs(desk):
    affair = Affair("proposal", "x", "Gift", verb="GIVE", known=(("what", "CROWNS"), ("realm", "S2")))
    form = AffairForm(affair, desk, {"x-count": "4"})

    assert (list(form.fields), form.errors, form.line) == (["count"], {}, "GIVE S2 4 CROWNS")
