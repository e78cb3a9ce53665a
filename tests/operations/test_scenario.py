import pytest
from shapely import Point, Polygon

from rules.kernel.game import Game
from rules.kernel.languages import speaking
from rules.kernel.scenarios import ScenarioError, read_scenario
from rules.operations.survey import survey
from rules.operations.texts import say
from tests.operations.positions import needs, position

pytestmark = pytest.mark.rule("operations.scenario.file")

FILE = """\
ruleset = "operations"

[scenario]
turns = 3

[type.foot]
attack = 3
move = 2
hp = 2
stacking = 3

[[side]]
id = "red"
name = { en = "Reds", fr = "Rouges" }
deck = ["luck"]

[[side]]
id = "blue"
name = "Blues"

[[region]]
name = "Ashford"
owner = "red"
outline = [[0, 0], [2, 0], [2, 2], [0, 2]]

[[region]]
name = { en = "The Bay", fr = "La Baie" }
terrain = "forest"
x = 3
y = 1

[[region]]
name = "Cole"
x = 5
y = 1

[[link]]
between = ["Ashford", "la baie"]

[[link]]
between = ["THE BAY", "Cole"]
kind = "road"

[[unit]]
side = "red"
type = "foot"
region = "Ashford"

[[card]]
id = "luck"
name = "Luck"
when = [{ turn = [1, 2] }]
effects = [{ do = "vp" }]
"""


@pytest.fixture
def read(tmp_path):
    def read(old="", new=""):
        assert old in FILE
        (tmp_path / "own.toml").write_text(FILE.replace(old, new, 1))
        return survey(read_scenario(tmp_path / "own.toml").scenario)

    return read


def test_a_small_file_makes_a_world(read):
    surveyed = read()
    shapes = [Polygon(region.outline) for region in surveyed.world.regions.values()]

    assert surveyed.links == {"R1": {"R2": "plain"}, "R2": {"R1": "plain", "R3": "road"}, "R3": {"R2": "road"}}
    assert [shape.contains(Point(x, 1)) for shape, x in zip(shapes, (1, 3, 5), strict=True)] == [True] * 3
    with speaking("fr"):
        assert [say(camp.name) for camp in surveyed.world.camps.values()] == ["Rouges", "Blues"]


def test_regions_that_share_a_border_can_be_linked_without_being_listed(read):
    text = FILE[FILE.index("turns = 3") : FILE.index("[[unit]]")]
    surveyed = read(text, text[: text.index("[[link]]")].replace("turns = 3", "link_neighbours = true"))

    assert surveyed.links == {"R1": {"R2": "plain"}, "R2": {"R1": "plain", "R3": "plain"}, "R3": {"R2": "plain"}}


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("turns = 3", "turn = 3", 4, "Did you mean turns?"),
        ("turns = 3", "phases.navel = 0", 4, "Did you mean naval?"),
        ('fr = "Rouges"', 'de = "Rote"', 14, "Use en or fr."),
        ('name = "Cole"\n', "", 32, "“name” is missing"),
        ('"Ashford", "la baie"', '"Ashford"', 38, "Give 2 values"),
        ("attack = 3", "atack = 3", 7, "Did you mean attack?"),
        ("hp = 2", "hp = 7", 9, "from 1 to 6"),
        ("hp = 2", 'traits = ["armor"]', 9, '"armour"'),
        ("hp = 2", 'traits = ["fighter"]', 9, 'needs domain = "air"'),
        ('["luck"]', '["lucky"]', 15, "Did you mean “luck”?"),
        ('id = "blue"', 'id = "Red"', 18, "given twice"),
        ('owner = "red"', 'owner = "green"', 23, "Use “red” or “blue”."),
        ("[2, 0], [2, 2]", "[2, 2], [2, 0]", 24, "crosses itself at 1, 1"),
        (", [2, 2], [0, 2]", "", 24, "at least three points"),
        ('"forest"', '"forrest"', 28, "Did you mean “forest”?"),
        ('"forest"', '"forest"\nstructures = ["port"]', 29, "needs a link to a sea"),
        ("x = 3", "outline = [[1, 0], [4, 0], [4, 2], [1, 2]]\nx = 3", 29, "overlaps that of Ashford"),
        ('name = "Cole"', 'name = "ashford"', 33, "given twice"),
        ('name = "Cole"', 'name = "U2"', 33, "meaning of its own"),
        ('kind = "road"', 'kind = "blocked"', 33, "No unit can reach Cole"),
        ("x = 5\n", "", 32, "both x and y"),
        ("x = 5", "x = 500000", 32, "Cole is too far from the rest"),
        ("x = 5", 'x = "east"', 34, "Use a number"),
        ('["Ashford", "la baie"]', '"Ashford"', 38, "Give a list"),
        ("turn = [1, 2]", 'owns = [""]', 52, "no “”"),
        ("x = 5", "x = 3", 34, "The Bay has the same x and y"),
        ('"Ashford", "la', '"Ashfrod", "la', 38, "Did you mean “Ashford”?"),
        ('"THE BAY", "Cole"', '"THE BAY", "Ashford"', 41, "already linked"),
        ('kind = "road"', 'kind = "beach"', 42, "needs a sea"),
        ('region = "Ashford"', 'region = "Cole"', 47, "does not belong"),
        ('region = "Ashford"', 'region = "Ashford"\ncount = 5', 47, "at most 12 stacking"),
        ('region = "Ashford"', "turn = 2", 44, "a turn and entries"),
        ('name = "Luck"', 'name = ""', 51, "needs a letter"),
        ("turn = [1, 2]", "turn = [2, 1]", 52, "the first and the last"),
        ("turn = [1, 2]", 'flag = "peace"', 52, "no “peace”"),
        ('effects = [{ do = "vp" }]', '[[card.effects]]\ndo = "vp"\n[[card.effects]]\ndo = "win"', 56, '"vp"'),
        ('{ do = "vp" }', '\n{ do = "vp" },\n# or [not]\n{ do = "reveal", region = "Col" },\n', 56, "“Cole”?"),
        ("{ turn = [1, 2] }", '\n{ turn = [1, 2] },\n{ owns = [\n"Cole",\n"Dale"] }', 56, "no “Dale”"),
        ("[2, 2], [0, 2]", "\n[2, 2],\n[0]", 26, "Give 2 values"),
        ("[type.foot]\nattack", '[type."old foot"]\natack', 7, "Did you mean attack?"),
        ('do = "vp"', 'do = "modify"', 53, "“stat”"),
        ('do = "vp"', 'do = "vp", region = "target"', 53, "no target"),
        ('do = "vp"', 'do = "vp", amount = 2', 53, "no such key"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(read, old, new, line, words):
    with pytest.raises(ScenarioError) as refusal:
        read(old, new)

    assert (refusal.value.line, words in refusal.value.cause) == (line, True), refusal.value


def test_a_region_may_be_closed_until_a_card_opens_it(tmp_path):
    ford = 'do = "set_link", between = ["Cole", "The Bay"], kind = "river"'
    (tmp_path / "own.toml").write_text(FILE.replace('"road"', '"blocked"').replace('do = "vp"', ford))

    assert survey(read_scenario(tmp_path / "own.toml").scenario).links["R3"] == {"R2": "blocked"}


def test_a_scenario_overrides_numbers_and_adds_terrain_and_links():
    game = position(
        "Ash red source, Bay blue terrain=jungle",
        "Ash-Bay ford",
        red="foot Ash, tank Ash",
        blue="foot Bay",
        terrain={"jungle": {"like": "forest", "armour": True}},
        link_kind={"ford": {"like": "river", "attack": -2}},
        defaults={"armour_bonus": 3, "extra_rounds": 0},
    )
    game.turn("MOVE Ash Bay")

    assert (needs(game.fight), len(game.fight.rounds)) == ([3 - 1 - 2 + 3, 5 - 1 - 2 + 3], 1)


def test_a_region_at_the_origin_survives_a_snapshot():
    game = position("Ash red, Bay blue")

    assert Game.restore(game.ruleset, b"test", game.snapshot()).snapshot() == game.snapshot()
