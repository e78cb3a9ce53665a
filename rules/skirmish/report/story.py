"""What a viewer was told, turn by turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.boards.table import written
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Chapter, Item, News, in_chapters
from rules.skirmish import events as e
from rules.skirmish import words
from rules.skirmish.overrides.events import SkyAmended
from rules.skirmish.overrides.words import decree
from rules.skirmish.report import fights
from rules.skirmish.tables import UNITS, WRECK_NEED
from rules.skirmish.texts import _, lazy, plural
from rules.skirmish.view import View

SOMEONE = "?"  # whose turn it was, when a battle ends with nothing else to tell

_FATES = {
    "withdrawn": lazy("{unit} left the table at {point}."),
    "merged": lazy("{unit} rejoined its company at {point}."),
    "referee": lazy("The referee removed {unit}."),
}


def chapters(view: View, events: Sequence[Event]) -> list[Chapter]:
    def opens(event: Event) -> str | None:
        return event.side if isinstance(event, e.TurnOpened) else "" if isinstance(event, e.BattleOpened) else None

    return in_chapters(events, _first_to_act(view, events), opens)


def _first_to_act(view: View, events: Sequence[Event]) -> str:
    """The turn that they begin in opened before them."""
    for event in events:
        match event:
            case e.StartDecided() | e.GameOpened():
                return ""
            case e.TurnOpened():
                return next(id for id in view.sides if id != event.side)
            case e.Fired() | e.UnitMoved():
                return event.side
            case e.FiredOn():
                return next(id for id in view.sides if id != event.side)
            case e.BattleEnded():
                return SOMEONE
    return view.active


def story(view: View, events: Sequence[Event]) -> list[News]:
    """The fighting blow by blow, then its toll, then who is where."""
    is_side = view.viewer in view.sides
    attacks = [event for event in events if isinstance(event, fights.Attack) and (is_side or _is_attackers(event))]
    told = [fights.told(list(run)) for _parties, run in groupby(attacks, key=fights.parties)]
    told += [news for event in _without_superseded(events) for news in _incident(view, event)]
    return [*told, *_losses(view, events), *_marches(events), *(_sightings(events) if is_side else ())]


def _without_superseded(events: Sequence[Event]) -> list[Event]:
    """Of several changes to the sky, only the last is news."""
    skies = [event for event in events if isinstance(event, SkyAmended)]
    return [event for event in events if not isinstance(event, SkyAmended) or event is skies[-1]]


def _is_attackers(attack: fights.Attack) -> bool:
    """The referee is told each attack twice."""
    return isinstance(attack, e.Fired) or (isinstance(attack, e.Fought) and attack.is_attack)


def _name(view: View, side: str, unit: str, type: str) -> str:
    name = words.piece(unit, type)
    return name if side == view.viewer else f"{name} ({view.sides[side].name})"


def _incident(view: View, event: Event) -> Iterator[News]:
    match event:
        case e.ContactGone(fate="killed") if event.viewer == view.viewer:
            kind = UNITS[event.type]
            name = words.piece(event.label, event.type)
            text = (
                _("{unit} destroyed", unit=name) if kind.figures == 1 else _("{unit}: all in sight killed", unit=name)
            )
            yield News(Item(title=text, tone="good"), 5 if kind.is_vehicle or event.type == "LEADER" else 3, text)
        case e.ContactGone() if event.viewer == view.viewer:
            yield News(Item(_FATES[event.fate](unit=words.piece(event.label, event.type), point=written(event.at))))
        case e.FiguresLost(cause="wreck") | e.UnitUnloaded(is_escape=True) if event.rolls:
            faces = [face for throw in event.rolls for face in throw.faces]
            text = _("{unit} had to escape from a wreck.", unit=_name(view, event.side, event.unit, event.type))
            rolled = " ".join(f"{face}{'†' * (face < WRECK_NEED)}" for face in faces)
            details = (_("Needed {need}+ to live, rolled {faces}", need=WRECK_NEED, faces=rolled),)
            yield News(Item(text, tone="warning", details=details, rule="skirmish.transport.wreck"))
        case e.UnitSplit():
            name = _name(view, event.side, event.unit, event.type)
            text = _("Figures cut off from {unit} now act on their own, as {part}.", unit=name, part=event.part.id)
            yield News(Item(text, tone="warning", rule="skirmish.company.cohesion"))
        case e.UnitsMerged():
            name = _name(view, event.side, event.unit, event.type)
            yield News(Item(_("{part} rejoined {unit}.", unit=name, part=event.part), rule="skirmish.company.cohesion"))
        case e.UnitPlaced(origin="referee"):
            name = _name(view, event.side, event.unit.id, event.unit.type)
            yield News(Item(_("The referee placed {unit} at {point}.", unit=name, point=written(event.unit.at))))
        case e.TroopMustered() if event.dead:
            yield News(_mustered(view, event))
        case _ if text := decree(view, event):
            yield News(Item(text, tone="warning"), 2, _("The referee has changed the game"))


def _mustered(view: View, event: e.TroopMustered) -> Item:
    name = _name(view, event.side, event.troop.id, event.troop.type)
    if event.troop.strength:
        text = _("{unit}: {n} of {dead} dead returned.", unit=name, n=event.returned, dead=event.dead)
    else:
        text = _("{unit}: lost for good.", unit=name)
    faces = " ".join(str(face) for throw in event.rolls for face in throw.faces)
    details = (_("Needed {need}, rolled {faces}", need=f"{event.need}+", faces=faces),) if faces else ()
    return Item(text, tone="plain" if event.troop.strength else "bad", details=details)


def _losses(view: View, events: Sequence[Event]) -> Iterator[News]:
    by_unit: dict[str, list[e.FiguresLost]] = {}
    for event in events:
        if isinstance(event, e.FiguresLost):
            by_unit.setdefault(_name(view, event.side, event.unit, event.type), []).append(event)
    for name, losses in by_unit.items():
        dead, left = sum(len(each.dead) for each in losses), losses[-1].left
        if left:
            text = plural("{unit} lost {n} figure", "{unit} lost {n} figures", dead, unit=name)
            yield News(Item(_("{loss}, and has {left} left.", loss=text, left=left), tone="bad"), 2, text)
        else:
            text = (
                _("{unit} wiped out", unit=name)
                if UNITS[losses[0].type].figures > 1
                else _("{unit} destroyed", unit=name)
            )
            yield News(Item(title=text, tone="bad"), 6 if losses[0].type == "LEADER" else 4, text)


def _marches(events: Sequence[Event]) -> Iterator[News]:
    steps: dict[str, list[str]] = {}
    for event in events:
        match event:
            case e.UnitMoved():
                step = _("to {point}", point=written(event.figures[0]))
            case e.UnitLoaded():
                step = _("boarded {transport}", transport=event.transport)
            case e.UnitUnloaded(is_escape=False):
                step = _("got down at {point}", point=written(event.figures[0]))
            case e.UnitWithdrew():
                step = _("left the table")
            case _:
                continue
        steps.setdefault(words.piece(event.unit, event.type), []).append(step)
    if steps:
        lines = (_("{unit}: {steps}", unit=unit, steps=", ".join(own)) for unit, own in steps.items())
        yield News(Item(title=_("Moves"), details=tuple(lines)))


def _sightings(events: Sequence[Event]) -> Iterator[News]:
    """Each contact once, where it was last seen."""
    first: dict[str, str] = {}
    last: dict[str, e.ContactSeen | e.ContactLost] = {}
    for event in events:
        if isinstance(event, e.ContactSeen):
            if event.news != "changed":
                first.setdefault(event.contact.label, event.news)
            last[event.contact.label] = event
        elif isinstance(event, e.ContactLost):
            last[event.label] = event
        elif isinstance(event, e.ContactGone):
            last.pop(event.label, None)
    groups: dict[str, list[str]] = {"new": [], "moved": [], "lost": []}
    for label, event in last.items():
        if isinstance(event, e.ContactLost):
            groups["lost"].append(_("{unit} at {point}", unit=words.piece(label, event.type), point=written(event.at)))
        elif label in first:
            where = _("{unit} at {point}", unit=words.piece(label, event.contact.type), point=written(event.contact.at))
            groups["moved" if first[label] == "moved" else "new"].append(where)
    if new := groups["new"]:
        headline = plural("{n} enemy unit sighted", "{n} enemy units sighted", len(new))
        yield News(Item(f"{all_of(new)}.", title=_("Sighted"), tone="warning"), 1, headline)
    for name, title in ("moved", _("Seen moving")), ("lost", _("Lost from sight")):
        if groups[name]:
            yield News(Item(f"{all_of(groups[name])}.", title=title))
