"""For a ruleset with no chronicle, and for an event that has no words: its name, and its facts in a list."""

from collections.abc import Mapping

import msgspec
from django.utils.translation import gettext_lazy

from campaign.reports.parts import shortened
from rules.kernel.events import Event, Verdict, tag_of
from rules.kernel.report import Item, Tone

_OUTCOMES: dict[str, tuple[object, Tone]] = {
    "done": (gettext_lazy("Carried out"), "good"),
    "waiting": (gettext_lazy("Waiting"), "warning"),
    "failed": (gettext_lazy("Failed"), "bad"),
    "skipped": (gettext_lazy("Skipped"), "bad"),
}


def plainly(event: Event, seats: Mapping[str, str]) -> Item:
    def spelt(value: object) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{spelt(name)} {spelt(each)}" for name, each in value.items())
        return ", ".join(map(spelt, value)) if isinstance(value, list | tuple) else seats.get(str(value), str(value))

    def listed(facts: Mapping[str, object]) -> tuple[str, ...]:
        words = ((name.replace("_", " "), spelt(value)) for name, value in facts.items())
        return tuple(shortened(f"{name}: {value}") for name, value in words if value)

    title = spelt([seat for seat in event.audience if seat in seats])
    if isinstance(event, Verdict):
        badge, tone = _OUTCOMES[event.outcome]
        details = listed({"reason": event.reason, **event.facts})
        return Item("", title, event.order, str(badge), tone, details, rolls=event.rolls, rule=event.rule)
    facts = msgspec.to_builtins(event)
    for name in "event", "audience", "rolls", "opening":
        facts.pop(name, None)
    name = tag_of(event).rpartition(".")[2].replace("_", " ").capitalize()
    return Item(f"{name}.", title, details=listed(facts), rolls=event.rolls)
