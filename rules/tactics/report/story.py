"""What happened since the last report, turn by turn."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of
from rules.kernel.report import Chapter, Item, News, Tone, in_chapters
from rules.kernel.seats import REFEREE
from rules.tactics.events.game import (
    ChangeLost,
    GameOpened,
    GeneralChosen,
    OwnerChanged,
    SideEliminated,
    TerrainChanged,
    TurnOpened,
)
from rules.tactics.events.sightings import (
    CaptureSeen,
    ContactChangedDepth,
    ContactLost,
    ContactMoved,
    ContactSighted,
    OwnerSeen,
    Party,
    ShotSeen,
)
from rules.tactics.events.units import (
    CaptureAdvanced,
    DepthChanged,
    ShotFired,
    UnitLost,
    UnitPlaced,
    UnitRepaired,
    UnitSupplied,
)
from rules.tactics.overrides import decree
from rules.tactics.state import Contact
from rules.tactics.tables import BUILDING_POINTS
from rules.tactics.texts import _
from rules.tactics.view import View
from rules.tactics.words import contact_name, is_duel, piece, place, side_name, types


def chapters(view: View, events: Sequence[Event]) -> list[Chapter]:
    """A report opens in the middle of a turn, after its income: its first events end the turn before."""
    return in_chapters(events, _first_mover(view, events), lambda e: e.side if isinstance(e, TurnOpened) else None)


def _is_of_set_up(event: Event) -> bool:
    return isinstance(event, GameOpened | GeneralChosen | ChangeLost)


def _first_mover(view: View, events: Sequence[Event]) -> str:
    opened = next((event for event in events if isinstance(event, TurnOpened)), None)
    if opened is None:
        return view.active
    if any(map(_is_of_set_up, events)) or (opened.round, opened.side) == (1, view.order[0]):
        return ""
    if view.viewer in view.sides and any(isinstance(event, Verdict) for event in events[: events.index(opened)]):
        return view.viewer
    # Whoever fell before that turn opened was not the one playing, unless it gave up or crashed its last aircraft.
    later = {event.side for event in events[events.index(opened) :] if isinstance(event, SideEliminated)}
    playing = [side for side in view.order if not view.sides[side].is_out or side in later]
    return playing[playing.index(opened.side) - 1]


def story(view: View, events: Sequence[Event]) -> list[News]:
    for event in events:
        if isinstance(event, TerrainChanged):  # it is a city by now, but it was as an HQ that it fell
            view = replace(view, ground=view.ground.changed(event.cell, "hq"))
    if view.viewer == REFEREE:
        return [news for event in events if (news := _decreed(view, event) or _for_referee(view, event))]
    told: list[News] = []
    fights = _fights(events)
    for index, event in enumerate(events):
        if index in fights:
            told.append(_fight(view, fights[index]))
        elif news := _news(view, event):
            told.append(news)
    # A side that falls loses sight of everything, which is no news.
    has_fallen = any(isinstance(event, SideEliminated) and event.side == view.viewer for event in events)
    return [
        *_sightings(view, events),
        *_captures(view, events),
        *told,
        *(() if has_fallen else _disappearances(view, events)),
        *_upkeep(view, events),
    ]


def _fights(events: Sequence[Event]) -> dict[int, list[ShotSeen]]:
    """Each attack with its answer, by the place of the first among the events."""
    fights: dict[int, list[ShotSeen]] = {}
    last: list[ShotSeen] = []
    for index, event in enumerate(events):
        if not isinstance(event, ShotSeen):
            continue
        if event.is_return and last and (last[0].attacker, last[0].target) == (event.target, event.attacker):
            last.append(event)
        else:
            last = fights[index] = [event]
    return fights


def _party(view: View, party: Party) -> str:
    name = piece(party.label, party.type)
    return name if party.side == view.viewer or is_duel(view) else f"{name} ({side_name(view, party.side)})"


def _fight(view: View, shots: Sequence[ShotSeen]) -> News:
    attacker, target = shots[0].attacker, shots[0].target
    if attacker and target:
        names = {"attacker": _party(view, attacker), "target": _party(view, target)}
        title = _("{attacker} attacks {target} at {cell}", cell=target.cell, **names)
    elif target:
        title = _("An unseen enemy fires on {target} at {cell}", target=_party(view, target), cell=target.cell)
    else:
        assert attacker
        title = _("{attacker} fires from {cell} into the fog", attacker=_party(view, attacker), cell=attacker.cell)
    text = " ".join(sentence for shot in shots for sentence in _blow(view, shot))
    rule = "tactics.fire.riposte" if len(shots) > 1 else "tactics.fire.roll"
    rolls = tuple(throw for shot in shots for throw in shot.rolls)

    tone: Tone = "plain"
    weight, headline = 1, _("Shots were fired")
    if target and target.side == view.viewer:
        tone, weight, headline = "warning", 3, _("{unit} is under fire", unit=_party(view, target))
    for shot in shots:
        if shot.destroys and shot.target and shot.target.side == view.viewer:
            tone, weight, headline = "bad", 6, _("You lost {unit}", unit=_party(view, shot.target))
        elif shot.destroys and shot.target and shot.attacker and shot.attacker.side == view.viewer:
            tone, weight, headline = "good", 5, _("You destroyed {unit}", unit=_party(view, shot.target))
    return News(Item(text, title=title, tone=tone, rolls=rolls, rule=rule), weight, headline)


def _blow(view: View, shot: ShotSeen) -> Iterator[str]:
    if shot.is_return and shot.attacker:
        yield _("{unit} fires back.", unit=shot.attacker.label or _party(view, shot.attacker))
    if shot.target is None:
        return
    unit = shot.target.label or _party(view, shot.target)
    if shot.destroys:
        yield (
            _("{unit} is destroyed.", unit=unit)
            if shot.hits is None
            else _("{unit} loses {n} HP and is destroyed.", unit=unit, n=shot.hits)
        )
    elif shot.hits is not None:
        yield _("{unit} loses {n} HP.", unit=unit, n=shot.hits) if shot.hits else _("{unit} is unhurt.", unit=unit)
    if shot.cargo:
        yield _("Lost with it: {units}.", units=types(shot.cargo))


def _news(view: View, event: Event) -> News | None:
    if decreed := _decreed(view, event):
        return decreed
    match event:
        case OwnerSeen():
            return _change_of_hands(view, event)
        case CaptureSeen() if event.points:
            where, side = place(view, event.cell), side_name(view, event.side)
            text = _(
                "{side} is capturing {place}: {points} of {full} left.",
                side=side,
                place=where,
                points=event.points,
                full=BUILDING_POINTS,
            )
            if view.buildings[event.cell].owner != view.viewer:
                return News(Item(text, rule="tactics.capture.progress"))
            if view.ground[event.cell].name == "hq":
                return News(Item(text, tone="bad", rule="tactics.victory.hq"), 9, _("Your HQ is being captured"))
            headline = _("{place} is being captured", place=where)
            return News(Item(text, tone="warning", rule="tactics.capture.progress"), 4, headline)
        case Verdict(reason="ambushed", facts=facts):
            text = _("{unit} ran into an ambush at {cell}", unit=facts["unit"], cell=facts["goal"])
            return News(Item(f"{text}.", tone="warning", rule=event.rule), 3, text)
        case UnitLost(cause="fuel"):
            unit = piece(event.unit, event.type)
            text = _("{unit} ran out of fuel and crashed at {cell}.", unit=unit, cell=event.cell)
            return News(Item(text, tone="bad", rule="tactics.supply.fuel"), 6, _("You lost {unit}", unit=unit))
        case DepthChanged(is_forced=True):
            text = _("{unit} ran out of fuel and had to surface.", unit=event.unit)
            return News(Item(text, tone="warning", rule="tactics.supply.fuel"))
        case ChangeLost() if event.amount:
            return News(
                Item(_("You left {n} of your budget unspent, and lost it.", n=event.amount), rule="tactics.setup.war")
            )
        case ContactChangedDepth(contact=contact):
            said = (
                _("{unit} dived at {cell}.", unit=contact_name(view, contact), cell=contact.cell)
                if contact.is_dived
                else _("{unit} surfaced at {cell}.", unit=contact_name(view, contact), cell=contact.cell)
            )
            return News(Item(said))
    return None


def _decreed(view: View, event: Event) -> News | None:
    text = decree(view, event)
    return News(Item(text, tone="warning"), 3, _("The referee has changed the game")) if text else None


def _change_of_hands(view: View, event: OwnerSeen) -> News:
    where, rule = place(view, event.cell), "tactics.capture.complete"
    if event.owner == view.viewer:
        text = _("{place} is now yours", place=where)
        return News(Item(f"{text}.", tone="good", rule=rule), 4, text)
    if not event.owner:
        return News(Item(_("{place} is now neutral.", place=where), tone="quiet"))
    side = side_name(view, event.owner)
    if event.was == view.viewer:
        text = _("You lost {place} to {side}", place=where, side=side)
        return News(Item(f"{text}.", tone="bad", rule=rule), 7, text)
    return News(Item(_("{side} now holds {place}.", side=side, place=where)))


def _located(view: View, contact: Contact) -> str:
    return _("{unit} at {cell}", unit=contact_name(view, contact), cell=contact.cell)


def _sightings(view: View, events: Sequence[Event]) -> Iterator[News]:
    """Together, since there can be dozens; and first, since all moves come before the shots."""
    if sighted := [_located(view, event.contact) for event in events if isinstance(event, ContactSighted)]:
        yield News(Item(f"{all_of(sighted)}.", title=_("Sighted"), tone="warning"), 2, _("Enemy sighted"))
    moves = [
        _(
            "{unit} from {origin} to {cell}",
            unit=contact_name(view, event.contact),
            origin=event.origin,
            cell=event.contact.cell,
        )
        for event in events
        if isinstance(event, ContactMoved)
    ]
    if moves:
        yield News(Item(f"{all_of(moves)}.", title=_("Enemy moves")))


def _captures(view: View, events: Sequence[Event]) -> Iterator[News]:
    going_on = [
        _("{place} by {unit}, {points} to go", place=place(view, event.cell), unit=event.unit, points=event.points)
        for event in events
        if isinstance(event, CaptureAdvanced) and event.points
    ]
    if going_on:
        yield News(Item("\n".join(going_on), title=_("Being captured"), rule="tactics.capture.progress"))


def _disappearances(view: View, events: Sequence[Event]) -> Iterator[News]:
    shot = {event.target.label for event in events if isinstance(event, ShotSeen) and event.destroys and event.target}
    gone = [event for event in events if isinstance(event, ContactLost) and event.contact.label not in shot]
    for title, is_destroyed in (_("Destroyed"), True), (_("Lost from sight"), False):
        if listed := [_located(view, event.contact) for event in gone if event.is_destroyed == is_destroyed]:
            yield News(Item(f"{all_of(listed)}.", title=title, tone="quiet"))


def _upkeep(view: View, events: Sequence[Event]) -> Iterator[News]:
    if given := [event for event in events if isinstance(event, UnitPlaced) and event.cause == "default"]:
        text = _(
            "You deployed nothing, so you were given infantry at {cells}.", cells=all_of(each.cell for each in given)
        )
        yield News(Item(text, tone="warning", rule="tactics.setup.war"))
    if repairs := [event for event in events if isinstance(event, UnitRepaired)]:
        text = all_of(_("{unit} +{n} HP", unit=each.unit, n=each.gained) for each in repairs)
        cost = sum(each.cost for each in repairs)
        text = _("{repairs}, for {cost}.", repairs=text, cost=cost) if cost else f"{text}."
        rule = "tactics.funds.repair" if cost else "tactics.general.powers"
        yield News(Item(text, title=_("Repairs"), tone="good", rule=rule))
    if supplied := [event.unit for event in events if isinstance(event, UnitSupplied)]:
        yield News(Item(f"{all_of(supplied)}.", title=_("Refilled"), tone="quiet", rule="tactics.supply.refill"))


def _for_referee(view: View, event: Event) -> News | None:
    """The referee is told every side's sightings too, which would say each thing several times."""

    def whose(side: str, unit: str) -> str:
        return f"{unit} ({side_name(view, side)})"

    match event:
        case ShotFired():
            names = {"attacker": whose(event.side, event.unit), "target": whose(event.target_side, event.target)}
            text = _("{attacker} takes {n} HP off {target}.", n=event.hits, **names)
            rule = "tactics.fire.riposte" if event.is_return else "tactics.fire.roll"
            return News(Item(text, rolls=event.rolls, rule=rule), 1, _("Shots were fired"))
        case UnitLost():
            return News(Item(_("{unit} is destroyed.", unit=whose(event.side, piece(event.unit, event.type)))))
        case UnitPlaced(cause="bought"):
            unit = whose(event.side, piece(event.unit, event.type))
            return News(Item(_("Bought: {unit} at {cell}.", unit=unit, cell=event.cell), tone="quiet"))
        case OwnerChanged() if event.owner:
            text = _("{side} now holds {place}.", side=side_name(view, event.owner), place=place(view, event.cell))
            return News(Item(text), 2, text.rstrip("."))
    return None
