"""Where each land unit goes: every change of post is weighed by what it gains there and gives up here."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.operations.bot import air, lifelines
from rules.operations.bot.intelligence import Threat
from rules.operations.bot.odds import Force, total
from rules.operations.bot.outlook import Outlook
from rules.operations.bot.plan import Plan
from rules.operations.modifiers import allowance, hunger, unit_modifier
from rules.operations.routes import Route, link, reach
from rules.operations.state import Unit
from rules.operations.world import RegionId

Band = int  # a set of units, a bit for each: it is the key of every figure that is kept
PULL = 0.05  # of the usual prize, for each movement point that a unit comes nearer a goal
LEAST_GAIN = 0.02
MOST_MUSTERS = 8


class Muster(NamedTuple):
    gain: float
    region: RegionId
    members: tuple[int, ...]


class Army:
    def __init__(self, plan: Plan) -> None:
        lifelines.weigh(plan)
        self.plan, self.state, self.outlook = plan, plan.state, Outlook(plan)
        self.units = plan.free("land")
        self.forces = [self._force(unit) for unit in self.units]
        self.routes = self._routes()
        self.post = [unit.region for unit in self.units]
        self.bands = dict.fromkeys(self.state.owners, 0)
        self.limits = {id: plan.world.terrain(id).stacking for id in self.bands}  # less what is inside a fortress
        for n, unit in enumerate(self.units):
            if unit.is_inside:
                self.limits[unit.region] -= self.state.kind(unit).stacking
            else:
                self.bands[unit.region] |= 1 << n
        self.committed: set[int] = set()
        remoteness = plan.remoteness()
        stranded = max(remoteness.values(), default=0) + 3
        eagerness = PULL * plan.stakes.usual * (1 if plan.is_pressing else 0.5) * bool(plan.stakes.turns_left)
        self.pull = {id: -eagerness * remoteness.get(id, stranded) for id in self.bands}
        self._worths: dict[tuple[RegionId, Band, RegionId], float] = {}
        self._threats: dict[tuple[RegionId, RegionId], Threat | None] = {}

    def _force(self, unit: Unit) -> Force:
        state = self.state
        force = self.plan.stakes.force(state.kind(unit), unit.hp)
        attack, defence = (unit_modifier(state, unit, stat, unit.region) for stat in ("attack", "defence"))
        return force._replace(
            attack=force.attack + force.units * (attack + hunger(state, unit)),
            defence=force.defence + force.units * (defence + hunger(state, unit)),
            starving=force.worth * bool(unit.unsupplied),
        )

    def _routes(self) -> list[dict[RegionId, Route]]:
        state, plan, known = self.state, self.plan, {}
        routes = []
        for unit in self.units:
            key = unit.region, allowance(state, unit), bool(state.kind(unit).move), unit.is_inside
            if key not in known:
                known[key] = reach(state, [unit]) if plan.plays("movement") else {}
            # Only combat units open a way, and a caretaker's never do.
            last = -1 if plan.may_attack else None
            is_bold = plan.may_attack and state.kind(unit).holds_ground
            own = {
                id: route
                for id, route in known[key].items()
                if (is_bold or all(state.owners[each] == plan.seat for each in route[1:last]))
                and not any(map(self.is_hostile, route[1:-1]))
            }
            routes.append({unit.region: (unit.region,)} | own)
        return routes

    def members(self, band: Band) -> Iterator[int]:
        while band:
            yield (band & -band).bit_length() - 1
            band &= band - 1

    def force(self, band: Band) -> Force:
        return total([self.forces[n] for n in self.members(band)])

    def is_hostile(self, region: RegionId) -> bool:
        return self.plan.intelligence.defenders(region) is not None

    def threat(self, region: RegionId, engaged: RegionId = "") -> Threat | None:
        if (region, engaged) not in self._threats:
            self._threats[region, engaged] = self.plan.intelligence.threat(region, [*self.plan.attacks, engaged])
        return self._threats[region, engaged]

    def worth(self, region: RegionId, band: Band, engaged: RegionId = "") -> float:
        """`engaged` is an enemy stack that would be attacked meanwhile."""
        key = region, band, engaged
        if key not in self._worths:
            self._worths[key] = self._worth(region, band, engaged)
        return self._worths[key]

    def _worth(self, region: RegionId, band: Band, engaged: RegionId) -> float:
        plan, members, force = self.plan, list(self.members(band)), self.force(band)
        threat, pull = self.threat(region, engaged), self.pull[region] * (force.units + len(members)) / 2
        if not self.is_hostile(region):
            diggers = sum(self.forces[n].units for n in members if self.units[n].region == region)
            force = force._replace(defence=force.defence + plan.rules.entrenchment * diggers)
            return pull + self.outlook.holding(region, force, threat)
        ways = [self.routes[n].get(region, ()) for n in members if self.forces[n].units]
        origins = [route[-2] for route in ways if len(route) > 1 and region in self.state.links[route[-2]]]
        edge = sum(link(self.state, origin, region).attack for origin in origins) / max(len(ways), 1)
        edge += plan.rules.concentric_bonus * (len(set(origins)) >= plan.rules.concentric_regions)
        # Both count in the main round only.
        return pull + self.outlook.attacking(region, force._replace(bombs=air.bombs(plan, region)), edge / 2, threat)

    def fits(self, region: RegionId, band: Band) -> bool:
        return sum(self.forces[n].stacking for n in self.members(band)) <= self.limits[region]

    def send(self, n: int, region: RegionId) -> None:
        self.bands[self.post[n]] &= ~(1 << n)
        self.bands[region] |= 1 << n
        self.post[n] = region

    def rethink(self) -> None:
        """The enemy's ways in depend on where the units now stand."""
        self.plan.intelligence.survey({id for id, band in self.bands.items() if self.force(band).units})
        self._worths.clear()
        self._threats.clear()

    def settle(self) -> None:
        """Moves single units for as long as that helps."""
        order = [n for n in range(len(self.units)) if n not in self.committed and len(self.routes[n]) > 1]
        self.plan.rng.shuffle(order)
        for _pass in range(3):
            if not [n for n in order if self._improve(n)]:
                return

    def _improve(self, n: int) -> bool:
        here, bit, bands = self.post[n], 1 << n, self.bands
        best, most = here, self.worth(here, bands[here]) - self.worth(here, bands[here] & ~bit) + LEAST_GAIN
        for there in self.routes[n]:
            if there != here and (there in self.plan.attacks or not self.is_hostile(there)):
                gain = self.worth(there, bands[there] | bit) - self.worth(there, bands[there])
                if gain > most and self.fits(there, bands[there] | bit):
                    best, most = there, gain
        self.send(n, best)
        return best != here

    def muster(self, region: RegionId, candidates: Iterable[int], room: float) -> Muster:
        """The best group for a region. It is built up unit by unit, since the first few may do worse than none."""
        engaged = region if self.is_hostile(region) else ""
        bands, left, chosen = dict(self.bands), list(candidates), list[int]()
        best, spent, before = Muster(0, region, ()), 0.0, self.worth(region, bands[region])
        while left := [n for n in left if self.forces[n].stacking <= room]:
            options = []
            for n in left:
                here, bit = self.post[n], 1 << n
                cost = self.worth(here, bands[here], engaged) - self.worth(here, bands[here] & ~bit, engaged)
                force = self.forces[n]
                # Leaders and guns are no use alone, so the line goes first.
                merit = (force.attack + force.hp) / 8 + (force.bonus + force.openers / 2) * len(chosen) / 3 - 0.5
                options.append((cost - self.pull[region] * (1 + force.units) / 2 - merit, cost, n))
            _rank, cost, n = min(options)
            bands[self.post[n]] &= ~(1 << n)
            bands[region] |= 1 << n
            left.remove(n)
            chosen.append(n)
            spent, room = spent + cost, room - self.forces[n].stacking
            if (gain := self.worth(region, bands[region]) - before - spent) > best.gain:
                best = Muster(gain, region, tuple(chosen))
        return best

    def room(self, region: RegionId) -> float:
        return self.limits[region] - self.force(self.bands[region]).stacking

    def concentrate(self) -> None:
        """Launches the attacks, advances and stands that take several units, the best first."""
        plan, done = self.plan, set(self.plan.attacks)
        for _round in range(MOST_MUSTERS):
            musters = []
            for region in self.bands:
                is_wanted = self.state.holder(region) != plan.seat or self.is_hostile(region) or region in plan.goals
                if is_wanted and region not in done:
                    near = (n for n, routes in enumerate(self.routes) if region in routes and n not in self.committed)
                    found = self.muster(region, (n for n in near if self.post[n] != region), self.room(region))
                    musters.append(found._replace(gain=found.gain * plan.rng.uniform(0.8, 1.2)))
            # One that is not worth it now will hardly be once others have had their pick.
            done |= {each.region for each in musters if each.gain < 5 * LEAST_GAIN}
            best = max(musters, default=None)
            if not best or best.region in done:
                return
            done.add(best.region)
            self.launch(best)

    def launch(self, muster: Muster) -> None:
        for n in muster.members:
            self.send(n, muster.region)
        if self.is_hostile(muster.region):
            self.committed.update(muster.members)
            self.plan.attacks[muster.region] = [self.units[n] for n in muster.members]
            air.support(self.plan, muster.region)
            self._worths.clear()
            self._threats.clear()
