"""FUZZ_EXAMPLES=500 runs Schemathesis harder."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction

from campaign.api import guards
from campaign.api.referee.base import RefereeRoute
from campaign.referee import fixing
from campaign.referee.audit.pages import Filter, log_page
from campaign.referee.audit.trails import pieces_of
from campaign.turns.selectors import current_opening, game_now
from tests.api.calling import secret_of
from tests.playing import resolve, send
from tests.visiting import person, start_shipped

HOOKS = Path(__file__).with_name("fuzzing.py")
REFEREES = "/referee/"
ARGUMENTS = {"slug": "trial", "code": "S1", "turn": 2}
OPTIONS = f"""
--generation-deterministic --max-examples {os.environ.get("FUZZ_EXAMPLES", 10)} --checks all --no-color
--phases coverage,fuzzing --report-har-path calls.har
"""
CONFIG = """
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


@pytest.fixture
def campaign(live_server, monkeypatch):
    monkeypatch.setattr(guards, "allow", lambda key, **limit: True)
    campaign = start_shipped("empires", "Red", "Blue")
    for _turn in range(2):
        send(campaign, "Red", game_now(campaign).bot_text("S1") + "\nSAY TO Blue: Hello\nMOVE F99")
        resolve(campaign, force=True)
    return campaign


@pytest.fixture
def fuzz(campaign, live_server, client, tmp_path):
    def run(name, is_chosen, **arguments):
        """The statuses that each chosen operation answered, when its path was well filled in."""
        arguments |= ARGUMENTS
        routes = client.get("/api/schema/").json()["paths"]
        chosen = {(method.upper(), path): routes[path][method] for path in routes for method in routes[path]}
        chosen = {key: operation["operationId"] for key, operation in chosen.items() if is_chosen(*key)}
        parameters = "".join(f'"path.{key}" = {json.dumps(value)}\n' for key, value in arguments.items())
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{parameters}{CONFIG}")
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/schema/", *OPTIONS.split()]
        command += [f"--include-operation-id={each}" for each in chosen.values()]
        command += ["--header", f"Authorization: Bearer {secret_of(name)}"]
        env = {"SCHEMATHESIS_HOOKS": str(HOOKS), "OPENING": str(current_opening(campaign).id), "no_proxy": "*"}

        assert subprocess.run(command, cwd=tmp_path, env=os.environ | env).returncode == 0

        answers = defaultdict(set)
        for call in json.loads((tmp_path / "calls.har").read_text())["log"]["entries"]:
            answers[call["request"]["method"], call["request"]["url"].split("?")[0]].add(call["response"]["status"])
        return {(method, path): answers[method, live_server.url + path.format(**arguments)] for method, path in chosen}

    return run


def never_carried_out(answers):
    return {operation: statuses for operation, statuses in answers.items() if not any(s < 300 for s in statuses)}


@pytest.mark.service
def test_schemathesis_finds_nothing_in_a_players_routes(fuzz):
    assert never_carried_out(fuzz("Red", lambda method, path: REFEREES not in path)) == {}


@pytest.mark.service
def test_schemathesis_finds_nothing_in_what_a_referee_reads(fuzz, campaign):
    [order, *_others] = log_page(person("referee"), campaign, Filter(seat="S1", kind="orders")).lines
    [piece, *_others] = pieces_of(game_now(campaign))

    answers = fuzz(
        "referee", lambda method, path: REFEREES in path and method == "GET", sequence=order.sequence, piece=piece.id
    )

    assert never_carried_out(answers) == {}


@pytest.mark.service
def test_schemathesis_finds_nothing_in_a_referees_acts(fuzz, monkeypatch):
    reached = set()

    def undone(route, request, real=RefereeRoute.dispatch, **path):
        """Or the first act to end the campaign would turn all the others away."""
        with transaction.atomic():
            response = real(route, request, **path)
            transaction.set_rollback(True)
        return response

    def act(route, form, service, real=RefereeRoute.act):
        def watched(*arguments, **fields):
            reached.add((route.request.method, route.request.path))
            return service(*arguments, **fields)

        return real(route, form, watched)

    def preview(warrant, lines, real=fixing.preview):
        reached.add(("POST", "/api/campaigns/trial/referee/overrides/preview/"))
        return real(warrant, lines=lines)

    monkeypatch.setattr(fixing, "preview", preview)
    monkeypatch.setattr(RefereeRoute, "dispatch", undone)
    monkeypatch.setattr(RefereeRoute, "act", act)

    answers = fuzz("referee", lambda method, path: REFEREES in path and method != "GET", mail=1)

    # Some acts are impossible in this campaign, but it must be their service that says so.
    refused = {(method, path.format(**ARGUMENTS, mail=1)) for method, path in never_carried_out(answers)}
    assert refused - reached == set()
