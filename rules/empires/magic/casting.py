"""An equinox: each realm with a high wizard in its capital casts one spell."""

from collections.abc import Generator, Iterator

from rules.boards.hexes import Hex
from rules.empires.diplomacy.breach import break_peace
from rules.empires.magic.aiming import UNAIMED, caster, check_order, check_pacts, harmed, needed, rule_of
from rules.empires.magic.events import SpellCast, SpellSuffered
from rules.empires.magic.spells import EFFECTS, Casting
from rules.empires.magic.tables import BY_STAGE, CASTING
from rules.empires.orders import orders_of, skipped, verdict
from rules.empires.pieces import Force, Unit
from rules.empires.policies import policy
from rules.empires.state import State
from rules.empires.view import View, view
from rules.kernel.dice import TWO_D6, Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

Aims = dict[str, Order]  # by spell; an order leaves it once it has its verdict


def equinox(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    for realm in state.realms_in_order():
        known = view(state, realm.id)
        wizard = caster(known)
        aims: Aims = {}
        for order in orders_of(sheets, realm.id, "CAST"):
            try:
                check_order(known, order)
                if not wizard:
                    raise Impossible("no-wizard")
                aims[order["spell"].lower()] = order
            except Impossible as why:
                yield skipped(realm.id, order, why, CASTING)
        if wizard:
            yield from _cast(state, known, *wizard, aims, dice)
        for order in aims.values():
            yield skipped(realm.id, order, Impossible("other-spell"), CASTING)


def _cast(state: State, known: View, force: Force, wizard: Unit, aims: Aims, dice: Dice) -> Iterator[Event]:
    realm, own, table = force.realm, dice.about(force.realm, "spell"), BY_STAGE[state.now.stage]
    spell, passed_over = own.consult(table), ""
    unwanted = str(policy(known.realm, force, "REROLL")).lower().split()
    if spell in unwanted or not (yield from _has_target(state, known, spell, aims)):
        spell, passed_over = own.consult(table), spell
        if not (yield from _has_target(state, known, spell, aims)):
            yield SpellCast(
                audience=(realm,), rolls=own.shown(), spell=spell, outcome="fizzled", passed_over=passed_over
            )
            return
    if spell in UNAIMED:
        yield SpellCast(audience=(realm,), rolls=own.shown(), spell=spell, outcome="worked", passed_over=passed_over)
        yield from EFFECTS[spell](Casting(state, force, wizard, force.hex, dice, own))
        return

    order = aims.pop(spell)
    hex, needs = order["hex"], needed(known, wizard, order["hex"])
    if own.roll(TWO_D6, CASTING) < needs:
        yield SpellCast(audience=(realm,), spell=spell, outcome="failed", hex=hex, passed_over=passed_over)
        yield verdict(realm, order.line, "failed", "spell-failed", CASTING, own.shown(), needs=needs)
        return
    yield SpellCast(audience=(realm,), spell=spell, outcome="worked", hex=hex, passed_over=passed_over)
    for victim in _victims(state, known, spell, hex):
        yield SpellSuffered(audience=(victim,), caster=realm, spell=spell, hex=hex)
        if state.treaties.stance(realm, victim) != "war":
            yield from break_peace(state, realm, victim, "spell", hex)
    yield from EFFECTS[spell](Casting(state, force, wizard, hex, dice, own))
    yield verdict(realm, order.line, "done", "spell-worked", rule_of(spell), own.shown(), needs=needs)


def _has_target(state: State, known: View, spell: str, aims: Aims) -> Generator[Event, None, bool]:
    """Pacts are judged only for a spell that came up, or a sheet of aims would search out a partner's forces."""
    if order := aims.get(spell):
        try:
            check_pacts(known, order, _victims(state, known, spell, order["hex"]))
        except Impossible as why:
            yield skipped(known.viewer, aims.pop(spell), why, "empires.pact.breach")
    return spell in UNAIMED or spell in aims


def _victims(state: State, known: View, spell: str, hex: Hex) -> list[SeatId]:
    owner = state.lands[hex].owner if hex in state.lands else ""
    besieger = state.sieges[hex].besieger if hex in state.sieges else ""
    return harmed(known, spell, owner, besieger, (force.realm for force in state.forces_at(hex)))
