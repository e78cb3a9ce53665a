"""What a player would be sorry to have overlooked."""

from collections.abc import Iterator

from rules.kernel.report import Item
from rules.skirmish import fire, words
from rules.skirmish.shortcuts import fire_odds
from rules.skirmish.tables import ROUT
from rules.skirmish.texts import _, plural
from rules.skirmish.view import View

LAST_ROUNDS = 3
MOST_HINTS = 5  # a large army's would bury the rest
NEAR_ROUT = 15  # per cent above it


def advice(view: View) -> Iterator[Item]:
    if 100 * view.standing < ROUT * view.fielded:
        text = _("You are below {rout}% of your points, and will be routed as this round ends.", rout=ROUT)
        yield Item(text, tone="bad", rule="skirmish.victory.rout")
    elif 100 * view.standing < (ROUT + NEAR_ROUT) * view.fielded:
        yield Item(_("A few more losses would rout you."), tone="warning", rule="skirmish.victory.rout")
    if (left := view.rules.rounds - view.round + 1) <= LAST_ROUNDS:
        text = plural(
            "You have {n} turn left: this one. Objectives count as they then stand.",
            "You have {n} turns left, with this one. Objectives count as they then stand.",
            left,
        )
        yield Item(text, tone="warning", rule="skirmish.victory.points")
    shots = sorted(_shots(view), key=lambda shot: -shot[0])
    yield from (item for _worth, item in shots[:MOST_HINTS])


def _shots(view: View) -> Iterator[tuple[float, Item]]:
    """Each unit's best from where it stands, by the points that it should kill."""
    for unit in (unit for unit in view.units.values() if not unit.aboard):
        forecasts = ((fire.forecast(view, unit, each, view.units.values()), each) for each in view.contacts.values())
        if open := [(shot.kills * max(1, each.kind.points), shot, each) for shot, each in forecasts if shot]:
            worth, shot, target = max(open, key=lambda each: each[0])
            names = {"unit": words.piece(unit.id, unit.type), "target": words.piece(target.label, target.type)}
            text = _("{unit} can fire at {target} ({odds}).", **names, odds=fire_odds(shot, target))
            yield worth, Item(text, suggestion=words.spelt(f"FIRE {unit.id} {target.label} ANY"))
