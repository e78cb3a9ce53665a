"""A fight, told twice: who won and at what cost, then in small print every modifier and die."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.kernel.languages import Phrase, all_of
from rules.kernel.report import Item, News, Tone
from rules.kernel.seats import SeatId
from rules.operations import words
from rules.operations.accounts import Account, Action, Cause, Combatant, Exit, Modifiers, Round, RoundName, Shot
from rules.operations.texts import _, lazy, plural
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
_ROUNDS: dict[RoundName, Phrase] = {
    "flak": lazy("Flak"),
    "air": lazy("Aircraft"),
    "artillery": lazy("Artillery"),
    "ambush": lazy("Mines and ambush"),
    "recon": lazy("Recon"),
    "main": lazy("Main round"),
    "further": lazy("Round {n}"),
    "pursuit": lazy("Pursuit"),
    "volley": lazy("Volley"),
}
_CAUSES: dict[Cause, Phrase] = {
    "terrain": lazy("terrain"),
    "link": lazy("crossing"),
    "supply": lazy("out of supply"),
    "entrenched": lazy("entrenched"),
    "armour": lazy("armour"),
    "air": lazy("air superiority"),
    "leader": lazy("leader"),
    "booster": lazy("booster"),
    "concentric": lazy("concentric attack"),
    "recon": lazy("recon"),
    "effect": lazy("card or event"),
    "walls": lazy("walls"),
    "pursuit": lazy("armour in pursuit"),
    "strike": lazy("no ground battle"),
    "cap": lazy("over the limit"),
    "units": lazy("units"),
}
_NERVES = {
    "fighting": lazy("{unit} stands firm ({roll})."),
    "demoralised": lazy("{unit} is demoralised ({roll})."),
    "panicked": lazy("{unit} panics ({roll})."),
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
    small_print = (*_advantages(view, account), *_rounds(view, account))
    return Item(title=_title(view, account), details=small_print, rule=_RULES[account.action])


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


def _listed(modifiers: Modifiers) -> str:
    return ", ".join(f"{_CAUSES[cause]()} {n if cause == 'units' else words.signed(n)}" for cause, n in modifiers if n)


def _advantages(view: View, account: Account) -> Iterator[str]:
    """Each modifier once for a side, though it may not have touched all its units, nor all the rounds."""
    for side in account.attacker, account.defender:
        shots = (shot for round in account.rounds for shot in round.shots if account.combatants[shot.by].side == side)
        modifiers = _listed(tuple(dict.fromkeys(each for shot in shots for each in shot.modifiers)))
        told = [_("Fire: {modifiers}.", modifiers=modifiers)] if modifiers else []
        if parts := account.morale.get(side):
            morale = max(1, sum(n for _cause, n in parts))
            told.append(_("Morale {n}: {parts}.", n=morale, parts=_listed(parts)))
        if told:
            yield f"{words.side_name(view, side)} · {' '.join(told)}"


def _rounds(view: View, account: Account) -> Iterator[str]:
    number = 1
    for round in account.rounds:
        number += round.name == "further"
        told = [*_volleys(view, account, round), *_aftermath(view, account, round)]
        if told:
            yield f"{_ROUNDS[round.name](n=number)} · {' '.join(told)}"


def _volleys(view: View, account: Account, round: Round) -> Iterator[str]:
    for side in sorted((account.attacker, account.defender), key=lambda side: side not in round.first):
        if shots := [shot for shot in round.shots if account.combatants[shot.by].side == side]:
            # A shot of flak is recorded under the aircraft that it is fired at.
            name = words.side_name(view, view.world.enemy_of(side) if round.name == "flak" else side)
            name = _("{side}, first", side=name) if round.first == (side,) else name
            hits = sum(shot.hits for shot in shots)
            yield plural("{side}: {n} hit ({dice}).", "{side}: {n} hits ({dice}).", hits, side=name, dice=_dice(shots))


def _dice(shots: Iterable[Shot]) -> str:
    """2 7 9 for ≤4; 0 for ≤5"""
    by_need: dict[int, list[int]] = {}
    for shot in sorted(shots, key=lambda shot: (-shot.need, shot.die)):
        by_need.setdefault(shot.need, []).append(shot.die)
    return ", ".join(roll(dice, need) for need, dice in by_need.items())


def roll(dice: Iterable[int], need: int) -> str:
    return _("{dice} for ≤{need}", dice=" ".join(map(str, dice)), need=need)


def _aftermath(view: View, account: Account, round: Round) -> Iterator[str]:
    hurt = Counter(one.unit for place in round.hits if (one := account.combatants[place]).unit)
    if hurt:
        yield _("HP lost: {units}.", units=", ".join(f"{unit} -{n}" for unit, n in hurt.items()))
    for nerve in round.nerves:
        one = account.combatants[nerve.of]
        unit = one.unit or f"{words.type_name(view, one.type)} ({words.side_name(view, one.side)})"
        yield _NERVES[nerve.fate](unit=unit, roll=roll([nerve.die], nerve.need))
    if round.morale and (round.name == "further" or any(nerve.fate == "panicked" for nerve in round.nerves)):
        yield _("Morale {attacker} against {defender}.", attacker=round.morale[0], defender=round.morale[1])
    for rally in round.rallies:
        facts = {"side": words.side_name(view, rally.side), "roll": roll([rally.die], rally.need)}
        is_routed = rally.die > rally.need
        yield _("{side}: rout ({roll}).", **facts) if is_routed else _("{side}: no rout ({roll}).", **facts)
