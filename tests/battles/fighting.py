"""Short ways to bring a feud to its battles, and to play them."""

from datetime import timedelta

from campaign.mail.models import Bookmark
from campaign.roster.models import Campaign
from campaign.roster.services import Contact
from campaign.tasks import advance, campaigns_to_advance
from campaign.turns.battles.selectors import links_of
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.starting import start_campaign
from rules.kernel.engagements import Result
from rules.kernel.scenarios import Loaded
from tests.battles.toys import FEUD, Scenario
from tests.mail.post import work
from tests.playing import TURN, resolve, send

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# Blue attacks and bids 9 twice; Red bids 1 twice. No two dice make that up.
BLUE_WINS = Result(winner=0, scale="minor", losses=(18, 2))


def feud(*names, host="joust", slug="war", **options):
    """At its window. Blue attacks Red at the ford, and any third seat attacks the fourth at the hill."""
    campaign = start_campaign(
        loaded=Loaded(FEUD, Scenario(host=host)),
        slug=slug,
        referee=Contact("referee@example.org"),
        players=[(name, Contact(f"{name.lower()}@example.org")) for name in names or ("Red", "Blue")],
        **{"seed": 7, "schedule": Interval(TURN), "title": "The War", **options},
    )
    resolve(campaign, force=True)
    return campaign


def link(campaign, place="ford"):
    return links_of(campaign).filter(name=place).last()


def child(campaign, place="ford"):
    return link(campaign, place).child


def move(game):
    """Plays the open turn, and does not let the heartbeat run."""
    name = game.seats.get(code=current_opening(game).awaits[0]).name
    send(game, name, f"BID {9 if name in ('Blue', 'Green') else 1}\nREADY")
    assert resolve(game) == "resolved"


def play_out(game):
    while current_opening(game).is_open:
        move(game)


def fought(campaign):
    return game_now(campaign).state.fought


def beats():
    """Two, since the end of a child in one is taken to its parent in the next."""
    return [*work(), *work()]


def tend():
    """The heartbeat's work on turns, without the cost of its mail."""
    for _beat in range(2):
        for id in campaigns_to_advance():
            advance(id)


def skip_mail():
    """What is owed so far is never written."""
    for campaign in Campaign.objects.select_related("stream"):
        Bookmark.objects.update_or_create(campaign=campaign, defaults={"sequence": campaign.stream.length})


def about(mails, campaign):
    return [mail for mail in mails if mail["Subject"].startswith(campaign.tag)]
