"""Sentences for the facts that no report tells."""

from msgspec.structs import asdict

from rules.empires.diplomacy import events as diplomacy
from rules.empires.economy import events as economy
from rules.empires.economy.news import listed
from rules.empires.espionage import events as espionage
from rules.empires.events import armies, calendar, knowledge, lands, options
from rules.empires.founding import events as founding
from rules.empires.latecomers import events as latecomers
from rules.empires.magic import events as magic
from rules.empires.report import names
from rules.empires.sea import events as sea
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.empires.war import events as war
from rules.empires.war.verbs import TACTICS
from rules.empires.winter import events as winter
from rules.kernel.events import Event
from rules.kernel.languages import Phrase, all_of, capitalised

# Each takes its event's fields. Those that begin with "It" follow the name of their force or fleet.
_SENTENCES: dict[type[Event], Phrase] = {
    armies.ForceRaised: lazy("It was formed at {hex}."),
    armies.ForceMoved: lazy("It went to {to}."),
    armies.FleetMoved: lazy("It sailed to {to}."),
    armies.ShipsChanged: lazy("Its ships at {hex}: {change}."),
    armies.UnitsJoined: lazy("It was joined by {units}."),
    armies.ModelsTransferred: lazy("It gave troops of {unit}, worth {points}, to {to_unit} in {to_force}."),
    armies.ProvisionsChanged: lazy("Its provisions: {change}."),
    armies.ForceHeld: lazy("It will be hindered in month {month}."),
    armies.PieceNamed: lazy("{piece} was named “{name}”."),
    calendar.WorldMade: lazy("The map was laid out."),
    calendar.RealmFounded: lazy("The realm of {realm} was founded."),
    calendar.CapitalChosen: lazy("{hex} became the capital of {realm}."),
    calendar.CrownsChanged: lazy("The crowns of {realm}: {change}."),
    calendar.GarrisonsStoodDown: lazy("The independents' garrisons stood down for the year."),
    options.OptionsAmended: lazy("New options await the next turn."),
    options.OptionsTookEffect: lazy("The new options took effect."),
    knowledge.Surveyed: lazy("The map of {realm} was brought up to date."),
    lands.HexSettled: lazy("{hex} was settled by {owner}, as {settlement}."),
    lands.HexTaken: lazy("{hex} passed to {owner}."),
    lands.StockChanged: lazy("The provisions stocked at {hex}: {change}."),
    lands.GarrisonMustered: lazy("{hex} mustered a garrison of {points}."),
    lands.HarbourCounted: lazy("The port of {hex} has no more ships to give."),
    lands.ForestBurnt: lazy("The forest at {hex} burnt down."),
    war.MonthResumed: lazy("The battles were over, and the month went on."),
    war.SiegeWore: lazy("The siege of {hex} wore on."),
    magic.HexMired: lazy("{hex} turned to mire."),
    winter.HexStricken: lazy("{hex} will pay nothing this winter."),
    winter.BooksClosed: lazy("The year's accounts were closed."),
    winter.HarvestStored: lazy("The harvest brought {realm} {provisions}."),
    winter.RetreatRolled: lazy("It rolled for the dangers of its retreat."),
    winter.RevenueAltered: lazy("The revenue of {realm} this winter: {change}."),
    winter.FortuneTold: lazy("The winter brought dragons upon {realm}."),
    economy.UnitsReserved: lazy("Into the reserve of {realm} went {units}."),
    economy.UnitsPosted: lazy("It formed {units} from its own ranks."),
    economy.UnitResized: lazy("{unit} of {realm} is now worth {points}."),
    economy.LevelsGained: lazy("No character of {realm} gained a level."),
    economy.HeroCreditClosed: lazy("The credit of {realm} for characters was closed."),
    economy.ReserveProvisioned: lazy("The provisions in the reserve of {realm}: {change}."),
    economy.ForceStationed: lazy("It shares the walls or the ships of the force that it came from."),
    diplomacy.PactOffered: lazy("{realm} made an offer: pact {id}."),
    espionage.WatchesEnded: lazy("The spies ended their watch."),
    founding.SitesOffered: lazy("Sites were offered for the capitals."),
    founding.SettlementsCharted: lazy("The settlements were charted."),
    founding.IndependentsFounded: lazy("The independent empires were founded."),
    latecomers.SiteCleared: lazy("The land was cleared for a new realm."),
    latecomers.TruceImposed: lazy("A truce binds {realm}, as pact {id}."),
    latecomers.RealmReseated: lazy("{realm} changed hands."),
}
_FED = {
    "requisition": lazy("It lived off a settlement."),
    "stock": lazy("It ate from a settlement's stock."),
    "provisions": lazy("It ate one of its provisions."),
}
_ANSWERS = {
    "claim": lazy("{side} reported a result for the battle at {place}."),
    "agree": lazy("{side} agreed to the result of the battle at {place}."),
    "dispute": lazy("{side} disputed the result of the battle at {place}."),
    "concede": lazy("{side} conceded the battle at {place}."),
    "auto": lazy("{side} asked that the dice settle the battle at {place}."),
    "played": lazy("The battle at {place} was played out as a game."),
    "unplayed": lazy("The battle at {place} was not played as a game, and went to the dice."),
}
# These are news to the referee although no report tells them. The others are book-keeping.
NOTABLE = (
    armies.ForceRaised,
    armies.ForceMoved,
    armies.FleetMoved,
    armies.ShipsChanged,
    armies.UnitsTransferred,
    armies.PieceNamed,
    calendar.RealmFounded,
    calendar.CapitalChosen,
    lands.HexTaken,
    lands.ForestBurnt,
    war.MonthPaused,
    war.ResultAnswered,
    magic.HexMired,
    diplomacy.AllianceChanged,
)


def record(event: Event, view: View) -> str:
    """Empty for a fact that has no sentence here."""
    if sentence := _SENTENCES.get(type(event)):
        return capitalised(sentence(**_fields(event, view)))
    return capitalised(_of_forces(event, view) or _of_realms(event, view))


def _fields(event: Event, view: View) -> dict[str, object]:
    fields = asdict(event)
    for name, value in fields.items():
        match name:
            case "hex" | "to":
                fields[name] = names.place(view, value)
            case "realm" | "owner":
                fields[name] = names.side(view, value) if value else _("nobody")
            case "change":
                fields[name] = f"{value:+}"
            case "units":
                fields[name] = all_of(listed(view, value))
            case "points":
                fields[name] = names.points(value)
            case "provisions":
                fields[name] = names.provisions(value)
            case "settlement":
                fields[name] = names.a_settlement(value)
    return fields


def _of_forces(event: Event, view: View) -> str:
    match event:
        case armies.ForceFed():
            return _FED[event.source]()
        case armies.RouteSet(route=None) | sea.CourseSet(route=None):
            return _("It has no route to follow.")
        case armies.RouteSet(route=route) | sea.CourseSet(route=route) if route:
            return _("Its route is {hexes}.", hexes=" → ".join(route.hexes))
        case armies.UnitsTransferred():
            return _("It gave {units} to {force}.", units=all_of(event.units), force=event.to)
        case armies.TroopsLost():
            return _("It lost {points}.", points=names.points(event.points))
        case armies.TacticSet():
            return _("Its tactic is now {tactic}.", tactic=TACTICS.by_key.get(event.tactic.upper(), event.tactic))
        case armies.PolicySet():
            order = f"POLICY {event.force or 'REALM'} {event.key} {event.value}"
            return _("A policy took effect: {order}.", order=names.written(order))
    return ""


def _of_realms(event: Event, view: View) -> str:
    match event:
        case calendar.InitiativeRolled():
            order = ", ".join(view.banners[realm].seat for realm in event.order)
            return _("The realms acted in this order: {order}.", order=order)
        case calendar.TimePassed():
            return _("The calendar moved on: {date}.", date=names.date(event.now))
        case knowledge.StrengthLearnt():
            learnt = lazy("{realm} learnt of {strength} under the banner of {owner}.")
            realm, owner = names.side(view, event.realm), names.side(view, event.intel.owner)
            return learnt(realm=realm, strength=names.strength(event.intel), owner=owner)
        case war.MonthPaused():
            places = all_of(names.place(view, battle.hex) for battle in event.battles)
            return _("The month stopped for battle at {places}.", places=places)
        case war.ResultAnswered():
            by = names.side(view, event.by) if event.by in view.banners else _("the referee")
            return _ANSWERS[event.answer](side=by, place=names.place(view, event.hex))
        case diplomacy.AllianceChanged():
            lands = all_of(names.place(view, hex) for hex in event.hexes)
            ally = names.side(view, event.ally) if event.ally else _("nobody")
            return _("The independents of {places} are now allied to {realm}.", places=lands, realm=ally)
        case espionage.WatchSet():
            sender, place = names.side(view, event.watch.sender), names.place(view, event.watch.hex)
            return _("A spy of {realm} keeps watch at {place}.", realm=sender, place=place)
    return ""
