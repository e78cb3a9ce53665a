"""What it is worth to end the half-turn with some force in a region."""

from rules.operations.bot.intelligence import Threat
from rules.operations.bot.lifelines import HUNGER, fed
from rules.operations.bot.odds import SHIELDED, Force, forecast
from rules.operations.bot.plan import Plan
from rules.operations.bot.stakes import toll
from rules.operations.tables import BESIEGERS, Terrain
from rules.operations.world import RegionId

BLOW = 0.7  # the chance that a stack which can strike at a region picks that one
WALLED = 0.55  # the share of a fortress's points that is at risk when the enemy reaches its gates
STUBBORN = 1.1  # how much longer defenders hold on in a region that scores
_BREACH = Terrain()  # in an assault, the walls take the place of the ground


class Outlook:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.state, self.stakes = plan, plan.state, plan.stakes
        self.fed = fed(plan)
        # A side that is behind when time runs short has nothing to save its men for.
        self.thrift = 0.7 + 0.3 * self.stakes.future if plan.stakes.lead <= 0 else 1.0
        # After the last half-turn there is no reply to fear.
        self.is_last = not self.stakes.turns_left and plan.view.half % 2 == 0

    def holding(self, region: RegionId, force: Force, threat: Threat | None) -> float:
        """With no enemy in the field there."""
        plan, state = self.plan, self.state
        is_walled = region in state.fortresses
        if not force.units:
            if state.owners[region] != plan.seat or state.is_besieged(region):
                return -force.worth / SHIELDED
            prize = self.stakes.prize(region)
        elif is_walled and state.holder(region) == plan.enemy:
            prize = self.stakes.ground[region] + max(self.siege(region, force), self.assault(region, force))
        else:
            prize = self.stakes.prize(region)
        hunger = 0 if region in self.fed or not self.stakes.turns_left else HUNGER * (force.worth + force.starving)
        if not threat or self.is_last:
            return prize - hunger
        at_risk = prize - (1 - WALLED) * self.stakes.points[region] * (is_walled and state.holder(region) == plan.seat)
        if not force.units:
            return prize - hunger - threat.likelihood * (at_risk + force.worth / SHIELDED)
        odds = forecast(threat.force, force, plan.world.terrain(region), plan.rules, threat.edge)
        exchange = toll(force, odds.defender_loss) - toll(threat.force, odds.attacker_loss)
        # The enemy attacks if it pays, and now and then when it does not.
        harm = max(odds.chance * at_risk + exchange, 0.5 * odds.chance * at_risk)
        return prize - hunger - BLOW * threat.likelihood * harm

    def attacking(self, region: RegionId, force: Force, edge: float, threat: Threat | None) -> float:
        plan, defenders = self.plan, self.plan.intelligence.stacks[region]
        if not force.units:
            return -force.worth / SHIELDED
        # Most defenders have had time to dig in.
        defenders = defenders._replace(defence=defenders.defence + 0.6 * plan.rules.entrenchment * defenders.units)
        if self.stakes.points[region]:
            defenders = defenders._replace(hp=STUBBORN * defenders.hp)
        odds = forecast(force, defenders, plan.world.terrain(region), plan.rules, edge)
        survivors = force._replace(hp=force.hp * (1 - 0.8 * odds.attacker_loss), bombs=0)
        won = self.holding(region, survivors, threat)
        if self.state.holder(region) == plan.seat:  # a relief: the fortress may hold out anyway
            won -= (1 - WALLED) * self.stakes.points[region]
        pursuit = 0.1 * defenders.worth
        losses = toll(defenders, odds.defender_loss) - self.thrift * toll(force, odds.attacker_loss)
        return odds.chance * (won + pursuit) + losses

    def siege(self, region: RegionId, force: Force) -> float:
        if force.units < BESIEGERS:
            return 0
        rules, place, rolls = self.plan.rules, self.plan.world.regions[region], self.state.fortresses[region].rolls
        modifier = rules.siege_artillery * (force.openers > 0)
        modifier += rules.siege_sea_supply * ("port" in place.structures and not self.plan.free("sea"))
        holds_out, worth = 1.0, 0.0
        for wait in range(min(4, self.stakes.turns_left + 1)):
            fatigue = rules.siege_fatigue * min(rolls + wait, rules.siege_fatigue_rolls)
            chance = max(0, min(((place.fortress or 0) + 1 - modifier - fatigue) / 10, 1))
            worth += holds_out * chance * 0.85**wait
            holds_out *= 1 - chance
        return worth * (self.stakes.points[region] + self.plan.intelligence.inside(region).worth)

    def assault(self, region: RegionId, force: Force) -> float:
        inside = self.plan.intelligence.inside(region)
        odds = forecast(force, inside, _BREACH, self.plan.rules)
        # One that fails only puts the siege back by a turn.
        won = odds.chance * (self.stakes.points[region] + inside.worth)
        later = (1 - odds.chance) * 0.6 * self.siege(region, force) * bool(self.stakes.turns_left)
        return won + later - self.thrift * toll(force, odds.attacker_loss)
