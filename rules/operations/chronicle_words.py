"""The audit log's sentences. Each stands under the name of its side or unit."""

from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.operations import effect_words
from rules.operations import events as e
from rules.operations.state import EVERYWHERE
from rules.operations.texts import _, lazy, say
from rules.operations.view import View
from rules.operations.words import card_name, link_name, region_name, side_name, signed

_JOURNEYS = {
    "march": lazy("Marched: {route}."),
    "sail": lazy("Sailed: {route}."),
    "ship": lazy("Was carried by sea: {route}."),
    "land": lazy("Landed: {route}."),
    "exploit": lazy("Broke through: {route}."),
    "retreat": lazy("Retreated: {route}."),
    "return": lazy("Turned back: {route}."),
    "rebase": lazy("Changed base: {route}."),
    "flee": lazy("Fled its base: {route}."),
}
_CAUSES = {
    "battle": lazy("enemy fire"),
    "attrition": lazy("lack of supply"),
    "effect": lazy("a card or an event"),
    "flee": lazy("the fall of its base"),
    "reembark": lazy("a failed landing"),
    "referee": lazy("the referee"),
    "overrun": lazy("left alone with the enemy"),
    "trapped": lazy("no way to retreat"),
    "surrender": lazy("the fall of its fortress"),
    "cargo": lazy("the loss of its transport"),
    "spent": lazy("used up"),
}


def sentence(view: View, event: Event) -> str:
    if isinstance(event, e.OfUnit):
        return _of_unit(view, event)
    return _of_side(view, event) or _of_policy(view, event) if isinstance(event, e.OfSide) else _of_all(view, event)


def _of_all(view: View, event: Event) -> str:
    region = region_name(view, getattr(event, "region", ""))
    match event:
        case e.GameOpened():
            sides = all_of(f"{seat.name} ({side_name(view, seat.id)})" for seat in event.seats)
            return _("The game opened on a map of {n} regions, for {sides}.", n=len(event.world.regions), sides=sides)
        case e.TurnOpened():
            return _("Its half of turn {n} began.", n=event.turn)
        case e.OwnerChanged():
            return _("{side} took {region}.", side=side_name(view, event.owner), region=region)
        case e.FortressChanged():
            side = side_name(view, event.holder)
            return _("{side} holds the fortress of {region}, with a fresh garrison.", side=side, region=region)
        case e.LinkSet(between=(here, there)):
            ends = {"one": region_name(view, here), "other": region_name(view, there)}
            return _("The link from {one} to {other} is now: {link}.", **ends, link=link_name(view, event.kind))
        case e.PointsScored(kills=0):
            return _("Victory points: {n}.", n=signed(event.bonus))
        case e.PointsScored():
            return _("Enemy units eliminated: {n}.", n=signed(event.kills))
        case e.CardPlayed(region=""):
            return _("Played {card}.", card=card_name(view, event.card))
        case e.CardPlayed():
            return _("Played {card} on {region}.", card=card_name(view, event.card), region=region)
        case e.GameEnded(outcome=outcome):
            scores = all_of(f"{side_name(view, seat)} {score}" for seat, score in outcome.scores.items())
            if not outcome.winners:
                return _("The game was drawn. Points: {scores}.", scores=scores)
            return _("{side} won. Points: {scores}.", side=side_name(view, outcome.winners[0]), scores=scores)
        case e.IncidentListed():
            return _("The scenario has an event: {event}.", event=say(event.incident.name))
        case e.IncidentFired():
            return _("An event happened: {event}.", event=say(view.incidents[event.incident].name))
        case e.EffectBegan():
            return effect_words.lasting(view, event.lasting.effect)
        case e.FlagSet(is_set=True):
            return _("The flag “{flag}” was set.", flag=event.flag)
        case e.FlagSet():
            return _("The flag “{flag}” was cleared.", flag=event.flag)
    return ""


def _of_side(view: View, event: e.OfSide) -> str:
    region = region_name(view, getattr(event, "region", ""))
    match event:
        case e.Sighted():
            seen = [region_name(view, id) for id in event.sightings if id in event.in_sight]
            return _("Sees the enemy at {regions}.", regions=all_of(seen)) if seen else _("Sees no enemy.")
        case e.SiegeRolled():
            facts = {"region": region, "die": event.die, "n": signed(sum(event.modifiers.values()))}
            if event.surrenders:
                return _("{region} surrendered on a roll of {die}, with known modifiers of {n}.", **facts)
            return _("{region} held out on a roll of {die}, with known modifiers of {n}.", **facts)
        case e.FortressWorn():
            facts = {"region": region, "hp": event.garrison, "n": event.shortages}
            return _("The garrison of {region} has {hp} HP. Supply checks failed: {n}.", **facts)
        case e.ReplacementsChanged():
            return _("Replacement points: {n}.", n=signed(event.by))
        case e.CardDrawn():
            return _("Drew {id} {card}.", id=event.id, card=card_name(view, event.card))
        case e.CardDiscarded():
            return _("{id} {card} left its hand.", id=event.id, card=card_name(view, event.card))
        case e.ChoiceOffered():
            return _("Has a choice to make: {id} {event}.", id=event.id, event=say(view.incidents[event.incident].name))
        case e.ChoiceMade():
            option = say(view.incidents[event.incident].options[event.option - 1].name)
            if event.by_silence:
                return _("Gave no answer to {id}, and so took: {option}.", id=event.id, option=option)
            return _("Answered {id}: {option}.", id=event.id, option=option)
        case e.UnitRaised(unit=unit) if unit.region:
            return _("Starts at {region}, with {hp} HP.", region=region_name(view, unit.region), hp=unit.hp)
        case e.UnitRaised(unit=unit):
            return _("Is due on turn {n}.", n=unit.due)
    return ""


def _of_policy(view: View, event: e.OfSide) -> str:
    id = getattr(event, "region", "")
    region = _("anywhere") if id == EVERYWHERE else region_name(view, id)
    match event:
        case e.RetreatSet(losses=None):
            return _("Retreat ({region}): no longer set.", region=region)
        case e.RetreatSet():
            return _("Retreat ({region}): at losses of {n}%.", region=region, n=event.losses)
        case e.FallbackSet(refuge=""):
            return _("Fallback ({region}): no longer set.", region=region)
        case e.FallbackSet():
            return _("Fallback ({region}): to {refuge}.", region=region, refuge=region_name(view, event.refuge))
        case e.ShelterSet(is_on=True):
            return _("Its units will shelter in the fortress of {region}.", region=region)
        case e.ShelterSet():
            return _("Its units will stay outside the fortress of {region}.", region=region)
        case e.ReactionSet(region=""):
            return _("{id} is no longer kept ready.", id=event.id)
        case e.ReactionSet():
            return _("{id} is kept ready ({region}).", id=event.id, region=region)
    return ""


def _of_unit(view: View, event: e.OfUnit) -> str:
    region = region_name(view, getattr(event, "region", ""))
    match event:
        case e.UnitArrived():
            return _("Arrived at {region}.", region=region)
        case e.UnitMoved():
            return _JOURNEYS[event.cause](route=" → ".join(region_name(view, id) for id in event.route))
        case e.UnitSheltered(is_inside=True):
            return _("Went into the fortress of {region}.", region=region)
        case e.UnitSheltered():
            return _("Came out of the fortress of {region}.", region=region)
        case e.UnitEntrenched():
            return _("Dug in.")
        case e.SupplyChanged(unsupplied=0):
            return _("Is in supply again, at {region}.", region=region)
        case e.SupplyChanged():
            return _("Is out of supply at {region}. Checks failed: {n}.", region=region, n=event.unsupplied)
        case e.CoverSet():
            return _("Covers {region}.", region=region) if region else _("No longer covers a region.")
        case e.UnitHurt():
            return _(
                "Is down to {hp} HP at {region}: {cause}.", hp=event.hp, region=region, cause=_CAUSES[event.cause]()
            )
        case e.UnitRestored():
            return _("Is back to {hp} HP.", hp=event.hp)
        case e.UnitLost():
            return _("Was eliminated at {region}: {cause}.", region=region, cause=_CAUSES[event.cause]())
    return ""
