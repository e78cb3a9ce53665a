"""A land battle, round by round."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.kernel.seats import SeatId
from rules.operations.accounts import Action, Cause, Exit, Modifiers, Nerve, Rally, Round, RoundName
from rules.operations.fight import Fight, Fighter, Pick
from rules.operations.modifiers import matches
from rules.operations.state import EVERYWHERE, Lasting, Unit
from rules.operations.turn import Entry, Turn
from rules.operations.world import RegionId


def is_soldier(one: Fighter) -> bool:
    """A land unit that fights the rounds. Mines have their volley and no more."""
    return one.kind.holds_ground and not one.has("mine")


def _is_in_line(one: Fighter) -> bool:
    return one.fate == "fighting" and is_soldier(one)


class Battle(Fight):
    """`play` decides it. The ships among the units are those that support a landing."""

    def __init__(
        self,
        turn: Turn,
        region: RegionId,
        action: Action,
        units: Sequence[Unit],
        entries: Mapping[str, Entry],
        effects: list[Lasting],
    ) -> None:
        super().__init__(turn, region, action, units)
        self.entries, self.effects = entries, effects
        self.terrain = self.state.world.terrain(region)
        self.sides = self.attacker, self.defender
        soldiers = (one.unit.id for one in self.of(self.attacker, is_soldier))
        self.origins = tuple(dict.fromkeys(entries[id].origin for id in soldiers if id in entries))
        self.spirit = {seat: tuple(pair for pair in self._spirit(seat) if pair[1]) for seat in self.sides}
        self.morale = {seat: max(1, sum(n for _cause, n in self.spirit[seat])) for seat in self.sides}
        self._edges: dict[SeatId, list[tuple[Cause, int]]] = {}
        self.loser: SeatId = ""
        self.exit: Exit = "none"

    def _mean_morale(self, seat: SeatId) -> int:
        morales = [one.kind.morale for one in self.fighters if one.side == seat and is_soldier(one) and one.is_present]
        return sum(morales) // max(1, len(morales))

    def _spirit(self, seat: SeatId) -> Iterator[tuple[Cause, int]]:
        own = self.of(seat, lambda one: one.kind.domain == "land")
        yield "units", self._mean_morale(seat)
        yield "leader", max((one.kind.morale_bonus for one in own), default=0)
        if any(one.has("booster") and one.kind.boosts == "morale" for one in own):
            yield "booster", self.defaults.booster_bonus
        if seat == self.defender and self.action == "field":
            yield "terrain", self.terrain.morale
        if seat == self.defender and len(self.origins) >= self.defaults.encircled_regions:
            yield "concentric", self.defaults.encircled_morale
        # An effect on morale counts once, if it touches any of the side's units.
        yield "effect", sum(
            lasting.effect.n
            for lasting in (*self.state.lasting, *self.effects)
            if lasting.effect.stat == "morale"
            and lasting.until > self.state.half
            and any(
                lasting.unit in ("", one.unit.id) and matches(self.state, lasting.effect, one.unit, self.region)
                for one in own
            )
        )  # fmt: skip

    def _edge(self, seat: SeatId, round: RoundName) -> Iterator[tuple[Cause, int]]:
        """What all the side's land units get, from who is in the fight as the round opens."""
        defaults, other = self.defaults, self.state.enemy_of(seat)

        def count(pick: Pick) -> tuple[int, int]:
            return len(self.of(seat, pick)), len(self.of(other, pick))

        if self.action == "field":
            yield "terrain", self.terrain.attack if seat == self.attacker else self.terrain.defence
        own, enemy = count(lambda one: one.has("armour"))
        if self.terrain.armour and own >= max(1, defaults.armour_ratio * enemy):
            yield "armour", defaults.armour_bonus
        own, enemy = count(lambda one: one.kind.domain == "air")
        if own and not enemy:
            yield "air", defaults.air_bonus
        yield "leader", max((one.kind.combat_bonus for one in self.of(seat)), default=0)
        if self.of(seat, lambda one: one.has("booster") and one.kind.boosts == "factor"):
            yield "booster", defaults.booster_bonus
        own, enemy = count(lambda one: one.has("recon"))
        if round == "main" and own and not enemy:
            yield "recon", defaults.recon_bonus
        if round == "main" and seat == self.attacker and len(self.origins) >= defaults.concentric_regions:
            yield "concentric", defaults.concentric_bonus

    def modifiers(self, one: Fighter, round: RoundName) -> Iterator[tuple[Cause, int]]:
        if one.kind.domain == "land":
            yield from self._edges[one.side]
            if one.side == self.defender and one.unit.is_entrenched:
                yield "entrenched", self.defaults.entrenchment
            if round == "main" and one.side == self.attacker and one.unit.id in self.entries:
                yield "link", self.entries[one.unit.id].modifier
            if round == "pursuit" and one.has("armour"):
                yield "pursuit", self.defaults.pursuit_armour
        yield from super().modifiers(one, round)

    def beyond_cap(self, one: Fighter) -> Modifiers:
        level = self.state.world.regions[self.region].fortress
        if self.action == "assault" and level is not None and one.side == self.defender and one.kind.domain == "land":
            return (("walls", self.defaults.walls[level]),)
        return ()

    def play(self, can_leave: Callable[[list[Unit]], bool]) -> None:
        """`can_leave` says whether those defenders have a way out."""
        openings: dict[RoundName, Pick] = {
            "air": lambda one: one.has("tactical"),
            "artillery": lambda one: one.kind.is_warship or (is_soldier(one) and one.has("artillery")),
            "ambush": self._lies_in_wait,
            "recon": lambda one: is_soldier(one) and one.has("recon"),
        }
        for name, fires in openings.items():
            self._close_round(round := self._round(name, fires))
            for one in (self.fighters[shot.by] for shot in round.shots):
                one.fate = "spent" if one.has("mine") else one.fate
        if not self._has_collapsed():
            self._fight_on(can_leave)
        self._pursue()

    def _fight_on(self, can_leave: Callable[[list[Unit]], bool]) -> None:
        for n in range(1 + self.defaults.extra_rounds):
            round = self._round("further" if n else "main", lambda one: is_soldier(one) or one.has("tactical"))
            for seat in self.sides if n else ():
                self.morale[seat] -= self.defaults.fatigue
            self._close_round(replace(round, rallies=self._test_morale()))
            if self.loser or self._has_had_enough(can_leave):
                return
        self.loser, self.exit = self.attacker, "time"

    def _lies_in_wait(self, one: Fighter) -> bool:
        return one.side == self.defender and (one.has("mine") or (one.has("ambush") and self.terrain.ambush))

    def _round(self, name: RoundName, fires: Pick) -> Round:
        if not any(self.of(seat, fires) for seat in self.sides):
            return Round(name=name)
        self._edges = {seat: list(self._edge(seat, name)) for seat in self.sides}
        round = self.volley(name, fires, _is_in_line)
        return replace(round, nerves=tuple(nerve for seat in self.sides for nerve in self._test_nerves(seat, round)))

    def _close_round(self, round: Round) -> None:
        self.record(replace(round, morale=tuple(self.morale.values())))

    def _test_nerves(self, seat: SeatId, round: Round) -> Iterator[Nerve]:
        defaults = self.defaults
        shaken = self.of(seat, lambda one: one.place in round.hits and 100 * one.hp <= defaults.shaken_at * one.kind.hp)
        for one, die in zip(shaken, self.roll(seat, len(shaken), "operations.battle.panic"), strict=True):
            need = one.kind.morale + defaults.panic_bonus
            if die > need:
                one.fate = "panicked" if die > need + defaults.panic_margin else "demoralised"
            if one.fate == "panicked":
                self.morale[seat] -= defaults.panic_morale
            yield Nerve(one.place, need, die, one.fate)

    def _collapse(self, seat: SeatId) -> bool:
        """A side with nobody left in the line routs, if there is anyone to rout."""
        if self.of(seat, is_soldier):
            return False
        remains = any(one.side == seat and is_soldier(one) and one.is_present for one in self.fighters)
        self.loser, self.exit = seat, "routed" if remains else "destroyed"
        return True

    def _has_collapsed(self) -> bool:
        return any(self._collapse(seat) for seat in self.sides)

    def _test_morale(self) -> tuple[Rally, ...]:
        """The first side to leave loses. One that faces nobody has no cause to."""
        rallies: list[Rally] = []
        for seat in () if self._has_collapsed() else self.sides:
            if self.morale[seat] <= 0:
                rallies.append(Rally(seat, self._mean_morale(seat), self.roll(seat, 1, "operations.battle.rout")[0]))
                routs = rallies[-1].die > rallies[-1].need
                if routs or self.action == "field" or seat == self.attacker:
                    self.loser, self.exit = seat, "routed" if routs else "morale"
                    break
        return tuple(rallies)

    def _has_had_enough(self, can_leave: Callable[[list[Unit]], bool]) -> bool:
        for seat in self.sides if self.action == "field" else (self.attacker,):
            policy = self.state.sides[seat].retreats
            limit = policy.get(self.region, policy.get(EVERYWHERE, self.defaults.retreat_at))
            strength = sum(one.unit.hp for one in self.fighters if one.side == seat and is_soldier(one))
            if 100 * self.lost(seat, is_soldier) < limit * strength:
                continue
            left = [one for one in self.fighters if one.side == seat and one.is_present and one.kind.domain == "land"]
            if seat == self.attacker or can_leave([one.unit for one in left]):
                self.loser, self.exit = seat, "losses"
                return True
        return False

    def _pursue(self) -> None:
        if self.exit != "routed":
            return
        if self.action == "assault" and self.loser == self.defender:
            self.exit = "surrendered"
            return
        self._edges = {seat: list(self._edge(seat, "pursuit")) for seat in self.sides}
        pursuers = self.of(self.state.enemy_of(self.loser), is_soldier)
        self.record(self.volley("pursuit", pursuers.__contains__, lambda one: one.kind.domain == "land"))
