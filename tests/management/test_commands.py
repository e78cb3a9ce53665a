import errno
import io
import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from campaign.management import new_campaign as creation
from campaign.management.commands import campaign as command
from campaign.roster.models import Campaign
from campaign.turns.models import Sheet
from tests.hosting import ROOT, new_campaign


@pytest.fixture(autouse=True)
def _in_the_test_database(db, toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in (command, creation):
        monkeypatch.setattr(module, "prepare_database", lambda: None)


def run(line, *more):
    out = io.StringIO()
    call_command(*(line.split() if isinstance(line, str) else line), *more, stdout=out)
    return out.getvalue()


def test_new_takes_defaults_for_its_people_and_a_player_may_differ():
    options = "--language fr --zone Europe/Paris --bots 1 --grace 2h --early-close --player".split()  # noqa: SIM905
    run(new_campaign(), *options, "Vert=Ann Lee <ann@example.org>, America/Toronto, en", "--every", "lun,jeu 20h")

    campaign = Campaign.objects.get()
    people = [(s.name, s.holder.language, s.holder.zone) for s in campaign.seats.all() if s.holder]
    assert people == [("Red", "fr", "Europe/Paris"), ("Blue", "fr", "Europe/Paris"), ("Vert", "en", "America/Toronto")]
    status = json.loads(run("campaign status trial --json"))
    assert (status["turn"], status["state"], status["grace"], status["early_close"]) == (1, "open", "2h", True)
    assert status["schedule"] == "mon,thu 20:00 Europe/Paris"
    assert [seat["orders"] for seat in status["seats"]] == ["none", "none", "none", "bot"]


def test_a_shipped_scenario_is_found_from_a_folder_that_may_not_be_read(monkeypatch):
    stat = os.stat

    def refusing(path, **options):  # a folder's mode would not stop root, as whom tests may run
        if str(path) in ("empires", "empirse"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", refusing)
    run("campaign new empires --name trial --referee ref@example.org --player Red=ann@example.org --bots 1")
    assert Campaign.objects.get().ruleset == "empires"
    with pytest.raises(CommandError, match="Did you mean empires"):
        run("campaign new empirse --name other --referee ref@example.org --player Red=ann@example.org --bots 1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_orders_are_submitted_from_a_file_and_printed_in_canonical_english(tmp_path, encoding):
    run(new_campaign())
    (tmp_path / "orders.txt").write_text("miser 3\r\nespionner « Blue »\r\nBDI 4\r\n", encoding)

    assert "BDI 4" in run("campaign orders trial --seat red orders.txt")
    assert run("campaign orders trial --seat Red") == "BID 3\nSPY S2\n"
    assert run("campaign orders trial --seat Blue") == ""


def test_a_campaign_is_played_to_its_end_from_the_command_line(tmp_path):
    run(new_campaign())
    (tmp_path / "orders.txt").write_text("BID 3")
    run("campaign orders trial --seat Red orders.txt")

    assert "Turn 1 is resolved" in run("campaign resolve trial")
    assert json.loads(run("campaign view trial --seat Red"))["purse"] == 17
    assert json.loads(run("campaign view trial --seat Red --turn 1"))["purse"] == 20
    for _turn in range(4):
        run("campaign resolve trial")
    assert json.loads(run("campaign list --json")) == [
        {"name": "trial", "ruleset": "toy", "turn": 6, "state": "finished", "deadline": None}
    ]
    assert "is finished. Won by" in run("campaign status trial")
    assert "is sound" in run("campaign verify trial")
    with pytest.raises(CommandError, match="is finished"):
        run("campaign resolve trial")


def test_verify_and_resolve_fail_aloud(tmp_path):
    run(new_campaign())
    Sheet.objects.update(lines=["BID 13"])

    with pytest.raises(CommandError, match="cached sheet of Red"):
        run("campaign verify trial")
    with pytest.raises(CommandError, match="held because the rules failed"):
        run("campaign resolve trial")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("campaign status trail", "Did you mean trial"),
        ("campaign view trial --seat Mauve", "Use Red or Blue"),
        ("campaign view trial --seat Red --turn 2", "turns 1 to 1, not 2"),
        ("campaign orders trial --seat Red lost.txt", "lost.txt cannot be read"),
        (new_campaign(), "already a campaign named trial"),
        (new_campaign("empirse"), "Did you mean empires"),
        ([*new_campaign(), "--bots", "9"], "2 to 6 seats"),
        ([*new_campaign(), "--player", "red=ann@example.org"], "Another seat has that name"),
        ([*new_campaign(), "--player", "Ann=ann"], "not an email address"),
        ([*new_campaign(), "--player", "Ann=ann@example.org,de"], "en or fr"),
        ([*new_campaign(), "--name", "a/b"], "cannot name a campaign"),
        ("simulate toy.toml --seed 1 --bots 1", "2 to 6 seats"),
        ("simulate toy.toml --seed 1 --turns -1", "not a whole number"),
    ],
)
def test_a_bad_command_names_its_cause(line, cause):
    run(new_campaign())

    with pytest.raises(CommandError, match=cause):
        run(line)
    assert Campaign.objects.count() == 1


def test_the_script_in_the_docs_accepts_true_rolls_and_no_others():
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/journal.md").read_text("utf-8"), re.DOTALL)[1]
    run(new_campaign(), "--bots", "4")
    for _turn in range(5):
        run("campaign resolve trial")
    rolls, campaign = run("campaign rolls trial"), Campaign.objects.get()

    def check(rolls):
        arguments = [sys.executable, "-c", script, campaign.secret_hex]
        return subprocess.run(arguments, input=rolls, capture_output=True, text=True).stdout.splitlines()

    assert check(rolls) == [f"Commitment: {campaign.commitment}", "30 rolls, 0 false"]
    forged = json.loads(rolls.splitlines()[0])
    forged["faces"] = [forged["faces"][0] % 6 + 1]
    assert check(json.dumps(forged))[-1] == "1 rolls, 1 false"


def test_simulate_plays_the_same_game_for_the_same_seed():
    games = [json.loads(run(f"simulate toy.toml --bots 3 --turns 2 --json --seed {seed}")) for seed in (1, 1, 2)]

    assert games[0] == games[1] != games[2]
    assert (games[0]["turns"], games[0]["finished"], games[0]["rolls"]) == (2, False, {"toy.luck": 6})


def test_status_says_what_ruling_is_wanted_and_override_gives_it(tmp_path):
    (tmp_path / "duel.toml").write_text('ruleset = "toy"\nduel = "referee"\n')
    run(new_campaign("duel.toml"), "--bots", "1")
    status = json.loads(run("campaign status trial --json"))
    assert (status["window"], status["needs_referee"]) == (True, True)
    assert "override trial --reason 'your reason' 'AWARD ...'" in run("campaign status trial")

    for reason, line, fault in (
        ("x", "AWARD S3", "did not fight"),
        ("x", "Hi", "AWARD player"),
        (" ", "AWARD S1", "why"),
    ):
        with pytest.raises(CommandError, match=fault):
            run("campaign override trial --reason", reason, line)
    assert "Your ruling was applied" in run("campaign override trial --reason", "I was there", "award Red")

    assert not json.loads(run("campaign status trial --json"))["needs_referee"]
    assert "is sound" in run("campaign verify trial")
