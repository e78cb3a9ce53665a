"""Orders that do not wait for the deadline: a seat's acts, and the referee's overrides. Callers hold the lock."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.journal.chain import append
from campaign.roster.models import Campaign
from campaign.turns import deadlines
from campaign.turns.battles.following import follow_battles
from campaign.turns.events import ActSubmitted, Reacted, RefereeNeeded
from campaign.turns.models import Opening, Sheet
from campaign.turns.openings import close_turn
from campaign.turns.windows import give_time_to_answer
from rules.kernel.events import Event, told
from rules.kernel.game import AnyRuleset, Game
from rules.kernel.parser import MAX_LINE
from rules.kernel.seats import REFEREE
from rules.kernel.sheets import Problem
from rules.kernel.verbs import Order
from rules.kernel.words import clean, tokens

MAX_ACTS = 50  # lines of one submission: each takes a fresh look at the game
BATTLE = "battle"  # the actor, when a linked battle ends


@dataclass
class Reaction:
    """The acts of one submission, carried out one by one, and what they change for the open turn."""

    opening: Opening
    game: Game
    actor: str  # a seat, REFEREE or BATTLE
    done: list[str] = field(default_factory=list)  # as the actor reads them
    problems: list[Problem] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._step, self._after, self._tried = self.game.step.name, 0, 0
        self._wanted = self.game.notice(REFEREE) if self.opening.needs_referee else None

    @property
    def awaits_rerun(self) -> bool:
        return self.opening.campaign.hold_cause == Campaign.Hold.ANNULLED and not self.ended_turn

    @property
    def ended_turn(self) -> bool:
        return self.game.step.is_over or self.game.step.name != self._step

    def admits(self, line: str) -> bool:
        self._tried += 1
        if self._tried > MAX_ACTS:
            cause = _("One mail carries out at most %(most)s orders at once.") % {"most": MAX_ACTS}
            self.problems.append(Problem(clean(line), "error", cause, _("Send it in another mail.")))
        elif self.ended_turn:
            self.problems.append(Problem(clean(line), "error", _("An earlier line of this mail ended the turn.")))
        else:
            return True
        return False

    def carry_out(self, record: Event, order: Order, spelt: str) -> None:
        self.record(record, self.game.react(self.actor, order))
        self.done.append(spelt)

    def record(self, record: Event, events: list[Event]) -> None:
        """`events` have been applied to the game, and `record` says why."""
        last = append(self.opening.campaign.stream_id, [record, *events])
        self._after = self._after or last - len(events) - 1
        self.events += events

    def settle(self, sheets: deadlines.Sheets, at: datetime, reason: str = "") -> None:
        """Brings the turn into line with the game, and journals who is owed word of it."""
        if not self._after:
            return
        opening, campaign = self.opening, self.opening.campaign
        needed_referee = opening.needs_referee
        if not self.ended_turn:
            self._follow_step(sheets, at)
            follow_battles(opening, self.game)
        is_closing = self.ended_turn or deadlines.waits_for_nothing(opening, sheets)
        reacted = Reacted(
            opening=opening.id,
            actor=self.actor,
            after=self._after,
            reason=reason,
            awaits=() if is_closing else tuple(opening.awaits),
            deadline=None if is_closing else opening.deadline,
            is_annulled=self.awaits_rerun,
        )
        append(campaign.stream_id, [reacted])
        if self.ended_turn:
            follow_battles(close_turn(opening, self.game, "act"), self.game)
        elif opening.needs_referee:
            # A second dispute is news too. After an override, the receipt says what is left.
            if not needed_referee or (self.actor != REFEREE and self.game.notice(REFEREE) != self._wanted):
                append(campaign.stream_id, [RefereeNeeded(opening=opening.id)])
        elif campaign.hold_cause == Campaign.Hold.REFEREE or (campaign.hold_cause == Campaign.Hold.LATE and is_closing):
            deadlines.set_state(campaign, Campaign.State.OPEN)

    def _follow_step(self, sheets: deadlines.Sheets, at: datetime) -> None:
        opening, step, before = self.opening, self.game.step, self.opening.awaits
        opening.awaits, opening.needs_referee = list(step.awaits), step.needs_referee
        others = (sheet.seat.code for sheet in deadlines.people_awaited(opening, sheets))
        news = [] if self.actor == BATTLE else self.events  # a game's result asks for no answer
        concerned = [seat for seat in others if seat != self.actor and (seat not in before or told(news, seat))]
        give_time_to_answer(opening, concerned)
        deadlines.reschedule(opening, sheets, at)


def split_acts(ruleset: AnyRuleset, lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines that start with a verb that acts at once, and the others."""
    keys = {key for verb in ruleset.verbs if verb.at_once for key in verb.word.keys}
    acts: list[str] = []
    others: list[str] = []
    for line in lines:
        is_act = any(word.key in keys for word in tokens(clean(line[:MAX_LINE]))[:1])
        (acts if is_act else others).append(line)
    return acts, others


def act(opening: Opening, game: Game, sheet: Sheet, lines: Sequence[str]) -> Reaction:
    """Each line is read and checked against the game as the one before left it."""
    seat, pending = sheet.seat, deque(lines)
    reaction = Reaction(opening, game, seat.code)
    while pending:
        if not reaction.admits(line := pending.popleft()):
            continue
        desk = game.desk(seat.code)
        read = desk.amend(sheet.lines, [line])
        spelt = [desk.spell(order) for order in read.acts[:1]]
        reaction.problems += [problem for problem in read.problems if problem.line in (clean(line), *spelt)]
        reaction.ignored += read.ignored
        if read.acts:
            first, *rest = read.acts  # a list makes an order of each item
            pending.extendleft(order.line for order in reversed(rest))
            record = ActSubmitted(opening=opening.id, seat=seat.code, author=seat.holder_id, line=first.line)
            reaction.carry_out(record, first, spelt[0])
    return reaction
