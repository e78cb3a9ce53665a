"""The readings as Prometheus gauges. No label names a campaign or a person."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from campaign.web.monitoring.vitals import Vitals


@dataclass(frozen=True)
class Gauges(Collector):
    vitals: Vitals | None  # none if the database does not answer

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("vedette_database_up", "Whether the database answers.", int(self.vitals is not None))
        if (vitals := self.vitals) is None:
            return
        for age, seconds in vitals.ages.items():
            yield GaugeMetricFamily(f"vedette_{age.name}_seconds", age.meaning, seconds)
        yield _by("queue", "vedette_waiting", "Turns, mails or campaigns that wait for work.", vitals.waiting)
        yield _by("state", "vedette_campaigns", "Campaigns that have started.", vitals.campaigns)
        yield _by("cause", "vedette_held_turns", "Turns that wait for their referee.", vitals.held)
        yield GaugeMetricFamily("vedette_set_aside_mails", "Mails whose reading raised an error.", vitals.set_aside)
        yield _by("status", "vedette_lost_mails", "Mails of the last seven days that will not arrive.", vitals.lost)


def _by(label: str, name: str, meaning: str, counts: Mapping[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
