"""Every reason that a verdict can give. The names in braces are its facts.

Each is worded to read as well on a receipt, where it is foreseen, as in a report.
"""

from typing import Literal, NamedTuple

from rules.kernel.events import Verdict
from rules.kernel.languages import Phrase, one_of
from rules.kernel.ruleset import Severity
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.tactics.names import POWER_WORDS, TERRAIN_NAMES, UNIT_NAMES
from rules.tactics.texts import lazy


class Reason(NamedTuple):
    rule: str
    outcome: Literal["done", "failed", "skipped"]
    severity: Severity | None  # on a receipt
    text: Phrase
    fix: Phrase | None = None


def _done(rule: str, text: Phrase, severity: Severity | None = "note") -> Reason:
    return Reason(rule, "done", severity, text)


def _refused(rule: str, text: Phrase, fix: Phrase | None = None) -> Reason:
    return Reason(rule, "skipped", "error", text, fix)


def _doubted(rule: str, text: Phrase, fix: Phrase | None = None) -> Reason:
    """The line stays on the sheet, since a change to another may mend it."""
    return Reason(rule, "skipped", "warning", text, fix)


REASONS: dict[str, Reason] = {
    # Any order.
    "not_your_turn": _refused(
        "tactics.turn.sequence",
        lazy("It is not your turn."),
        lazy("Send your orders in answer to the report that opens it."),
    ),
    "side_out": _refused("tactics.victory.rout", lazy("Your side is out of the game.")),
    "game_over": Reason("tactics.victory.hq", "skipped", "note", lazy("The game is over before this order.")),
    "no_unit": _refused("tactics.turn.failures", lazy("You have no unit {unit}.")),
    "no_cell": _refused("tactics.map.grid", lazy("The map has no cell {cell}.")),
    "just_built": _refused("tactics.funds.buy", lazy("{unit} is new, and acts from your next turn.")),
    "is_aboard": _doubted("tactics.transport.cargo", lazy("{unit} is aboard {transport}.")),
    "just_unloaded": _doubted("tactics.transport.unload", lazy("Once set down, {unit} is done for this turn.")),
    "has_unloaded": _doubted("tactics.transport.unload", lazy("Once it has unloaded, {unit} is done for this turn.")),
    "has_acted": _doubted("tactics.fire.direct", lazy("{unit} has already acted this turn.")),
    "was_ambushed": _doubted("tactics.move.ambush", lazy("{unit} was ambushed, and loses its other orders.")),
    # GENERAL, POWER and REPAIR.
    "general_chosen": _done("tactics.general.choice", lazy("Your general is {power}."), None),
    "no_generals": _refused("tactics.setup.options", lazy("This game has no generals.")),
    "power_used": _done("tactics.general.powers", lazy("{power} is in force until your next turn.")),
    "power_spent": _refused("tactics.general.meter", lazy("A power can only be used once a turn.")),
    "meter_low": _refused(
        "tactics.general.meter",
        lazy("Your meter is at {meter}, and a power takes {cost}."),
        lazy("Each enemy that you destroy adds its cost."),
    ),
    "repairs_on": _done("tactics.funds.repair", lazy("From your next turn, {unit} takes repairs."), None),
    "repairs_off": _done("tactics.funds.repair", lazy("From your next turn, {unit} takes no repairs."), None),
    # BUY. Besides: unit and cell.
    "bought": _done("tactics.funds.buy", lazy("{type} costs {cost}, which leaves {funds}.")),
    "nothing_built": _refused("tactics.setup.war", lazy("No unit is built during this game.")),
    "too_early": _refused("tactics.setup.conquest", lazy("Units are bought from your first turn, not in the set-up.")),
    "no_carriers": _refused("tactics.setup.options", lazy("This game has no carriers.")),
    "outside_zone": _refused("tactics.setup.war", lazy("{cell} is outside your zone.")),
    "cannot_stand": _refused("tactics.terrain.costs", lazy("{type} cannot be placed on {cell} ({terrain}).")),
    "no_factory": _refused(
        "tactics.funds.buy",
        lazy("You have no {terrain} on {cell}, which this unit needs."),
        lazy("Use {cells}."),
    ),
    "no_such_factory": _refused("tactics.funds.buy", lazy("You have no {terrain}, which this unit needs.")),
    "cell_taken": _refused("tactics.funds.buy", lazy("A unit stands on {cell}, and buying comes before moving.")),
    "funds_low": _refused("tactics.funds.buy", lazy("{type} costs {cost}, and you have {funds} left.")),
    "funds_spent": _refused(
        "tactics.funds.buy",
        lazy("{type} costs {cost}, and your other purchases leave {funds}."),
        lazy("To drop a purchase, send CANCEL followed by its line."),
    ),
    # MOVE and LOAD. A route is its cells, from the first, with spaces between them.
    "moved": _done("tactics.move.path", lazy("Route: {route}.")),
    "out_of_points": _done("tactics.move.cost", lazy("Route: {route}. {unit} has no points left to reach {goal}.")),
    "met_friend": _done(
        "tactics.move.stacking", lazy("Route: {route}. {unit} stops short, as {other} stands on {goal}."), "warning"
    ),
    "met_enemy": _done("tactics.move.path", lazy("Route: {route}. {unit} stops short of the enemy on {goal}.")),
    "ambushed": Reason(
        "tactics.move.ambush", "failed", "warning", lazy("Route: {route}. {unit} is ambushed by the enemy on {goal}.")
    ),
    "already_there": _done("tactics.move.path", lazy("{unit} is already on {cell}.")),
    "no_room": _doubted("tactics.move.stacking", lazy("{unit} stays on {cell}, as another unit stands on {goal}.")),
    "too_slow": _doubted("tactics.move.cost", lazy("{unit} stays on {cell}: it lacks the points to enter {goal}.")),
    "has_moved": _doubted("tactics.move.cost", lazy("{unit} has already moved this turn.")),
    "no_fuel": _refused("tactics.supply.fuel", lazy("{unit} has no fuel.")),
    "impassable": _refused("tactics.terrain.costs", lazy("{unit} cannot enter {cell} ({terrain}).")),
    "no_route": _refused("tactics.move.path", lazy("Terrain or enemies bar every way from {cell} to {goal}.")),
    "loaded": _done("tactics.transport.load", lazy("Route: {route}. {unit} goes aboard {transport}.")),
    "transport_full": _done(
        "tactics.transport.load", lazy("{transport} is full, so {unit} only moves. Route: {route}."), "warning"
    ),
    "transport_far": _done(
        "tactics.transport.load", lazy("{transport} is too far, so {unit} only moves. Route: {route}."), "warning"
    ),
    "no_seat": _doubted("tactics.transport.load", lazy("{transport} is full, and {unit} stays on {cell}.")),
    "cannot_carry": _refused(
        "tactics.transport.load",
        lazy("{transport} cannot carry {unit}."),
        lazy("Name the passenger first, then the transport."),
    ),
    "transport_moved": _doubted(
        "tactics.transport.load",
        lazy("{transport} moves before this line, so nothing can board it."),
        lazy("To put its move last, send CANCEL MOVE {transport}, then the move again."),
    ),
    # UNLOAD.
    "unloaded": _done("tactics.transport.unload", lazy("{transport} sets {unit} down on {cell}.")),
    "not_aboard": _doubted(
        "tactics.transport.unload", lazy("{unit} is not aboard a transport."), lazy("Name the passenger.")
    ),
    "nested": _doubted(
        "tactics.transport.nested", lazy("{unit} cannot leave {transport} until the turn after that is set down.")
    ),
    "no_landing": _doubted("tactics.transport.unload", lazy("{transport} must be on a beach or in a port to unload.")),
    "stays_aboard": _doubted(
        "tactics.transport.unload",
        lazy("{unit} stays aboard: it needs a free cell next to {cell} that it can enter."),
    ),
    # CAPTURE, DIVE and SURFACE.
    "capturing": _done("tactics.capture.progress", lazy("{cell} ({terrain}) is down to {points} of its 20 points.")),
    "captured": _done("tactics.capture.complete", lazy("{unit} captures {cell} ({terrain}).")),
    "cannot_capture": _refused("tactics.capture.progress", lazy("Only infantry and bazookas capture.")),
    "no_building": _doubted("tactics.capture.progress", lazy("{unit} ends on {cell}, which has no building.")),
    "own_building": _doubted("tactics.capture.progress", lazy("{unit} ends on {cell}, which is already yours.")),
    "dived": _done("tactics.sub.dive", lazy("{unit} dives."), None),
    "surfaced": _done("tactics.sub.dive", lazy("{unit} surfaces."), None),
    "not_a_sub": _refused("tactics.sub.dive", lazy("{unit} is not a submarine.")),
    "already_dived": _refused("tactics.sub.dive", lazy("{unit} is already under water.")),
    "already_surfaced": _refused("tactics.sub.dive", lazy("{unit} is already on the surface.")),
    # FIRE. Besides, once fired: hits.
    "fired": _done("tactics.fire.roll", lazy("{unit} fires at {target} ({type}) on {cell}.")),
    "unarmed": _refused("tactics.unit.classes", lazy("{unit} has no weapon.")),
    "no_ammo": _refused("tactics.supply.ammo", lazy("{unit} has no ammunition.")),
    "moved_indirect": _doubted("tactics.fire.indirect", lazy("{unit} cannot move and fire in the same turn.")),
    "no_target": Reason("tactics.fire.fallback", "skipped", "note", lazy("{unit} has no target in sight and range.")),
    "nothing_there": Reason("tactics.fire.fallback", "skipped", "note", lazy("No enemy is in sight on {target}.")),
    "contact_destroyed": Reason("tactics.fire.fallback", "skipped", "note", lazy("{target} was already destroyed.")),
    "contact_gone": _doubted("tactics.fire.fallback", lazy("{target} is no longer in sight.")),
    "out_of_range": _doubted(
        "tactics.fire.fallback", lazy("{target} is at range {distance} from {cell}, and {unit} fires at range {range}.")
    ),
    "cannot_hurt": _doubted("tactics.fire.weapon", lazy("{unit} has no weapon that can hurt {target} there.")),
}


def verdict(side: SeatId, order: Order, reason: str, **facts: str | int) -> Verdict:
    known = REASONS[reason]
    return Verdict(
        audience=(side,), order=order.line, outcome=known.outcome, reason=reason, rule=known.rule, facts=facts
    )


def explain(verdict: Verdict) -> str:
    return REASONS[verdict.reason].text(**_in_words(verdict))


def advise(verdict: Verdict) -> str:
    fix = REASONS[verdict.reason].fix
    return fix(**_in_words(verdict)) if fix else ""


def _in_words(verdict: Verdict) -> dict[str, str]:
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
