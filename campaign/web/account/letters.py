"""The mails that prove who reads an address."""

from django.utils.translation import gettext as _

from campaign.reports.parts import section
from campaign.reports.reminders import button
from campaign.roster.signing_in import MINUTES
from rules.kernel.report import Paragraph, Report


def sign_in_report(url: str) -> Report:
    headline = _("Here is your link. It works once, within %(minutes)s minutes.") % {"minutes": MINUTES}
    warning = _(
        "Do not forward this mail: whoever has the link can play as you. If you did not ask for it, do nothing."
    )
    blocks = (Paragraph(headline), button(_("Sign in"), url), Paragraph(warning, "quiet"))
    return Report(_("Sign in to Vedette"), (section("", *blocks),), headline)


def new_address_report(asker: str, email: str, url: str) -> Report:
    headline = _("%(asker)s plays wargames by mail here, and asks to add %(address)s as their own address.")
    headline %= {"asker": asker, "address": email}
    blocks = (
        Paragraph(headline),
        Paragraph(_("If both addresses are yours, open this link within a week.")),
        button(_("Add this address"), url),
        Paragraph(_("If not, do nothing: the address will not be added, and no game mail will come."), "quiet"),
    )
    return Report(_("Is this address yours?"), (section("", *blocks),), headline)
