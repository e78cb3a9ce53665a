"""Every reason that a verdict can give. The names in braces are its facts.

Each is worded to read as well on a receipt, where it is foreseen, as in a report. A fact that is a length is in
millimetres, and a point is as an order gives it.
"""

from collections.abc import Iterator

from rules.boards.table import CM
from rules.kernel.events import Verdict
from rules.kernel.languages import decimal
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Reason, Reasons, done, doubted, failed, refused
from rules.skirmish.texts import lazy
from rules.skirmish.verbs import MOUNT_WORDS, OPTION_WORDS, TYPE_WORDS

REASONS = Reasons(
    {
        # Any order.
        "not_your_turn": refused(
            "skirmish.turn.sequence",
            lazy("It is not your turn."),
            lazy("Send your orders in answer to the report that opens it."),
        ),
        "no_unit": refused("skirmish.turn.sequence", lazy("You have no unit {unit}.")),
        "unit_gone": doubted("skirmish.turn.sequence", lazy("{unit} is no longer on the table.")),
        "off_table": refused("skirmish.table.measure", lazy("{point} is off the table, which ends at {corner}.")),
        "barred": refused("skirmish.terrain.impassable", lazy("{point} is in an area that {type} cannot enter.")),
        "no_ap": doubted("skirmish.turn.points", lazy("{unit} has no AP left.")),
        "is_aboard": doubted(
            "skirmish.transport.board", lazy("{unit} is aboard {transport}."), lazy("UNLOAD it first.")
        ),
        # The set-up.
        "bought": done("skirmish.setup.forces", lazy("{unit} at {point}. Cost: {cost}. Left: {funds}.")),
        "placed": done("skirmish.campaign.reinforce", lazy("{unit} stands at {point}.")),
        "refilled": done(
            "skirmish.campaign.reinforce",
            lazy("{unit} is back to {strength} figures, for {cost} points. Points left: {funds}."),
        ),
        "too_dear": refused("skirmish.setup.forces", lazy("This costs {cost} points, and you have {funds} left.")),
        "outside_zone": refused("skirmish.setup.forces", lazy("{point} is outside your zone."), lazy("Try {hint}.")),
        "no_room": refused("skirmish.table.bases", lazy("There is no room for {type} at {point}.")),
        "bad_option": refused("skirmish.unit.table", lazy("{type} cannot have {option}.")),
        "two_sidearms": refused("skirmish.melee.weapons", lazy("A unit has only one weapon for close combat.")),
        "has_leader": refused("skirmish.unit.leader", lazy("A side has only one leader.")),
        "too_many": refused("skirmish.setup.forces", lazy("A side has at most {most} units.")),
        "already_placed": refused("skirmish.campaign.reinforce", lazy("{unit} is already on the table.")),
        "at_full_strength": refused("skirmish.campaign.reinforce", lazy("{unit} is at full strength.")),
        # MOVE.
        "moved": done(
            "skirmish.move.path", lazy("{unit} moves {distance} cm to {point}, for {ap} AP. AP left: {left}.")
        ),
        "moved_short": done(
            "skirmish.move.path", lazy("{unit} runs out of AP at {point}, {short} cm short."), "warning"
        ),
        "moved_near": done(
            "skirmish.move.path",
            lazy(
                "{unit} has no room farther on, and stops at {point}, {short} cm short, for {ap} AP. AP left: {left}."
            ),
        ),
        "surprised": Reason(
            "skirmish.move.contact",
            "failed",
            "warning",
            lazy("{unit} sees an enemy close by, and halts at {point}. AP left: {left}."),
        ),
        "bumped": failed(
            "skirmish.move.contact", lazy("{unit} runs into an enemy, and halts at {point}. AP left: {left}.")
        ),
        "halted": doubted("skirmish.move.contact", lazy("{unit} has met the enemy, and moves no farther this turn.")),
        "no_route": refused("skirmish.terrain.impassable", lazy("{unit} has no way to {point}.")),
        "already_there": doubted("skirmish.move.path", lazy("{unit} is already at {point}.")),
        "hemmed_in": doubted("skirmish.move.path", lazy("{unit} has no room to move that way.")),
        # FIRE and MELEE. A receipt adds its forecast to the first two.
        "fired": done("skirmish.fire.volley", lazy("{unit} fires at {targets}. AP left: {left}.")),
        "fought": done("skirmish.melee.attack", lazy("{unit} assaults {targets}. AP left: {left}.")),
        "unarmed": refused("skirmish.unit.transport-gun", lazy("{unit} has no weapon.")),
        "no_such_weapon": refused(
            "skirmish.fire.weapon", lazy("{unit} has no {weapon}."), lazy("Leave the weapon out.")
        ),
        "no_melee": refused("skirmish.melee.weapons", lazy("{unit} is a vehicle, and cannot fight in close combat.")),
        "flame_out": refused(
            "skirmish.weather.blizzard", lazy("Flamers cannot fire in a blizzard."), lazy("They can still use MELEE.")
        ),
        "not_in_sight": doubted("skirmish.fire.volley", lazy("{target} is not in sight.")),
        "no_target": Reason(
            "skirmish.fire.fallback",
            "skipped",
            "note",
            lazy("{unit} has no target that it can attack, and spends no AP."),
        ),
        "cannot_harm": doubted("skirmish.fire.table", lazy("{unit} cannot harm {target} this way.")),
        "out_of_range": doubted(
            "skirmish.fire.volley", lazy("{target} is {distance} cm away, and {unit} reaches {range} cm.")
        ),
        "too_close": doubted(
            "skirmish.fire.volley", lazy("{target} is {distance} cm away, and {unit} needs at least {range} cm.")
        ),
        "no_line_of_sight": doubted("skirmish.terrain.sight", lazy("{unit} has no line of sight to {target}.")),
        "not_astern": doubted("skirmish.fire.flamer", lazy("Flamers can harm {target} only from behind.")),
        "no_run": doubted("skirmish.melee.attack", lazy("{unit} has no straight run at {target}.")),
        # LOAD, UNLOAD and WITHDRAW.
        "loaded": done("skirmish.transport.board", lazy("{unit} boards {transport}. AP left: {left}.")),
        "cannot_ride": refused("skirmish.transport.seats", lazy("{unit} cannot ride: only units on foot can.")),
        "not_a_transport": refused("skirmish.transport.seats", lazy("{transport} has no seats.")),
        "no_seat": doubted("skirmish.transport.seats", lazy("{transport} is full.")),
        "too_far": doubted(
            "skirmish.transport.board", lazy("{transport} is {distance} cm away, and must be within {range} cm.")
        ),
        "no_way": doubted("skirmish.transport.board", lazy("An impassable area lies between {transport} and {point}.")),
        "unloaded": done("skirmish.transport.board", lazy("{unit} gets down at {point}. AP left: {left}.")),
        "unloaded_near": done(
            "skirmish.transport.board",
            lazy("{unit} gets down at {point}, as near as it can from {transport}. AP left: {left}."),
            "warning",
        ),
        "not_aboard": doubted("skirmish.transport.board", lazy("{unit} is not aboard a transport.")),
        "no_footing": doubted("skirmish.transport.board", lazy("{unit} has no room to get down from {transport}.")),
        "withdrew": done("skirmish.victory.withdraw", lazy("{unit} leaves this battle for good.")),
        "not_in_zone": doubted("skirmish.victory.withdraw", lazy("{unit} is not in your zone.")),
    }
)
verdict = REASONS.verdict

_LENGTHS = ("distance", "short", "range")
_WORDS = {"type": TYPE_WORDS, "option": OPTION_WORDS, "weapon": MOUNT_WORDS}


def _worded(verdict: Verdict) -> dict[str, str]:
    facts = verdict.facts
    lengths = {name: decimal(int(facts[name]) / CM) for name in _LENGTHS if name in facts}
    return lengths | {name: str(words[str(facts[name])]) for name, words in _WORDS.items() if name in facts}


def explain(verdict: Verdict) -> str:
    return REASONS.explain(verdict, _worded(verdict))


def remarks(order: Order, verdict: Verdict) -> Iterator[Remark]:
    return REASONS.remarks(order, verdict, _worded(verdict))
