"""Review mode, and rolls whose faces the referee chooses."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.referee.acts import Impossible, Warrant, acting
from campaign.referee.looks import require_sight
from campaign.referee.trials import try_turn
from campaign.roster.access import is_watched
from campaign.roster.models import Campaign
from campaign.turns.fixed_rolls import fixed_rolls
from campaign.turns.referee_events.reviewing import ReviewSet, RollFixed, TurnReleased
from campaign.turns.resolution import play_bot_turns, resolve_reviewed
from campaign.turns.selectors import game_now
from rules.kernel.dice import Die
from rules.kernel.events import Rolled

HOUR = timedelta(hours=1)
MOST_HOURS = 168


def review_hours(campaign: Campaign) -> int | None:
    return campaign.review_time // HOUR if campaign.review_time else None


def set_review(warrant: Warrant, hours: int | None) -> None:
    """A review that has begun runs its course."""
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        if hours is not None and not 1 <= hours <= MOST_HOURS:
            raise Impossible(_("A review lasts from 1 to %(most)s hours.") % {"most": MOST_HOURS}, "hours")
        if hours != review_hours(act.campaign):
            act.campaign.review_time = hours * HOUR if hours else None
            act.campaign.save(update_fields=["review_time"])
            act.record(ReviewSet, hours=hours)


def release(warrant: Warrant) -> None:
    """It needs no look. If the rules fail, the turn is held."""
    with acting(warrant, needs_reason=False) as act:
        if act.opening.review_ends_at is None:
            raise Impossible(_("This turn is not in review: it still takes orders."))
        if act.opening.needs_referee:
            raise Impossible(_("This turn needs your ruling first."))
        act.record(TurnReleased)
        outcome = resolve_reviewed(act.opening)
    if outcome == "resolved":
        play_bot_turns(warrant.campaign.id)


def fix_roll(
    warrant: Warrant, rule: str, subject: str, nth: int, faces: Sequence[int], dice: str | None = None
) -> None:
    """`dice` names the trial in which the roll came up. With no faces, it is left to the dice again."""
    with acting(warrant, needs_reason=bool(faces)) as act:
        campaign = act.campaign
        require_sight(act.author, campaign)
        step = game_now(campaign).step.name
        if tuple(faces) == fixed_rolls(act.opening, step).get((rule, subject, nth), ()):
            return
        if faces:
            _check_faces(try_turn(act.opening, dice).roll(rule, subject, nth), faces)
        is_announced = announces_fixed_rolls(campaign)
        act.record(
            RollFixed, step=step, rule=rule, subject=subject, nth=nth, faces=tuple(faces), is_announced=is_announced
        )


def announces_fixed_rolls(campaign: Campaign) -> bool:
    return is_watched(campaign)


def _check_faces(roll: Rolled | None, faces: Sequence[int]) -> None:
    if roll is None:
        raise Impossible(_("That roll is not made in this trial, so nothing was fixed. Run the trial again."))
    count = len(roll.faces)
    if not Die(roll.sides, count).can_show(faces):
        cause = ngettext(
            "This roll takes %(count)s face, from 1 to %(sides)s.",
            "This roll takes %(count)s faces, each from 1 to %(sides)s.",
            count,
        )
        raise Impossible(cause % {"count": count, "sides": roll.sides}, "faces")
