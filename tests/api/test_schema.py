"""FUZZ_EXAMPLES=500 runs Schemathesis harder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from campaign.api import guards
from campaign.turns.selectors import current_opening, game_now
from tests.api.calling import secret_of
from tests.playing import resolve, send
from tests.visiting import start_shipped

HOOKS = Path(__file__).with_name("fuzzing.py")
CONFIG = """
[parameters]
"path.slug" = "trial"
"path.code" = "S1"
"path.turn" = 2

# A cursor or a recipient of the right form may still name nothing.
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "400", "404", "409"]
"""


def test_the_schema_is_valid_and_made_without_a_warning(client, db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    schema = client.get("/api/schema/").json()
    put = schema["paths"]["/api/campaigns/{slug}/seats/{code}/sheet/"]["put"]
    assert set(put["responses"]) == {"200", "400", "401", "403", "404", "406", "409", "413", "415", "429"}
    assert "problems" in schema["components"]["schemas"]["Receipt"]["required"]


@pytest.mark.service
def test_schemathesis_finds_nothing(live_server, client, tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "allow", lambda key, **limit: True)
    campaign = start_shipped("empires", "Red", "Blue")
    for _turn in range(2):
        send(campaign, "Red", game_now(campaign).bot_text("S1") + "\nSAY TO Blue: Hello\nMOVE F99")
        resolve(campaign, force=True)
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    options = f"--generation-deterministic --max-examples {os.environ.get('FUZZ_EXAMPLES', 10)} --checks all --no-color"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/schema/", *options.split()]
    command += ["--phases", "coverage,fuzzing", "--report-har-path", "calls.har"]
    command += ["--header", f"Authorization: Bearer {secret_of('Red')}"]
    env = os.environ | {"SCHEMATHESIS_HOOKS": str(HOOKS), "OPENING": str(current_opening(campaign).id), "no_proxy": "*"}

    run = subprocess.run(command, cwd=tmp_path, env=env)

    assert run.returncode == 0
    calls = json.loads((tmp_path / "calls.har").read_text())["log"]["entries"]
    passed = {
        (it["request"]["method"], it["request"]["url"].split("?")[0]) for it in calls if it["response"]["status"] < 300
    }
    routes = client.get("/api/schema/").json()["paths"]
    wanted = {
        (method.upper(), live_server.url + path.format(slug="trial", code="S1", turn=2))
        for path in routes
        for method in routes[path]
    }
    assert wanted - passed == set()
