"""What must hold of a campaign that an earlier release stored. As a program, it tries every one in the database."""

import json
import sys
from email.message import EmailMessage
from pathlib import Path

import django

django.setup()

from django.test.utils import setup_test_environment  # noqa: E402

from campaign.archive.verify import verify_campaign  # noqa: E402
from campaign.mail.inbound.door import receive  # noqa: E402
from campaign.mail.models import IncomingMail, OutgoingMail  # noqa: E402
from campaign.referee import amendments, timing  # noqa: E402
from campaign.roster.models import Campaign  # noqa: E402
from campaign.turns.battles.selectors import links_of  # noqa: E402
from campaign.turns.selectors import current_opening, game_now  # noqa: E402
from campaign.turns.sheets import sheet_of  # noqa: E402
from tests.mail.post import only, work  # noqa: E402
from tests.playing import resolve, send  # noqa: E402
from tests.refereeing import warrant  # noqa: E402
from tests.visiting import client_of  # noqa: E402
from tests.web.walking import crawl  # noqa: E402


def is_whole_and_plays_on(slug, kept):
    campaign = Campaign.objects.get(slug=slug)
    seat = campaign.seats.get(code=kept["seat"])
    assert campaign.stream.entries.get(sequence=kept["events"]).hash == kept["head"]
    assert OutgoingMail.objects.filter(opening__campaign=campaign).count() >= kept["sent"]
    assert IncomingMail.objects.filter(campaign=campaign).count() == kept["received"]
    assert (current_opening(campaign).turn, sheet_of(current_opening(campaign), seat).lines) == (
        kept["turn"],
        kept["sheet"],
    )
    assert verify_campaign(campaign.id).faults == []

    if campaign.state == Campaign.State.PAUSED:
        timing.resume(warrant(campaign))
    assert [mail for mail in work() if mail["X-Vedette-Kind"] == "report"] == []
    reply = EmailMessage()
    reply["From"], reply["To"] = kept["from"], kept["reply_to"]
    reply.set_content("READY")
    receive(reply.as_bytes())
    only(work(), kept["from"], "receipt")
    assert sheet_of(current_opening(campaign), seat).is_ready

    for turn in kept["turn"] + 1, kept["turn"] + 2:
        assert resolve(campaign, force=True) == "resolved"
        assert only(work(), kept["from"], "report")["X-Vedette-Turn"] == str(turn)
        for each in campaign.seats.filter(code__in=current_opening(campaign).awaits):
            send(campaign, each.name, game_now(campaign).bot_text(each.code))
    assert verify_campaign(campaign.id).faults == []


def battle_plays_on():
    war = Campaign.objects.get(slug="linked")
    battle = links_of(war).get().child
    assert (verify_campaign(war.id).faults, current_opening(battle).turn) == ([], 2)

    timing.resume(warrant(war))
    amendments.end_campaign(warrant(battle), battle.slug)
    work()
    work()
    assert links_of(war).get().result is not None
    assert not current_opening(war).is_window
    assert verify_campaign(war.id).faults == []


def shows_its_pages(kept):
    """A page that raises fails the crawl."""
    for visitor in kept["from"], "referee@example.org":
        assert sum(route.startswith("c/") for route in crawl(client_of(visitor), each_route=1)) > 5


if __name__ == "__main__":
    setup_test_environment()
    campaigns = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    for name, facts in campaigns.items():
        is_whole_and_plays_on(name, facts)
    battle_plays_on()
    shows_its_pages(campaigns["empires"])  # its people play in every one
    print(*campaigns)
