"""The service's own events, in words."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.turns import events
from campaign.turns.battles import events as battles
from campaign.turns.battles.words import battle_name, cause_in_words, losses_in_words, verdict_in_words
from campaign.turns.referee_events.base import Names, RefereeAct
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.referee_events.reviewing import ReviewBegun
from campaign.turns.referee_events.timing import CampaignRestored, SeatMinded, SeatRetaken
from campaign.turns.schedules import spell_duration
from rules.kernel.events import Event
from rules.kernel.game import AnyRuleset
from rules.kernel.languages import all_of, spoken
from rules.kernel.parser import Parser
from rules.kernel.report import Item
from rules.kernel.verbs import Named

ROUTINE = events.Reacted, events.BotTurnOpened, events.SeatsReminded

_HOLDS = {
    "silence": gettext_lazy("The turn was held: no player had been heard from."),
    "outage": gettext_lazy("The turn was held: outages had put it off twice, and there was another."),
    "mail": gettext_lazy("The turn was held: a mail could not be read."),
    "mailbox": gettext_lazy("The turn was held: the mailbox could not be read."),
    "rules": gettext_lazy("The turn was held: the rules failed."),
    "referee": gettext_lazy("The turn was held for a ruling."),
    "late": gettext_lazy("The turn was held: a last-minute claim had no answer."),
    "annulled": gettext_lazy("The turn was held, to be played again."),
}
_RESOLVED = {
    "schedule": gettext_lazy("The turn resolved when it fell due."),
    "referee": gettext_lazy("The turn resolved on the referee's word."),
    "act": gettext_lazy("The turn ended with an order carried out at once."),
}


class Clerk:
    """`held` are the reader's own seats, whose messages are not private to them."""

    def __init__(self, ruleset: AnyRuleset, names: Names, held: Collection[str]) -> None:
        self.names, self._held = names, set(held)
        self._parsers = Parser(ruleset.verbs), Parser(ruleset.overrides)
        self._things = {"seat": {code: Named(name) for code, name in names.seats.items()}}

    def written(self, line: str, *, is_override: bool = False) -> str:
        with suppress(ValueError):  # a verb that a later release has dropped
            line = self._parsers[is_override].stored(line).written(spoken(), self._things)
        # The referee's ids put the seat before the piece: S1F2.
        return (
            re.sub(r"\b(S\d+)(?=[A-Z]\d+\b)", lambda seat: f"{self._seats([seat[1]])} ", line) if is_override else line
        )

    def tell(self, event: Event) -> Item | None:
        match event:
            case OverrideMade():
                return Item(_("The referee made an override."), order=self.written(event.line, is_override=True))
            case RefereeAct():
                return Item(text) if (text := event.in_words(self.names)) else None
            case events.SheetSubmitted():
                return self._sheet(event)
            case events.ActSubmitted():
                return Item(_("An order, carried out at once."), self._seats([event.seat]), self.written(event.line))
            case events.MessageSent():
                return self._message(event)
            case events.LetterPosted():
                return Item(_("An anonymous letter was posted to the gazette."))
        return (
            Item(text) if (text := self._of_turns(event) or self._of_seats(event) or self._of_battles(event)) else None
        )

    def _seats(self, codes: Sequence[str]) -> str:
        return all_of(self.names.seats.get(code, code) for code in codes)

    def _sheet(self, sheet: events.SheetSubmitted) -> Item:
        count = len(sheet.lines)
        text = ngettext("Its sheet now has %(count)s order.", "Its sheet now has %(count)s orders.", count)
        said = text % {"count": count} if count else _("Its sheet is empty.")
        badge = _("Ready") if sheet.is_ready else ""
        return Item(said, self._seats([sheet.seat]), badge=badge, details=tuple(map(self.written, sheet.lines)))

    def _message(self, message: events.MessageSent) -> Item:
        to = [_("everyone")] if message.to_all else [self._seats([code]) for code in message.to]
        facts = {
            "sender": self._seats([message.sender]),
            "names": all_of([*to, *[_("the referee")] * message.to_referee]),
        }
        if message.to_referee or self._held & {*message.to}:
            return Item(message.text, _("%(sender)s writes to %(names)s:") % facts)
        return Item(_("%(sender)s sent a private message to %(names)s.") % facts)

    def _of_turns(self, event: Event) -> str:
        when = self.names.when
        match event:
            case events.TurnOpened():
                opened = _("Turn %(turn)s opened, until %(when)s.")
                return opened % {"turn": event.turn, "when": when(event.deadline)}
            case events.BotTurnOpened():
                return _("Turn %(turn)s opened, for bots alone.") % {"turn": event.turn}
            case events.TurnReopened():
                return _("Turn %(turn)s opened again, with its sheets locked.") % {"turn": event.turn}
            case events.TurnHeld():
                return str(_HOLDS[event.cause])
            case events.TurnResolved():
                return str(_RESOLVED[event.by])
            case CampaignRestored():
                restored = _("The campaign was restored from a backup made on %(when)s. What came after it was lost.")
                return restored % {"when": when(event.made_at)}
            case ReviewBegun():
                return _("The turn closed for review, until %(when)s.") % {"when": when(event.ends_at)}
            case events.RefereeNeeded():
                return _("The referee was asked for a ruling.")
            case events.Reacted():
                return _("Word of those orders went to the players concerned.")
            case events.DeadlineMoved():
                return _("The deadline moved to %(when)s.") % {"when": when(event.deadline)}
            case events.DeadlinePutOff(cause="clock"):
                return _("The clock was put right: the deadline moved to %(when)s.") % {"when": when(event.deadline)}
            case events.DeadlinePutOff():
                return _("After an outage, the deadline moved to %(when)s.") % {"when": when(event.deadline)}
            case events.DeadlineExtended():
                extended = _("%(seat)s took %(time)s of extra time: the deadline moved to %(when)s.")
                time = spell_duration(timedelta(seconds=event.seconds))
                return extended % {"seat": self._seats([event.seat]), "time": time, "when": when(event.deadline)}
        return ""

    def _of_seats(self, event: Event) -> str:
        match event:
            case events.CampaignStarted():
                return _("The game began, with %(seats)s.") % {"seats": all_of(seat.name for seat in event.seats)}
            case events.CampaignFinished(winners=()):
                return _("The game ended, with no winner.")
            case events.CampaignFinished():
                return _("The game ended in victory for %(seats)s.") % {"seats": self._seats(event.winners)}
            case events.SeatsReminded():
                return _("A reminder went to %(seats)s.") % {"seats": self._seats(event.seats)}
            case SeatMinded():
                minded = ngettext(
                    "A caretaker took charge of %(seat)s, whose player had missed %(count)s turn.",
                    "A caretaker took charge of %(seat)s, whose player had missed %(count)s turns.",
                    event.missed,
                )
                return minded % {"seat": self._seats([event.seat]), "count": event.missed}
            case SeatRetaken():
                return _("The player of %(seat)s came back.") % {"seat": self._seats([event.seat])}
            case events.SeatResigned():
                return _("The player of %(seat)s resigned.") % {"seat": self._seats([event.seat])}
        return ""

    def _of_battles(self, event: Event) -> str:
        match event:
            case battles.BattleOffered():
                opened = _("%(battle)s: a game was opened for %(seats)s.")
                failed = _("%(battle)s: no game could be opened for %(seats)s.")
                return (opened if event.commitment else failed) % {
                    "battle": battle_name(event.engagement, self.names.seats),
                    "seats": self._seats([side.seat for side in event.engagement.sides]),
                }
            case battles.BattleBegan():
                return _("This game settles a battle of another campaign.")
            case battles.BattleRetimed(is_paused=True):
                return _("The battle was paused with its campaign.")
            case battles.BattleRetimed(deadline=datetime() as deadline):
                return _("The deadline moved to %(when)s.") % {"when": self.names.when(deadline)}
            case battles.BattleRetimed():
                return _("The battle went on with its campaign.")
            case battles.BattleConceded():
                return _("%(seat)s has given up the battle.") % {"seat": self._seats([event.seat])}
            case battles.BattleClosed():
                sides, facts = (_("the attacker"), _("the defender")), {"id": event.engagement}
                if result := event.result:
                    outcome = f"{verdict_in_words(result, sides)} {losses_in_words(result, sides)}"
                    return _("The game of battle %(id)s gave its result: %(outcome)s") % {**facts, "outcome": outcome}
                return _("The game of battle %(id)s is void.") % facts + f" {cause_in_words(event.cause or 'failed')}"
        return ""
