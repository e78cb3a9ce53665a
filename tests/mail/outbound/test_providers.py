"""Anymail's own backends post to a stand-in on loopback, and its own views take the providers' webhooks."""

import base64
import hmac
import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from anymail.exceptions import AnymailWebhookValidationFailure
from anymail.webhooks.mailgun import MailgunTrackingWebhookView
from anymail.webhooks.postmark import PostmarkTrackingWebhookView

from campaign.mail.inbound.door import receive
from campaign.mail.models import OutgoingMail
from campaign.roster.models import Address
from tests.mail.post import RED, REFEREE, work

SECRET, SIGNING_KEY = "vedette:a-long-secret", "signing-key"


@pytest.fixture
def provider(settings):
    """Returns a function that chooses the provider, and gives the list of what is posted to it."""
    posted = []

    class Api(BaseHTTPRequestHandler):
        def do_POST(self):
            body, id = self.rfile.read(int(self.headers["Content-Length"])), str(uuid.uuid4())
            posted.append(mail := json.loads(body) if body.startswith(b"{") else body)
            answers = {
                "postmark": lambda: {"ErrorCode": 0, "Message": "OK", "MessageID": id, "To": mail["To"]},
                "mailgun": lambda: {"id": f"<{id}@mailgun.example>", "message": "Queued. Thank you."},
                "scaleway": lambda: {"emails": [{"id": id, "mail_rcpt": mail["to"][0]["email"], "status": "new"}]},
            }
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(answers[settings.VEDETTE_PROVIDER]()).encode())

        def log_message(self, *_arguments):
            pass

    def choose(name):
        settings.VEDETTE_PROVIDER, settings.EMAIL_BACKEND = name, f"anymail.backends.{name}.EmailBackend"
        keys = {f"{name.upper()}_{key}": "key" for key in ("API_KEY", "SERVER_TOKEN", "SECRET_KEY", "PROJECT_ID")}
        settings.ANYMAIL = keys | {
            f"{name.upper()}_API_URL": f"http://127.0.0.1:{server.server_port}/",
            "MAILGUN_WEBHOOK_SIGNING_KEY": SIGNING_KEY,
            "WEBHOOK_SECRET": SECRET,
            "IGNORE_UNSUPPORTED_FEATURES": True,
        }
        work()
        return posted

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield choose
        server.shutdown()


def call(rf, view, payload, secret=SECRET):
    authorization = f"Basic {base64.b64encode(secret.encode()).decode()}"
    view.as_view()(rf.post("/", payload, "application/json", headers={"Authorization": authorization}))
    return reds_report().status


def reds_report():
    return OutgoingMail.objects.get(to=RED, kind="report")


def from_mailgun(event, key=SIGNING_KEY, **data):
    signature = {"timestamp": "1", "token": "t", "signature": hmac.new(key.encode(), b"1t", "sha256").hexdigest()}
    message = {"headers": {"message-id": reds_report().provider_id.strip("<>")}}
    return {"signature": signature, "event-data": {"event": event, "recipient": RED, "message": message, **data}}


def test_mailguns_signed_events_move_a_mail_on_and_never_back(campaign, provider, rf):
    provider("mailgun")
    failure = {"delivery-status": {"message": "550 5.1.1 No such user"}}
    events = [
        from_mailgun("failed", severity="temporary"),
        from_mailgun("delivered"),
        from_mailgun("failed", severity="permanent", **failure),
        from_mailgun("failed", severity="permanent", **failure),
        from_mailgun("delivered"),
    ]

    statuses = [call(rf, MailgunTrackingWebhookView, event) for event in events]

    assert statuses == ["sent", "delivered", "bounced", "bounced", "bounced"]
    assert Address.objects.get(key=RED).bounce_cause == "550 5.1.1 No such user"
    assert OutgoingMail.objects.filter(to=REFEREE, subject__contains="not reaching").count() == 1


def test_an_event_with_a_wrong_signature_changes_nothing(campaign, provider, rf):
    provider("mailgun")
    with pytest.raises(AnymailWebhookValidationFailure):
        call(rf, MailgunTrackingWebhookView, from_mailgun("failed", key="guess", severity="permanent"))
    assert reds_report().status == "sent"


def test_postmarks_bounce_needs_the_secret_and_is_matched_by_postmarks_own_id(campaign, provider, rf):
    provider("postmark")
    event = {"RecordType": "Bounce", "Type": "HardBounce", "Email": RED, "MessageID": reds_report().provider_id}

    with pytest.raises(AnymailWebhookValidationFailure):
        call(rf, PostmarkTrackingWebhookView, event, secret="vedette:guess")
    assert call(rf, PostmarkTrackingWebhookView, event | {"MessageID": "another"}) == "sent"
    assert call(rf, PostmarkTrackingWebhookView, event) == "bounced"


def test_a_reply_finds_its_mail_though_the_provider_replaced_the_message_id(campaign, provider):
    [sent] = [mail for mail in provider("postmark") if mail["To"] == RED]
    headers = {header["Name"]: header["Value"] for header in sent["Headers"]}
    thread = f"In-Reply-To: <1@postmark.example>\nReferences: {headers['References']} <1@postmark.example>"

    stored, _is_new = receive(f"From: {RED}\nTo: orders@vedette.example\n{thread}\n\nBID 3".encode())

    assert (stored.answers, stored.route) == (reds_report(), "thread")
    assert sent["Attachments"][0]["ContentID"].startswith("cid:")


def test_a_provider_without_inline_images_gets_the_map_attached(campaign, provider):
    [sent] = [mail for mail in provider("scaleway") if mail["to"][0]["email"] == RED]

    assert [attachment["name"] for attachment in sent["attachments"]] == ["map-1.png"]
    assert ("cid:" in sent["html"], reds_report().status) == (False, "sent")
