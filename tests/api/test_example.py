import os
import re
import subprocess
import sys
from pathlib import Path

from campaign.api.errors import STATUSES
from campaign.turns.kept import receipts_of
from campaign.turns.selectors import game_now
from tests.api.calling import secret_of
from tests.hosting import wait_for
from tests.playing import resolve
from tests.visiting import start_shipped

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


def test_the_manual_lists_every_error_code():
    assert [code for code in STATUSES if f"`{code}`" not in MANUAL] == []


def test_the_manuals_bot_plays_a_game_to_its_end(live_server, settings, tmp_path):
    settings.VEDETTE_FIXTURES = tmp_path
    (tmp_path / "short.toml").write_text('ruleset = "empires"\nyears = 2\nmonths = 3\n')
    campaign = start_shipped("short", "Red", bots=1, early_close=True)
    seat, first_lands = campaign.seats.get(code="S1"), game_now(campaign).view("S1").lands()
    [code] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    env = os.environ | {"VEDETTE_TOKEN": secret_of("Red", seat=seat), "PAUSE": "0.05", "no_proxy": "*"}
    # Without site-packages, it has the standard library alone.
    command = [sys.executable, "-I", "-S", "-c", code, live_server.url, "trial"]

    with (tmp_path / "out").open("w") as out, subprocess.Popen(command, env=env, stdout=out) as bot:
        try:
            wait_for(lambda: resolve(campaign) and bot.poll() is not None, seconds=120)
        finally:
            bot.kill()

    game, receipts = game_now(campaign), [kept.receipt for kept in receipts_of(seat)]
    assert (bot.returncode, campaign.state) == (0, "finished")
    assert (tmp_path / "out").read_text().endswith(f"Winners: {' '.join(game.step.winners)}\n")
    assert {line.split()[0] for receipt in receipts for line in receipt.lines} == {"SCOUT", "MOVE"}
    assert [problem for receipt in receipts for problem in receipt.problems if problem.severity == "error"] == []
    assert len(game.view("S1").lands()) > len(first_lands)
