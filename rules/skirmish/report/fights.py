"""Volleys, blasts and close combat: who, at whom, what was needed, what was rolled, who died."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.kernel.report import Item, News, Tone
from rules.skirmish import words
from rules.skirmish.events import Blow, Bout, Fired, FiredOn, Fought, Shot
from rules.skirmish.names import BEARINGS, KIT_NAMES, WEAPON_NAMES
from rules.skirmish.tables import UNITS, Need
from rules.skirmish.texts import _, lazy, plural

Attack = Fired | FiredOn | Fought

_CAUSES = {
    "fog": lazy("fog"),
    "snow": lazy("snow"),
    "blizzard": lazy("blizzard"),
    "night": lazy("night"),
    "uphill": lazy("uphill"),
    "leader": lazy("leader"),
}


def parties(attack: Attack) -> tuple[object, ...]:
    """Attacks that follow each other between the same parties are told as one."""
    match attack:
        case Fired():
            return Fired, attack.unit, attack.target, attack.weapon
        case FiredOn():
            return FiredOn, attack.unit, attack.attacker or attack.bearing, attack.weapon
    return Fought, attack.unit, attack.enemy, attack.is_attack


def told(attacks: Sequence[Attack]) -> News:
    melees = [attack for attack in attacks if isinstance(attack, Fought)]
    return _melee(melees) if melees else _fire([attack for attack in attacks if not isinstance(attack, Fought)])


def _fire(volleys: Sequence[Fired | FiredOn]) -> News:
    first, kills = volleys[0], sum(volley.kills for volley in volleys)
    own = words.piece(first.unit, first.type)
    tone: Tone
    if isinstance(first, Fired):
        victim, tone = first.target_type, "good"
        text = _("{attacker} fired at {target}", attacker=own, target=words.piece(first.target, victim))
    elif first.attacker:
        victim, tone = first.type, "bad"
        text = _("{attacker} fired at {target}", attacker=words.piece(first.attacker, first.attacker_type), target=own)
    else:
        victim, tone = first.type, "bad"
        text = _("{target} came under fire {direction}", target=own, direction=BEARINGS[first.bearing]())
    arm = [WEAPON_NAMES[first.weapon]()] if first.weapon else []
    arm += [_("{size} cm blast", size=words.cm(first.blast))] if first.blast else []
    item = Item(
        f"{text} ({', '.join(arm)})." if arm else f"{text}.",
        badge=_toll(victim, kills),
        tone=tone if kills else "quiet",
        details=tuple(_rolls(volleys)),
    )
    return News(item, 1, text) if isinstance(first, FiredOn) else News(item)


def _toll(type: str, kills: int) -> str:
    if not kills:
        return _("No effect")
    return _("Destroyed") if UNITS[type].is_vehicle else plural("{n} killed", "{n} killed", kills)


def _rolls(volleys: Sequence[Fired | FiredOn]) -> Iterator[str]:
    """A line for each number needed, with a stroke between volleys."""
    by_need: dict[str, dict[int, list[str]]] = {}
    for n, volley in enumerate(volleys):
        for shot in volley.shots:
            rolled = "+".join(map(str, shot.faces)) + "†" * shot.kills
            by_need.setdefault(_needed(shot), {}).setdefault(n, []).append(rolled)
    for needed, alike in by_need.items():
        faces = " / ".join(map(" ".join, alike.values()))
        yield (
            _("Needed {need}, rolled {faces}", need=needed, faces=faces) if needed else _("Rolled {faces}", faces=faces)
        )


def _needed(shot: Shot) -> str:
    if not shot.need:
        return ""
    dice = len(shot.faces)
    least = min(max(shot.need - sum(shot.modifiers.values()), dice), 6 * dice)
    causes = [_("cover")] * shot.in_cover + [f"{_CAUSES[cause]()} {by:+}" for cause, by in shot.modifiers.items()]
    return words.roll(Need(least, dice)) + (f" ({', '.join(causes)})" if causes else "")


def _melee(rounds: Sequence[Fought]) -> News:
    first = rounds[0]
    arm = next((each.enemy_sidearm for each in rounds if each.enemy_sidearm), "")
    own = f"{words.piece(first.unit, first.type)} ({KIT_NAMES[first.sidearm]()})"
    enemy = words.piece(first.enemy, first.enemy_type) + (f" ({KIT_NAMES[arm]()})" if arm else "")
    attacker, defender = (own, enemy) if first.is_attack else (enemy, own)
    labels = (first.unit, first.enemy) if first.is_attack else (first.enemy, first.unit)
    kills, losses = sum(each.kills for each in rounds), sum(each.losses for each in rounds)
    bouts = (_bout(bout, *labels) for each in rounds for bout in each.bouts)
    item = Item(
        _("{attacker} assaulted {target}.", attacker=attacker, target=defender),
        badge=_("{unit} killed {kills}, lost {losses}", unit=first.unit, kills=kills, losses=losses),
        tone="good" if kills > losses else "bad" if losses else "quiet",
        details=tuple(bouts),
        rule="skirmish.melee.priority",
    )
    return News(item)


def _bout(bout: Bout, attacker: str, defender: str) -> str:
    def rolled(blows: Sequence[Blow]) -> str:
        who, faces = attacker if blows[0].by_attacker else defender, [f"{b.face}{'†' * b.kills}" for b in blows]
        if not blows[0].need:
            return _("{unit} rolled {faces}", unit=who, faces=" ".join(faces))
        return _("{unit} needed {need}+, rolled {faces}", unit=who, need=blows[0].need, faces=" ".join(faces))

    is_duel = not bout.blows[0].need
    blows = sorted(bout.blows, key=lambda blow: not blow.by_attacker) if is_duel else bout.blows
    told = " · ".join(rolled(list(own)) for _side, own in groupby(blows, key=lambda blow: blow.by_attacker))
    return _("Duel: {rolls}", rolls=told) if is_duel else told
