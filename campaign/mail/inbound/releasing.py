"""Held lines that the referee vouches for, in place of their writer's CONFIRM."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.mail.inbound.answers import SeatAnswer
from campaign.mail.inbound.inbox import traced
from campaign.mail.inbound.personal import split_wishes
from campaign.mail.models import OutgoingMail
from campaign.roster.languages import speaking
from campaign.turns.models import Opening
from rules.kernel.report import Report
from rules.kernel.sheets import Problem


class Release(SeatAnswer):
    def apply(self, lines: Sequence[str], reason: str) -> None:
        """To the open turn. Never a change of settings or address: that would hand a forger the seat."""
        with traced(self.mail, is_released=True), speaking(self.person.language):
            note = _("The referee released these lines, which were waiting for your confirmation: %(reason)s")
            self.remarks.append(Problem("", "note", note % {"reason": reason}))
            receipt = self._submit(self.current, split_wishes(lines, self.seats)[1], False)
            self._acknowledge(receipt, self.current)

    def _post(
        self, kind: OutgoingMail.Kind, report: Report, opening: Opening | None = None, *, about: str = "", to: str = ""
    ) -> OutgoingMail:
        return super()._post(kind, report, opening, about=f"released {about}", to=to)
