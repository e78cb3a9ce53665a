"""A player of modest ambition: it scouts, takes what is undefended, and keeps its forces fed."""

import random
from collections import Counter

from rules.boards.hexes import Hex
from rules.empires.food import meals, room
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force
from rules.empires.view import View

# The worth of a settlement that scouts can expect to win, from the scouting tables.
_PROMISE = {"river": 0.75, "plains": 0.6, "coast": 0.6, "mountain": 0.4}


def bot(view: View, rng: random.Random) -> str:
    if view.now.stage != "month":
        return ""
    planner = Planner(view, rng)
    forces = sorted(view.realm.forces.values(), key=lambda force: force.provisions)
    return "\n".join(line for force in forces for line in planner.orders_for(force))


class Planner:
    def __init__(self, view: View, rng: random.Random) -> None:
        self.view, self.rng, self.board = view, rng, view.world.board
        self.meals = meals(view)
        self.claimed: set[Hex] = set()
        self.mouths = Counter(force.hex for force in view.realm.forces.values())

    def orders_for(self, force: Force) -> list[str]:
        self.mouths[force.hex] -= 1
        spare = force.provisions - (self.meals[force.id] == "provisions")
        verb, hex = self._choose(force, spare)
        self.mouths[hex if verb == "MOVE" else force.hex] += 1
        lines = [f"HALT {force.id}"] if verb != "MOVE" and force.route else []
        return [*lines, f"{verb} {force.id} {hex}"] if verb else lines

    def _choose(self, force: Force, spare: int) -> tuple[str, Hex]:
        view, here = self.view, force.hex
        if force.mutinied_on == view.now.turn - 1:
            return "", here
        if not spare and not self._feeds(here) and (way := self.board.path(here, self._feeds, self._cost)):
            return "MOVE", way[0]
        if prizes := [hex for hex in self.board.neighbours(here) if self._worth(hex) and self._cost(hex)]:
            prize = max(prizes, key=lambda hex: self._worth(hex) + self.rng.random() / 10)
            self.claimed.add(prize)
            # Scouts claim free land without the force leaving its food; a rival's land has to be walked into.
            stay = self._feeds(here) and len(prizes) > 1
            marches = view.at(prize).owner or not (stay or view.world.tiles[prize].is_difficult or not spare)
            return "MOVE" if marches else "SCOUT", prize
        if way := self.board.path(here, lambda hex: self._worth(hex) > 0, self._cost):
            self.claimed.add(way[-1])
            return "MOVE", way[0]
        return "", here

    def _feeds(self, hex: Hex) -> bool:
        return room(self.view, hex) > self.mouths[hex]

    def _worth(self, hex: Hex) -> float:
        seen = self.view.at(hex)
        if hex in self.claimed or seen.razed or seen.owner == self.view.viewer:
            return 0
        return seen.feeds if seen.settlement else _PROMISE.get(self.view.world.tiles[hex].terrain, 0)

    def _cost(self, hex: Hex) -> int | None:
        seen, tile = self.view.at(hex), self.view.world.tiles[hex]
        if not tile.is_land or seen.owner == INDEPENDENT or (seen.banners and self.view.fog(hex) == "in sight"):
            return None
        if room(self.view, hex):
            return 2
        return 8 if tile.is_difficult else 3
