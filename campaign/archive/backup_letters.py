"""Word of a backup that failed."""

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import letter, when
from rules.kernel.report import Lines, Paragraph, Report


def failure_report(cause: str, latest: datetime | None, zone: str) -> Report:
    last = _("The last good one was made on %(when)s.") % {"when": when(latest, zone)} if latest else ""
    advice = _(
        "Check that the backup folder's disk is there and has room. Play goes on. Vedette tries again every hour, "
        "and will write again tomorrow if it still fails."
    )
    blocks = Lines((cause,)), Paragraph(last or _("No earlier one can be found."), "warning"), Paragraph(advice)
    return letter(_("The nightly backup failed"), _("Vedette could not make its backup."), *blocks)
