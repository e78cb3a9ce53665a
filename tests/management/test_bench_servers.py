"""The two benchmarks that start servers, at a tiny scale: only their counts are judged."""

import json

import pytest

from tests.hosting import Installation

pytestmark = pytest.mark.service


def bench(name, scale, folder):
    with Installation(folder) as host:
        process = host.start("bench", name, "--scale", str(scale), "--json")
        out, errors = process.communicate(timeout=900)
    assert process.returncode == 0, errors
    return json.loads(out)[name]


def test_a_storm_of_three_campaigns_resolves_each_once_and_mails_every_seat_its_map(tmp_path):
    figures = bench("storm", 0.003, tmp_path)

    assert (figures["campaigns"], figures["reports_with_maps"], figures["breaks_in_the_heartbeat"]) == (3, 18, 0)


def test_every_mail_of_a_small_rush_is_acknowledged_counted_and_answered(tmp_path):
    figures = bench("rush", 0.004, tmp_path)

    assert [figures[key] for key in ("mails", "acknowledged", "counted", "receipts")] == [12] * 4
