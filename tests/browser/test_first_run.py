"""A referee, a phone and a real `serve`: from the printed link to a reply taken in. Every server is the test's own."""

import re
import stat
from email import message_from_bytes, policy
from mailbox import Maildir

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.hosting import wait_for
from tests.mail.doors.conftest import dovecot  # noqa: F401
from tests.mail.doors.dovecot import PASSWORD, USER
from tests.mail.doors.submission import submission_server
from tests.mail.post import RED, reply, words
from tests.web.test_serve import status_of

pytestmark = [pytest.mark.browser, pytest.mark.service]

NEW_PASSWORD = "p@ss/w#rd 'é' %41"
PATIENCE = 90_000


class Club:
    """Its provider: mail to the club's address goes to Dovecot, and the rest to `sent`."""

    def __init__(self, mailbox):
        self.mailbox, self.accounts, self.sent = mailbox, {USER: PASSWORD}, []

    def deliver(self, envelope):
        if envelope.rcpt_tos[0].startswith("orders+"):
            self.take_in(envelope.content)
        else:
            self.sent.append(message_from_bytes(envelope.content, policy=policy.default))

    def take_in(self, raw):
        """Straight into Dovecot's folder, as a provider does whatever the password is."""
        Maildir(self.mailbox.folder / "mail").add(raw)

    def mail_to_red(self, kind):
        return wait_for(lambda: [mail for mail in self.sent if (mail["To"], mail["X-Vedette-Kind"]) == (RED, kind)])[0]

    def change_password(self, password):
        self.accounts[USER] = password
        (self.mailbox.folder / "passwords").write_text(f"{USER}:{{PLAIN}}{password}\n")


@pytest.fixture
def club(dovecot):  # noqa: F811
    club = Club(dovecot)
    with submission_server(dovecot.certificate, club.accounts, club.deliver) as club.port:
        yield club


@pytest.fixture
def phone(chromium):
    context = chromium.new_context(viewport=PHONE, is_mobile=True, has_touch=True, timezone_id="Europe/Paris")
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.set_default_timeout(PATIENCE)
    yield page
    context.close()
    assert errors == []


def serve(installation):
    del installation.env["VEDETTE_ADDRESS"]
    server, said = installation.start("serve", "--port", "0", "--smtp-port", "0"), ""
    while "first-run" not in said:
        said = server.stdout.readline()
        assert said, server.stderr.read()
    return server, said.strip()


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible(timeout=PATIENCE)


def test_from_the_printed_link_to_a_reply_taken_in(embedded, club, phone, audit, tmp_path):
    embedded.env |= {"SSL_CERT_FILE": str(club.mailbox.certificate), "VEDETTE_IMAP_POLL_SECONDS": "1"}
    server, link = serve(embedded)
    site, page = link.partition("/first-run")[0], phone
    assert [status_of(url) for url in (link, link[:-1], f"{site}/first-run/", link)] == [200, 404, 404, 200]

    page.goto(link)
    audit(page)
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")
    page.get_by_label("Your name").fill("Ann Lee")
    page.get_by_label("Your email address").fill("Ann Lee <ann@example.org>")
    press(page, "Save and go on")
    sees(page, "The club's mailbox")
    assert status_of(link) == 404

    page.get_by_label("The mailbox's address").fill(USER)
    page.get_by_label("Its provider").select_option("other")
    for way, port, security in ("imap", club.mailbox.port, "ssl"), ("smtp", club.port, "tls"):
        page.fill(f"[name={way}_host]", "127.0.0.1")
        page.fill(f"[name={way}_port]", str(port))
        page.select_option(f"[name={way}_security]", security)
    page.get_by_label("Its password").fill("not the password")
    audit(page)
    press(page, "Save and test")
    sees(page, "127.0.0.1 refused the user name or the password")
    sees(page, "Mail is not working yet.")
    audit(page)

    press(page, "Correct the mailbox")
    page.get_by_label("Its password").fill(PASSWORD)
    press(page, "Save and test")
    sees(page, "Mail goes out and comes back in.")

    press(page, "Go on")
    page.get_by_label("Folder for the backups").fill(str(tmp_path / "club copies"))
    press(page, "Back up now and every night")
    sees(page, "Last backup:")
    audit(page)
    assert len(list((tmp_path / "club copies").glob("*.backup"))) == 1

    press(page, "Go on")
    sees(page, "Ready for a campaign")
    audit(page)
    press(page, "New campaign")
    page.set_input_files("[name=file]", embedded.folder / "toy.toml", timeout=PATIENCE)
    page.locator("form:has([name=file])").evaluate("form => form.submit()")
    page.fill("[name=seat_name]", "Blue")
    page.locator("button.primary").last.click()
    page.get_by_label("The player's address").fill(RED)
    page.get_by_label("Name of their side").fill("Red")
    audit(page)
    press(page, "Seat this player")
    sees(page, RED)
    page.locator("form.start").evaluate("form => form.submit()")
    report = club.mail_to_red("report")

    # Years on, the password changes, and a reply comes before the operator has noticed.
    club.change_password(NEW_PASSWORD)
    wait_for(lambda: "The mailbox cannot be read" in page.goto(f"{site}/operator/").text())
    club.take_in(reply(report, "bid 5").as_bytes())
    audit(page)
    press(page, "Change it Mailbox")
    page.get_by_label("Its password").fill(NEW_PASSWORD)
    # A public address that leads nowhere must not lock the operator out.
    page.get_by_label("Public address").fill("Club.example/")
    press(page, "Save and test")
    sees(page, "Mail goes out and comes back in.")
    assert "BID 5" in words(club.mail_to_red("receipt"))
    assert status_of(f"{site}/rules/", headers={"Host": "club.example"}) == 200
    press(page, "Mailbox")
    expect(page.get_by_label("Public address")).to_have_value("https://club.example")
    assert "w#rd" not in page.content()
    page.get_by_label("Public address").fill("")
    press(page, "Save and test")
    sees(page, "Saved, and in use from now on.")

    assert "Mail goes out and comes back in." in embedded.run("mail", "doctor")
    assert stat.S_IMODE((embedded.home / "settings.env").stat().st_mode) == 0o600
    server.terminate()
    log = server.communicate(timeout=60)[1]
    assert "refused to sign in" in log
    assert not re.search(rf"Traceback|horse|w#rd|not the password|{re.escape(link[-32:-1])}", log)


def test_the_page_knows_a_provider_by_the_address(embedded, phone):
    """Nothing is saved here, so no provider is called."""
    page = phone
    page.goto(serve(embedded)[1])
    page.get_by_label("Your email address").fill("ann@example.org")
    press(page, "Save and go on")

    page.get_by_label("The mailbox's address").fill("club@hotmail.fr")
    expect(page.locator("[data-provider]:visible")).to_contain_text("does not let a program sign in")
    page.get_by_label("The mailbox's address").fill("club@icloud.com")
    expect(page.locator("[data-provider]:visible")).to_contain_text("Your usual password will not work.")
    expect(page.get_by_label("Outgoing server")).to_be_hidden()
    page.get_by_label("Its provider").select_option("other")
    expect(page.get_by_label("Outgoing server")).to_have_value("smtp.mail.me.com")
    expect(page.locator("[name=smtp_security]")).to_have_value("tls")
