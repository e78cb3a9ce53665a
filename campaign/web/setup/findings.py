"""The doctor's findings for someone who has filled in a form, and has never seen a setting's name."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from campaign.mail.doctor import Finding

_NO_CONNECTION = _(
    "Vedette could not reach %(server)s. Check that this computer is online, then the server's name, port and security."
)
_NOT_TRUSTED = _(
    "%(server)s could not prove who it is, so no password was sent. Check the server's name, and this computer's date."
)
_WRONG_PASSWORD = _(
    "%(server)s refused the user name or the password. Type it again. "
    "Many providers want an app password, not your usual one."
)
_WEBHOOK = _("The provider's webhook needs attention. On the server, “vedette mail doctor” says what to set.")

WORDS = {
    "address": _("Mail comes from %(address)s."),
    "no address": _("Vedette has no address yet. Give it the club's mailbox."),
    "no way out": _("No mail leaves this computer until Vedette has a mailbox to send from."),
    "stuck mail": _("Mails that could not be sent, and will be tried again: %(count)s."),
    "mailbox": _("Vedette can read the mailbox."),
    "mailbox connection": _NO_CONNECTION,
    "mailbox certificate": _NOT_TRUSTED,
    "mailbox password": _WRONG_PASSWORD,
    "mailbox other": _("The mailbox cannot be read. The details say why, and what to do."),
    "webhook": _("%(provider)s must post mail to %(url)s, with your webhook secret in place of SECRET."),
    "webhook without secret": _WEBHOOK,
    "webhook unsupported": _("%(provider)s cannot hand replies to Vedette. They need a mailbox."),
    "webhook in clear": _WEBHOOK,
    "not running": _("The heartbeat has stopped, so no order is read and no turn resolves. Start Vedette again."),
    "not tried": _("No test mail was sent, since it could not come back."),
    "sent": _("A test mail went out, to %(address)s."),
    "sending connection": _NO_CONNECTION,
    "sending certificate": _NOT_TRUSTED,
    "sending password": _WRONG_PASSWORD,
    "sending recipient": _(
        "%(server)s would not write to %(address)s. Replies need addresses with a +: try another provider."
    ),
    "sending sender": _("%(server)s would not send the mail. Check that the address is that of this very mailbox."),
    "sending provider": _("%(server)s would not send the mail. Check its key, and that it has verified %(domain)s."),
    "back": _("The test mail came back, so players' replies will reach Vedette."),
    "bounced": _("The test mail bounced. Replies need addresses with a +: switch them on, or try another provider."),
    "not in mailbox": _(
        "The test mail has not come back. Look for it in the mailbox. If it is among the spam, add a filter that "
        "keeps such mail in the inbox. If it is nowhere, the provider may have no addresses with a +: try another."
    ),
    "not posted": _WEBHOOK,
    "not handed over": _(
        "The test mail has not come back. Give Vedette a mailbox to read, "
        "or have the mail server of %(domain)s hand it the mail."
    ),
    "dmarc off": _("Vedette knows a player by their address, and by the secret one that they reply to."),
    "dmarc unchecked": _("The test mail has no verdict on its sender from %(ours)s. Check VEDETTE_AUTHSERV_ID."),
    "dmarc failed": _(
        "The test mail looks forged (DMARC), so reports may go to spam. "
        "Ask your provider to set up SPF and DKIM for %(domain)s."
    ),
}


@dataclass(frozen=True)
class Worded:
    tone: str
    text: str
    detail: str


def in_words(finding: Finding) -> Worded:
    tone = {"ok": "good", "note": "", "FIX": "bad"}[finding.verdict]
    return Worded(tone, WORDS[finding.topic] % finding.facts, finding.detail if tone == "bad" else "")
