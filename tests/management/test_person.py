import json
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from campaign.management import new_campaign as creation
from campaign.management.commands import campaign as campaign_command
from campaign.management.commands import person as person_command
from campaign.roster.models import Address, Campaign
from campaign.turns.resignation import resign
from tests.hosting import new_campaign
from tests.management.test_commands import run
from tests.playing import send


@pytest.fixture(autouse=True)
def campaign(db, toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in (campaign_command, person_command, creation):
        monkeypatch.setattr(module, "prepare_database", lambda: None)
    run(new_campaign(), "--every", "3d", "--extra-time", "4d", "--remind", "6h")
    return Campaign.objects.get()


def test_the_referee_changes_a_persons_settings_and_addresses():
    run("person add-address RED@example.org ann@work.example")
    run("person set red@example.org --language fr --mail plain --messages daily --main ann@work.example")
    assert "main address  ann@work.example" in run("person show red@example.org")

    shown = json.loads(run("person remove-address red@example.org --json"))

    assert [each["address"] for each in shown["addresses"]] == ["ann@work.example"]
    assert (shown["language"], shown["mail"], shown["messages"]) == ("fr", "plain", "daily")


def test_a_right_registers_a_newcomer_whose_printed_link_signs_them_in(client):
    link = json.loads(run("person ann@example.org --operator --may-host --link --json"))["link"]
    client.post(link)
    assert client.get("/operator/").status_code == 200

    shown = json.loads(run("person ann@example.org --no-operator --json"))

    assert (shown["operator"], shown["may_host"], client.get("/operator/").status_code) == (False, True, 404)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show rde@example.org", "Did you mean red@example.org"),
        ("rde@example.org --link", "Did you mean red@example.org"),
        ("set red@example.org", "Say what to change"),
        ("set red@example.org --zone Paris", "Europe/Paris"),
        ("set red@example.org --main blue@example.org", "not one of their addresses"),
        ("add-address red@example.org blue@example.org", "someone else"),
        ("remove-address red@example.org", "only address"),
    ],
)
def test_a_mistake_names_its_cause(line, cause):
    with pytest.raises(CommandError, match=cause):
        run(f"person {line}")


def test_status_shows_extra_time_bounces_and_caretakers(campaign):
    send(campaign, "Red", "EXTEND 1d")
    resign(campaign.seats.get(name="Blue"))
    Address.objects.filter(key="red@example.org").update(bounced_at=timezone.now())

    red, blue = json.loads(run("campaign status trial --json"))["seats"]

    assert (red["extra_time"], red["bounced"], blue["orders"]) == ("3d", ["red@example.org"], "caretaker")
    assert "red@example.org has bounced" in run("campaign status trial")
    assert campaign.reminder == timedelta(hours=6)
