"""The referee's orders to the game, each journalled with its author and reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.roster.access import is_referee
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.roster.services import lock_campaign
from campaign.turns.acts import Reaction
from campaign.turns.deadlines import waits_for_nothing
from campaign.turns.messages import plain
from campaign.turns.models import Opening
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.refusals import Refused, TooLong, TurnClosed, check_length
from campaign.turns.rehearsal import Rehearsal
from campaign.turns.selectors import game_now
from campaign.turns.sheets import sheets_of
from campaign.turns.signals import announce_work
from campaign.turns.standing import battles_to_rule, standing_of
from rules.kernel.game import Game
from rules.kernel.help import usage
from rules.kernel.report import Lines, Paragraph, Report, Section
from rules.kernel.seats import REFEREE
from rules.kernel.sheets import Problem

MAX_REASON = 2_000  # characters


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """What came of the referee's lines, in the referee's language."""

    turn: int
    done: tuple[str, ...]
    problems: tuple[Problem, ...]
    reason: str
    notice: Report | None  # the ruleset's word on what was done, and on what is still wanted
    needs_referee: bool
    is_closing: bool  # the turn waits for nothing more
    usage: tuple[str, ...]  # of the overrides that the turn takes


@transaction.atomic
def override(
    *, opening: Opening, lines: Sequence[str], reason: str | None = None, author: Person | None = None
) -> Ruling:
    """By mail or on the command line, where a bad line does not spoil the others. Raises a kind of Refused.

    With no `reason`, it is whatever in `lines` is not an override. With no `author`, it is the main referee.
    """
    campaign = lock_campaign(opening.campaign_id)
    opening, author = campaign.openings.get(id=opening.id), author or campaign.referee
    with speaking(author.language):
        check_length(lines)
        if not is_referee(author, campaign):
            raise Refused(_("You no longer referee this campaign, so nothing was changed."))
        if not opening.is_open:
            raise TurnClosed(_("Turn %(turn)s is over, so nothing was changed.") % {"turn": opening.turn})
        tried = rehearsal_for(author, opening).take(lines, allows_prose=True)
        reason = "\n".join(map(plain, tried.prose if reason is None else reason.splitlines())).strip()
        if len(reason) > MAX_REASON:
            cause = _("A reason has at most %(most)s characters, so nothing was changed.")
            raise TooLong(cause % {"most": MAX_REASON})
        return carry_out(opening, author, tried, reason)


def rehearsal_for(author: Person, opening: Opening) -> Rehearsal:
    return Rehearsal(game_now(opening.campaign), standing_of(author, opening))


def carry_out(opening: Opening, author: Person, tried: Rehearsal, reason: str) -> Ruling:
    """The lines that passed. The caller has held the lock since before the rehearsal."""
    game, sheets = game_now(opening.campaign), sheets_of(opening)
    reaction = Reaction(opening, game, REFEREE)
    for nth, (_line, order, spelt) in enumerate(tried.done):
        record = OverrideMade(
            opening=opening.id,
            author=author.id,
            line=order.line,
            reason=reason,
            is_announced=tried.standing.is_watched and nth == 0,
            fought=tuple(sorted(tried.fought)),
        )
        reaction.carry_out(record, order, spelt)
    reaction.settle(sheets, timezone.now(), reason)
    announce_work()
    return Ruling(
        turn=opening.turn,
        done=tuple(reaction.done),
        problems=tuple(tried.problems),
        reason=reason,
        notice=game.notice(REFEREE, reaction.events) if tried.standing.sees else _wanted_blind(game),
        needs_referee=game.step.needs_referee,
        is_closing=reaction.ended_turn or (waits_for_nothing(opening, sheets) and not reaction.awaits_rerun),
        usage=tuple(form for verb in tried.verbs for form in usage(verb)),
    )


def _wanted_blind(game: Game) -> Report | None:
    """In place of the ruleset's notice, which may list the armies."""
    if not (battles := battles_to_rule(game)):
        return None
    verbs = [verb for verb in game.ruleset.overrides if not verb.needs_look and verb.is_open(game.step.kind)]
    sections = [Section(battle.title, (Paragraph(battle.text),)) for battle in battles]
    for verb in verbs:
        sections.append(Section("", (Paragraph(verb.help()), Lines(tuple(usage(verb))))))
    return Report(battles[0].title, tuple(sections), battles[0].title)
