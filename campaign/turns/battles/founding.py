"""Opening the child campaign of an engagement. Callers hold the parent's lock."""

import logging
from datetime import timedelta
from itertools import count

import msgspec
from django.db import Error as DatabaseFailure
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from campaign.journal.chain import append, open_stream
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns.battles.events import BattleBegan, BattleOffered
from campaign.turns.battles.selectors import links_of
from campaign.turns.battles.words import battle_name
from campaign.turns.models import Link, Opening
from campaign.turns.openings import open_first_turn
from campaign.turns.schedules import Interval
from rules.kernel.dice import derive
from rules.kernel.engagements import Engagement
from rules.kernel.game import Game
from rules.kernel.scenarios import find_ruleset
from rules.kernel.seats import Seat

log = logging.getLogger(__name__)

USUAL_LENGTH = 16.0  # shares, for a host that does not say
HOUR = timedelta(hours=1)


def open_battle(opening: Opening, engagement: Engagement) -> Link:
    """If the host fails, the link has no child, and the heartbeat makes the battle fall back."""
    parent, terms = opening.campaign, msgspec.to_builtins(engagement)
    link = opening.links.create(name=engagement.id, terms=terms, closes_at=opening.deadline)
    try:
        with transaction.atomic():
            commitment = _found(link, engagement).commitment
    except DatabaseFailure:
        raise
    except Exception:
        log.exception("A battle of %s could not be set up in %s.", parent, engagement.host)
        link, commitment = Link.objects.get(id=link.id), ""
    append(parent.stream_id, [BattleOffered(opening=opening.id, engagement=engagement, commitment=commitment)])
    return link


def _found(link: Link, engagement: Engagement) -> Campaign:
    opening, parent, host = link.opening, link.opening.campaign, find_ruleset(engagement.host)
    if host.battlefield is None:
        raise LookupError(f"{host.name} hosts no battles")
    sides = {code: parent.seats.get(code=there) for there, code in link.sides.items()}
    scenario, secret = host.battlefield.scenario(engagement), _secret(link)
    game = Game(host, secret)
    set_up = game.start(scenario, [Seat(code, seat.name, seat.is_bot) for code, seat in sides.items()])
    link.length = host.length(scenario, len(sides)) or USUAL_LENGTH
    usual_turn = max((opening.deadline - timezone.now()) / link.length // HOUR * HOUR, HOUR)
    link.child = child = Campaign.objects.create(
        parent=parent,
        slug=free_slug(parent, engagement, opening.turn),
        title=_title(parent, engagement),
        ruleset=host.name,
        referee=parent.referee,
        blind=parent.blind,
        stream=open_stream(),
        secret_hex=secret.hex(),
        is_seeded=parent.is_seeded,
        schedule=str(Interval(usual_turn)),
        early_close=True,
        # With a caretaker after a few short turns, one side could play the whole game while the other was at work.
        most_missed=None,
    )
    link.save()
    child.co_referees.set(parent.co_referees.all())
    for code, seat in sides.items():
        child.seats.create(code=code, name=seat.name, holder_id=seat.holder_id, has_caretaker=seat.has_caretaker)
    began = BattleBegan(offered_in=opening.id, engagement=engagement, length=link.length)
    open_first_turn(child, game, [began, *set_up])
    return child


def _secret(link: Link) -> bytes:
    """A battle that is played again after an annulment has another: the first was revealed."""
    parent, step = link.opening.campaign, link.opening.step_name
    attempt = links_of(parent).filter(opening__step_name=step, name=link.name).count()
    return derive(parent.secret, "battle", step, link.name, attempt)


def free_slug(parent: Campaign, engagement: Engagement, turn: int) -> str:
    """It does not number the battles, which would tell of other people's."""
    name, _bracket, _reference = engagement.place.partition("(")
    place = (slugify(name) or slugify(engagement.id))[:16].strip("-_")
    stem = f"{parent.slug[:22].rstrip('-_')}-{turn}-{place or 'battle'}"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if not Campaign.objects.filter(slug=name).exists())


def _title(parent: Campaign, engagement: Engagement) -> str:
    with speaking(parent.referee.language):
        battle = battle_name(engagement, dict(parent.seats.values_list("code", "name")))
    title = f"{battle} · {parent.name}"
    return title if len(title) <= 80 else f"{title[:79]}…"
