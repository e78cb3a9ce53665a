"""The demo's campaign, and the player's side of the mail."""

import smtplib
import time
from dataclasses import dataclass
from datetime import timedelta
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.lobby.scenarios import usual_seats
from campaign.mail.addresses import reply_address
from campaign.mail.models import OutgoingMail
from campaign.roster.models import Campaign, Person, Seat
from campaign.roster.services import Contact, lock_campaign
from campaign.turns.battles.following import follow_battles
from campaign.turns.battles.selectors import battles_of
from campaign.turns.deadlines import move_deadline, set_state
from campaign.turns.models import Link
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening
from campaign.turns.starting import start_campaign
from rules.kernel.scenarios import Loaded

PLAYER, REFEREE = Contact("you@demo.localhost"), Contact("referee@demo.localhost")
SEAT_NAME, TURN = "Aurelia", timedelta(days=3)
PATIENCE = 30  # seconds that a page waits for a mail


@dataclass(frozen=True)
class Demo:
    listener: tuple[str, int]

    @property
    def player(self) -> Person:
        return Person.objects.get(addresses__key=PLAYER.email)

    @property
    def referee(self) -> Person:
        return Person.objects.get(addresses__key=REFEREE.email)

    @property
    def seat(self) -> Seat:
        return _seats().select_related("campaign", "holder").latest("id")

    @property
    def seat_in_play(self) -> Seat:
        """In a linked battle, as long as the campaign waits for one."""
        seat = self.seat
        return next((there for link, there in battles_of(seat) if link.state == Link.State.OPEN), seat)

    def resume(self, first: Loaded) -> None:
        if not _seats().exists():
            self.start_afresh(first)
        Person.objects.filter(id__in=[self.player.id, self.referee.id]).update(may_host=True)
        opening = current_opening(self.seat_in_play.campaign)
        if opening.is_open and opening.deadline < timezone.now():
            move_deadline(opening.campaign_id, timezone.now() + TURN)

    @transaction.atomic
    def start_afresh(self, loaded: Loaded) -> None:
        if (last := _seats().last()) and (left := lock_campaign(last.campaign_id)).state != Campaign.State.FINISHED:
            set_state(left, Campaign.State.PAUSED)
            follow_battles(current_opening(left))
        number = _seats().count() + 1
        start_campaign(
            loaded=loaded,
            slug="demo" if number == 1 else f"demo-{number}",
            referee=REFEREE,
            players=[(SEAT_NAME, PLAYER)],
            bots=usual_seats(loaded) - 1,
            early_close=loaded.ruleset.takes_turns,
            schedule=Interval(TURN),
        )

    def mailbox(self) -> QuerySet[OutgoingMail]:
        """Newest first, with the mails of the campaign's battles."""
        seats = [seat := self.seat, *(there for _link, there in battles_of(seat))]
        return OutgoingMail.objects.filter(seat__in=seats, status=OutgoingMail.Status.SENT).order_by("-id")

    def reply(self, to: OutgoingMail, text: str) -> None:
        """As a mail program would: nothing here takes a short cut to the sheet."""
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = PLAYER.email, reply_address(to.token), f"Re: {to.subject}"
        mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="demo.localhost")
        mail["In-Reply-To"] = to.message_id
        mail.set_content(text, cte="quoted-printable")
        with smtplib.SMTP(*self.listener, local_hostname="localhost", timeout=PATIENCE) as smtp:
            smtp.send_message(mail)

    def wait_for_mail(self, after: OutgoingMail | None) -> bool:
        """And for the report of the turn that is then open, which may be in another game than the first mail."""
        give_up = time.monotonic() + PATIENCE
        while not (self._has_mail(after) and self._is_caught_up()) and time.monotonic() < give_up:
            time.sleep(0.05)
        return self._has_mail(after)

    def _has_mail(self, after: OutgoingMail | None) -> bool:
        return self.mailbox().filter(id__gt=after.id if after else 0).exists()

    def _is_caught_up(self) -> bool:
        seat = self.seat_in_play
        opening = current_opening(seat.campaign)
        if seat.campaign.parent_id and not opening.is_open:
            return False  # its result is on its way
        if seat.campaign.state != Campaign.State.OPEN or opening.is_reopened:
            return True  # no report is owed
        if opening.due_at <= timezone.now():
            return False
        return seat.code not in opening.first_awaits or self.mailbox().filter(seat=seat, opening=opening).exists()


def _seats() -> QuerySet[Seat]:
    ours = Seat.objects.filter(holder__addresses__key=PLAYER.email, campaign__referee__addresses__key=REFEREE.email)
    return ours.filter(campaign__slug__regex=r"^demo(-[0-9]+)?$")  # and not the games that their battles open
