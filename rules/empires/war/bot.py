"""A bot's land campaign: it scouts, takes what is undefended, attacks at good odds, and keeps its forces fed."""

import random
from collections import Counter
from collections.abc import Container

from rules.boards.hexes import Hex, distance
from rules.empires.food import meals, room
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force
from rules.empires.view import View
from rules.empires.war.odds import caution, chances, defence
from rules.empires.war.sieges import SHELTER

# The worth of a settlement that scouts can expect to win, from the scouting tables.
_PROMISE = {"river": 0.75, "plains": 0.6, "coast": 0.6, "mountain": 0.4}
GOOD_ODDS = 50  # percent to win outright
FARTHEST = 6  # hexes
LONGEST_SIEGE = 4  # months


def temperament(view: View, rng: random.Random) -> list[str]:
    """Policies, chosen once, so that bots do not all fight alike."""
    if view.realm.policies:
        return []
    chances_of = {"PERIL": 0.6, "EXECUTE": 0.4, "MERCY": 0.15}
    choices = [f"{key} {'YES' if rng.random() < chance else 'NO'}" for key, chance in chances_of.items()]
    return [f"POLICY REALM {choice}" for choice in (*choices, "PURSUE 110", "BESIEGE 80", "SALLY 120")]


def marches(view: View, rng: random.Random, busy: Container[str]) -> list[str]:
    campaign = Campaign(
        view, rng, [force for force in view.realm.forces.values() if force.id not in busy and not force.inside]
    )
    campaign.press_sieges()
    campaign.guard_the_capital()
    campaign.recall_the_wizard()
    campaign.attack()
    campaign.expand()
    return campaign.lines


class Campaign:
    """Each step gives orders to some of the forces that are still free."""

    def __init__(self, view: View, rng: random.Random, forces: list[Force]) -> None:
        self.view, self.rng, self.board = view, rng, view.world.board
        self.free, self.lines = forces, list[str]()
        self.meals = meals(view)
        self.claimed = set(view.sieges)
        self.mouths = Counter(force.hex for force in view.realm.forces.values())
        self._open: dict[Hex, bool] = {}  # each force's search asks again

    def press_sieges(self) -> None:
        for hex, siege in self.view.sieges.items():
            forces = [force for force in self.free if force.hex == hex]
            known = defence(self.view, hex)
            if siege.besieger != self.view.viewer or not forces:
                continue
            odds = chances(self.view, forces, hex, known.points, assault=True).win if known and known.points else 100
            is_starving = not any(self.meals[force.id] for force in forces)
            if odds >= (
                GOOD_ODDS - 20 if is_starving or self.view.now.month == self.view.scenario.months else GOOD_ODDS
            ):
                self.lines += [f"ASSAULT {force.id}" for force in forces]
            elif siege.months >= LONGEST_SIEGE:
                continue
            for force in forces:
                self._order(force, "", hex)

    def guard_the_capital(self) -> None:
        capital = self.view.banners[self.view.viewer].capital
        is_threatened = any(
            self._foes(hex) and self.view.fog(hex) == "in sight" for hex in self.board.neighbours(capital)
        )
        near = [force for force in self.free if distance(force.hex, capital) <= 1]
        if is_threatened and near and self.view.holds(capital) and capital not in self.view.sieges:
            guard = min(near, key=lambda force: (force.hex != capital, force.points))
            self._order(guard, "" if guard.hex == capital else "MOVE", capital)

    def recall_the_wizard(self) -> None:
        """He has to be in the capital to cast the autumn spell, and is worth a short walk."""
        view, capital = self.view, self.view.banners[self.view.viewer].capital
        months_left = view.scenario.months - view.now.month + 1
        if view.now.year == view.scenario.years or months_left > 2 or not room(view, capital):
            return
        for force in self.free:
            if any(unit.wizard and unit.level >= 3 for unit in force.characters):
                way = self.board.path(force.hex, capital.__eq__, self._cost)
                if way is not None and len(way) <= months_left and (len(way) == months_left or months_left == 1):
                    self._order(force, "MOVE" if way else "", way[0] if way else capital)
                return

    def attack(self) -> None:
        beside = (hex for force in self.free for hex in self.board.neighbours(force.hex) if self._may_enter(hex))
        for hex in sorted(dict.fromkeys(beside), key=lambda hex: -self._prize(hex)):
            known, siege = defence(self.view, hex), self.view.sieges.get(hex)
            near = [force for force in self.free if distance(force.hex, hex) == 1 and self._can_scout(force)]
            near.sort(key=lambda force: -force.points)
            if known is None or not near or not self._prize(hex) or (siege and siege.besieger == self.view.viewer):
                continue
            if known.points is None:
                # The scouts count first, and it only goes in against fewer.
                if self._prize(hex) >= 1:
                    self._strike(near[:2], hex, f" UNDER {caution(*near[:2])}")
            elif enough := next(
                (near[:n] for n in range(1, len(near) + 1) if self._would_win(near[:n], hex, known.points)), None
            ):
                self._strike(enough, hex, f" UNDER {sum(force.points for force in enough) + 1}")

    def expand(self) -> None:
        for force in sorted(self.free, key=lambda force: force.provisions):
            self.mouths[force.hex] -= 1
            verb, hex = self._choose(force, force.provisions - (self.meals[force.id] == "provisions"))
            self.mouths[force.hex] += 1
            self._order(force, verb, hex)

    def _choose(self, force: Force, spare: int) -> tuple[str, Hex]:
        here = force.hex
        if not self._can_scout(force):
            return "", here
        prize, way = self._best_prize(force)
        finds_food = len(way) == 1 and self.view.at(prize).feeds > 0
        if (
            not spare
            and not self._feeds(here)
            and not finds_food
            and (home := self.board.path(here, self._feeds, self._cost))
        ):
            return "MOVE", home[0]
        if not way:
            return "", here
        if defence(self.view, prize) is None:
            self.claimed.add(prize)
        elif len(way) == 1:
            return "SCOUT", prize
        if len(way) > 1 or self.view.at(prize).owner:
            return "MOVE", way[0]
        # Scouts claim free land without the force leaving its food.
        has_more = sum(self._worth(force, hex) > 0 for hex in self.board.neighbours(here)) > 0
        stays = (self._feeds(here) and has_more) or self.view.world.tiles[prize].is_difficult or not spare
        return "SCOUT" if stays else "MOVE", prize

    def _best_prize(self, force: Force) -> tuple[Hex, list[Hex]]:
        best, most = force.hex, 0.0
        for hex, steps in self.board.spread([force.hex], self._may_enter):
            if steps > FARTHEST and most:
                break
            if steps and (worth := self._worth(force, hex) * self.rng.uniform(1, 1.1) / steps**1.5) > most:
                best, most = hex, worth
        way = self.board.path(force.hex, best.__eq__, lambda hex: 1 if hex == best else self._cost(hex))
        return best, way or []

    def _worth(self, force: Force, hex: Hex) -> float:
        if hex in self.claimed or not self._may_enter(hex):
            return 0
        known = defence(self.view, hex)
        if known is None:
            return self._prize(hex)
        # Worth coming up to: a second force may join in.
        return self._prize(hex) / 3 if (known.points or 0) < 1.3 * force.points else 0

    def _prize(self, hex: Hex) -> float:
        view, seen = self.view, self.view.at(hex)
        if hex == view.banners[view.viewer].capital and (not view.holds(hex) or hex in view.sieges):
            return 10
        if view.holds(hex):
            return 2 * seen.feeds if hex in view.sieges else 0
        if seen.razed or seen.is_allied or (seen.owner in view.banners and view.stance(seen.owner) != "war"):
            return 0
        if seen.settlement is None:
            return _PROMISE.get(view.world.tiles[hex].terrain, 0)
        # What is taken from a rival counts twice, and barren land links the rest.
        return (seen.feeds or 0.1) * (1 if seen.owner in ("", INDEPENDENT) else 1.5)

    def _would_win(self, forces: list[Force], hex: Hex, points: int) -> bool:
        shelters = self.view.at(hex).settlement in SHELTER and not self.view.holds(hex)
        if shelters and 1.2 * points < sum(force.points for force in forces):
            return self.view.now.month < self.view.scenario.months
        return chances(self.view, forces, hex, points).win >= GOOD_ODDS

    def _strike(self, forces: list[Force], hex: Hex, condition: str) -> None:
        self.claimed.add(hex)
        tactic = self.rng.choice(["ATTACK", "ENVELOP", "ENVELOP"])
        for force in forces:
            self.lines += [f"TACTIC {force.id} {tactic}"] if force.tactic != tactic.lower() else []
            self._order(force, "MOVE", hex, condition)

    def _order(self, force: Force, verb: str, hex: Hex, condition: str = "") -> None:
        self.free = [other for other in self.free if other is not force]
        if verb == "MOVE":
            self.mouths.update({force.hex: -1, hex: 1})
            # Without a condition, a march would blunder into whatever its scouts found.
            self.lines.append(f"MOVE {force.id} {hex}{condition or f' UNDER {caution(force)}'}")
            return
        self.lines += [f"HALT {force.id}"] if force.route else []
        self.lines += [f"{verb} {force.id} {hex}"] if verb else []

    def _can_scout(self, force: Force) -> bool:
        return force.mutinied_on != self.view.now.turn - 1

    def _feeds(self, hex: Hex) -> bool:
        return room(self.view, hex) > self.mouths[hex]

    def _foes(self, hex: Hex) -> bool:
        return any(self.view.stance(realm) == "war" for realm in self.view.at(hex).banners)

    def _may_enter(self, hex: Hex) -> bool:
        if hex not in self._open:
            seen = self.view.at(hex)
            is_barred = any(self.view.stance(realm) == "peace" for realm in (seen.owner, *seen.banners))
            self._open[hex] = self.view.world.is_land(hex) and not is_barred
        return self._open[hex]

    def _cost(self, hex: Hex) -> int | None:
        seen = self.view.at(hex)
        is_held = (seen.owner == INDEPENDENT and seen.feeds and not seen.is_allied) or (
            self._foes(hex) and self.view.fog(hex) == "in sight"
        )
        if is_held or not self._may_enter(hex):
            return None
        if room(self.view, hex):
            return 2
        return 8 if self.view.world.tiles[hex].is_difficult else 3
