"""Battles, sieges and prisoners, as a dispatch tells them."""

from functools import lru_cache

from rules.empires.pieces import Unit
from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.report.news import News, news
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.empires.war import events
from rules.empires.war.verbs import TACTICS
from rules.kernel.engagements import ATTACKER
from rules.kernel.hosts import host_title
from rules.kernel.languages import all_of, capitalised, spoken
from rules.kernel.report import Tone
from rules.warmachine.battle import term_name

_TITLES = {
    "field": lazy("The battle of {place}"),
    "sally": lazy("The sally from {place}"),
    "assault": lazy("The assault on {place}"),
}
_OPENINGS = {
    ("field", True): lazy("You attacked {foe} with {own} against {theirs}."),
    ("field", False): lazy("You were attacked by {foe}, and had {own} against their {theirs}."),
    ("sally", True): lazy("Your garrison sallied out against {foe}, with {own} against {theirs}."),
    ("sally", False): lazy("The garrison of {foe} sallied out against you: {theirs} against your {own}."),
    ("assault", True): lazy("You stormed walls held by {foe}, with {own} against {theirs}."),
    ("assault", False): lazy("Your walls were stormed by {foe}: {theirs} against your {own}."),
}
_VERDICTS = {
    ("draw", False): lazy("Neither side had the better of it."),
    ("minor", True): lazy("You won the day."),
    ("major", True): lazy("You won a major victory."),
    ("massacre", True): lazy("It was a massacre, and the day was yours."),
    ("minor", False): lazy("You lost the day."),
    ("major", False): lazy("You suffered a major defeat."),
    ("massacre", False): lazy("Your side was massacred."),
}
SCALES = {
    "draw": lazy("a draw"),
    "minor": lazy("a minor victory"),
    "major": lazy("a major victory"),
    "massacre": lazy("a massacre"),
}


def battle_title(view: View, kind: str, hex: str) -> str:
    return _TITLES[kind](place=place(view, hex))


@news.register
def _fought(event: events.BattleFought, view: View) -> News:
    n = int(view.viewer in (event.sides[1].owner, *event.sides[1].allies))
    own, foe, won = event.sides[n], event.sides[1 - n], event.winner == n
    sentences = [
        _OPENINGS[event.kind, n == ATTACKER](foe=side(view, foe.owner), own=names.points(own.points), theirs=foe.points)
    ]
    for showing in own, foe:
        if showing.allies:
            allies = all_of(side(view, ally) for ally in showing.allies)
            sentences.append(_("Beside {realm} stood {allies}.", realm=side(view, showing.owner), allies=allies))
    sentences.append(_VERDICTS[event.scale, won]())
    sentences.append(
        _("{own} fell on your side, and {theirs} on theirs.", own=names.points(own.fallen), theirs=foe.fallen)
    )

    details = [_sum(view, showing) for showing in (own, foe) if showing.working]
    if details:
        margin = abs(_score(own) - _score(foe))
        details.append(_("A margin of {margin} is {scale}.", margin=margin, scale=SCALES[event.scale]()))
    elif event.host:
        details.append(_("A linked battle, in {game}.", game=host_title(event.host)))
    else:
        details.append(_("As reported from the table."))
    where = place(view, event.hex)
    tone: Tone = "plain" if event.winner is None else "good" if won else "bad"
    headline = {
        "plain": lazy("A drawn battle at {place}"),
        "good": lazy("Victory at {place}"),
        "bad": lazy("Defeat at {place}"),
    }[tone]
    title = battle_title(view, event.kind, event.hex)
    return News(" ".join(sentences), "", tone, 8, headline(place=where), title, tuple(details), about=event.hex)


def _score(showing: events.Showing) -> int:
    return showing.roll + sum(value for _code, value in showing.working)


def _sum(view: View, showing: events.Showing) -> str:
    def term(code: str, value: int) -> str:
        name = _("ground and gear") if code == "deus" else term_name(code)
        return f"{name} {value}" if code == "rating" else f"{name} {value:+}"

    return _(
        "{realm}, tactic {tactic}: {terms}, D100 {roll}. Total {total}.",
        realm=capitalised(side(view, showing.owner)),
        tactic=TACTICS.by_key[showing.tactic.upper()],
        terms=", ".join(term(*pair) for pair in showing.working),
        roll=showing.roll,
        total=_score(showing),
    )


@news.register
def _proclaimed(event: events.BattleProclaimed, view: View) -> News:
    attacker, defender = side(view, event.attacker), side(view, event.defender)
    return _proclamation(spoken(), event, attacker, defender, names.public_place(view, event.hex))


@lru_cache(maxsize=1024)  # every realm reads of every battle
def _proclamation(_language: str, event: events.BattleProclaimed, attacker: str, defender: str, where: str) -> News:
    if event.winner is None:
        text = _("A draw between {attacker} and {defender}.", attacker=attacker, defender=defender)
    else:
        winner, loser = (attacker, defender) if event.winner == ATTACKER else (defender, attacker)
        text = _(
            "{scale} for {winner}, over {loser}.",
            scale=capitalised(SCALES[event.scale]()),
            winner=winner,
            loser=loser,
        )
    return News(text, title=_TITLES[event.kind](place=where), is_public=True)


@news.register
def _declined(event: events.BattleDeclined, view: View) -> News:
    where = place(view, event.hex)
    if event.by == view.viewer:
        return News(_("Your forces withdrew from {place} without a battle.", place=where), weight=4, about=event.hex)
    text = _("{realm} withdrew from {place} without a battle.", realm=side(view, event.by), place=where)
    return News(text, weight=4, about=event.hex)


_PURSUITS = {
    "scattered": lazy("The pursuit scattered the beaten side, which left its machines and provisions behind."),
    "cut down": lazy("The pursuit cut down the stragglers."),
    "general taken": lazy("The pursuit cut down the stragglers and went for their general."),
    "baggage taken": lazy("The pursuit overran the baggage."),
    "covered retreat": lazy("There was a pursuit, but the retreat was well covered."),
    "rearguard": lazy("The pursuit ran into a rearguard."),
}


@news.register
def _pursued(event: events.Pursued, view: View) -> News:
    return News(_PURSUITS[event.result](), about=event.hex)


@news.register
def _mercy(event: events.MercyShown, view: View) -> News:
    text = _(
        "{by} spared the beaten troops of {to}, who will fight it at -20 for a year.",
        by=side(view, event.by),
        to=side(view, event.to),
    )
    return News(text, weight=1)


@news.register
def _tended(event: events.WoundedTended, view: View) -> News:
    signed = f"{event.modifier:+}"
    details: tuple[str, ...] = (
        (_("Your roll for the wounded counts {modifier}.", modifier=signed),) if event.modifier else ()
    )
    if event.lost != event.fallen - event.saved:
        owed = event.fallen - event.saved
        details += (
            _("In whole models, a loss of {owed} comes to {points}.", owed=owed, points=names.points(event.lost)),
        )
    if not event.saved:
        return News(_("None of your fallen could be saved."), details=details, about=event.hex)
    return News(
        _("Of your fallen, {points} got back on their feet.", points=names.points(event.saved)),
        details=details,
        about=event.hex,
    )


_FATES = {
    "dead": lazy("{name} was killed."),
    "captured": lazy("{name} was taken prisoner."),
    "wounded": lazy("{name} was badly wounded, and is out until midwinter."),
    "unhurt": lazy("{name} fell, but got up unhurt."),
}


def called(unit: Unit) -> str:
    if unit.is_character:
        return unit.name or _("a character")
    return f"{unit.name or names.category(unit)} ({names.points(unit.points)})"


@news.register
def _fell(event: events.CharacterFell, view: View) -> News:
    text = capitalised(_FATES[event.fate](name=called(event.unit)))
    return News(text, event.force, "plain" if event.fate == "unhurt" else "bad", 4 * (event.fate != "unhurt"))


@news.register
def _laurels(event: events.LaurelsWon, view: View) -> News:
    return News(
        capitalised(_("{name} has earned a level, to be gained at midwinter.", name=called(event.unit))),
        event.force,
    )


@news.register
def _spoils(event: events.SpoilsTaken, view: View) -> News:
    sentences = []
    if event.prisoners:
        sentences.append(_("You took prisoner: {units}.", units=all_of(called(p.unit) for p in event.prisoners)))
    if event.booty:
        sentences.append(
            _("Your booty, which joins your recruits at midwinter: {units}.", units=all_of(map(called, event.booty)))
        )
    return News(" ".join(sentences), tone="good", weight=2, about=event.hex)


_YOUR_PRISONER = {
    "executed": lazy("Put to death on your orders: {name}."),
    "escaped": lazy("Your prisoner {name} escaped the executioner."),
    "wandering": lazy("Your prisoner {name} escaped the executioner."),
    "rescued": lazy("Freed when your capital fell: {name}."),
    "released": lazy("Sent home from your dungeons: {name}."),
}
_YOUR_CAPTIVE = {
    "executed": lazy("Put to death by {realm}: {name}."),
    "escaped": lazy("{name} escaped from {realm}, and is back with your army."),
    "wandering": lazy("{name} escaped from {realm}, and will be home by midwinter."),
    "rescued": lazy("Freed from the dungeons of {realm}: {name}."),
    "released": lazy("Sent home by {realm}: {name}."),
}


@news.register
def _gone(event: events.PrisonerGone, view: View) -> News:
    return News(_YOUR_PRISONER[event.fate](name=called(event.unit)), weight=2)


@news.register
def _reprieved(event: events.PrisonerReprieved, view: View) -> News:
    return News(_("Your prisoner {name} won a reprieve until next year.", name=called(event.unit)), weight=1)


@news.register
def _heard(event: events.CaptiveHeardOf, view: View) -> News:
    text = capitalised(_YOUR_CAPTIVE[event.fate](name=called(event.unit), realm=side(view, event.holder)))
    return News(text, tone="bad" if event.fate == "executed" else "good", weight=4)


@news.register
def _walls(event: events.WallsManned, view: View) -> News | None:
    return News(_("It withdrew behind the walls."), event.force) if event.inside else None


@news.register
def _laid(event: events.SiegeLaid, view: View) -> News:
    where = place(view, event.hex)
    if event.besieger == view.viewer:
        return News(_("You have laid siege to {place}.", place=where), weight=6, about=event.hex)
    return News(
        _("{realm} has laid siege to {place}.", realm=side(view, event.besieger), place=where),
        "",
        "bad",
        7,
        about=event.hex,
    )


_FAMINES = {
    "treason": lazy("Starving, the people of {place} rose and opened the gates."),
    "surrender": lazy("Starving, the garrison of {place} asked for terms."),
    "hardship": lazy("{place} is starving but holds. Next time it will be worse."),
    "no effect": lazy("{place} is hungry but holds firm."),
    "refused": lazy("The starving garrison of {place} asked for terms, which your TERMS policy refused."),
}


@news.register
def _famine(event: events.FamineStruck, view: View) -> News:
    where = place(view, event.hex)
    title = _("The siege of {place}", place=where)
    return News(_FAMINES[event.result](place=where), "", "warning", 4, title=title, about=event.hex)


_ENDINGS = {
    "lifted": lazy("The siege of {place} is lifted."),
    "stormed": lazy("{place} fell by storm."),
    "betrayed": lazy("{place} fell by treason."),
    "yielded": lazy("{place} surrendered."),
    "emptied": lazy("Nobody was left to hold {place}."),
}


@news.register
def _ended(event: events.SiegeEnded, view: View) -> News:
    return News(_ENDINGS[event.how](place=place(view, event.hex)), weight=5, about=event.hex)
