import pytest

from tests.battles.toys import install

pytestmark = pytest.mark.service

BEFORE_THE_LAST_MOVE = """
from tests.battles.fighting import child, feud, move
from tests.playing import send
ford = child(feud())
for _turn in range(3):
    move(ford)
send(ford, "Red", "BID 1\\nREADY")
"""
START = """
import time, django
django.setup()
from campaign.roster.models import Campaign
from campaign.turns.resolution import resolve_turn
from campaign.turns.selectors import current_opening
war, ford = Campaign.objects.order_by("id")
"""
# The check for unread mail runs under the child's lock, just before its last turn resolves.
END_THE_CHILD = f"""{START}
def linger(id, moment):
    print("locked", flush=True)
    input()
    time.sleep(0.5)
    return "none"
print(resolve_turn(ford.id, unread_before=linger))
"""
CLOSE_THE_WINDOW = f"""{START}
window = current_opening(war)
print("ready", flush=True)
input()
print(resolve_turn(war.id, unread_before=lambda id, moment: "none", force=True, opening_id=window.id))
"""


def test_a_child_that_ends_as_two_processes_close_the_window_counts_once(on_postgresql):
    host = on_postgresql
    install(host.folder / "site")
    host.run("shell", "--no-imports", "-c", BEFORE_THE_LAST_MOVE)
    racers = [host.python("-c", code) for code in (CLOSE_THE_WINDOW, CLOSE_THE_WINDOW, END_THE_CHILD)]
    assert [racer.stdout.readline() for racer in racers] == ["ready\n", "ready\n", "locked\n"]

    for racer in racers:
        print("go", file=racer.stdin, flush=True)

    assert sorted(racer.communicate(timeout=60) for racer in racers) == [("not due\n", ""), *[("resolved\n", "")] * 2]
    status = host.json("campaign", "status", "war")
    assert (status["turn"], [battle["result"]["losses"] for battle in status["battles"]]) == (3, [[18, 2]])
