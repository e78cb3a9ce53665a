import os
import subprocess
import sys
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from rules.boards.hexes import board, distance
from rules.empires.generator import choose_sites, draw, generate, name_places, names, person_name
from rules.empires.generator.fairness import starts
from rules.empires.verbs import VERBS
from rules.kernel.scenarios import ScenarioError
from rules.kernel.verbs import Choice, Word
from rules.kernel.words import FILLERS, key

WORLDS = [(2, None, 1), (2, (6, 12), 2), (3, None, 3), (6, None, 4), (6, None, 5), (12, None, 6), (100, (64, 32), 7)]


@cache
def made(realms, size, seed):
    return generate(Random(seed), realms, size)


@pytest.fixture(params=WORLDS, ids=str)
def atlas(request):
    return made(*request.param)


def refusal(call, *arguments):
    with pytest.raises(ScenarioError) as raised:
        call(*arguments)
    assert raised.value.key == "map"
    return raised.value.cause


@pytest.mark.parametrize(("realms", "size", "seed"), WORLDS)
def test_every_realm_gets_a_site_four_hexes_or_more_from_any_other(realms, size, seed):
    atlas = made(realms, size, seed)
    assert len(atlas.sites) == realms
    assert min(distance(a, b) for a, b in combinations(atlas.sites, 2)) >= 4
    assert size in (None, (atlas.world.columns, atlas.world.rows))


def test_a_capital_stands_on_open_ground_among_six_land_hexes_of_which_two_at_most_are_difficult(atlas):
    world = atlas.world
    for site in atlas.sites:
        ring = [world.tiles[hex] for hex in world.board.neighbours(site)]
        assert world.is_land(site)
        assert not world.tiles[site].is_difficult
        assert sum(tile.is_land for tile in ring) == 6
        assert sum(tile.is_difficult for tile in ring) <= 2


def test_every_capital_can_be_reached_on_foot_without_climbing_a_mountain(atlas):
    world = atlas.world
    lowland = {hex for hex, tile in world.tiles.items() if tile.is_land and tile.terrain != "mountain"}
    assert set(atlas.sites) <= dict(world.board.spread(atlas.sites[:1], lowland.__contains__)).keys()


def test_every_river_rises_in_the_mountains_and_runs_to_the_sea(atlas):
    tiles = atlas.world.tiles
    rivers = {hex for hex, tile in tiles.items() if tile.terrain == "river"}
    watered = set()
    for hex in (hex for hex, tile in tiles.items() if tile.terrain == "mountain" and tile.flows_to):
        course = [hex]
        while below := tiles[course[-1]].flows_to:
            assert distance(course[-1], below) == 1
            assert below not in course
            course.append(below)
        depths = [tiles[hex].deep for hex in course[:-1]]
        assert tiles[course[-1]].terrain == "sea"
        assert depths == sorted(depths)
        watered.update(course[1:-1])
    assert rivers
    assert watered == rivers


@pytest.mark.rule("empires.world.map")
def test_open_land_is_coast_exactly_where_it_touches_the_sea(atlas):
    for hex, tile in atlas.world.tiles.items():
        if tile.terrain in ("coast", "plains"):
            assert (tile.terrain == "coast") == atlas.world.touches_sea(hex)
        assert tile.is_land or not tile.forest
        assert tile.terrain == "river" or not tile.deep


@pytest.mark.parametrize("seed", range(10, 15))
def test_no_start_of_six_has_a_third_more_room_or_worth_than_another(seed):
    atlas = made(6, None, seed)
    found = starts(atlas.world, atlas.sites)
    for measures in [start.room for start in found], [start.worth for start in found]:
        assert max(measures) < min(measures) * 4 / 3
    assert min(start.room for start in found) > 16


def test_land_that_two_capitals_reach_at_once_is_shared_between_them():
    west, east = starts(draw([". . . . . ^"]), ["0101", "0501"])
    assert (west.room, east.room) == (2.5, 3.5)
    assert east.worth - west.worth == 19
    assert (west.rivals, west.nearest_rival) == (1, 4)


def test_a_seed_gives_the_same_world_in_any_process():
    script = "import random; from rules.empires.generator import generate; print(generate(random.Random(4), 6))"
    for hash_seed in "1", "2":
        run = subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
        )
        assert run.stdout.strip() == str(made(6, None, 4))
    assert made(6, None, 4).world != made(6, None, 5).world


def test_a_map_too_small_is_refused_with_a_size_that_would_do():
    assert "17 by 14 would suit" in refusal(generate, Random(1), 6, (10, 10))
    assert len(generate(Random(1), 6, (17, 14)).sites) == 6


@pytest.mark.parametrize(
    ("realms", "size", "cause"),
    [(1, None, "2 to 100"), (101, None, "2 to 100"), (2, (101, 9), "at most 100"), (2, (2, 90), "6 or more each way")],
)
def test_an_impossible_world_is_refused(realms, size, cause):
    assert cause in refusal(generate, Random(1), realms, size)


def test_each_land_hex_has_a_name(atlas):
    assert atlas.names.keys() == set(filter(atlas.world.is_land, atlas.world.board))


def test_the_largest_map_has_distinct_names_of_twelve_letters_at_most():
    given = name_places(Random(1), board(100, 100)).values()
    assert len(set(given)) == 10_000
    assert all(name.isalpha() and len(name) <= 12 for name in given)


def test_no_possible_place_name_is_a_word_of_the_order_language():
    params = [param for verb in VERBS for form in verb.forms for param in form]
    kinds = [kind for param in params for kind in (param.label, *param.kinds)]
    words = [word for kind in kinds for word in (kind.words if isinstance(kind, Choice) else [kind])]
    keywords = {
        spelling
        for word in [*words, *(verb.word for verb in VERBS)]
        if isinstance(word, Word)
        for spelling in word.keys
    }
    assert {"MARCHER", "SOUS", "NORDEST"} <= keywords
    possible = {key("".join(parts)) for parts in product(names.STEMS, ["", *names.LINKS], names.ENDINGS)}
    assert not possible & (keywords | FILLERS)


def test_a_general_has_a_given_name_and_a_family_name():
    generals = {person_name(Random(seed)) for seed in range(20)}
    assert len(generals) == 20
    assert all(len(name.split()) == 2 and name.istitle() for name in generals)


@pytest.mark.rule("empires.world.map")
def test_a_drawing_gives_each_hex_the_first_terrain_that_fits():
    world = draw(["~ .  .f ^", "~ R  r  ^f", "", "~ ^  %  f"])
    assert (world.columns, world.rows) == (4, 3)
    terrain = {hex: world.tiles[hex].terrain for hex in ("0101", "0201", "0301", "0202", "0203", "0303")}
    assert list(terrain.values()) == ["sea", "coast", "plains", "river", "mountain", "swamp"]
    assert [hex for hex, tile in world.tiles.items() if tile.forest] == ["0301", "0402", "0403"]
    assert [hex for hex, tile in world.tiles.items() if tile.deep] == ["0202"]


def test_a_drawn_river_runs_to_the_sea_even_along_the_shore():
    tiles = draw(["~ r .", "~ r .", "~ R ."]).tiles
    assert (tiles["0201"].flows_to, tiles["0202"].flows_to) == ("0202", "0203")
    assert tiles[tiles["0203"].flows_to].terrain == "sea"


def test_a_drawn_river_with_no_sea_runs_away_from_the_mountains():
    tiles = draw(["^ r r r"]).tiles
    assert [tiles[hex].flows_to for hex in ("0201", "0301", "0401")] == ["0301", "0401", None]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([". .", ". x"], "Row 2, column 2: “x” is no terrain"),
        (["..~"], "a space between hexes"),
        ([". . .", ". ."], "Row 2, column 3"),
        ([". ~f"], "Row 1, column 2: No forest"),
        ([" "], "empty"),
        (["."] * 101, "The most is 100"),
        ([". " * 101], "101 columns"),
    ],
)
def test_a_mistake_in_a_drawing_is_refused_with_its_place_and_cause(rows, cause):
    assert cause in refusal(draw, rows)


def test_sites_are_chosen_among_the_candidates_and_as_far_apart_as_asked():
    world, candidates = draw([". " * 9] * 9), ["0101", "0102", "0401", "0701"]
    sites = choose_sites(Random(1), world, 3, candidates, apart=3)
    assert set(sites) < set(candidates)
    assert min(distance(a, b) for a, b in combinations(sites, 2)) >= 3


def test_islands_are_settled_only_when_the_mainland_is_full():
    world = draw([". . . . . . ~ ~ ~ ."])
    assert "1001" not in choose_sites(Random(1), world, 2)
    assert "1001" in choose_sites(Random(1), world, 3)
    assert "4 capitals" in refusal(choose_sites, Random(1), world, 4)
