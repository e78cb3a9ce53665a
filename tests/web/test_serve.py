import re
import signal
import smtplib
import socket
from email import message_from_bytes, policy
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from campaign.mail.inbound.door import MAX_BYTES
from tests.hosting import new_campaign, wait_for
from tests.mail.post import RED, reply, words


def status_of(url, **options):
    try:
        response = build_opener(ProxyHandler({})).open(Request(url, **options), timeout=60)
    except HTTPError as error:
        response = error
    with response:
        return response.status


def kept_for_red(installation, kind, turn):
    def find():
        files = (installation.home / "mailbox/new").glob("*")
        mails = (message_from_bytes(file.read_bytes(), policy=policy.default) for file in files)
        return [m for m in mails if (m["To"], m["X-Vedette-Kind"], m["X-Vedette-Turn"]) == (RED, kind, str(turn))]

    return wait_for(find)[0]


def test_a_turn_is_played_over_smtp_and_through_a_pipe(on_each_database):
    vedette = on_each_database
    vedette.run(*new_campaign())
    server = vedette.start("serve", "--port", "0", "--smtp-port", "0")
    web, smtp = re.findall(r"127\.0\.0\.1:(\d+)", "".join(server.stdout.readline() for _line in range(3)))
    assert [status_of(f"http://127.0.0.1:{web}/{path}") for path in ("healthz", "", "demo/")] == [200, 200, 404]

    with smtplib.SMTP("127.0.0.1", int(smtp), local_hostname="localhost") as client:
        client.send_message(reply(kept_for_red(vedette, "report", 1), "bid 5"))
    assert "BID 5" in words(kept_for_red(vedette, "receipt", 1))
    vedette.run("campaign", "resolve", "trial")
    second = kept_for_red(vedette, "report", 2)
    assert "You have 15 coins." in words(second)
    vedette.run("mail", "receive", stdin=reply(second, "bid 6").as_string())
    assert "BID 6" in words(kept_for_red(vedette, "receipt", 2))

    server.send_signal(signal.SIGTERM)
    assert "Traceback" not in server.communicate(timeout=60)[1]
    assert server.returncode == 0


def test_a_port_in_use_is_one_clear_line(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        code, _out, errors = embedded.attempt("serve", "--port", "0", "--smtp-port", port)
    assert (code, errors.count("\n")) == (1, 1)
    assert f"Port {port} is in use" in errors


def test_mail_receive_refuses_an_oversized_mail(embedded):
    (embedded.folder / "big.eml").write_bytes(b"From: red@example.org\n\n" + b"x" * MAX_BYTES)
    code, _out, errors = embedded.attempt("mail", "receive", "big.eml")
    assert code == 65
    assert "10 MB" in errors


@pytest.mark.slow
def test_the_demo_answers_only_to_its_own_name_and_its_own_forms(demo):
    assert status_of(demo) == 200
    assert status_of(demo, headers={"Host": "rebound.example"}) == 403
    assert status_of(f"{demo}afresh", data=b"") == 403
