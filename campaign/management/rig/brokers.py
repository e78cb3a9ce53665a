"""A Redis or a RabbitMQ of our own."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import redis
from kombu import Connection, Queue

from campaign.management.rig.processes import LOOPBACK, Part, Process, find_program, is_listening, own_folder


class Redis(Part):
    """It keeps nothing on disk, so a restart empties it."""

    def __init__(self, folder: Path) -> None:
        self._parent = folder

    def _set_up(self) -> None:
        program = find_program("redis-server", "Redis")
        folder, port, password = own_folder(self._parent, "redis"), self._port(), secrets.token_hex(16)
        self.url = f"redis://:{password}@{LOOPBACK}:{port}/0"
        (folder / "redis.conf").write_text(f'bind {LOOPBACK}\nport {port}\nsave ""\nrequirepass {password}\n')
        self.process = Process("redis", [program, folder / "redis.conf"], folder, is_ready=lambda: is_listening(port))
        self._leaving.callback(self.process.kill)
        self.process.start()

    def empty(self, queues: Iterable[str]) -> None:
        """Drops every key: the queues' bindings and the unacknowledged tasks too."""
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class RabbitMQ(Part):
    """A node that shares no name, port, cookie or file with any other on this machine."""

    def __init__(self, folder: Path) -> None:
        self._parent = folder

    def _set_up(self) -> None:
        # On the PATH, Debian and Red Hat have a wrapper that would use the system's own user and folders.
        server = find_program("rabbitmq-server", "RabbitMQ", [Path("/usr/lib/rabbitmq/bin")])
        mapper = find_program("epmd", "Erlang, which RabbitMQ runs on")
        folder, password = own_folder(self._parent, "rabbitmq"), secrets.token_hex(16)
        port, mapper_port, node_port = self._port(), self._port(), self._port()
        self.url = f"amqp://vedette:{password}@{LOOPBACK}:{port}//"
        (folder / "rabbitmq.conf").write_text(
            f"listeners.tcp.1 = {LOOPBACK}:{port}\ndefault_user = vedette\ndefault_pass = {password}\n"
        )
        (folder / "plugins").write_text("[].\n")
        (folder / ".erlang.cookie").write_text(secrets.token_hex(16))
        (folder / ".erlang.cookie").chmod(0o400)
        variables = {
            "ERL_EPMD_ADDRESS": LOOPBACK,
            "ERL_EPMD_PORT": str(mapper_port),
            "RABBITMQ_NODENAME": f"vedette-{secrets.token_hex(4)}@localhost",
            "RABBITMQ_DIST_PORT": str(node_port),
            "RABBITMQ_CONF_ENV_FILE": str(folder / "none.conf"),
            "RABBITMQ_CONFIG_FILE": str(folder / "rabbitmq.conf"),
            "RABBITMQ_CONFIG_FILES": str(folder / "none.d"),
            "RABBITMQ_ADVANCED_CONFIG_FILE": str(folder / "none.config"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(folder / "plugins"),
            "RABBITMQ_MNESIA_BASE": str(folder / "data"),
            "RABBITMQ_LOG_BASE": str(folder),
            "RABBITMQ_LOGS": "-",
            # Few schedulers, tied to no core, that sleep when idle: the workers need the processor.
            "RABBITMQ_SERVER_ERL_ARGS": "+S 2:2 +SDcpu 1:1 +SDio 2 +sbwt none +sbwtdcpu none +sbwtdio none",
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
        }
        # Left to itself, Erlang starts the port mapper as a daemon, which would outlive us.
        epmd = Process("epmd", [mapper], folder, variables, is_ready=lambda: is_listening(mapper_port))
        self.process = Process("rabbitmq", [server], folder, variables, is_ready=lambda: is_listening(port))
        for process in epmd, self.process:
            self._leaving.callback(process.kill)
            process.start()

    def empty(self, queues: Iterable[str]) -> None:
        with Connection(self.url) as connection:
            for queue in queues:
                with suppress(*connection.channel_errors), connection.channel() as channel:  # not yet declared
                    Queue(queue, channel=channel).purge()
