"""The open turn played in memory, and stored nowhere. It shows every secret, so callers ask for sight first."""

import logging
import secrets
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property

from django.db import Error as DatabaseFailure

from campaign.reports.changes import changes_between
from campaign.reports.gazette import with_gazette
from campaign.reports.parts import section
from campaign.turns.fixed_rolls import fixed_rolls
from campaign.turns.models import Opening
from campaign.turns.resolution import play_step
from campaign.turns.selectors import game_events, game_now
from campaign.turns.sheets import sheets_of
from rules.kernel.chronicle import Chronicle
from rules.kernel.dice import FixedRolls, derive
from rules.kernel.events import Event, Rolled, told
from rules.kernel.game import Game
from rules.kernel.report import Items, Report
from rules.kernel.scene import Scene
from rules.kernel.seats import REFEREE

log = logging.getLogger(__name__)

DICE_NAME = "^[0-9a-f]{12}$"


@dataclass(frozen=True)
class Trial:
    opening: Opening
    dice: str  # names the throwaway dice, so that one trial can be looked at from several pages; empty for the real
    before: Game
    after: Game
    events: Sequence[Event]
    failure: str = ""  # what the rules raised; there are then no events

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.events if isinstance(event, Rolled)]

    @cached_property
    def fixed(self) -> FixedRolls:
        """With those that this trial did not come to roll."""
        return fixed_rolls(self.opening, self.before.step.name)

    def roll(self, rule: str, subject: str, nth: int) -> Rolled | None:
        return next((roll for roll in self.rolls if (roll.rule, roll.subject, roll.nth) == (rule, subject, nth)), None)

    def report(self, viewer: str) -> Report:
        """As the next one would be, so it tells of the turn's acts and overrides too."""
        if viewer == REFEREE and (chronicle := self.after.ruleset.chronicle):
            return self._chronicled(chronicle)
        news = told([*game_events(self.opening.campaign, self.opening.began, None), *self.events], viewer)
        report = self.after.ruleset.report(self.after.view(viewer), news)
        return replace(report, sections=tuple(with_gazette(report, ())), gazette=())

    def _chronicled(self, chronicle: Chronicle) -> Report:
        """A ruleset's report would call every side "you"."""
        tell = chronicle.narrator(deepcopy(self.before.state), self.events)
        tellings = (tell(at) for at, event in enumerate(self.events) if not isinstance(event, Rolled))
        items = tuple(telling.item for telling in tellings if telling and not telling.is_routine)
        return Report(self.before.step.label, (section("", Items(items)),) if items else ())

    def changes(self, viewer: str) -> Report:
        """It has no section if nothing would change."""
        items = changes_between(self.after.ruleset, self.before.view(viewer), self.after.view(viewer))
        return Report("", (section("", Items(tuple(items))),) if items else ())

    def scene(self, viewer: str) -> Scene:
        return self.after.ruleset.scene(self.after.view(viewer), [])


def waits_to_be_rerun(opening: Opening) -> bool:
    return opening.is_reopened and set(opening.awaits) <= set(opening.locked)


def shows_real_dice(opening: Opening) -> bool:
    """Only when no player can still give an order."""
    return waits_to_be_rerun(opening) or opening.review_ends_at is not None


def try_turn(opening: Opening, dice: str | None = None) -> Trial:
    """With no `dice`, throwaway dice are new ones. They owe nothing to the campaign's secret, nor do the bots."""
    campaign = opening.campaign
    dice = "" if shows_real_dice(opening) else dice or secrets.token_hex(6)
    before, sheets = game_now(campaign), sheets_of(opening)
    secret = derive(dice.encode(), "trial") if dice else campaign.secret
    after = Game.restore(before.ruleset, secret, before.snapshot())
    try:
        _bots, events = play_step(opening, sheets, after)
    except DatabaseFailure:
        raise
    except Exception as error:
        log.exception("The rules failed in a trial of turn %s of %s.", opening.turn, campaign)
        return Trial(opening, dice, before, before, (), f"{type(error).__name__}: {error}")
    return Trial(opening, dice, before, after, events)
