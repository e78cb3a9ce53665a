"""What each seat is told of another's acts, or of an override."""

import logging
from functools import cached_property

from campaign.reports.changes import changes_between
from campaign.reports.notices import act_report
from campaign.reports.text import as_text
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import Reacted
from campaign.turns.selectors import game_after, game_events
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.report import Item, Report
from rules.kernel.seats import REFEREE

log = logging.getLogger(__name__)


class Aftermath:
    """`sequence` is that of `reacted`."""

    def __init__(self, campaign: Campaign, reacted: Reacted, sequence: int) -> None:
        self.campaign, self.reacted = campaign, reacted
        self.after = game_after(campaign, sequence)
        self.events = list(game_events(campaign, reacted.after, sequence))

    @cached_property
    def before(self) -> Game:
        return game_after(self.campaign, self.reacted.after)

    def word_for(self, seat: Seat) -> Report | None:
        """None unless the seat learns something. Call it in the seat's language."""
        code = seat.code
        if seat.holder is None or code == self.reacted.actor:
            return None
        before = self.before if self.reacted.actor == REFEREE else None
        is_news = bool(told(self.events, code))
        notice: Report | None = None
        changes: list[Item] = []
        try:
            notice = self.after.notice(code, self.events) if is_news else None
            if before and (was := before.view(code)) != (now := self.after.view(code)):
                is_news = True
                changes = changes_between(before.ruleset, was, now, said=as_text(notice) if notice else "")
        except Exception:
            # If this raised, the bookmark would never pass it, and the campaign would get no more mail at all.
            log.exception("The rules failed to write their part of a mail.")
        if not is_news:
            return None
        is_window = self.after.step.window is not None
        return act_report(notice, self.reacted, code, seat.holder.zone, changes, is_window=is_window)
