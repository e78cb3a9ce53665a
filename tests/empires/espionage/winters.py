from tests.empires.positions import HERE, Position

LOST = ("failed", "plot-lost")


def late_winter(tiles=None):
    """Three realms with 5 crowns each. Blue has a city that Red has never seen."""
    position = Position(tiles, realms=3, stage="spring")
    position.land(HERE, "city", "S2", ships_rolled=True)
    for realm in position.state.realms.values():
        realm.crowns = 5
    return position
