"""Reading a scenario's tables and forces."""

import pytest

from rules.boards.table import Area
from rules.kernel.scenarios import ScenarioError, parse_scenario
from rules.skirmish.forces import read_force
from rules.skirmish.layouts import read_table
from tests.skirmish.positions import box, points

pytestmark = pytest.mark.rule("skirmish.table.format")


def refusal(text):
    with pytest.raises(ScenarioError) as raised:
        parse_scenario(f'ruleset = "skirmish"\n{text}')
    return raised.value


def test_an_empty_text_is_a_bare_table_with_a_zone_along_each_long_edge():
    table = read_table("")

    assert (table.width, table.depth) == (1500, 1200)
    assert table.zones == (points("0,0 150,0 150,20 0,20"), points("0,100 150,100 150,120 0,120"))
    assert read_table("size 80 100").zones == (points("0,0 20,0 20,100 0,100"), points("60,0 80,0 80,100 60,100"))


def test_a_table_as_people_type_it_reads_like_a_clean_one():
    clean = read_table('size 100 90\nobjective 50,45\narea "Old mill" cover height=2 10,30 20.5,30 20,40')
    typed = read_table(
        "  Objective (50, 45)  # the bridge\n\nAREA “Old mill” Cover, height = 2 (10;30), (20.5, 30), (20, 40), "
        "(10,30)\nSIZE 100 x 90"
    )

    assert typed == clean
    assert clean.areas == (Area(name="Old mill", outline=points("10,30 20.5,30 20,40"), cover=True, height=2),)


@pytest.mark.parametrize("corners", ["10,30, 20,30, 20,40", "10,30; 20,30; 20,40", "10, 30, 20, 30, 20, 40"])
def test_corners_may_be_listed_with_commas_between_them(corners):
    assert read_table(f"area: hill height=1, {corners}") == read_table("area hill height=1 10,30 20,30 20,40")


def test_a_force_takes_the_names_that_an_order_does():
    table = read_table("")
    typed = read_force(
        "Armoured car at 20,10\nSMG 40,10 with throwing knife\nmitrailleuse lourde en 60,10\nAT jeep", table, 0
    )

    assert typed == read_force("CAR 20,10\nSMG 40,10 THROWING\nHMG 60,10\nATJEEP", table, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("area wood cover 10,30 20,40 20,30 10,40", "crosses itself near 15,35"),
        ("area wood cover 10,30 20,40 160,30", "160,30 is off the table, which ends at 150,120"),
        ("area wood cover 10,30 20,40 -1,30", "-1,30 is off the table"),
        ("area wood cover 10,30 20,40 30,50", "three corners"),
        ("area wood cover", "three corners"),
        ("area wood covr 10,30 20,40 30,30", "Did you mean cover?"),
        ("area cover 10,30 20,40 30,30", "needs a name"),
        ("area hill height=4 10,30 20,40 30,30", "from 0 to 3"),
        ("area hill 10,30 20 40 30,30", "“20” is not a point"),
        ("objectve 50,50", "Did you mean objective?"),
        ("objective 75,60", "already an objective"),
        ("objective", "one point"),
        ("objective 40,5,25", "“40,5,25” is not a point"),
        ("area river impassable 0,50 150,50 150,55 0,55", "cannot be reached"),
        ("size 10 10", "from 50 to 400"),
        ("zone 3 0,0 10,0 10,10", "side 1 or side 2"),
        ("zone 1 0,0 10,0 10,10", "200 square centimetres"),
        ("zone 2 0,22 150,22 150,40 0,40", "5 cm apart"),
        ('""', "means nothing here"),
    ],
)
def test_a_bad_line_is_refused_with_its_place_in_the_file(line, cause):
    error = refusal(f"tables = ['', '''\nobjective 75,60\n\n{line}\n''']")

    assert (error.key, error.line) == ("tables[1]", 5)
    assert cause in error.cause


def test_an_objective_that_cannot_be_reached_is_refused():
    moat = (box("moat impassable", *corners) for corners in [(60, 50, 90, 52), (60, 68, 90, 70), (60, 50, 62, 70)])
    walls = "".join(moat)
    error = refusal(f"tables = ['''\n{walls}{box('moat impassable', 88, 50, 90, 70)}objective 75,60''']")

    assert (error.line, error.cause) == (7, "The objective at 75,60 cannot be reached on foot from the zones.")
    assert read_table(f"{walls}objective 75,60").objectives == points("75,60")


def test_a_zone_that_cannot_be_reached_is_refused():
    error = refusal(f"tables = ['''\n{box('river impassable', 0, 50, 150, 55)}zone 2 0,90 150,90 75,120''']")

    assert error.line == 4
    assert "cannot be reached" in error.cause


def test_a_table_that_is_all_impassable_is_refused():
    assert "passable ground" in refusal(f"tables = ['''{box('sea impassable', 0, 0, 150, 120)}''']").cause


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("TANKK 50,110", "Did you mean TANK?"),
        ("TANK 50,50", "outside the zone of side 2"),
        ("TANK 10,110", "TANK cannot enter"),
        ("TANK 50,110 SKIS", "SKIS"),
        ("SMG PISTOL THROWING", "only one weapon"),
        ("MG figures=4", "from 1 to 3"),
        ("LEADER", "only one leader"),
    ],
)
def test_a_bad_unit_is_refused_with_its_place_in_the_file(line, cause):
    table = box("wood novehicles", 0, 100, 20, 120)
    error = refusal(f"forces = ['RIFLES', '''\nCHEF 70,110\n{line}\n''']\ntables = ['''{table}''']")

    assert (error.key, error.line) == ("forces[1]", 4)
    assert cause in error.cause


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "tables"),
        ("tables = ['']\nwether = 'fog'", "wether"),
        ("tables = ['']\nweather = 'hail'", "weather"),
        ("tables = ['']\nbattles = 2", "battles"),
        ("tables = ['']\nforces = ['RIFLES']", "forces"),
        ("tables = ['']\nforces = ['RIFLES', 'LEADER']", "forces[1]"),
    ],
)
def test_a_bad_key_is_named(text, key):
    assert refusal(text).key == key
