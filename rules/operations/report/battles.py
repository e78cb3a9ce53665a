"""A fight: who won, and at what cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules.kernel.languages import Phrase, all_of
from rules.kernel.report import Item, News, Tone
from rules.kernel.seats import SeatId
from rules.operations import words
from rules.operations.accounts import Account, Action, Combatant, Exit
from rules.operations.report import rounds
from rules.operations.texts import _, lazy
from rules.operations.view import View

_TITLES: dict[Action, Phrase] = {
    "field": lazy("Battle of {region}"),
    "assault": lazy("Assault on {region}"),
    "naval": lazy("Naval action: {region}"),
    "interception": lazy("Air battle over {region}"),
    "flak": lazy("Flak over {region}"),
    "strike": lazy("Air raid on {region}"),
}
_RULES: dict[Action, str] = {
    "field": "operations.battle.rounds",
    "assault": "operations.siege.assault",
    "naval": "operations.naval.combat",
    "interception": "operations.air.interception",
    "flak": "operations.air.flak",
    "strike": "operations.air.strike",
}
_EXITS: dict[Exit, Phrase] = {
    "destroyed": lazy("{side}: wiped out."),
    "routed": lazy("{side}: routed."),
    "surrendered": lazy("{side}: the fortress surrenders."),
    "morale": lazy("{side}: morale runs out, and the battle is given up."),
    "losses": lazy("{side}: breaks off after its losses."),
    "time": lazy("{side}: the last round ends, and the attack is called off."),
}


def battle(view: View, account: Account) -> News:
    sides, title = (account.attacker, account.defender), _title(view, account)
    lines = [_opening(view, account), *(_bill(view, account, side) for side in sides)]
    if account.loser and account.exit != "none":
        lines.append(_EXITS[account.exit](side=words.side_name(view, account.loser)))
    badge, tone = _result(view, account)
    item = Item("\n".join(filter(None, lines)), title, badge=badge, tone=tone)
    weight = 5 if account.action in ("field", "assault") else 3 if account.action == "naval" else 1
    return News(item, weight, _("{battle}: {result}", battle=title, result=badge.lower()) if badge else title)


def is_idle(account: Account) -> bool:
    """Flak that hit nothing is left to the small print."""
    return account.action == "flak" and all(one.fate == "fighting" for one in account.combatants)


def blow_by_blow(view: View, account: Account) -> Item:
    """As one entry, for a log."""
    heading, *rest = laid_out(view, account)
    return replace(heading, details=(*heading.details, *(f"{one.title} · {' '.join(one.details)}" for one in rest)))


def laid_out(view: View, account: Account) -> list[Item]:
    """Its modifiers, then its rounds."""
    badge, tone = _result(view, account)
    details = tuple(rounds.advantages(view, account))
    heading = Item(title=_title(view, account), badge=badge, tone=tone, details=details, rule=_RULES[account.action])
    return [heading, *rounds.told(view, account)]


def _title(view: View, account: Account) -> str:
    return _TITLES[account.action](region=words.region_name(view, account.region))


def _result(view: View, account: Account) -> tuple[str, Tone]:
    if not account.loser or view.viewer not in view.sides:
        return "", "plain"
    return (_("Defeat"), "bad") if account.loser == view.viewer else (_("Victory"), "good")


def _opening(view: View, account: Account) -> str:
    side = words.side_name(view, account.attacker)
    origins = [words.region_name(view, id) for id in account.origins if id != account.region]
    origins += [_("the fortress")] if account.action == "field" and account.region in account.origins else []
    if not origins:
        return _("Attacker: {side}.", side=side)
    if account.is_breakthrough:
        return _("Attacker: {side}, breaking through from {regions}.", side=side, regions=all_of(origins))
    return _("Attacker: {side}, from {regions}.", side=side, regions=all_of(origins))


def _bill(view: View, account: Account, side: SeatId) -> str:
    own = [one for one in account.combatants if one.side == side]
    if not own:
        return ""
    told = [_("{side}: {units}.", side=words.side_name(view, side), units=words.tally(view, (one.type for one in own)))]
    if side in account.cards:
        told.append(_("Card: {card}.", card=words.card_name(view, account.cards[side])))
    lost, hp = account.lost(side), sum(one.hp for one in own)
    told.append(_("Lost {lost} of {hp} HP.", lost=lost, hp=hp) if lost else _("No losses."))
    if back := [_name(view, one) for one in own if one.fate == "turned_back"]:
        told.append(_("Turned back: {units}.", units=_counted(back)))
    if dead := [_name(view, one) for one in own if one.fate == "eliminated"]:
        told.append(_("Eliminated: {units}.", units=_counted(dead)))
    return " ".join(told)


def _name(view: View, one: Combatant) -> str:
    return f"{one.unit} {words.type_name(view, one.type)}".strip()


def _counted(names: Iterable[str]) -> str:
    return ", ".join(name + (f" ×{n}" if n > 1 else "") for name, n in Counter(names).items())
