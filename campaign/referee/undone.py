"""What an annulment would undo, and what the players already know of it. It changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.journal.annulments import standing_entries
from campaign.journal.reading import records_of
from campaign.mail.models import OutgoingMail
from campaign.referee.audit.service import Clerk
from campaign.referee.looks import sees_secrets
from campaign.referee.undoing import last_to_stand, turn_to_annul
from campaign.reports.announcements import names_for
from campaign.roster.models import Person, Seat
from campaign.turns.events import SERVICE_CODEC, ActSubmitted
from campaign.turns.models import Opening, Sheet
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.referee_events.timing import CampaignEnded, OptionsChanged
from campaign.turns.selectors import games_after, history_of, ruleset_of
from rules.kernel.events import tag_of

TURNS_LABELLED = 12  # each costs a replay


class Deed(NamedTuple):
    """Something that was done at once, between two resolutions."""

    turn: int
    by: str
    words: str


@dataclass(frozen=True)
class Exposure:
    seat: Seat
    reports: list[int]  # the turns whose report has gone to its holder
    headlines: list[str]  # of those mails
    ordered_for: list[int]  # the later turns that it has given orders for


@dataclass(frozen=True, kw_only=True)
class Undone:
    """If `is_veiled`, it holds only what every player was told."""

    turn: int
    last: int  # the last turn that has resolved
    is_veiled: bool
    renews_secret: bool
    lost: list[Deed]
    standing: list[Deed]  # of the turn that opens again
    windows: list[int]  # the later turns whose results are kept if their battles recur
    results: list[Deed]  # said in those
    exposures: list[Exposure]


def undone_by(person: Person, current: Opening, turn: int | None) -> Undone:
    """Raises Impossible."""
    campaign, target = current.campaign, turn_to_annul(current, turn)
    is_veiled, back_to = not sees_secrets(person, campaign), last_to_stand(target)
    seats = list(campaign.seats.all())
    later = list(history_of(campaign).filter(turn__gt=target.turn))
    windows = [opening.turn for opening in later if opening.is_window]
    deeds = list(_deeds(target, seats, person.zone, is_veiled))
    results = [deed for _sequence, deed, is_order in deeds if is_order and deed.turn in windows]
    return Undone(
        turn=target.turn,
        last=current.turn - 1,
        is_veiled=is_veiled,
        renews_secret=not current.is_open,
        lost=[deed for sequence, deed, _is_order in deeds if sequence > back_to and deed not in results],
        standing=[deed for sequence, deed, _is_order in deeds if sequence <= back_to],
        windows=windows,
        results=results,
        exposures=list(_exposures(later, seats, is_veiled)),
    )


def _deeds(target: Opening, seats: list[Seat], zone: str, is_veiled: bool) -> Iterator[tuple[int, Deed, bool]]:
    """Each with its sequence, and whether it is of a kind that can settle a battle."""
    campaign, names = target.campaign, names_for(seats, zone)
    turns = dict(campaign.openings.filter(sequence__gte=target.began).values_list("id", "turn"))
    tags = [tag_of(kind) for kind in (ActSubmitted, OverrideMade, OptionsChanged, CampaignEnded)]
    found = standing_entries(campaign.stream_id, after=target.began).filter(tag__in=tags)
    clerk = Clerk(ruleset_of(campaign), names, ())
    for sequence, _at, event in records_of(found, SERVICE_CODEC):
        if isinstance(event, ActSubmitted) and not is_veiled:
            yield sequence, Deed(turns[event.opening], names.seats[event.seat], clerk.written(event.line)), True
        elif isinstance(event, OverrideMade) and not is_veiled:
            yield sequence, Deed(turns[event.opening], _("Referee"), clerk.written(event.line, is_override=True)), True
        elif isinstance(event, RefereeAct) and (words := (event.announcement if is_veiled else event.in_words)(names)):
            yield sequence, Deed(turns[event.opening], _("Referee"), words), isinstance(event, OverrideMade)


def _exposures(later: list[Opening], seats: list[Seat], is_veiled: bool) -> Iterator[Exposure]:
    gone = OutgoingMail.objects.filter(opening__in=later, kind=OutgoingMail.Kind.REPORT, sent_at__isnull=False)
    sent = list(gone.order_by("opening__turn").values_list("seat_id", "opening__turn", "subject"))
    sheets = [] if is_veiled else list(Sheet.objects.filter(opening__in=later).select_related("opening"))
    for seat in (seat for seat in seats if not seat.is_bot):
        subjects = {turn: subject.partition("] ")[2] for seat_id, turn, subject in sent if seat_id == seat.id}
        ordered = sorted(sheet.opening.turn for sheet in sheets if sheet.seat_id == seat.id and sheet.lines)
        yield Exposure(seat, list(subjects), [] if is_veiled else list(subjects.values()), ordered)


def turns_to_go_back_to(current: Opening) -> list[tuple[int, str]]:
    """The latest first. The recent ones have the ruleset's label."""
    campaign = current.campaign
    first = max(campaign.seats.values_list("first_turn", flat=True))
    played = list(history_of(campaign).filter(turn__gte=first, turn__lt=current.turn))
    recent = [opening.began for opening in played[-TURNS_LABELLED:]]
    labels = {sequence: game.step.label for sequence, game in games_after(campaign, recent)} if recent else {}
    return [(opening.turn, labels.get(opening.began, "")) for opening in reversed(played)]
