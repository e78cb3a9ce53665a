from dataclasses import replace

from campaign.reports.changes import MOST_CHANGES, changed_areas, map_changes, marked
from campaign.reports.maps import as_svg
from rules.kernel.scene import Area, Ground, Scene, Symbol, Token

GRASS, FLAG = Ground("grass", "#00aa00"), Symbol("flag", ())


def square(x, **more):
    outline = (x, 0), (x + 1, 0), (x + 1, 1), (x, 1)
    return Area(f"A{x}", outline, (x + 0.5, 0.5), GRASS, **{"title": f"A{x} · Field"} | more)


def piece(id, x, **more):
    return Token(id, FLAG, (x + 0.5, 0.5), **{"area": f"A{x}", "title": f"Guard {id}"} | more)


def scene(*tokens, areas=()):
    own = {area.id: area for area in areas}
    return Scene("Map", areas=tuple(own.get(f"A{x}") or square(x, label=f"A{x}") for x in range(4)), tokens=tokens)


def said(before, after):
    return [(item.title, item.text, *item.details) for item in map_changes(before, after)]


def test_pieces_move_appear_go_and_change():
    before = scene(piece("F1", 0), piece("F2", 0), piece("F3", 0, details=("Fed.", "9 men.")), piece("F5", 3))
    after = scene(piece("F1", 1), piece("F3", 0, details=("Fed.", "7 men.")), piece("F4", 2), piece("F5", 3))

    assert said(before, after) == [
        ("Guard F1", "Now at A1, not A0."),
        ("Guard F3", "", "Was: 9 men.", "Now: 7 men."),
        ("Guard F4", "Now at A2."),
        ("Guard F2", "No longer at A0."),
    ]
    assert changed_areas(before, after) == {"A0", "A1", "A2"}


def test_when_an_area_was_seen_and_where_a_piece_stands_within_it_are_no_news():
    before = scene(piece("F1", 0), areas=[square(1, details=("In sight now", "Feeds 1."))])
    nudged = replace(piece("F1", 0), at=(0.2, 0.2))
    after = scene(nudged, areas=[square(1, fog="remembered", details=("As seen on turn 3", "Feeds 1."))])
    assert said(before, after) == []


def test_a_town_that_changes_hands_has_neither_come_nor_gone():
    red, blue = (scene(piece("", 0, title="Bray", owner=owner, fixed=True)) for owner in ("S1", "S2"))

    assert said(red, blue) == [("Bray", "It has changed hands.")]


def test_on_an_open_table_any_move_is_news():
    assert said(scene(piece("U1", 0, area=None)), scene(piece("U1", 1, area=None))) == [
        ("Guard U1", "It stands elsewhere.")
    ]


def test_a_town_is_told_of_once():
    town = piece("", 1, title="Town", fixed=True)
    after = scene(town, areas=[square(1, title="A1 · Town")])
    assert said(scene(), after) == [("A1 · Town", "", "Was: A1 · Field")]


def test_a_long_list_is_cut_and_counted():
    items = map_changes(scene(), scene(*(piece(f"F{n}", 0) for n in range(MOST_CHANGES + 2))))
    assert (len(items), items[-1].text) == (MOST_CHANGES + 1, "2 more changes on the map.")


def test_marked_areas_are_in_the_legend_and_in_focus():
    shown = marked(scene(), {"A3"})
    assert (shown.focus.holds((3.5, 0.5)), "Changed" in as_svg(shown)) == (True, True)
    assert marked(scene(), set()) == scene()
