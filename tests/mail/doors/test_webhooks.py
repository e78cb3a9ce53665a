import base64
import hashlib
import hmac
import types

import pytest

from campaign.mail.inbound import webhooks
from campaign.mail.inbound.door import MAX_BYTES, receive
from campaign.mail.models import IncomingMail
from campaign.mail_environment import read_provider
from campaign.variables import Variables
from campaign.web.webhooks import provider_urls
from tests.mail.post import RED, only, reply, sheet, words, work

SECRET, SIGNING_KEY = "vedette:0123456789abcdef", "the-signing-key"
MAILGUN, POSTMARK = "/anymail/mailgun/inbound_mime/", "/anymail/postmark/inbound/"
KEYS = {
    "ANYMAIL_MAILGUN_API_KEY": "the-api-key",
    "ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY": SIGNING_KEY,
    "ANYMAIL_POSTMARK_SERVER_TOKEN": "the-server-token",
}


@pytest.fixture
def use(settings):
    def use(name, secret=SECRET):
        provider = read_provider(Variables({"VEDETTE_PROVIDER": name, "ANYMAIL_WEBHOOK_SECRET": secret, **KEYS}))
        settings.VEDETTE_PROVIDER, settings.ANYMAIL = provider.name, provider.anymail
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE = None
        urls = types.ModuleType("urls")
        urls.urlpatterns = provider_urls()
        settings.ROOT_URLCONF = urls

    return use


def signed_in(secret=SECRET):
    return {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}


def by_mailgun(client, mail, *, key=SIGNING_KEY, secret=SECRET, **fields):
    signature = hmac.new(key.encode(), b"1700000000once", hashlib.sha256).hexdigest()
    form = {"timestamp": "1700000000", "token": "once", "signature": signature, "body-mime": mail.as_string()}
    return client.post(MAILGUN, form | {"sender": RED} | fields, headers=signed_in(secret)).status_code


def by_postmark(client, mail, *, secret=SECRET):
    """In parts, and with no envelope."""
    payload = {
        "FromFull": {"Email": str(mail["From"]), "Name": "Rémi"},
        "ToFull": [{"Email": str(mail["To"]), "Name": ""}],
        "Date": str(mail["Date"]),
        "Headers": [{"Name": "Message-ID", "Value": str(mail["Message-ID"])}],
        "TextBody": mail.get_content(),
        "HtmlBody": "",
    }
    return client.post(POSTMARK, payload, "application/json", headers=signed_in(secret)).status_code


def test_a_signed_mailgun_mail_is_routed_by_its_envelope(campaign, report, client, use):
    use("mailgun")
    mail = reply(report, "BID 5", To="undisclosed-recipients:;", In_Reply_To="")
    assert by_mailgun(client, mail, recipient=str(report["Reply-To"])) == 200
    assert bytes(IncomingMail.objects.get().raw) == mail.as_bytes()
    work()
    assert sheet(campaign) == ["BID 5"]


def test_a_postmark_mail_with_no_raw_form_and_no_envelope_is_rebuilt(campaign, report, client, use):
    use("postmark")
    assert by_postmark(client, reply(report, "Voilà :\nBID 5")) == 200
    work()
    assert sheet(campaign) == ["BID 5"]


def test_forged_posts_are_refused(report, client, use, caplog):
    mail = reply(report, "BID 5")
    use("mailgun")
    assert [by_mailgun(client, mail, key="guessed"), by_mailgun(client, mail, secret="vedette:guessed")] == [400, 400]
    use("postmark")
    assert [by_postmark(client, mail, secret=secret) for secret in ("", "vedette:guessed")] == [400, 400]
    assert not IncomingMail.objects.exists()
    assert SECRET not in caplog.text


def test_only_the_chosen_provider_has_addresses_and_only_with_a_secret(report, client, use):
    use("mailgun")
    assert by_postmark(client, reply(report, "BID 5")) == 404
    assert client.post("/anymail/mailgun/tracking/").status_code == 400
    use("postmark", secret="")
    assert by_postmark(client, reply(report, "BID 5")) == 404


def test_a_mail_that_was_not_stored_gets_no_200(report, client, use, monkeypatch):
    use("postmark")
    monkeypatch.setattr(webhooks, "receive", lambda *_, **__: 1 / 0)
    client.raise_request_exception = False
    assert by_postmark(client, reply(report, "BID 5")) == 500


def test_a_rebuilt_copy_counts_once_but_other_orders_under_the_same_id_count(campaign, report, client, use):
    use("postmark")
    mail = reply(report, "Voilà :\nBID 5")
    receive(mail.as_bytes())
    by_postmark(client, mail)
    assert len(work()) == 1

    mail.set_content("BID 6")
    by_postmark(client, mail)
    receive(mail.as_bytes())
    assert (len(work()), sheet(campaign)) == (1, ["BID 6"])


def test_the_sender_of_an_oversized_mail_is_told(campaign, report, client, use):
    use("mailgun")
    assert by_mailgun(client, reply(report, "BID 5\n" + ("x" * 70 + "\n") * (MAX_BYTES // 70))) == 200
    assert "10 MB" in words(only(work(), RED, "notice"))
    assert sheet(campaign) == []


def test_a_mail_with_no_envelope_sender_is_not_answered(report, client, use):
    use("mailgun")
    by_mailgun(client, reply(report, "BID 5"), sender="")
    assert (IncomingMail.objects.get().status, work()) == ("auto-reply", [])
