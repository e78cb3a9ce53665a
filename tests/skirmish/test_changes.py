"""What an override's preview, and the mail after it, list as changed on an open table."""

from campaign.reports.changes import changed_areas, map_changes
from tests.skirmish.tabletop import Tabletop


def changes(before, after):
    return [(item.title, item.text) for item in map_changes(before, after)]


def test_a_unit_that_moves_is_listed_once_and_one_whose_tag_makes_way_is_not():
    before, after = (Tabletop(f"HMG 50,20; SNIPER {at}", "GUN 50,90").scene() for at in ("80,20", "50,16"))

    assert changes(before, after) == [("U2 Sniper", "It stands elsewhere.")]


def test_the_table_is_not_a_place():
    before, after = (Tabletop("HMG 50,20", "GUN 50,90", terrain).scene() for terrain in ("", "objective 20,50"))

    assert changes(before, after) == [("Objective at 20,50", "Now on the map.")]
    assert changed_areas(before, after) == set()


def test_a_change_of_weather_is_one_line_for_all_the_pieces():
    before, after = (Tabletop("HMG 50,20", "GUN 50,90", fog=False, weather=sky).scene() for sky in ("sun", "fog"))

    assert changes(before, after) == [("", "4 pieces have a new move or range.")]
