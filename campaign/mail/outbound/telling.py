"""Who gets word of an event."""

import logging
from collections.abc import Callable, Mapping

from django.db import Error as DatabaseFailure

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.reports.announcements import announcement_report, names_for
from campaign.roster.languages import speaking
from campaign.roster.models import Person, Seat
from campaign.turns.models import Opening
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.referee_events.seating import SeatAdded, SeatHandedOver
from rules.kernel.report import Report

log = logging.getLogger(__name__)

Kind = OutgoingMail.Kind


def tell_referee(key: str, opening: Opening, write: Callable[[], Report | None]) -> None:
    """Every referee, each in their own language. For a mail that holds neither a time nor a secret."""
    tell_each_referee(key, opening, lambda _person: write())


def tell_each_referee(
    key: str, opening: Opening, write: Callable[[Person], Report | None], *, takes_ruling: bool = False
) -> None:
    """`write` is given the reader, whose zone it uses, and to whom it tells no secret if they are blind."""
    for person in opening.campaign.referees:
        own_key = key if person.id == opening.campaign.referee_id else f"{key} {person.id}"
        with speaking(person.language):
            if report := write(person):
                post(own_key, Kind.NOTICE, opening, None, report, takes_ruling=takes_ruling, person=person)


def tell_players(key: str, opening: Opening, seats: Mapping[str, Seat], write: Callable[[Person], Report]) -> None:
    """Once each, however many seats they hold."""
    for person, seat in {seat.holder: seat for seat in seats.values() if seat.holder}.items():
        with speaking(person.language):
            post(f"{key} {seat.code}", Kind.NOTICE, opening, seat, write(person))


def from_the_rules(write: Callable[[], Report | None]) -> Report | None:
    """If this raised, the bookmark would never pass it, and the campaign would get no more mail at all."""
    try:
        return write()
    except DatabaseFailure:
        raise
    except Exception:
        log.exception("The rules failed to write their part of a mail.")
        return None


def announce(act: RefereeAct, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    briefed = act.holder if isinstance(act, SeatHandedOver | SeatAdded) else None
    if act.announcement(names_for(seats.values(), "UTC")):
        tell_players(
            f"{key} to all",
            opening,
            {code: seat for code, seat in seats.items() if seat.holder_id != briefed},
            lambda person: announcement_report(act, names_for(seats.values(), person.zone)),
        )
