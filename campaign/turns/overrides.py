"""The referee's orders to the game, each journalled with its author and reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.roster.languages import speaking
from campaign.roster.services import lock_campaign
from campaign.turns.acts import Reaction
from campaign.turns.deadlines import waits_for_nothing
from campaign.turns.messages import plain
from campaign.turns.models import Opening
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.selectors import game_now
from campaign.turns.sheets import sheets_of
from campaign.turns.signals import announce_work
from campaign.turns.submission import TooLong, TurnClosed, check_length
from rules.kernel.game import Game
from rules.kernel.help import usage
from rules.kernel.languages import spoken
from rules.kernel.parser import Misread, Parser
from rules.kernel.report import Report
from rules.kernel.seats import REFEREE
from rules.kernel.sheets import Problem
from rules.kernel.verbs import Order
from rules.kernel.words import clean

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
def override(*, opening: Opening, lines: Sequence[str], reason: str | None = None) -> Ruling:
    """With no `reason`, it is whatever in `lines` is not an override. Raises a kind of Refused."""
    campaign = lock_campaign(opening.campaign_id)
    opening = campaign.openings.get(id=opening.id)
    with speaking(campaign.referee.language):
        check_length(lines)
        if not opening.is_open:
            raise TurnClosed(_("Turn %(turn)s is over, so nothing was changed.") % {"turn": opening.turn})
        game, sheets = game_now(campaign), sheets_of(opening)
        reaction = Reaction(opening, game, REFEREE)
        orders, prose = _read(game, lines, reaction.problems)
        reason = "\n".join(map(plain, prose if reason is None else reason.splitlines())).strip()
        if len(reason) > MAX_REASON:
            cause = _("A reason has at most %(most)s characters, so nothing was changed.")
            raise TooLong(cause % {"most": MAX_REASON})
        for line, order in orders:
            if reaction.admits(line):
                _carry_out(reaction, line, order, reason)
        reaction.settle(sheets, timezone.now(), reason)
        announce_work()
        return Ruling(
            turn=opening.turn,
            done=tuple(reaction.done),
            problems=tuple(reaction.problems),
            reason=reason,
            notice=game.notice(REFEREE, reaction.events),
            needs_referee=game.step.needs_referee,
            is_closing=reaction.ended_turn or waits_for_nothing(opening, sheets),
            usage=tuple(
                form for verb in game.ruleset.overrides if verb.is_open(game.step.kind) for form in usage(verb)
            ),
        )


def _read(game: Game, lines: Sequence[str], problems: list[Problem]) -> tuple[list[tuple[str, Order]], list[str]]:
    parser = Parser(game.ruleset.overrides, game.ruleset.things(game.view(REFEREE)))
    orders, prose = [], []
    for line in filter(None, map(clean, lines)):
        read = parser.read(line)
        if isinstance(read, list):
            orders += [(line, order) for order in read]
        elif isinstance(read, Misread) and not read.is_prose:
            problems.append(Problem(line, "error", read.cause, read.fix))
        else:
            prose.append(line)
    return orders, prose


def _carry_out(reaction: Reaction, line: str, order: Order, reason: str) -> None:
    game, opening = reaction.game, reaction.opening
    if not order.declaration.is_open(game.step.kind):
        cause = _("%(verb)s cannot be ordered this turn.") % {"verb": order.declaration.word}
        reaction.problems.append(Problem(line, "error", cause))
        return
    view = game.view(REFEREE)
    remarks = [remark for remark in game.ruleset.check(view, [order]) if remark.order or remark.severity == "error"]
    reaction.problems += [Problem(line, remark.severity, remark.cause, remark.fix) for remark in remarks]
    if all(remark.severity != "error" for remark in remarks):
        record = OverrideMade(opening=opening.id, author=opening.campaign.referee_id, line=order.line, reason=reason)
        reaction.carry_out(record, order, order.written(spoken(), game.ruleset.things(view)))
