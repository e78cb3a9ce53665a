import io
import json
from collections import Counter

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError

from campaign.management.commands import drill
from campaign.management.drill.faults import Fault, plan
from campaign.management.drill.running import Result
from campaign.management.rig import RigError

FAULTS = [Fault("kill", "one", print), Fault("kill", "two", print), Fault("flood", "three", print)]


def test_a_seed_fixes_the_plan():
    assert plan(FAULTS, 20, 1) == plan(FAULTS, 20, 1) != plan(FAULTS, 20, 2)


def test_every_kind_of_fault_comes_as_often():
    assert Counter(blow.fault.name for blow in plan(FAULTS, 20, 1)) == {"kill": 10, "flood": 10}


def test_by_default_it_runs_on_all_three_with_200_faults_on_each_broker(monkeypatch):
    monkeypatch.setattr(drill, "run_drill", lambda on, count, seed, *_: Result(on, seed, 1, {"a": count}, None, {}, []))
    call_command("drill", "--json", stdout=(out := io.StringIO()))
    counts = {each["on"]: each["faults"]["a"] for each in json.loads(out.getvalue())["drills"]}
    assert list(counts) == ["redis", "rabbitmq", "embedded"]
    assert min(counts["redis"], counts["rabbitmq"]) >= 200


def test_a_breach_or_a_drill_that_cannot_run_is_a_failure_and_the_others_still_run(monkeypatch):
    def run(on, count, seed, *_):
        if on == "rabbitmq":
            raise RigError("The program epmd was not found.")
        return Result(on, seed, 1, {"kill": count}, None, {}, ["An order was lost."] if on == "embedded" else [])

    monkeypatch.setattr(drill, "run_drill", run)
    with pytest.raises(CommandError) as failure:
        call_command("drill", "--seed", "5", stdout=(out := io.StringIO()))
    assert str(failure.value).splitlines() == [
        "The drill on rabbitmq could not run. The program epmd was not found.",
        "The drill on embedded failed, with seed 5.",
    ]
    assert "BREACH  An order was lost." in out.getvalue()


@pytest.mark.parametrize("options", [["--faults", "0"], ["--faults", "many"], ["--on", "kafka"], ["--seed", "-1"]])
def test_a_bad_option_is_named(options):
    with pytest.raises(CommandError, match=options[0]):
        call_command("drill", *options)


@pytest.mark.service
@pytest.mark.parametrize(("on", "kinds"), [("redis", 12), ("rabbitmq", 12), ("embedded", 7)])
def test_one_fault_of_each_kind_loses_nothing(on, kinds, never_run):
    # The host's own settings would stop any command that read them.
    never_run.home.mkdir()
    (never_run.home / "settings.env").write_text("EMAIL_URL=not a url\n")
    never_run.env["DATABASE_URL"] = "not a url"
    running = never_run.start("drill", "--on", on, "--faults", str(kinds), "--seed", "1", "--json")
    out, errors = running.communicate()
    assert out, errors
    drills = json.loads(out)["drills"]
    assert ([each["breaches"] for each in drills], errors, running.returncode) == ([[]], "", 0)
    assert list(drills[0]["faults"].values()) == [1] * kinds
    assert [path.name for path in never_run.home.iterdir()] == ["settings.env"]
