"""Why each order went as it did.

Facts are ids: `unit` and `route` hold several, with spaces between; `region`, `goal` and `card` hold one.
"""

from collections.abc import Mapping

from rules.kernel.events import Verdict
from rules.kernel.verdicts import Reasons, done, doubted, failed, refused
from rules.operations.texts import lazy, say
from rules.operations.world import World

_SHEET, _FAILURES, _PATH = "operations.turn.sheet", "operations.turn.failures", "operations.move.path"
_STACKING, _LANDING, _MISSIONS = "operations.move.stacking", "operations.naval.landing", "operations.air.missions"
_COVER, _PLAY, _POLICIES = "operations.air.cover", "operations.cards.play", "operations.turn.policies"
_ASSAULT, _BREAKTHROUGH = "operations.siege.assault", "operations.battle.breakthrough"
_REPLACEMENTS, _ARRIVALS = "operations.units.replacements", "operations.units.reinforcements"
_CHOICE, _REACTION = "operations.events.choice", "operations.cards.reaction"

REASONS = Reasons(
    not_your_turn=refused(_SHEET, lazy("It is not your half-turn."), lazy("Send this after your next report.")),
    game_over=doubted(_FAILURES, lazy("The game ended first.")),
    phase_off=doubted("operations.turn.phases", lazy("The phase for this order is not played this turn.")),
    nobody_there=doubted(_FAILURES, lazy("No unit of yours at {region} is free to carry this out.")),
    not_arrived=doubted(_ARRIVALS, lazy("{unit}: not on the map yet.")),
    unit_gone=doubted(_FAILURES, lazy("{unit}: eliminated first.")),
    # Moving.
    moved=done(_PATH, lazy("{unit}: {route}.")),
    attacked=done(_PATH, lazy("{unit}: {route}, to attack there.")),
    stayed=done(_PATH, lazy("{unit}: no move, at {region}.")),
    fell_short=failed(
        _PATH,
        lazy("{unit}: {route}, short of {goal} at a pace of {pace}."),
        lazy("Units that leave a region by the same route keep to the slowest. Give the order again next turn."),
    ),
    met_enemy=failed(_PATH, lazy("{unit}: {route}, where the enemy bars the way to {goal}.")),
    overstacked=failed(
        _STACKING,
        lazy("{unit}: no room at {goal}, which holds {limit} stacking points, so no further than {region}."),
        lazy("Send fewer units, or put the moves that make room higher on the sheet."),
    ),
    no_route=refused(_PATH, lazy("{unit}: no route leads from {region} to {goal}.")),
    immobile=refused(_PATH, lazy("{unit}: this unit never moves.")),
    flies=refused(_MISSIONS, lazy("{unit}: aircraft do not take this order."), lazy("Use STRIKE, COVER or REBASE.")),
    besieged=refused("operations.siege.sortie", lazy("{unit}: besieged at {region}."), lazy("ASSAULT makes a sortie.")),
    already_moved=doubted(_PATH, lazy("{unit}: moved by another order.")),
    # Shipping.
    shipped=done(_LANDING, lazy("{unit}: by sea, {route}.")),
    landed=done(_LANDING, lazy("{unit}: by sea and over the beach, {route}.")),
    carried=done(_LANDING, lazy("{unit}: carries troops to {goal}."), None),
    not_cargo=refused(_LANDING, lazy("{unit}: neither a land unit that can move nor a transport.")),
    no_transport=doubted(_LANDING, lazy("{unit}: no transport with room is free in a port at {region}.")),
    no_cargo=doubted(_LANDING, lazy("{unit}: no land unit boards it for {goal}.")),
    no_shore=refused(_LANDING, lazy("{goal} is neither a beach nor an open port of yours that ships can reach.")),
    too_far=doubted(_FAILURES, lazy("{unit}: {goal} is {distance} away, and the range is {range}.")),
    turned_back=failed(_LANDING, lazy("{unit}: the enemy at {region} kept the transport from {goal}.")),
    sunk=failed(_LANDING, lazy("{unit}: lost with the transport at {region}.")),
    # Flying.
    struck=done("operations.air.strike", lazy("{unit}: flight by {route}.")),
    intercepted=failed("operations.air.interception", lazy("{unit}: stopped by fighters over {region}.")),
    flak=failed("operations.air.flak", lazy("{unit}: stopped by flak over {region}.")),
    rebased=done(_MISSIONS, lazy("{unit}: now based at {region}.")),
    not_aircraft=refused(_MISSIONS, lazy("{unit}: only aircraft take this order.")),
    no_airfield=refused(_MISSIONS, lazy("You have no other airfield at {region}.")),
    airfield_full=doubted("operations.map.structures", lazy("{unit}: the airfield at {region} is full.")),
    covering=done(_COVER, lazy("{unit}: covering {region} until further orders."), None),
    nothing_to_cover=doubted(_COVER, lazy("{unit}: you have no unit or structure at {region} to cover.")),
    has_rebased=doubted(_MISSIONS, lazy("{unit}: aircraft that rebase cannot also cover.")),
    # Fighting.
    assaulted=done(_ASSAULT, lazy("{unit}: assault on the fortress of {region}.")),
    sallied=done("operations.siege.sortie", lazy("{unit}: sortie from {region}.")),
    no_fortress=doubted(_ASSAULT, lazy("{unit}: not before an enemy fortress, at {region}.")),
    cannot_assault=refused(_ASSAULT, lazy("{unit}: only land units assault.")),
    no_stormers=doubted(_ASSAULT, lazy("{unit}: an assault needs a combat unit.")),
    exploited=done(_BREAKTHROUGH, lazy("{unit}: breakthrough, {route}.")),
    may_exploit=done(_BREAKTHROUGH, lazy("{unit}: on a breakthrough, {route}.")),
    no_breakthrough=doubted(_BREAKTHROUGH, lazy("{unit}: the defender was neither routed nor wiped out.")),
    not_attacking=doubted(_BREAKTHROUGH, lazy("{unit}: in no attack to break through from.")),
    unfit=doubted(
        _BREAKTHROUGH,
        lazy("{unit}: not fit to break through."),
        lazy("It takes a supplied unit, still fighting, with the trait or with a leader or aircraft that has it."),
    ),
    not_adjacent=doubted(_FAILURES, lazy("No land link joins {region} to {goal}.")),
    # Upkeep.
    placed=done(_ARRIVALS, lazy("{unit}: arrival at {region}."), None),
    not_due=refused(_ARRIVALS, lazy("{unit}: not a reinforcement that is due this turn.")),
    not_an_entry=refused(_ARRIVALS, lazy("{unit}: {region} is not among the entry regions, {route}.")),
    entry_closed=failed(_ARRIVALS, lazy("{unit}: {region} is full, or not yours.")),
    restored=done(_REPLACEMENTS, lazy("{unit}: back to full strength."), None),
    unhurt=doubted(_REPLACEMENTS, lazy("{unit}: at full strength, so no point is spent unless battle changes that.")),
    cut_off=doubted(_REPLACEMENTS, lazy("{unit}: out of supply or besieged, so no replacements get through.")),
    no_points=doubted(_REPLACEMENTS, lazy("{unit}: no replacement point is left for it.")),
    policy_set=done(_POLICIES, lazy("This stands until you replace it."), None),
    policy_ended=done(_POLICIES, lazy("This is no longer in force."), None),
    not_a_fortress=refused("operations.siege.fortress", lazy("{region} has no fortress.")),
    not_a_refuge=refused("operations.battle.retreat", lazy("No land link joins {region} to {goal}.")),
    # Cards and events.
    played=done(_PLAY, lazy("{card}: played."), None),
    card_gone=doubted(_PLAY, lazy("That card is no longer in your hand.")),
    too_many_cards=refused(_PLAY, lazy("A sheet plays at most {most} cards."), lazy("Cancel another first.")),
    needs_region=refused(_PLAY, lazy("This needs a region as its target.")),
    needs_unit=refused(_PLAY, lazy("This needs one of your units on the map as its target.")),
    card_target_gone=doubted(_PLAY, lazy("Its target was eliminated first.")),
    needs_no_target=refused(_PLAY, lazy("This takes no target.")),
    conditions_unmet=doubted(_PLAY, lazy("{card}: its conditions are not met, so it stays in your hand.")),
    no_battle=doubted(_PLAY, lazy("{card}: no attack of yours takes it, so it stays in your hand.")),
    one_card=doubted(_PLAY, lazy("{card}: a battle takes only one card of yours, so it stays in your hand.")),
    not_a_battle_card=refused(_REACTION, lazy("{card} is not a battle card."), lazy("Use PLAY.")),
    chosen=done(_CHOICE, lazy("You take option {option}."), None),
    no_option=refused(_CHOICE, lazy("The options run from 1 to {most}.")),
)


def worded(world: World, verdict: Verdict) -> Mapping[str, str]:
    """The facts that are ids, as a player reads them."""
    facts = {key: str(value) for key, value in verdict.facts.items()}
    words: dict[str, str] = {key: say(world.regions[facts[key]].name) for key in ("region", "goal") if key in facts}
    if "route" in facts:
        joint = ", " if verdict.reason == "not_an_entry" else " → "
        words["route"] = joint.join(say(world.regions[id].name) for id in facts["route"].split())
    if "unit" in facts:
        words["unit"] = ", ".join(facts["unit"].split())
    if "card" in facts:
        words["card"] = say(world.cards[facts["card"]].name)
    return words


def explain(world: World, verdict: Verdict) -> str:
    return REASONS.explain(verdict, worded(world, verdict))
