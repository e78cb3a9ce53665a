"""Overrides from the console and the API: all the lines or none, and what they would do beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.journal.reading import entries
from campaign.mail.inbound.inbox import read_mail
from campaign.referee.acts import Act, Impossible, MustLook, Warrant, acting
from campaign.referee.looks import require_sight
from campaign.reports.announcements import names_for
from campaign.reports.changes import changed_areas, figure_changes, map_changes, marked
from campaign.reports.reactions import Aftermath
from campaign.roster.languages import speaking
from campaign.roster.models import Seat
from campaign.turns.events import PREFIX, Reacted
from campaign.turns.keys import digest_of
from campaign.turns.models import Opening
from campaign.turns.overrides import Ruling, carry_out, rehearsal_for
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.refusals import check_length
from campaign.turns.rehearsal import Rehearsal
from campaign.turns.selectors import service_events_after
from rules.kernel.report import Item, Report
from rules.kernel.scene import Scene
from rules.kernel.seats import REFEREE
from rules.kernel.sheets import Problem

_MOST_CAUSES = 5


class LinesRefused(Impossible):
    def __init__(self, errors: Sequence[Problem]) -> None:
        causes = (
            " ".join(filter(None, [each.line and f"{each.line[:100]} —", each.cause, each.fix]))
            for each in errors[:_MOST_CAUSES]
        )
        super().__init__("\n".join(causes), "lines")
        self.errors = errors


@dataclass(frozen=True)
class Told:
    seat: Seat
    mail: Report | None  # in the holder's language


@dataclass(frozen=True, kw_only=True)
class Preview:
    ruling: Ruling
    changes: list[Item]
    before: Scene
    after: Scene
    areas: list[str]  # those that change
    told: list[Told]  # for every seat that a person holds
    announcement: str  # to every player; empty if there is none
    seen: str  # for `override`


def override(warrant: Warrant, *, lines: Sequence[str], seen: str = "") -> Ruling:
    """With a preview's `seen`, it is refused unless the lines and the game are still as they were then."""
    read_mail(warrant.campaign.id)  # a claim that came first counts first
    with acting(warrant) as act:
        tried = _rehearsed(act, lines)
        if seen and seen != _fingerprint(act.opening, tried):
            raise Impossible(_("The game has changed since that preview, so nothing was done. Look at it again."))
        return carry_out(act.opening, act.author, tried, act.reason)


def preview(warrant: Warrant, *, lines: Sequence[str]) -> Preview:
    """The override is really made, and then rolled back, so that the two cannot disagree."""
    require_sight(warrant.author, warrant.campaign)
    with transaction.atomic():
        with acting(replace(warrant, key=""), needs_reason=False) as act:
            campaign, tried = act.campaign, _rehearsed(act, lines)
            seen, start = _fingerprint(act.opening, tried), campaign.stream.length
            ruling = carry_out(act.opening, act.author, tried, act.reason or _("(your reason)"))
            records = service_events_after(campaign, start)
            made = next(record.event for record in records if isinstance(record.event, OverrideMade))
            aftermath = next(Aftermath(campaign, each, at) for at, _when, each in records if isinstance(each, Reacted))
            seats = list(campaign.seats.select_related("holder"))
            shown = _shown(aftermath, seats, ruling, made.announcement(names_for(seats, "UTC")), seen)
        # Only now, since `acting` has queries of its own to make as it ends.
        transaction.set_rollback(True)
    return shown


def _rehearsed(act: Act, lines: Sequence[str]) -> Rehearsal:
    lines = [part for line in lines for part in line.splitlines()]
    check_length(lines)
    tried = rehearsal_for(act.author, act.opening).take(lines)
    if tried.needs_look:
        raise MustLook(_("You referee blind, so without a look you can only enter results."))
    if tried.errors:
        raise LinesRefused(tried.errors)
    if not tried.done:
        raise Impossible(_("Give at least one override."), "lines")
    return tried


def _fingerprint(opening: Opening, tried: Rehearsal) -> str:
    """Orders and messages that come in meanwhile do not alter it."""
    campaign = opening.campaign
    played = entries(campaign.stream_id, after=opening.sequence).exclude(tag__startswith=PREFIX).count()
    holders = [str(holder) for holder in campaign.seats.values_list("holder_id", flat=True)]
    lines = [each.order.line for each in tried.done]
    return digest_of([str(opening.id), played, holders, tried.standing.is_watched, lines])


def _shown(aftermath: Aftermath, seats: Sequence[Seat], ruling: Ruling, announcement: str, seen: str) -> Preview:
    was, now, ruleset = aftermath.before, aftermath.after, aftermath.after.ruleset
    before, after = ruleset.scene(was.view(REFEREE), []), ruleset.scene(now.view(REFEREE), [])
    areas = changed_areas(before, after)
    figures = [
        replace(item, title=f"{seat.name} · {item.title}")
        for seat in seats
        for item in figure_changes(ruleset, was.view(seat.code), now.view(seat.code))
    ]
    told = []
    for seat in (seat for seat in seats if seat.holder):
        with speaking(seat.language):
            told.append(Told(seat, aftermath.word_for(seat)))
    return Preview(
        ruling=ruling,
        changes=[*map_changes(before, after), *figures],
        before=marked(before, areas),
        after=marked(after, areas),
        areas=sorted(areas),
        told=told,
        announcement=announcement,
        seen=seen,
    )
