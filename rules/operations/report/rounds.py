"""A fight's small print: every modifier and every die."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.kernel.languages import Phrase
from rules.kernel.report import Item
from rules.kernel.seats import SeatId
from rules.operations import words
from rules.operations.accounts import Account, Cause, Modifiers, Round, RoundName, Shot
from rules.operations.texts import _, lazy, plural
from rules.operations.view import View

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
    "other": lazy("card, event or supply"),
}
_NERVES = {
    "fighting": lazy("{unit} stands firm ({roll})."),
    "demoralised": lazy("{unit} is demoralised ({roll})."),
    "panicked": lazy("{unit} panics ({roll})."),
}


def _listed(modifiers: Modifiers) -> str:
    return ", ".join(f"{_CAUSES[cause]()} {n if cause == 'units' else words.signed(n)}" for cause, n in modifiers if n)


def advantages(view: View, account: Account) -> Iterator[str]:
    """Each modifier once for a side, though it may not have touched all its units, nor all the rounds."""
    for side in account.attacker, account.defender:
        shots = (shot for round in account.rounds for shot in round.shots if account.combatants[shot.by].side == side)
        modifiers = _listed(tuple(dict.fromkeys(each for shot in shots for each in shot.modifiers)))
        told = [_("Fire: {modifiers}.", modifiers=modifiers)] if modifiers else []
        if parts := account.morale.get(side):
            morale = max(1, sum(n for _cause, n in parts))
            is_plain = all(cause == "units" or not n for cause, n in parts)
            told.append(
                _("Morale {n}.", n=morale) if is_plain else _("Morale {n}: {parts}.", n=morale, parts=_listed(parts))
            )
        if told:
            yield f"{words.side_name(view, side)} · {' '.join(told)}"


def told(view: View, account: Account) -> Iterator[Item]:
    """Each round, with a line for each side."""
    number = 1
    for round in account.rounds:
        number += round.name == "further"
        lines = [
            _("{side}: {deed}", side=words.side_name(view, side), deed=" ".join(deeds))
            for side in (account.attacker, account.defender)
            if (deeds := [*_volley(view, account, round, side), *_toll(view, account, round, side)])
        ]
        yield Item(title=_ROUNDS[round.name](n=number), tone="quiet", details=tuple(lines))


def _volley(view: View, account: Account, round: Round, side: SeatId) -> Iterator[str]:
    # A shot of flak is recorded under the aircraft that it is fired at.
    recorded = view.world.enemy_of(side) if round.name == "flak" else side
    if shots := [shot for shot in round.shots if account.combatants[shot.by].side == recorded]:
        if round.first == (side,):
            yield _("Fires first.")
        hits, dice = sum(shot.hits for shot in shots), _dice(shots)
        yield (
            plural("{n} hit ({dice}).", "{n} hits ({dice}).", hits, dice=dice)
            if hits
            else _("No hit ({dice}).", dice=dice)
        )


def _dice(shots: Iterable[Shot]) -> str:
    """2 7 9 for ≤4; 0 for ≤5"""
    by_need: dict[int, list[int]] = {}
    for shot in sorted(shots, key=lambda shot: (-shot.need, shot.die)):
        by_need.setdefault(shot.need, []).append(shot.die)
    return ", ".join(_roll(dice, need) for need, dice in by_need.items())


def _roll(dice: Iterable[int], need: int) -> str:
    return _("{dice} for ≤{need}", dice=" ".join(map(str, dice)), need=need)


def _toll(view: View, account: Account, round: Round, side: SeatId) -> Iterator[str]:
    combatants = account.combatants
    if hurt := Counter(one.unit for place in round.hits if (one := combatants[place]).unit and one.side == side):
        yield _("HP lost: {units}.", units=", ".join(f"{unit}\u00a0-{n}" for unit, n in hurt.items()))
    nerves = [nerve for nerve in round.nerves if combatants[nerve.of].side == side]
    for nerve in nerves:
        unit = combatants[nerve.of].unit or words.type_name(view, combatants[nerve.of].type)
        yield _NERVES[nerve.fate](unit=unit, roll=_roll([nerve.die], nerve.need))
    if round.morale and (round.name == "further" or any(nerve.fate == "panicked" for nerve in nerves)):
        yield _("Morale {n}.", n=round.morale[side == account.defender])
    for rally in round.rallies:
        if rally.side == side:
            roll = _roll([rally.die], rally.need)
            yield _("Routs ({roll}).", roll=roll) if rally.die > rally.need else _("Does not rout ({roll}).", roll=roll)
