import json
import re
import tomllib
from html import unescape
from pathlib import Path

import pytest

from campaign.web.calculator.army_form import ArmyForm
from campaign.web.calculator.forms import EXAMPLE, BattleForm
from rules.warmachine.modifiers import FLAGS
from rules.warmachine.rating import Muster

pytestmark = pytest.mark.django_db
CASES = sorted((Path(__file__).parents[2] / "warmachine/cases").glob("*.toml"))
EVEN = {"a-size": "100", "a-bfr": "50", "b-size": "100", "b-bfr": "50"}


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def typed_in(file):
    query = dict(zip(("roll_a", "roll_b"), file.get("rolls", ()), strict=False))
    query["siege_weeks"] = file.get("siege_weeks", "")
    for side in "ab":
        keys = dict.fromkeys(file[side].pop("flags", ()), True) | file[side]
        query |= {f"{side}-{key}": value for key, value in keys.items() if value not in ("N", "average")}
    return query


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_the_page_gives_the_figures_of_the_battle_command(client, case):
    expected = json.loads(case.with_suffix(".json").read_text())

    text = words(client.get("/calculator/", typed_in(tomllib.loads(case.read_text()))))

    assert re.findall(r"Battle rating (\d+) .*?Total (-?\d+)", text) == [
        (str(expected[side]["br"]), str(expected[side]["total"])) for side in "ab"
    ]
    assert ("there is no battle" in text) != expected["battle"]
    for side in "ab":
        if result := expected.get("result"):
            assert f"{side.upper()} loses {result[side]['losses']:,} of" in text
        if odds := expected.get("odds"):
            assert f"{side.upper()} wins {odds[side] / 100:g}%" in text


def test_every_key_and_flag_of_a_battle_file_has_a_field():
    assert ArmyForm({}, "b").fields.keys() == {*Muster.__struct_fields__, "bfr", *FLAGS} - {"flags"}


@pytest.mark.parametrize("query", ["", "?utm_source=mail"])
def test_it_opens_on_a_worked_example(client, query):
    assert re.findall(r"Total (\d+)", words(client.get(f"/calculator/{query}"))) == ["115", "92"]


def test_the_chart_shares_out_every_pair_of_rolls(client):
    # A rout needs a margin of 91: 9 + 8 + ... + 1 pairs. Equal rolls are 100 pairs.
    text = words(client.get("/calculator/", EVEN))

    assert "A wins, B is routed 0.45% A wins, B retreats 49.05% A draw 1%" in text
    assert "A draw 1% B wins, A retreats 49.05% B wins, A is routed 0.45%" in text
    assert "A by 1-10 9.45% 5 10" in text


def test_a_roll_is_kept_in_the_address(client, monkeypatch):
    dice = iter([59, 30])
    monkeypatch.setattr("secrets.randbelow", lambda sides: next(dice))

    address = client.get("/calculator/", EXAMPLE | {"roll": "1", "a-flying": ""}).url

    assert address.endswith("roll_a=60&roll_b=31#fight")
    assert "flying" not in address
    assert "A wins by 52 (row 46-55)." in words(client.get(address))


def test_a_typed_rating_stands_and_an_empty_one_is_worked_out():
    factors = EVEN | {"a-leader_level": "9", "a-troop_level": "1,5"}

    assert BattleForm(factors).question().battle.a.bfr == 50
    assert BattleForm(factors | {"a-bfr": ""}).question().battle.a.bfr == 9 + 3 + 5
    assert BattleForm(factors | {"a-bfr": "0"}).question().battle.a.bfr == 0


@pytest.mark.parametrize("size", ["1200", " 1 200 ", "1\u202f200", "1,200", "１２００"])
def test_a_number_is_read_as_people_type_it(size):
    army = BattleForm(EVEN | {"a-size": size, "a-deus": "−5"}).question().battle.a

    assert (army.size, army.deus) == (1200, -5)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"a-size": ""}, "A · Heads This field is required"),
        ({"a-size": "19"}, "A · Heads Ensure this value is greater than or equal to 20"),
        ({"a-size": "1.000"}, "A · Heads Use a whole number"),
        ({"a-size": "9" * 4000}, "A · Heads Use 1000000000000 or less"),
        ({"a-size": "9" * 9000}, "A · Heads Enter a whole number"),
        ({"a-bfr": ""}, "A · Basic rating Give a rating"),
        ({"b-mounted": "101"}, "B · Mounted This is a count of heads"),
        ({"b-bfr": "", "b-troop_level": "nan"}, "B · Troops' mean level Enter a number"),
        ({"a-tactic": "hold"}, "B · Tactic Give a tactic to both sides"),
        ({"a-tactic": "\0<b>"}, "A · Tactic Select a valid choice"),
        ({"a-spy": "on", "a-misled": "on"}, "A · Misled (−25) This cannot go with “spy”"),
        ({"siege_weeks": "-1"}, "Weeks of siege Use 0 or more"),
        ({"roll_a": "101"}, "A's D100 Ensure this value is less than or equal to 100"),
    ],
)
def test_bad_input_is_named_and_nothing_typed_is_lost(client, typed, problem):
    response = client.get("/calculator/", EVEN | {"b-casters": "37"} | typed)

    assert response.status_code == 400
    assert problem in words(response)
    assert 'name="b-casters" value="37"' in response.text


def test_the_largest_figures_still_give_an_answer(client):
    most = {key: str(10**12) for key in (*EVEN, "siege_weeks")}

    assert "A wins 100%" in words(client.get("/calculator/", most))
