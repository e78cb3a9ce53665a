import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.lobby.models import Plan, Sketch
from campaign.lobby.plans import save_plan, start_plan
from campaign.roster.models import Person
from campaign.turns.selectors import game_now
from rules.empires.generator import renamed
from rules.kernel.scenarios import parse_scenario
from tests.lobby.planning import hosts_client
from tests.visiting import client_of, person

pytestmark = pytest.mark.django_db

DRAWING = """\
~  .  .  .  ^  ^f .  .  .  ~  ~
.  .  .f .  ^  r  .  .  .  ~  ~
.  .  .  .  .  rf .  .  .  ~  .
.  .  .  %  .  R  .  .  .  ~  ~
~  ~  .  .  .  Rf .  ~  ~  ~  ~
"""
FILE = f'''# Our club's war
ruleset = "empires"
title = "Le gué"
[map]
capitals = ["0203", "0803"]
capital_names = ["Vélmar", ""]
drawing = """
{DRAWING}"""
'''


@pytest.fixture
def host():
    return hosts_client()


def upload(host, text):
    return host.post(
        "/workshop/", {"file": SimpleUploadedFile("a.toml", text if isinstance(text, bytes) else text.encode())}
    )


def opened(response):
    return Sketch.objects.get(id=response.url.split("/")[2])


def press(host, sketch, button="save", window="one", **fields):
    typed = {name.replace("_", "-", 1): value for name, value in fields.items()}
    sent = sketch.typed | {"window": window, "revision": sketch.revision, button: ""} | typed
    return host.post(sketch.get_absolute_url(), sent)


def flaws(response):
    return [(flaw.cause, flaw.cells, flaw.is_fatal) for flaw in response.context["work"].flaws]


def test_only_a_host_has_a_workshop_and_only_their_own(host, settings):
    settings.VEDETTE_HOSTS = "chosen"
    address = upload(host, FILE).url
    assert client_of("Red").get("/workshop/").url == "/new/"
    Person.objects.filter(id=person("Red").id).update(may_host=True)
    assert client_of("Red").post(address, {"delete": ""}).status_code == 404
    host.post(address, {"delete": ""})
    assert not Sketch.objects.exists()


@pytest.mark.parametrize("name", ["empires", "club", "grush"])
def test_download_then_upload_gives_the_same_scenario(host, name):
    sketch = opened(host.post("/workshop/", {"scenario": name}))
    first = press(host, sketch, "download", title='Our "war"', option_years="7").text
    assert "Copy this file to make your own" in first
    loaded = parse_scenario(first)
    assert (loaded.scenario.title, loaded.blurb.title, loaded.scenario.years) == ('Our "war"', 'Our "war"', 7)
    assert loaded.scenario.map.drawing == sketch.typed["drawing"][0]
    assert press(host, opened(upload(host, first)), "download").text == first


def test_the_campaign_is_played_on_exactly_the_painted_map(host):
    sketch = opened(host.post("/workshop/", {"blank": "empires", "seats": 2}))
    started = press(host, sketch, "start", drawing=DRAWING, pins_capital="0803 Orée du bois\n0203")
    plan = Plan.objects.get(id=started.url.split("/")[2])
    save_plan(plan, host_seat="Red")
    state = game_now(start_plan(plan, most_bots=2)).state
    signs = {"sea": "~", "plains": ".", "coast": ".", "mountain": "^", "river": "r", "swamp": "%"}
    played = {
        hex: ("R" if tile.deep else signs[tile.terrain]) + "f" * tile.forest for hex, tile in state.world.tiles.items()
    }
    rows = enumerate(DRAWING.splitlines(), 1)
    assert played == {f"{x:02}{y:02}": sign for y, row in rows for x, sign in enumerate(row.split(), 1)}
    assert [banner.capital for banner in state.banners.values()] == ["0803", "0203"]
    assert state.banners["S1"].capital_name == "Orée du bois"


def test_a_chosen_name_is_borne_by_no_other_place():
    assert renamed({"0101": "Alba", "0202": "Bora"}, [("0101", "BORA")]) == {"0101": "BORA", "0202": "Alba"}


@pytest.mark.parametrize(
    ("capitals", "words", "cells", "is_fatal"),
    [
        ("0203\n0302", "too near", ("0203", "0302"), True),
        ("0203\n1001", "at sea", ("1001",), True),
        ("0803\n0404", "in a swamp", ("0404",), True),
        ("0203\n0703\n1103", "cut off", ("1103",), False),
        ("0203\nnowhere", "not on the map", (), True),
        ("0203", "needs two realms", (), True),
        ("0203 Ys\n0803 YS", "Two capitals are called", (), True),
    ],
)
def test_problems_are_told_and_marked(host, capitals, words, cells, is_fatal):
    response = press(host, opened(upload(host, FILE)), "start" if is_fatal else "save", pins_capital=capitals)
    assert [found[1:] for found in flaws(response) if words in found[0]] == [(cells, is_fatal)]
    assert (response.status_code, Plan.objects.count()) == (400 if is_fatal else 200, 0)


def test_work_with_mistakes_in_it_is_still_there_after_a_reload(host):
    sketch = opened(upload(host, FILE))
    assert press(host, sketch, "download", drawing=". .\n. ?\0", option_years="9" * 5000).status_code == 400
    again = host.get(sketch.get_absolute_url())
    assert ". .\n. ?" in again.text
    assert any("Years of war" in cause for cause, _cells, _is_fatal in flaws(again))
    assert any("Row 2, column 2" in cause for cause, _cells, _is_fatal in flaws(again))


def test_resizing_pads_with_sea_and_drops_the_capitals_that_are_cut_off(host):
    sketch = opened(upload(host, FILE))
    assert press(host, sketch, "resize", columns=101).status_code == 400
    press(host, sketch, "resize", columns=2, rows=6)
    sketch.refresh_from_db()
    assert sketch.typed["drawing"] == ["~ .\n. .\n. .\n. .\n~ ~\n~ ~\n"]
    assert sketch.typed["pins-capital"] == ["0203 Vélmar"]


def test_a_map_is_generated_to_order_and_a_double_click_makes_one(host):
    order = {"generate": "empires", "seats": 3, "columns": 14, "rows": 9, "seed": "a"}
    assert "too small for 30 realms" in host.post("/workshop/", order | {"seats": 30}).text
    assert host.post("/workshop/", order).url == host.post("/workshop/", order).url
    sketch = Sketch.objects.get()
    layout = press(host, sketch, "another").context["form"].layout
    assert (layout.size, len(layout.pins)) == ((14, 9), 3)
    assert Sketch.objects.get().typed["drawing"] != sketch.typed["drawing"]


def test_a_stale_window_gets_a_copy_instead_of_writing_over_another(host):
    sketch = opened(upload(host, FILE))
    press(host, sketch, title="First")
    press(host, sketch, title="Second")
    press(host, sketch, window="two", title="Stale")
    assert sorted(map(str, Sketch.objects.all())) == ["Second", "Stale"]


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode("utf-8-sig"),
        FILE.replace("\n", "\r\n").encode("cp1252"),
        FILE.replace("  ", "\t").encode("utf-16"),
        FILE.replace('"Le gué"', "« Le gué »").replace('"""', "“””").replace('"0203"', "“0203”"),
    ],
    ids=["BOM", "Windows", "UTF-16 and tabs", "curly quotes"],
)
def test_a_file_reads_the_same_however_it_was_saved(host, saved):
    assert parse_scenario(press(host, opened(upload(host, saved)), "download").text) == parse_scenario(FILE)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (FILE.replace("title", "titel"), "Line 3: titel: There is no such key"),
        (FILE.replace("%", "?"), "Row 4, column 4"),
        (FILE.replace('gué"', "gué"), "at line 3"),
        (FILE + "#" * 100_000, "100 kB at most"),
        ('ruleset = "toy"', "cannot be painted"),
    ],
    ids=["key", "sign", "quote", "size", "game"],
)
def test_a_bad_upload_names_its_cause_and_changes_nothing(host, toy, text, error):
    response = upload(host, text)
    assert (response.status_code, Sketch.objects.count()) == (400, 0)
    assert error in response.context["upload"].errors["file"][0]
