"""The kinds that the log is filtered by."""

from django.db.models import Q
from django.utils.translation import pgettext_lazy

from campaign.turns import events
from campaign.turns.referee_events import seating, timing
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.referee_events.fixing import OrdersEntered
from campaign.turns.referee_events.reviewing import RollFixed
from rules.kernel.events import Event, Rolled, Verdict, tag_of

KINDS = {
    "orders": pgettext_lazy("kind of event", "Orders"),
    "game": pgettext_lazy("kind of event", "Game"),
    "dice": pgettext_lazy("kind of event", "Dice"),
    "messages": pgettext_lazy("kind of event", "Messages"),
    "referee": pgettext_lazy("kind of event", "Referee"),
    "schedule": pgettext_lazy("kind of event", "Schedule"),
    "people": pgettext_lazy("kind of event", "People"),
}
_LISTED: dict[str, tuple[type[Event], ...]] = {
    "orders": (events.SheetSubmitted, events.ActSubmitted, events.Reacted, OrdersEntered, Verdict),
    "dice": (Rolled, RollFixed),
    "messages": (events.MessageSent, events.LetterPosted),
    "people": (events.CampaignStarted, events.SeatResigned, timing.SeatMinded, timing.SeatRetaken),
}
_BY_MODULE = {seating.__name__: "people", timing.__name__: "schedule"}


def kinds_of(event: type[Event]) -> list[str]:
    """The one that it is shown under comes first."""
    kinds = ["referee"] if issubclass(event, RefereeAct) else []
    kinds += [kind for kind, listed in _LISTED.items() if event in listed]
    if not tag_of(event).startswith(events.PREFIX):
        return kinds or ["game"]
    if by_module := _BY_MODULE.get(event.__module__):
        kinds.append(by_module)
    return kinds or ["schedule"]


def of_kind(kind: str) -> Q:
    if kind == "game":
        return ~Q(tag__startswith=events.PREFIX) & ~Q(tag__in=[tag_of(Rolled), tag_of(Verdict)])
    others: list[type[Event]] = [*events.SERVICE_EVENTS, Rolled, Verdict]
    return Q(tag__in=[tag_of(event) for event in others if kind in kinds_of(event)])
