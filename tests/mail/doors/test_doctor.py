"""Whole installations, with a stand-in for the internet between their way out and their way in."""

import json
import smtplib
import threading
from contextlib import ExitStack
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from tests.hosting import new_campaign, wait_for
from tests.mail.doors.dovecot import free_port
from tests.mail.doors.test_webhooks import POSTMARK, SECRET, signed_in
from tests.mail.post import reply, words
from tests.services.test_celery import broker_prefix, start_celery  # noqa: F401
from tests.settings import REDIS_URL
from tests.web.test_serve import kept_for_red, status_of

pytestmark = pytest.mark.service

KEY = "the-server-token"


@pytest.fixture
def relay(embedded):
    """Makes the way out an SMTP server, which hands each mail to a function."""
    with ExitStack() as running:

        def relay(deliver):
            class Handler:
                async def handle_DATA(self, _server, _session, envelope):
                    deliver(envelope)
                    return "250 OK"

            server = Controller(Handler(), hostname="127.0.0.1", port=free_port())
            server.start()
            running.callback(server.stop)
            embedded.env["EMAIL_URL"] = f"smtp://127.0.0.1:{server.port}"

        yield relay


@pytest.fixture
def postmark(embedded):
    """Makes the way out Postmark's API, played by a function of what is posted that returns a status and a body."""
    with ExitStack() as running:

        def postmark(respond):
            class Handler(BaseHTTPRequestHandler):
                def do_POST(self):
                    status, body = respond(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                    self.send_response(status)
                    self.end_headers()
                    self.wfile.write(json.dumps(body).encode())

            server = running.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
            threading.Thread(target=server.serve_forever).start()
            running.callback(server.shutdown)
            embedded.env |= {
                "VEDETTE_PROVIDER": "postmark",
                "ANYMAIL_POSTMARK_SERVER_TOKEN": KEY,
                "ANYMAIL_POSTMARK_API_URL": f"http://127.0.0.1:{server.server_port}/",
                "ANYMAIL_WEBHOOK_SECRET": SECRET,
                "no_proxy": "127.0.0.1",
            }

        yield postmark


def doctor(installation, wait=60):
    code, out, errors = installation.attempt("mail", "doctor", "--wait", str(wait))
    print(out + errors)
    return code, " ".join((out + errors).split())


def serve(installation, web=0, smtp=0):
    server = installation.start("serve", "--port", str(web), "--smtp-port", str(smtp))
    assert "running" in server.stdout.readline()
    return server


def test_with_nothing_set_the_doctor_says_what_to_set(never_run):
    del never_run.env["VEDETTE_ADDRESS"]
    code, said = doctor(never_run)
    assert (code, "Set VEDETTE_ADDRESS" in said, "Set EMAIL_URL" in said) == (1, True, True)


def test_a_round_trip_through_the_listener(embedded, relay):
    port = free_port()

    def deliver(envelope):
        with smtplib.SMTP("127.0.0.1", port, local_hostname="localhost") as client:
            client.sendmail(envelope.mail_from, envelope.rcpt_tos, envelope.content)

    relay(deliver)
    serve(embedded, smtp=port)
    assert doctor(embedded)[0] == 0


def test_a_round_trip_through_the_pipe(embedded, relay):
    relay(lambda envelope: embedded.run("mail", "receive", stdin=envelope.content.decode()))
    assert doctor(embedded)[0] == 0


def test_a_round_trip_through_a_mailbox_and_a_wrong_password(embedded, relay, dovecot):
    relay(lambda envelope: dovecot.deliver(envelope.content, datetime.now(UTC)))
    embedded.env |= dovecot.variables
    assert doctor(embedded)[0] == 0

    embedded.env["VEDETTE_IMAP_PASSWORD"] = "hunter2"
    code, said = doctor(embedded)
    assert (code, "Check VEDETTE_IMAP_PASSWORD" in said, "hunter2" in said) == (1, True, False)


def test_a_round_trip_through_a_provider_even_at_nearly_10_mb(embedded, postmark):
    port = free_port()

    def respond(sent):
        raw = f"From: {sent['From']}\nTo: {sent['To']}\nSubject: {sent['Subject']}\n\n" + ("x" * 99 + "\n") * 100_000
        posted = json.dumps({"RawEmail": raw, "TextBody": raw}).encode()
        status_of(
            f"http://127.0.0.1:{port}{POSTMARK}",
            data=posted,
            headers=signed_in() | {"Content-Type": "application/json"},
        )
        return 200, {"ErrorCode": 0, "Message": "OK", "MessageID": "1", "To": sent["To"]}

    postmark(respond)
    serve(embedded, web=port)
    code, said = doctor(embedded)
    assert (code, POSTMARK in said, SECRET in said) == (0, True, False)


def test_a_key_that_the_provider_repeats_is_in_no_error_or_log(embedded, postmark):
    postmark(lambda _sent: (401, {"ErrorCode": 10, "Message": f"{KEY} is not a token"}))
    code, said = doctor(embedded)
    assert (code, "[secret] is not a token" in said, KEY in said) == (1, True, False)

    embedded.run(*new_campaign())
    logged = next(line for line in serve(embedded).stderr if "is not a token" in line)
    assert KEY not in logged


def test_a_mail_that_does_not_come_back_and_a_server_that_is_not_there_are_faults(embedded, relay):
    relay(lambda _envelope: None)
    code, said = doctor(embedded, wait=0)
    assert (code, "has not come back" in said) == (1, True)

    embedded.env["EMAIL_URL"] = f"smtp://127.0.0.1:{free_port()}"
    code, said = doctor(embedded)
    assert (code, "Check the server and port in EMAIL_URL" in said) == (1, True)


@pytest.mark.parametrize("runner", ["serve", "celery"])
def test_the_heartbeat_polls_the_mailbox(runner, dovecot, broker_prefix, request):  # noqa: F811
    vedette = request.getfixturevalue("embedded" if runner == "serve" else "on_postgresql")
    vedette.env |= dovecot.variables | {"VEDETTE_IMAP_POLL_SECONDS": "1"}
    vedette.run(*new_campaign())
    if runner == "serve":
        serve(vedette)
    else:
        vedette.env |= {"CELERY_BROKER_URL": REDIS_URL, "VEDETTE_BROKER_PREFIX": broker_prefix}
        start_celery(vedette)

    dovecot.deliver(reply(kept_for_red(vedette, "report", 1), "bid 5").as_bytes(), datetime.now(UTC))

    assert "BID 5" in words(kept_for_red(vedette, "receipt", 1))


def test_the_demo_leaves_the_hosts_mailbox_and_provider_alone(embedded, postmark, dovecot):
    posted = []
    postmark(lambda sent: (posted.append(sent), (500, {}))[1])
    embedded.env |= dovecot.variables
    demo = embedded.start("serve", "--demo", "--port", "0", "--smtp-port", "0")
    wait_for(lambda: posted or list(embedded.home.glob("demo/mailbox/new/*")))
    demo.terminate()
    demo.wait(60)
    assert (posted, "Login:" in (dovecot.folder / "log").read_text()) == ([], False)
