"""Plays a few turns of every game by mail, and prints what a later release must find. Or exports one of them."""

import json
import os
import sys
from datetime import timedelta
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path
from typing import Any

import django
from PIL import Image

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
django.setup()

from django.utils import timezone  # noqa: E402

from campaign.archive.exporting import export_campaigns  # noqa: E402
from campaign.mail.addresses import reply_address  # noqa: E402
from campaign.mail.inbound.door import receive  # noqa: E402
from campaign.mail.models import IncomingMail, OutgoingMail  # noqa: E402
from campaign.management.common import load_scenario  # noqa: E402
from campaign.referee import timing, undoing  # noqa: E402
from campaign.referee.acts import Warrant  # noqa: E402
from campaign.roster.models import Campaign, Seat  # noqa: E402
from campaign.roster.services import Contact  # noqa: E402
from campaign.tasks import heartbeat  # noqa: E402
from campaign.turns.battles.selectors import links_of  # noqa: E402
from campaign.turns.schedules import Interval  # noqa: E402
from campaign.turns.selectors import current_opening, game_now  # noqa: E402
from campaign.turns.sheets import sheet_of  # noqa: E402
from campaign.turns.starting import start_campaign  # noqa: E402
from campaign.turns.submission import submit  # noqa: E402
from rules.kernel.scenarios import parse_scenario, ruleset_names  # noqa: E402

PLAYERS = [("Red", Contact("red@example.org")), ("Émeraude", Contact("emeraude@example.org"))]
TURNS = 3


def play(name: str) -> dict[str, Any]:
    loaded = load_scenario(name)
    campaign = start_campaign(
        loaded=loaded,
        slug=name,
        referee=Contact("referee@example.org"),
        players=PLAYERS,
        bots=loaded.ruleset.seat_counts(loaded.scenario)[0] - len(PLAYERS),
        schedule=Interval(timedelta(days=3)),
    )
    for _turn in range(TURNS):
        give_orders(campaign)
        timing.resolve(warrant(campaign))
    heartbeat()
    undoing.annul(warrant(campaign))
    undoing.rerun(warrant(campaign))
    timing.extend(warrant(campaign), timedelta(days=1))
    seat = give_orders(campaign)
    campaign.refresh_from_db()
    return {
        "turn": current_opening(campaign).turn,
        "events": campaign.stream.length,
        "head": campaign.stream.head,
        "sent": OutgoingMail.objects.filter(opening__campaign=campaign).count(),
        "received": IncomingMail.objects.filter(campaign=campaign).count(),
        "seat": seat.code,
        "sheet": sheet_of(current_opening(campaign), seat).lines,
        "from": last_report(seat).to,
        "reply_to": reply_address(last_report(seat).token),
    }


def leave_in_mid_battle() -> None:
    """Paused, so that its window does not close as the years go by."""
    plain = {"capitals": ["0303", "0307"], "drawing": ". . . . .\n" * 9}
    war = start_campaign(
        loaded=parse_scenario('ruleset = "empires"\nbattle_mode = "linked"', {"map": plain}),
        slug="linked",
        referee=Contact("referee@example.org"),
        players=PLAYERS,
        schedule=Interval(timedelta(days=3)),
        seed=1,
    )
    while not current_opening(war).is_window:
        for seat, way in zip(war.seats.all(), "SN", strict=True):
            submit(seat=seat, opening=current_opening(war), lines=[f"MOVE F1 {way}"], received_at=timezone.now())
        timing.resolve(warrant(war))
    heartbeat()
    battle = links_of(war).get().child
    assert battle is not None
    give_orders(battle)
    timing.resolve(warrant(battle))
    timing.pause(warrant(war))
    heartbeat()
    heartbeat()


def warrant(campaign: Campaign) -> Warrant:
    campaign.refresh_from_db()
    return Warrant(campaign.referee, campaign, current_opening(campaign).id, "To be kept.")


def give_orders(campaign: Campaign) -> Seat:
    heartbeat()
    seats = list(campaign.seats.filter(code__in=current_opening(campaign).awaits))
    for seat in seats:
        report, reply = last_report(seat), EmailMessage()
        reply["From"], reply["To"], reply["In-Reply-To"] = report.to, reply_address(report.token), report.message_id
        reply.set_content(f"{game_now(campaign).bot_text(seat.code)}\nSAY TO ALL: À l’assaut !\nSAY ANONYMOUSLY: Hark.")
        receive(reply.as_bytes())
    heartbeat()
    return seats[0]


def last_report(seat: Seat) -> OutgoingMail:
    return OutgoingMail.objects.filter(seat=seat, kind=OutgoingMail.Kind.REPORT).latest("id")


def shrink_pictures() -> None:
    """They would be most of what is kept."""
    for mail in OutgoingMail.objects.filter(kind=OutgoingMail.Kind.REPORT):
        if mail.picture:
            Image.open(BytesIO(mail.picture)).resize((16, 16)).save(small := BytesIO(), "PNG")
            OutgoingMail.objects.filter(id=mail.id).update(picture=small.getvalue())


if __name__ == "__main__":
    if sys.argv[1:]:
        export_campaigns([Campaign.objects.get(slug=sys.argv[1]).id], Path(sys.argv[2]))
    else:
        print(json.dumps({name: play(name) for name in ruleset_names()}, indent=1))
        leave_in_mid_battle()
        shrink_pictures()
