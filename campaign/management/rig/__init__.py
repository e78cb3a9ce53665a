"""A throwaway installation, for the drill and the benchmarks: real servers on loopback, in a temporary folder.

Each part is a context manager, which starts it and leaves nothing behind. None reads the host's settings.

    with workspace() as folder, Postgres(folder) as database, Redis(folder) as broker, Sink() as sink:
        with Installation(folder, database=database.url, broker=broker.url, mail=sink.url) as vedette:
            vedette.run("migrate")
            for process in vedette.serve(), vedette.worker(), vedette.beat():
                process.start()
"""

from campaign.management.rig.brokers import RabbitMQ, Redis
from campaign.management.rig.installation import Installation
from campaign.management.rig.postgres import Postgres
from campaign.management.rig.processes import LOOPBACK, Process, RigError, wait_until, workspace
from campaign.management.rig.sink import Delivery, Mood, Sink

__all__ = [
    "LOOPBACK",
    "Delivery",
    "Installation",
    "Mood",
    "Postgres",
    "Process",
    "RabbitMQ",
    "Redis",
    "RigError",
    "Sink",
    "wait_until",
    "workspace",
]
