"""Each event of an override as a sentence that stands alone, for a seat or for the referee."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.diplomacy.events import PublicPactEnded
from rules.empires.events import armies, calendar, knowledge, lands
from rules.empires.lands import Sighting
from rules.empires.overrides import events
from rules.empires.overrides.events import CAUSE
from rules.empires.overrides.ids import label
from rules.empires.pieces import Unit
from rules.empires.report import names
from rules.empires.report.names import place, side
from rules.empires.sea.events import CourseSet, Embarked
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.empires.war import events as war
from rules.empires.winter.events import CapitalMoved, RealmFell
from rules.empires.world import Tile
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.seats import REFEREE, SeatId

_TERRAINS = {
    "plains": lazy("plains"),
    "mountain": lazy("mountains"),
    "river": lazy("a river"),
    "coast": lazy("coast"),
    "sea": lazy("sea"),
    "swamp": lazy("swamp"),
}
_FATES = {
    "removed": lazy("{piece} is taken out of the game."),
    "wounded": lazy("{piece} is badly wounded, and away until midwinter."),
    "captured": lazy("{piece} is now a prisoner of {realm}."),
}


def is_decreed(event: Event) -> bool:
    """Its other consequences, such as a lifted siege, read in a report as they would in play."""
    causes = getattr(event, "cause", ""), getattr(event, "source", "")
    return type(event).__module__ == events.__name__ or CAUSE in causes


def decree(event: Event, view: View) -> str:
    """Empty for book-keeping."""
    return (
        _armies(event, view) or _units(event, view) or _stores(event, view) or _lands(event, view) or _rest(event, view)
    )


def _piece(view: View, realm: SeatId, id: str) -> str:
    return id if realm == view.viewer else label(view.banners, realm, id)


def _unit(unit: Unit) -> str:
    """Ysolde (U1, level 2 wizard), 150 points; U2 Spears, core troops × 30, 300 points."""
    if unit.is_character:
        facts = [names.character(unit), names.points(unit.points)]
        return ", ".join([*facts, _("{n} in items", n=unit.items)] if unit.items else facts)
    terms = {"": [], "mercenary": [_("mercenaries")], "allied": [_("allies")]}[unit.hired]
    models = f"{names.category(unit)}\u00a0×\u00a0{unit.models}"
    return ", ".join([names.piece(unit), models, *terms, names.points(unit.points)])


def _armies(event: Event, view: View) -> str:
    id = getattr(event, "force", "") or getattr(event, "fleet", "")
    piece = _piece(view, realm, id) if id and (realm := getattr(event, "realm", "")) else ""
    match event:
        case armies.ForceRaised(hex=hex):
            return _("{piece} is formed at {place}.", piece=piece, place=place(view, hex))
        case armies.ForceMoved(to=hex) | armies.FleetMoved(to=hex):
            return _("{piece} is moved to {place}.", piece=piece, place=place(view, hex))
        case Embarked():
            return _(
                "{piece} is put aboard {fleet}, at {place}.",
                piece=piece,
                fleet=event.fleet,
                place=place(view, event.hex),
            )
        case armies.ForceRemoved(into=""):
            return _FATES["removed"](piece=piece)
        case armies.ForceRemoved():
            return _("{piece} has no troops left, so its characters join {force}.", piece=piece, force=event.into)
        case armies.RouteSet() | CourseSet():
            return _("{piece} gives up its route.", piece=piece)
        case armies.ShipsChanged(change=change, hex=hex):
            facts = {"piece": piece, "ships": names.ships(abs(change)), "place": place(view, hex)}
            return (
                lazy("{piece} gains {ships} at {place}.") if change > 0 else lazy("{piece} loses {ships} at {place}.")
            )(**facts)
        case war.WallsManned(inside=True):
            return _("{piece} is behind the walls.", piece=piece)
        case events.PieceRenamed():
            return _("{piece} is now called “{name}”.", piece=_piece(view, event.realm, event.piece), name=event.name)
    return ""


def _units(event: Event, view: View) -> str:
    match event:
        case armies.UnitsJoined(cause="promotion"):
            return _("A captain from the ranks now leads {piece}.", piece=_piece(view, event.realm, event.force))
        case armies.UnitsJoined():
            units = " + ".join(map(_unit, event.units))
            return _("{piece} gains: {units}.", piece=_piece(view, event.realm, event.force), units=units)
        case events.UnitAssigned(unit=unit):
            told = lazy("{unit} now leads {force}.") if event.leads else lazy("{unit} joins {force}.")
            return told(unit=_piece(view, event.realm, names.piece(unit)), force=event.force)
        case events.UnitAmended():
            piece = _piece(view, event.realm, event.unit.id)
            return _(
                "{piece} is now: {unit}. It was: {before}.",
                piece=piece,
                unit=_unit(event.unit),
                before=_unit(event.before),
            )
        case events.UnitWithdrawn(unit=unit):
            captor = event.captor and side(view, event.captor)
            return _FATES[event.fate](piece=_piece(view, event.realm, names.piece(unit)), realm=captor)
        case war.SpoilsTaken(prisoners=[held]) if view.viewer != REFEREE:
            return _(
                "You now hold {unit} of {realm} prisoner.",
                unit=names.character(held.unit),
                realm=side(view, held.realm),
            )
        case war.PrisonerGone(unit=unit):
            return _("The prisoner {piece} is set free.", piece=_piece(view, event.realm, names.piece(unit)))
        case war.CaptiveHeardOf(unit=unit) if view.viewer != REFEREE:
            return _(
                "{realm} no longer holds {unit}.",
                realm=side(view, event.holder),
                unit=unit.name or names.category(unit),
            )
    return ""


def _stores(event: Event, view: View) -> str:
    match event:
        case calendar.CrownsChanged(change=change):
            holder, amount = _("The treasury of {realm}", realm=side(view, event.realm)), names.crowns(abs(change))
        case armies.ProvisionsChanged(change=change):
            holder, amount = _piece(view, event.realm, event.force), names.provisions(abs(change))
        case lands.StockChanged(change=change):
            holder, amount = _("The stock of {place}", place=place(view, event.hex)), names.provisions(abs(change))
        case events.ReserveAmended(change=change):
            holder, amount = _("The reserve of {realm}", realm=side(view, event.realm)), names.provisions(abs(change))
        case _:
            return ""
    return (lazy("{holder} gains {amount}.") if change > 0 else lazy("{holder} loses {amount}."))(
        holder=holder, amount=amount
    )


def _lands(event: Event, view: View) -> str:
    match event:
        case lands.HexTaken():
            return _owner(view, place(view, event.hex), event.owner)
        case lands.HexRazed():
            return _("{place} lies in ruins.", place=place(view, event.hex))
        case lands.GarrisonMustered():
            return _(
                "The garrison of {place} is worth {strength}.",
                place=place(view, event.hex),
                strength=names.points(event.points),
            )
        case events.SettlementSet(settlement=kind) if kind:
            return _("{place} is {what}.", place=place(view, event.hex), what=names.a_settlement(kind))
        case events.TerrainChanged():
            return _("The terrain of {hex} is now: {terrain}.", hex=event.hex, terrain=_terrain(event.tile))
        case CapitalMoved():
            where = f"{event.name} ({event.hex})"
            return _("{realm} now rules from {place}.", realm=side(view, event.realm), place=where)
        case war.SiegeLaid():
            return _(
                "{realm} has laid siege to {place}.", realm=side(view, event.besieger), place=place(view, event.hex)
            )
        case war.SiegeEnded():
            return _("{place} is no longer under siege.", place=place(view, event.hex))
    return ""


def _rest(event: Event, view: View) -> str:
    is_referee = view.viewer == REFEREE
    match event:
        case events.PactVoided(pact=pact):
            pact_id, other = _piece(view, event.realm, event.id), side(view, pact.other(event.realm))
            return _("Pact {pact} with {realm} is void, with no blame on either side.", pact=pact_id, realm=other)
        case PublicPactEnded():
            one, other = (side(view, party) for party in event.bond.pact.parties)
            return _("A pact between {realm} and {other} is at an end.", realm=one, other=other)
        case RealmFell():
            return _(
                "The hexes of {realm} are now independent, and its forces are gone.", realm=side(view, event.realm)
            )
        case events.ChangeSeen() if not is_referee:
            return " ".join(_differences(view, event.hex, event.before, event.after))
        case events.HexShown(hex=hex) if is_referee:
            return _("{realm} is shown {place}.", realm=side(view, event.realm), place=place(view, hex))
        case events.HexShown(hex=hex):
            facts = " ".join(_differences(view, hex, Sighting(), event.seen)) or _("There is nothing to be seen there.")
            return _("You are shown {hex}.", hex=hex) + " " + facts
        case knowledge.StrengthLearnt(intel=intel, source=source) if source == CAUSE:
            seen = {
                "owner": side(view, intel.owner),
                "place": place(view, intel.hex),
                "strength": names.strength(intel),
            }
            if is_referee:
                return _(
                    "{realm} is shown what {owner} has at {place}: {strength}.", realm=side(view, event.realm), **seen
                )
            return _("At {place}, {owner} has {strength}.", **seen) + " " + names.units_seen(intel.units)
    return ""


def _terrain(tile: Tile) -> str:
    terrain = _("a deep river") if tile.deep else _TERRAINS[tile.terrain]()
    return _("{terrain}, with forest", terrain=terrain) if tile.forest else terrain


def _owner(view: View, where: str, owner: str) -> str:
    if owner == view.viewer:
        return _("{place} is now yours.", place=where)
    if owner in view.banners:
        return _("{place} belongs to {realm}.", place=where, realm=side(view, owner))
    return _("{place} is independent.", place=where) if owner else _("{place} belongs to nobody.", place=where)


def _differences(view: View, hex: Hex, before: Sighting, after: Sighting) -> Iterator[str]:
    """Each says how things are, not how they came to be: that is more than a neighbour sees."""
    where = f"{after.name} ({hex})" if after.name else hex
    if after.razed and not before.razed:
        yield _("{place} lies in ruins.", place=where)
    elif after.settlement and (after.settlement, after.name, after.razed) != (
        before.settlement,
        before.name,
        before.razed,
    ):
        yield _("{place} is {what}.", place=where, what=names.a_settlement(after.settlement))
    if after.owner != before.owner:
        yield _owner(view, where, after.owner)
    if after.besieger != before.besieger and hex not in view.sieges and after.besieger:
        yield _("{realm} has laid siege to {place}.", realm=side(view, after.besieger), place=where)
    elif before.besieger and not after.besieger and view.viewer not in (before.besieger, before.owner):
        yield _("{place} is no longer under siege.", place=where)
    for realm in dict.fromkeys([*before.banners, *before.fleets, *after.banners, *after.fleets]):
        forces, fleets = after.banners.get(realm, 0), after.fleets.get(realm, 0)
        if (forces, fleets) == (before.banners.get(realm, 0), before.fleets.get(realm, 0)):
            continue
        counts = [plural("{n} force", "{n} forces", forces)] if forces else []
        counts += [plural("{n} fleet", "{n} fleets", fleets)] if fleets else []
        if counts:
            yield _(
                "At {place}, {owner} has {strength}.", place=where, owner=side(view, realm), strength=all_of(counts)
            )
        else:
            yield _("No banner of {realm} is left at {place}.", realm=side(view, realm), place=where)
