"""A referee's act, as every player is told of it."""

from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext as _

from campaign.reports.parts import section, when
from campaign.roster.models import Seat
from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.report import Block, Item, Items, Paragraph, Report

LONGEST_TITLE = 80


def names_for(seats: Iterable[Seat], zone: str) -> Names:
    return Names({seat.code: seat.name for seat in seats}, partial(when, zone=zone))


def reason_given(reason: str) -> tuple[Block, ...]:
    return (Items((Item(reason, title=_("The referee's reason")),)),) if reason else ()


def announcement_report(act: RefereeAct, names: Names) -> Report:
    news = act.announcement(names)
    first, _stop, rest = news.partition(". ")
    # The title is the mail's subject, where many players stop reading.
    title, text = (first.rstrip("."), rest) if len(first) <= LONGEST_TITLE else (_("Word from the referee"), news)
    blocks = (*([Paragraph(text)] if text else []), *reason_given(act.public_reason()))
    return Report(title, (section("", *blocks),), news)
