import pytest

from tests.hosting import new_campaign

MAKE_DUE = """
from django.utils import timezone
from campaign.roster.models import Campaign
from campaign.turns.deadlines import move_deadline
from campaign.turns.uptime import record_beat
from tests.playing import send
campaign = Campaign.objects.get()
send(campaign, "Red", "BID 3")
record_beat()
move_deadline(campaign.id, timezone.now())
record_beat()
"""
# The check for unread mail runs between reading the turn and resolving it. Lingering there makes the race certain.
RACE = """
import time, django
django.setup()
from campaign.roster.models import Campaign
from campaign.turns.resolution import resolve_turn
id = Campaign.objects.get().id
print("ready", flush=True)
input()
print(resolve_turn(id, unread_before=lambda id, moment: time.sleep(0.3) or "none"))
"""


def test_two_processes_racing_for_one_deadline_resolve_it_once(on_each_database):
    host = on_each_database
    host.run(*new_campaign())
    host.run("shell", "--no-imports", "-c", MAKE_DUE)
    racers = [host.python("-c", RACE) for _racer in range(2)]
    assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * 2

    for racer in racers:
        print("go", file=racer.stdin, flush=True)

    assert sorted(racer.communicate(timeout=60) for racer in racers) == [("not due\n", ""), ("resolved\n", "")]
    verified = host.json("campaign", "verify", "trial")
    assert (verified["ok"], verified["turns"], verified["rolls"]) == (True, 2, 2)


@pytest.mark.slow
def test_first_runs_at_the_same_moment_share_one_private_database(never_run):
    commands = [never_run.start("campaign", "list", "--json") for _command in range(3)]

    assert [command.communicate(timeout=120) for command in commands] == [("[]\n", "")] * 3
    for name in (".", "secret-key", "vedette.sqlite3"):
        assert (never_run.home / name).stat().st_mode & 0o077 == 0
