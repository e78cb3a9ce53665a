import json
import sys

import pytest
from django.core.management import CommandError, call_command

from campaign.management.benchmarks import Target, replay, throwaway
from campaign.management.commands import bench


def measured(capsys, name, scale):
    call_command("bench", name, "--json", "--scale", str(scale))
    return json.loads(capsys.readouterr().out)[name]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["replya"], "Did you mean replay"), (["--scale", "0"], "above 0"), (["--scale", "nan"], "above 0")],
)
def test_bad_arguments_are_explained(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("bench", *arguments)


def test_a_target_is_met_at_its_bound_and_not_beyond():
    assert [Target("speed", least=4).is_met_by(value) for value in (3.99, 4, 5)] == [False, True, True]
    assert [Target("ratio", most=1.2).is_met_by(value) for value in (1, 1.2, 1.21)] == [True, True, False]


def test_with_no_name_one_failure_stops_no_other_and_those_with_servers_are_named(monkeypatch, capsys):
    def pretend(job, _show, **_arguments):
        if job is replay.run:
            raise CommandError("It broke.")
        return {"ratio": 1.5}

    monkeypatch.setattr(throwaway, "apart", pretend)
    monkeypatch.setattr(bench, "WITHOUT_SERVERS", ("replay", "age", "mail"))

    with pytest.raises(CommandError, match="replay: It broke"):
        call_command("bench")

    said = " ".join(capsys.readouterr().out.split())
    assert "age ratio 1.5 at most 1.2: NOT MET mail ratio 1.5 at most 2: met" in said
    assert "`vedette bench storm`" in said
    assert "cores" in said


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "eventsourcing", None)

    with pytest.raises(CommandError, match=r"eventsourcing package.*`dev` extra"):
        replay.run(throwaway.unseen)


@pytest.mark.slow
def test_turn_plays_every_force_and_every_scenario_and_leaves_the_host_alone(never_run, tmp_path, settings):
    # Sockets in an empty folder of our own: any use of the host's database would fail.
    never_run.env["DATABASE_URL"] = f"postgres:///hosts_own?host={tmp_path}"

    figures = json.loads(never_run.run("bench", "turn", "--json", "--scale", "0.02"))["turn"]

    assert figures["realms"] == figures["reports"] == 2
    assert 38 <= figures["forces_with_orders"] <= figures["forces"] <= 40  # one or two may fall in the first turn
    assert figures["events"] > 2 * figures["orders"]
    for path in settings.VEDETTE_FIXTURES.glob("*.toml"):
        assert any(key.startswith(f"{path.stem}_for_") for key in figures)
    assert not never_run.home.exists()


@pytest.mark.slow
def test_age_times_two_turns_of_one_campaign(capsys):
    figures = measured(capsys, "age", 0.02)

    assert (figures["young_turn"], figures["old_turn"]) == (10, 12)
    assert figures["young_forces_with_orders"] == figures["young_forces"] > 20
    assert figures["old_journal_events"] > figures["young_journal_events"] + 2 * figures["young_orders"]
    assert figures["ratio"] == pytest.approx(figures["old_cpu_ms"] / figures["young_cpu_ms"], abs=0.02)


@pytest.mark.slow
def test_growth_compares_a_world_with_ten_times_that(capsys):
    figures = measured(capsys, "growth", 0.1)

    for size in "realms", "hexes", "forces":
        assert figures[f"large_{size}"] == pytest.approx(10 * figures[f"small_{size}"], rel=0.05)
    assert figures["memory_ratio"] > 1


@pytest.mark.service
def test_replay_reads_the_same_events_both_ways_on_both_databases(capsys):
    figures = measured(capsys, "replay", 0.005)

    assert figures["events"] == 500
    assert {"sqlite_times_faster", "postgresql_times_faster"} <= set(figures)


@pytest.mark.slow
def test_parsing_times_two_lengths(capsys):
    assert set(measured(capsys, "parsing", 0.01)) == {
        f"{work}_of_{count}_lines_ms" for work in ("reply", "orders") for count in (5, 40)
    }
