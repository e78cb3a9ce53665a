"""Word of a backup that was put back."""

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import letter, when
from campaign.reports.referee import to_desk
from campaign.roster.models import Campaign
from rules.kernel.report import Block, Paragraph, Report


def restored_for_player(turn: int, made_at: datetime, zone: str) -> Report:
    again = _(
        "Orders and messages sent since then are lost, and any later report no longer counts. "
        "Reply to this mail with STATUS to see your sheet, or with your orders again."
    )
    waits = _("No deadline runs until the referee says so. You may get some mails a second time.")
    return _restored(turn, made_at, zone, Paragraph(again, "warning"), Paragraph(waits))


def restored_for_referee(campaign: Campaign, turn: int, made_at: datetime, zone: str) -> Report:
    lost = _(
        "Orders, messages, turns and your own acts since then are lost. The players have been asked to check their "
        "sheets. A turn that is played again has the same dice, which they may have seen."
    )
    waits = _("The campaign waits for you. Resume it once the players have had time to answer.")
    if campaign.state != Campaign.State.PAUSED:
        waits = _("This turn was annulled, and its clock is stopped. Run it again, or unlock its sheets.")
    return _restored(turn, made_at, zone, Paragraph(lost), Paragraph(waits, "warning"), *to_desk(campaign, "status"))


def _restored(turn: int, made_at: datetime, zone: str, *blocks: Block) -> Report:
    headline = _("The site was restored from a backup. The campaign is at turn %(turn)s, as it stood on %(when)s.")
    title = _("The campaign was restored from a backup")
    access = Paragraph(_("On the site, you must sign in again. If you had an API token, it is revoked: make another."))
    return letter(title, headline % {"turn": turn, "when": when(made_at, zone)}, *blocks, access)
