"""Every reason that a verdict can give. The names in braces are its facts.

Each is worded to read as well on a receipt, where it is foreseen, as in a report.
"""

from collections.abc import Iterator

from rules.kernel.events import Verdict
from rules.kernel.languages import one_of
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Reason, Reasons, done, doubted, failed, refused
from rules.tactics.names import POWER_WORDS, TERRAIN_NAMES, UNIT_NAMES
from rules.tactics.texts import lazy

_BY_CODE = {
    # Any order.
    "not_your_turn": refused(
        "tactics.turn.sequence",
        lazy("It is not your turn."),
        lazy("Send your orders in answer to the report that opens it."),
    ),
    "side_out": refused("tactics.victory.rout", lazy("Your side is out of the game.")),
    "game_over": Reason("tactics.victory.hq", "skipped", "note", lazy("The game is over before this order.")),
    "no_unit": refused("tactics.turn.failures", lazy("You have no unit {unit}.")),
    "no_cell": refused("tactics.map.grid", lazy("The map has no cell {cell}.")),
    "just_built": refused("tactics.funds.buy", lazy("{unit} is new, and acts from your next turn.")),
    "is_aboard": doubted("tactics.transport.cargo", lazy("{unit} is aboard {transport}.")),
    "just_unloaded": doubted("tactics.transport.unload", lazy("Once set down, {unit} is done for this turn.")),
    "has_unloaded": doubted("tactics.transport.unload", lazy("Once it has unloaded, {unit} is done for this turn.")),
    "has_acted": doubted("tactics.fire.direct", lazy("{unit} has already acted this turn.")),
    "was_ambushed": doubted("tactics.move.ambush", lazy("{unit} was ambushed, and loses its other orders.")),
    # GENERAL, POWER and REPAIR.
    "general_chosen": done("tactics.general.choice", lazy("Your general is {power}."), None),
    "no_generals": refused("tactics.setup.options", lazy("This game has no generals.")),
    "power_used": done("tactics.general.powers", lazy("{power} is in force until your next turn.")),
    "power_spent": refused("tactics.general.meter", lazy("A power can only be used once a turn.")),
    "meter_low": refused(
        "tactics.general.meter",
        lazy("Your meter is at {meter}, and a power takes {cost}."),
        lazy("Each enemy that you destroy adds its cost."),
    ),
    "repairs_on": done("tactics.funds.repair", lazy("From your next turn, {unit} takes repairs."), None),
    "repairs_off": done("tactics.funds.repair", lazy("From your next turn, {unit} takes no repairs."), None),
    # BUY. Besides: unit and cell.
    "bought": done("tactics.funds.buy", lazy("{type} costs {cost}, which leaves {funds}.")),
    "nothing_built": refused("tactics.setup.war", lazy("No unit is built during this game.")),
    "too_early": refused("tactics.setup.conquest", lazy("Units are bought from your first turn, not in the set-up.")),
    "no_carriers": refused("tactics.setup.options", lazy("This game has no carriers.")),
    "outside_zone": refused("tactics.setup.war", lazy("{cell} is outside your zone.")),
    "cannot_stand": refused("tactics.terrain.costs", lazy("{type} cannot be placed on {cell} ({terrain}).")),
    "no_factory": refused(
        "tactics.funds.buy",
        lazy("You have no {terrain} on {cell}, which this unit needs."),
        lazy("Use {cells}."),
    ),
    "no_such_factory": refused("tactics.funds.buy", lazy("You have no {terrain}, which this unit needs.")),
    "cell_taken": refused("tactics.funds.buy", lazy("A unit stands on {cell}, and buying comes before moving.")),
    "funds_low": refused("tactics.funds.buy", lazy("{type} costs {cost}, and you have {funds} left.")),
    "funds_spent": refused(
        "tactics.funds.buy",
        lazy("{type} costs {cost}, and your other purchases leave {funds}."),
        lazy("To drop a purchase, send CANCEL followed by its line."),
    ),
    # MOVE and LOAD. A route is its cells, from the first, with spaces between them.
    "moved": done("tactics.move.path", lazy("Route: {route}.")),
    "out_of_points": done("tactics.move.cost", lazy("Route: {route}. {unit} has no points left to reach {goal}.")),
    "met_friend": done(
        "tactics.move.stacking", lazy("Route: {route}. {unit} stops short, as {other} stands on {goal}."), "warning"
    ),
    "met_enemy": done("tactics.move.path", lazy("Route: {route}. {unit} stops short of the enemy on {goal}.")),
    "ambushed": failed("tactics.move.ambush", lazy("Route: {route}. {unit} is ambushed by the enemy on {goal}.")),
    "already_there": done("tactics.move.path", lazy("{unit} is already on {cell}.")),
    "no_room": doubted("tactics.move.stacking", lazy("{unit} stays on {cell}, as another unit stands on {goal}.")),
    "too_slow": doubted("tactics.move.cost", lazy("{unit} stays on {cell}: it lacks the points to enter {goal}.")),
    "has_moved": doubted("tactics.move.cost", lazy("{unit} has already moved this turn.")),
    "no_fuel": refused("tactics.supply.fuel", lazy("{unit} has no fuel.")),
    "impassable": refused("tactics.terrain.costs", lazy("{unit} cannot enter {cell} ({terrain}).")),
    "no_route": refused("tactics.move.path", lazy("Terrain or enemies bar every way from {cell} to {goal}.")),
    "loaded": done("tactics.transport.load", lazy("Route: {route}. {unit} goes aboard {transport}.")),
    "transport_full": done(
        "tactics.transport.load", lazy("{transport} is full, so {unit} only moves. Route: {route}."), "warning"
    ),
    "transport_far": done(
        "tactics.transport.load", lazy("{transport} is too far, so {unit} only moves. Route: {route}."), "warning"
    ),
    "no_seat": doubted("tactics.transport.load", lazy("{transport} is full, and {unit} stays on {cell}.")),
    "cannot_carry": refused(
        "tactics.transport.load",
        lazy("{transport} cannot carry {unit}."),
        lazy("Name the passenger first, then the transport."),
    ),
    "transport_moved": doubted(
        "tactics.transport.load",
        lazy("{transport} moves before this line, so nothing can board it."),
        lazy("To put its move last, send CANCEL MOVE {transport}, then the move again."),
    ),
    # UNLOAD.
    "unloaded": done("tactics.transport.unload", lazy("{transport} sets {unit} down on {cell}.")),
    "not_aboard": doubted(
        "tactics.transport.unload", lazy("{unit} is not aboard a transport."), lazy("Name the passenger.")
    ),
    "nested": doubted(
        "tactics.transport.nested", lazy("{unit} cannot leave {transport} until the turn after that is set down.")
    ),
    "no_landing": doubted("tactics.transport.unload", lazy("{transport} must be on a beach or in a port to unload.")),
    "stays_aboard": doubted(
        "tactics.transport.unload",
        lazy("{unit} stays aboard: it needs a free cell next to {cell} that it can enter."),
    ),
    # CAPTURE, DIVE and SURFACE.
    "capturing": done("tactics.capture.progress", lazy("{cell} ({terrain}) is down to {points} of its 20 points.")),
    "captured": done("tactics.capture.complete", lazy("{unit} captures {cell} ({terrain}).")),
    "cannot_capture": refused("tactics.capture.progress", lazy("Only infantry and bazookas capture.")),
    "no_building": doubted("tactics.capture.progress", lazy("{unit} ends on {cell}, which has no building.")),
    "own_building": doubted("tactics.capture.progress", lazy("{unit} ends on {cell}, which is already yours.")),
    "dived": done("tactics.sub.dive", lazy("{unit} dives."), None),
    "surfaced": done("tactics.sub.dive", lazy("{unit} surfaces."), None),
    "not_a_sub": refused("tactics.sub.dive", lazy("{unit} is not a submarine.")),
    "already_dived": refused("tactics.sub.dive", lazy("{unit} is already under water.")),
    "already_surfaced": refused("tactics.sub.dive", lazy("{unit} is already on the surface.")),
    # FIRE. Besides, once fired: hits.
    "fired": done("tactics.fire.roll", lazy("{unit} fires at {target} ({type}) on {cell}.")),
    "unarmed": refused("tactics.unit.classes", lazy("{unit} has no weapon.")),
    "no_ammo": refused("tactics.supply.ammo", lazy("{unit} has no ammunition.")),
    "moved_indirect": doubted("tactics.fire.indirect", lazy("{unit} cannot move and fire in the same turn.")),
    "no_target": Reason("tactics.fire.fallback", "skipped", "note", lazy("{unit} has no target in sight and range.")),
    "nothing_there": Reason("tactics.fire.fallback", "skipped", "note", lazy("No enemy is in sight on {target}.")),
    "contact_destroyed": Reason("tactics.fire.fallback", "skipped", "note", lazy("{target} was already destroyed.")),
    "contact_gone": doubted("tactics.fire.fallback", lazy("{target} is no longer in sight.")),
    "out_of_range": doubted(
        "tactics.fire.fallback", lazy("{target} is at range {distance} from {cell}, and {unit} fires at range {range}.")
    ),
    "cannot_hurt": doubted("tactics.fire.weapon", lazy("{unit} has no weapon that can hurt {target} there.")),
}
REASONS = Reasons(_BY_CODE)
verdict = REASONS.verdict


def explain(verdict: Verdict) -> str:
    return REASONS.explain(verdict, _worded(verdict))


def remarks(order: Order, verdict: Verdict) -> Iterator[Remark]:
    return REASONS.remarks(order, verdict, _worded(verdict))


def _worded(verdict: Verdict) -> dict[str, str]:
    facts = {name: str(value) for name, value in verdict.facts.items()}
    if "type" in facts:
        facts["type"] = UNIT_NAMES[facts["type"]]()
    if "terrain" in facts:
        facts["terrain"] = TERRAIN_NAMES[facts["terrain"]]()
    if "power" in facts:
        facts["power"] = str(POWER_WORDS[facts["power"]])
    if "cells" in facts:
        facts["cells"] = one_of(facts["cells"].split())
    return facts
