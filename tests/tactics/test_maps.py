import pytest

from campaign.lobby.scenarios import read_upload
from rules.kernel.scenarios import ScenarioError, parse_scenario, read_scenario
from rules.kernel.seats import SeatError, lay_seats
from rules.tactics import TACTICS
from rules.tactics.maps import read_map
from tests.tactics.positions import BLUE, RED, Position, from_map

CLEAN = """HW..C
.fm=.
.b~r.
.PA..
C..WH

owner 1 A1 B1
owner 2 E5 D5
zone 1 A1 B2
zone 2 D4 E5
unit 1 TANK A2
unit 2 INFANTRY E4 7
"""

pytestmark = pytest.mark.rule("tactics.map.format")


def read(text, mode="conquest"):
    return read_map(text, mode, carrier=False)


def test_a_map_gives_terrain_owners_and_units_and_leaves_other_buildings_neutral():
    game = from_map(CLEAN)

    assert [game.state.ground[cell].name for cell in ("A1", "B2", "C3", "B4")] == ["hq", "forest", "sea", "port"]
    owned = {cell: building.owner for cell, building in game.state.buildings.items()}
    assert owned == {"A1": RED, "B1": RED, "E5": BLUE, "D5": BLUE} | dict.fromkeys(["E1", "B4", "C4", "A5"], "")
    units = [(unit.side, unit.id, unit.type, unit.cell, unit.hp) for unit in game.state.on_map()]
    assert units == [(RED, "U1", "TANK", "A2", 10), (BLUE, "U1", "INFANTRY", "E4", 7)]


@pytest.mark.parametrize(
    "typed",
    [
        "\n\n" + "".join(f"    {line}  \r\n" for line in CLEAN.splitlines()),
        "\ufeff" + CLEAN.replace(" ", "\t").replace("\n", "\n\t"),
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("HW..C", "# the north\nH W . . C  # Red"),
        CLEAN.replace("owner 1 A1 B1", "Owner S1: A1, B1.").replace("A1 B2", "B2-A1").replace("E4 7", "E4 7 HP"),
        CLEAN.replace("owner", "propriétaire").replace("unit", "unité").replace("INFANTRY", "fantassin"),
        CLEAN.replace("owner 1 A1 B1", "owner\u00a01 A1\nowner 1 B1").replace("TANK", "char"),
    ],
)
def test_a_map_as_people_type_it_reads_like_a_clean_one(typed):
    assert read(typed) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "mode", "words"),
    [
        (".b~r.", ".b~r", "conquest", "Line 3: The rows are 5 cells long, but this one is 4."),
        ("HW..C", "HW...C", "conquest", "Line 1: The rows are 5 cells long, but this one is 6."),
        (".fm=.", ".fx=.", "conquest", "Line 2: “x” is no terrain."),
        (".fm=.", ".f1=.", "conquest", "Line 2: “1” is no terrain."),
        ("owner 1", "ownr 1", "conquest", "Line 7: Below the rows, a line starts with owner, zone or unit, not “ownr”"),
        ("owner 2", "owner 5", "conquest", "Line 8: After “owner”, give a side from 1 to 4."),
        ("owner 2 E5 D5", "owner", "conquest", "Line 8: After “owner”"),
        ("owner 2 E5 D5", "owner 2", "conquest", "Line 8: List the side's buildings"),
        ("E5 D5", "E5 F5", "conquest", "Line 8: “F5” is not a cell of this map, which ends at E5."),
        ("E5 D5", "E5 C5", "conquest", "Line 8: C5 (plain) is not a building."),
        ("E5 D5", "E5 B1", "conquest", "Line 8: B1 already belongs to side 1."),
        ("A1 B1", "A1 B1 E5", "conquest", "Line 7: E5 would be a second HQ for side 1."),
        ("E5 D5", "D5", "conquest", "Line 8: Side 2 owns no HQ."),
        ("E5 D5", "E5", "conquest", "Line 8: Side 2 owns no workshop"),
        ("zone 2 D4 E5", "", "war", "Line 8: Side 2 has no zone"),
        ("zone 2 D4 E5", "zone 2 C3 D3", "war", "Line 8: Side 2 has no zone with land"),
        ("zone 2 D4 E5", "zone 2 B2 E5", "war", "Line 10: This overlaps the zone of side 1 at B2."),
        ("zone 2 D4 E5", "zone 2 D4", "war", "Line 10: Give two opposite corners"),
        ("TANK A2", "TANK C2", "conquest", "Line 11: TANK cannot be on C2 (mountain)."),
        ("TANK A2", "TANK E4", "conquest", "Line 12: An earlier line has already put a unit on E4."),
        ("TANK A2", "TANK D4", "war", "Line 11: D4 is in the zone of side 2."),
        ("TANK A2", "TNAK A2", "conquest", "Line 11: “TNAK” is no type of unit. Use TANK."),
        ("TANK A2", "TANK", "conquest", "Line 11: Give a type, a cell"),
        ("TANK A2", "TANK A2 11", "conquest", "Line 11: A unit has 1 to 10 HP."),
        ("TANK A2", "TANK A2 0", "conquest", "Line 11: A unit has 1 to 10 HP."),
        ("TANK A2", "CARRIER C3", "conquest", "Line 11: A carrier needs the key carrier = true."),
        ("unit 1 TANK A2", "", "battle", "Line 7: Side 1 has no unit"),
        ("unit 1", "unit 4", "conquest", "No line gives anything to side 3."),
        (CLEAN, "", "conquest", "Draw the map here"),
    ],
)
def test_a_bad_map_is_refused_with_its_line_and_cause(old, new, mode, words):
    with pytest.raises(ScenarioError) as refusal:
        read(CLEAN.replace(old, new), mode)

    assert refusal.value.key == "map"
    assert str(refusal.value).replace("map: ", "").startswith(words)


@pytest.mark.parametrize(
    ("opening", "line"), [('"""\n', 7), ("'''\n", 7), ('"""', 6), ('"""\n\n# The river\n', 9), ("“““\n", 7)]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_line_is_counted_in_the_file(tmp_path, opening, line, newline):
    text = f'# Mine\nruleset = "tactics"\n\nmap = {opening}{CLEAN.replace(".b~r.", ".b~r")}{opening[:3]}'
    (path := tmp_path / "mine.toml").write_bytes(text.replace("\n", newline).encode())
    assert text.split("\n")[line - 1] == ".b~r"

    for load in lambda: read_scenario(path), lambda: read_upload(path.read_bytes()):
        with pytest.raises(ScenarioError) as refusal:
            load()
        assert str(refusal.value).removeprefix(f"{path}: ").startswith(f"Line {line}: map: The rows are 5 cells long")


def test_a_road_in_a_map_that_is_never_closed_is_not_taken_for_a_key(tmp_path):
    (path := tmp_path / "mine.toml").write_text('ruleset = "tactics"\nmap = """\n..=..')

    with pytest.raises(ScenarioError, match=r"mine\.toml: This is not valid TOML, at line 2"):
        read_scenario(path)


def test_a_bad_key_is_refused_with_its_line_too(tmp_path):
    (path := tmp_path / "mine.toml").write_text(f'ruleset = "tactics"\n\nfunds = 0\nmap = """\n{CLEAN}"""')

    with pytest.raises(ScenarioError, match=r"mine\.toml: Line 3: funds: Use a whole number from 1 to 10"):
        read_scenario(path)


def duel(columns, rows):
    return "\n".join(["." * columns] * rows) + "\nunit 1 TANK A1\nunit 2 TANK B1"


@pytest.mark.rule("tactics.map.grid")
def test_a_map_is_from_5_by_5_to_20_by_20():
    assert list(read(duel(20, 20), "battle").ground.board)[::399] == ["A1", "T20"]
    assert len(read(duel(5, 5), "battle").ground.cells) == 25
    for columns, rows in (4, 5), (5, 4), (21, 20), (20, 21):
        with pytest.raises(ScenarioError, match=f"This one is {columns} by {rows}"):
            read(duel(columns, rows), "battle")


def scenario(keys=""):
    return parse_scenario(f'ruleset = "tactics"\n{keys}\nmap = """\n{CLEAN}"""').scenario


@pytest.mark.rule("tactics.setup.options", "tactics.setup.conquest", "tactics.setup.war", "tactics.victory.limit")
def test_the_defaults():
    plain = scenario()

    assert (plain.mode, plain.funds, plain.budget, plain.rounds) == ("conquest", 5, 100, 40)
    assert (plain.ammunition, plain.fog) == (True, True)
    assert (plain.fuel, plain.weather, plain.generals, plain.carrier) == (False, False, False, False)


@pytest.mark.rule("tactics.setup.conquest", "tactics.setup.war")
@pytest.mark.parametrize("line", ["funds = 0", "funds = 11", "budget = 150", "rounds = 0", "mode = 'siege'", "fgo = 1"])
def test_a_bad_key_is_refused_by_its_name(line):
    with pytest.raises(ScenarioError) as refusal:
        scenario(line)

    assert refusal.value.key == line.split()[0]


@pytest.mark.rule("tactics.setup.players")
def test_a_map_seats_no_more_sides_than_it_has_and_no_fewer_than_two():
    for count in 1, 3:
        with pytest.raises(SeatError):
            Position().start(scenario(), lay_seats([], count))


def test_the_length_of_a_game_counts_every_turn_and_the_set_up():
    assert TACTICS.length(scenario("rounds = 10"), 2) == 20
    assert TACTICS.length(scenario("rounds = 10\nmode = 'war'"), 2) == 21
