import csv
import io
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.roster.services import Contact
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from campaign.turns.starting import start_campaign
from rules.kernel.scenarios import parse_scenario
from tests.playing import resolve, send, start
from tests.visiting import client_of

pytestmark = pytest.mark.django_db

PAGE = "/c/trial/S1/army/"
LIST = "Category;Name;Points;Models\nCore;Spears;200;20\nCore;Spears;200;20\n"
ORDERS = ['RECRUIT CORE "Spears" 200 20 MODELS'] * 2


def mustering(name="empires", **changes):
    text = (settings.VEDETTE_FIXTURES / f"{name}.toml").read_text()
    return start_campaign(
        loaded=parse_scenario(text, {"setup": "orders", **changes}),
        slug="trial",
        referee=Contact("referee@example.org"),
        players=[(name, Contact(f"{name.lower()}@example.org")) for name in ("Red", "Blue")],
        seed=7,
        schedule=Interval(timedelta(days=3)),
    )


def lines(campaign):
    return sheet_of(current_opening(campaign), campaign.seats.get(code="S1")).lines


def upload(client, raw):
    return client.post(PAGE, {"file": SimpleUploadedFile("list.csv", raw)})


def confirm(client, preview):
    return client.post(
        PAGE, {"text": preview.context["form"]["text"].value(), "confirm": preview.context["barracks"].stamp}
    )


def test_nothing_changes_until_confirm_and_twice_is_once():
    campaign, red = mustering(), client_of("Red")
    preview = upload(red, LIST.encode("utf-16"))
    assert (preview.status_code, lines(campaign)) == (200, [])
    assert [confirm(red, preview).status_code for _click in range(2)] == [302, 302]
    confirm(red, upload(red, LIST.encode()))
    assert lines(campaign) == ORDERS
    assert client_of("Blue").get(PAGE + "army.csv").status_code == 404


def test_a_sheet_or_turn_that_has_moved_on_is_not_written_over():
    campaign, red = mustering(), client_of("Red")
    preview = red.post(PAGE, {"text": LIST})
    send(campaign, "Red", 'RECRUIT CHARACTER "Ann" 100')
    assert confirm(red, preview).status_code == 409
    assert lines(campaign) == ['RECRUIT CHARACTER "Ann" 100']
    resolve(campaign, force=True)
    late = confirm(red, preview)
    assert (late.status_code, lines(campaign)) == (409, [])
    assert "Core;Spears" in late.text


def test_a_bad_file_keeps_what_was_pasted():
    mustering()
    refused = client_of("Red").post(PAGE, {"text": LIST, "file": SimpleUploadedFile("list.xlsx", b"PK\x03\x04")})
    assert refused.status_code == 400
    assert "then CSV" in refused.text
    assert "Core;Spears" in refused.text


def test_the_army_downloads_without_formulas_and_loads_back_unchanged():
    campaign, red = mustering(months=1), client_of("Red")
    send(campaign, "Red", 'RECRUIT CHARACTER "=SUM(A1)" 100 WIZARD LEVEL 3\nRECRUIT RARE "+a;=b" 200 4')
    file = red.get(PAGE + "army.csv").content
    assert [row[1] for row in csv.reader(io.StringIO(file.decode("utf-8-sig")))] == ["Name", "'=SUM(A1)", "'+a;'=b"]
    assert upload(red, file).context["muster"].is_unchanged

    for _step in "muster", "deployment", "month", "autumn":
        resolve(campaign, force=True)
    file = red.get(PAGE + "army.csv").content
    muster = upload(red, file).context["muster"]
    assert (muster.is_unchanged, muster.refused, len(muster.rows)) == (True, 0, file.count(b"\n") - 1)
    preview = upload(red, file + b"Core,Bows,100,10")
    assert preview.context["muster"].budget.spent == 1
    confirm(red, preview)
    assert lines(campaign) == ['RECRUIT CORE "Bows" 100 10 MODELS']


def test_in_grushs_variant_the_template_or_silence_gives_a_whole_army():
    campaign, red = mustering("grush"), client_of("Red")
    preview = upload(red, red.get(PAGE + "template.csv").content)
    assert (preview.context["muster"].accepted, preview.context["muster"].refused) == (2, 0)
    confirm(red, preview)
    resolve(campaign, force=True)
    for realm in game_now(campaign).state.realms.values():
        assert [force.points for force in realm.forces.values()] == [2000, 1000, 1000, 1000]


def test_a_game_without_lists_has_no_such_page(toy):
    start()
    assert client_of("Red").get(PAGE).status_code == 404
