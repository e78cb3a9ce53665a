import errno
import signal
import socket
from argparse import ArgumentTypeError
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from waitress.server import create_server

from campaign.changeable import reload_settings
from campaign.environment import note_port
from campaign.mail.inbound.listener import Listener
from campaign.management import common
from campaign.management.mail_doctor import other_ways_in, way_out
from campaign.tasks import Heartbeat, ListenerWatch
from campaign.web.demo.play import Demo
from campaign.web.demo.site import DemoSite
from campaign.web.health import Site
from campaign.web.setup.door import Door
from campaign.web.setup.site import ChangingSite

LOOPBACK, WEB_PORT, SMTP_PORT = "127.0.0.1", 8000, 8025
DEMO_SCENARIO = "empires"


class Command(common.Command):
    help = "Run the site, the SMTP listener and the heartbeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="play against bots, in a folder of its own")
        parser.add_argument("--port", type=port_number, help=f"of the site (default {WEB_PORT})")
        parser.add_argument("--smtp-port", type=port_number, help=f"of the SMTP listener (default {SMTP_PORT})")
        parser.add_argument("--host", default=LOOPBACK, help=f"the address that both bind to (default {LOOPBACK})")

    def handle(self, *, demo: bool, port: int | None, smtp_port: int | None, host: str, **_: Any) -> None:
        if demo and host not in (LOOPBACK, "localhost", "::1"):
            raise CommandError("--host: The demo signs in whoever comes, so it runs on loopback only.")
        for stop in signal.SIGINT, signal.SIGTERM:
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as running:
            web = running.enter_context(listen(host, port, WEB_PORT, "--port", or_any=demo))
            smtp = running.enter_context(listen(host, smtp_port, SMTP_PORT, "--smtp-port", or_any=demo))
            note_port(settings.VEDETTE_HOME, web.getsockname()[1])
            reload_settings()
            playing = Demo(smtp.getsockname()[:2]) if demo else None
            if playing:
                playing.resume(common.load_scenario(DEMO_SCENARIO))
            threads = start_threads(smtp, running)
            site = DemoSite(threads, playing) if playing else ChangingSite(lambda: Site(threads))
            # The site weighs a proxy's headers for itself, so that it does so under any server.
            server = create_server(site, sockets=[web], threads=8, ident="Vedette", clear_untrusted_proxy_headers=False)
            self.stdout.write(summary(web, smtp, site.door) if isinstance(site, ChangingSite) else invitation(web))
            self.stdout.flush()
            server.run()


def port_number(text: str) -> int:
    if (number := common.whole_number(text)) > 65535:
        raise ArgumentTypeError(f"{number} is not a port. The highest is 65535.")
    return number


def listen(host: str, port: int | None, usual: int, option: str, *, or_any: bool) -> socket.socket:
    number = usual if port is None else port
    try:
        family, *_, address = socket.getaddrinfo(host, number, socket.AF_INET6 if ":" in host else socket.AF_INET)[0]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"--host: “{host}” is not an address of this machine.") from None
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise CommandError(f"Vedette cannot listen on port {number} of {host}: {error.strerror}.") from None
        if or_any and port is None:
            return listen(host, 0, usual, option, or_any=False)
        raise CommandError(f"Port {number} is in use. Stop what is using it, or give another with {option}.") from None


def start_threads(smtp: socket.socket, running: ExitStack) -> list[Thread]:
    threads: list[Thread] = []
    if not settings.CELERY_BROKER_URL:
        threads.append(heartbeat := Heartbeat())
        running.callback(heartbeat.stop)
        heartbeat.start()
        # The first beat records the restart, which mail that comes after a missed deadline must find.
        heartbeat.beating.wait()
    threads.append(listener := Listener(smtp))
    running.callback(listener.stop)
    watch = ListenerWatch(listener) if settings.CELERY_BROKER_URL else None
    listener.start()
    if watch:
        running.callback(watch.stop)
        watch.start()
    return threads


def place(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def invitation(web: socket.socket) -> str:
    return f"Your campaign is ready. Open this page, and press Ctrl-C here to stop:\n\n    http://{place(web)}/demo/\n"


def summary(web: socket.socket, smtp: socket.socket, door: Door) -> str:
    others = "".join(f"\n{'':13}and {way}" for way in other_ways_in())
    served = f"http://{place(web)}"
    facts = {
        "Site": f"{settings.VEDETTE_URL}/"
        + ("" if served == settings.VEDETTE_URL else f" (listening on {place(web)})"),
        "Mail in": f"SMTP on {place(smtp)}, for {settings.VEDETTE_ADDRESS}" + others,
        "Mail out": way_out(),
        "Heartbeat": "left to Celery beat and its workers" if settings.CELERY_BROKER_URL else "in this process",
        "Health": f"{served}/healthz",
    }
    lines = ["Vedette is running. Press Ctrl-C to stop.", *(f"  {k:11}{v}" for k, v in facts.items())]
    if door.is_open():
        lines.append("\nTo set up your site, open this link. Keep it to yourself: whoever uses it first runs the site.")
        lines.append(f"\n    {settings.VEDETTE_URL}{door.path}\n")
    return "\n".join(lines)
