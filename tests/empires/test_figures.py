from rules.empires import EMPIRES
from rules.kernel.seats import PUBLIC, REFEREE
from tests.empires.positions import HERE, NORTH, SOUTH, Position


def test_a_realms_figures_are_its_own_lands_army_and_crowns():
    position = Position()
    position.force(HERE, points=800)
    position.force(NORTH, points=600)
    position.force(SOUTH, realm="S2", points=1500)
    position.state.realms["S1"].crowns = 7
    position.look()

    figures = {figure.name: figure.value for figure in EMPIRES.figures(position.view())}

    assert figures == {"lands": 3, "army": 1400, "treasury": 7}  # the capital, and the two hexes that it stands on
    assert EMPIRES.figures(position.view(PUBLIC)) == EMPIRES.figures(position.view(REFEREE)) == []
