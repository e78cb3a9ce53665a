import pytest

from rules.kernel.seats import PUBLIC
from rules.tactics.events.units import ShotFired
from tests.tactics.positions import BLUE, hits, position

SEA = "~~~~~~~~~~ ~~~~~~~~~~"


@pytest.mark.rule("tactics.sub.dive", "tactics.sub.hidden")
def test_diving_and_surfacing_follow_a_move_and_replace_firing():
    game = position(SEA, "SUB A1, DESTROYER A2", "LANDER D1")

    assert game.round("MOVE U1 C1; DIVE U1; DIVE U2; FIRE U1 D1") == ["moved", "dived", "not_a_sub", "has_acted"]
    assert game.round("DIVE U1; FIRE U1 D1", hits(1, of=10)) == ["already_dived", "fired"]
    assert game.round("MOVE U1 D2; SURFACE U1; FIRE U1 D1") == ["moved", "surfaced", "has_acted"]
    assert not game.unit("U1").is_dived


@pytest.mark.rule("tactics.sub.hidden")
@pytest.mark.parametrize("fog", [True, False])
def test_a_dived_submarine_shows_only_next_door_and_without_its_hp(fog):
    game = position(SEA, "SUB A1", "DESTROYER C1", fog=fog)

    game.turn("DIVE U1")
    assert game.contacts(BLUE) == {}
    game.turn("MOVE U1 B1")
    (contact,) = game.view(BLUE).contacts.values()
    assert (contact.cell, contact.is_dived, contact.hp, contact.ammo) == ("A1", True, None, None)
    assert "A1" not in game.contacts(PUBLIC).values()


@pytest.mark.rule("tactics.sub.hidden", "tactics.move.ambush")
def test_a_dived_submarine_blocks():
    game = position(SEA, "SUB A1", "LANDER D1", fog=False)
    game.turn("DIVE U1")

    assert game.turn("MOVE U1 A1") == ["ambushed"]


@pytest.mark.rule("tactics.sub.hidden")
@pytest.mark.parametrize(("type", "hunts"), [("DESTROYER", True), ("SUB", True), ("CARRIER", False), ("BOMBER", False)])
def test_only_a_destroyer_or_a_submarine_hits_it(type, hunts):
    game = position(SEA, "SUB A1", f"{type} B1")
    game.turn("DIVE U1")

    assert game.turn("FIRE U1 A1", hits(0, of=20 * hunts)) == ["fired" if hunts else "cannot_hurt"]


@pytest.mark.rule("tactics.sub.hidden")
@pytest.mark.parametrize(("dive", "shots"), [("DIVE U1", 1), ("", 2)])
def test_a_carrier_returns_fire_only_on_a_surfaced_submarine(dive, shots):
    game = position(SEA, "SUB A1", "CARRIER B1")
    game.round(dive)
    game.turn("FIRE U1 B1", hits(0, of=10 * shots))

    assert len(game.of(ShotFired)) == shots
