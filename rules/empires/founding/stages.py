"""The two deadlines of a set-up made by orders."""

from collections.abc import Iterator

from rules.empires.founding.army import Army
from rules.empires.founding.capitals import choose_capitals
from rules.empires.founding.deployment import deploy_realm
from rules.empires.founding.events import ArmiesDeployed
from rules.empires.founding.heralds import publish_armies, publish_map
from rules.empires.founding.realms import provision, raise_army, settle_all
from rules.empires.orders import orders_of, skipped, verdict
from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets
from rules.kernel.verdicts import Impossible

UNITS = "empires.army.units"


def muster(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from choose_capitals(state, sheets, dice)
    yield from settle_all(state, dice)
    # Before there is any army, whose first sight is the deployment.
    yield from publish_map(state)
    for realm in state.realms_in_order():
        army = Army(state.scenario)
        for order in orders_of(sheets, realm.id, "RECRUIT"):
            try:
                army.recruit(order)
            except Impossible as why:
                yield skipped(realm.id, order, why, UNITS)
            else:
                yield verdict(realm.id, order.line, "done", "noted", UNITS)
        yield from raise_army(state, realm, army.forces, [state.banners[realm.id].capital] * len(army.forces), dice)
        yield from provision(state, realm, dice.about(realm.id))


def deploy(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    for realm in state.realms_in_order():
        yield from deploy_realm(state, realm, sheets.get(realm.id, ()))
    yield from publish_armies(state)
    yield ArmiesDeployed(audience=EVERYONE)
