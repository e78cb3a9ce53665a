"""What a scenario's tables say of each other, turned into ids. Case and accents make no difference."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from rules.kernel.languages import one_of
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatId
from rules.kernel.words import key as folded
from rules.kernel.words import nearest
from rules.operations.scenario import BOTH, ENEMY, OWN, TARGET, Card, Condition, Effect, Incident, Option, Scenario
from rules.operations.tables import LinkKind, Terrain, UnitType
from rules.operations.texts import _, say, spellings
from rules.operations.verbs import ALL, OFF, ON
from rules.operations.world import RegionId

_LISTED = 12  # names at most, in an error
_LONGEST = 40
# A region's name is typed in orders, where these mean something else.
_TAKEN = re.compile("|".join([r"[RUCE]?\d+", folded(TARGET), *ALL.keys, *ON.keys, *OFF.keys]))
_NEEDS = {"modify": "stat", "reinforce": "type", "set_link": "kind", "set_flag": "flag"}


class Register:
    """Things of one kind, by each of their names."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[str, str]] = {}

    @classmethod
    def of(cls, ids: Iterable[str]) -> Self:
        register = cls()
        register._found = {folded(id): (id, id) for id in ids}
        return register

    def add(self, key: str, name: str, id: str) -> None:
        if not folded(name):
            raise ScenarioError(key, _("This needs a letter or a digit."))
        if self._found.setdefault(folded(name), (name, id))[1] != id:
            raise ScenarioError(key, _("“{name}” is given twice.", name=name))

    def find(self, key: str, name: str) -> str:
        if found := self._found.get(folded(name)):
            return found[1]
        cause = _("The scenario has no “{name}” of this kind.", name=name)
        if near := nearest(folded(name), self._found):
            cause += " " + _("Did you mean “{name}”?", name=self._found[near][0])
        elif 0 < len(self._found) <= _LISTED:
            cause += " " + _("Use {names}.", names=one_of(f"“{name}”" for name, _id in self._found.values()))
        raise ScenarioError(key, cause)


class References:
    def __init__(
        self,
        scenario: Scenario,
        seats: Sequence[SeatId],
        terrains: Mapping[str, Terrain],
        link_kinds: Mapping[str, LinkKind],
        types: Mapping[str, UnitType],
    ) -> None:
        self._scenario, self._terrains, self._link_kinds, self._types = scenario, terrains, link_kinds, types
        self.terrains, self.link_kinds, self.types = Register.of(terrains), Register.of(link_kinds), Register.of(types)
        self.nations = Register.of(nation for camp in scenario.side for nation in camp.nations)
        self.sides, self.regions = Register(), Register()
        for n, camp in enumerate(scenario.side):
            if camp.id.lower() in (OWN, ENEMY, BOTH):
                raise ScenarioError(f"side[{n}].id", _("“{name}” has a meaning of its own.", name=camp.id))
            self.sides.add(f"side[{n}].id", camp.id, seats[n])
            Register().add(f"side[{n}].name", say(camp.name), seats[n])
        for n, region in enumerate(scenario.region):
            for name in spellings(region.name) or [""]:
                self._name_region(f"region[{n}].name", name, f"R{n + 1}")
        tables: dict[str, Sequence[Card | Incident]] = {"card": scenario.card, "event": scenario.event}
        for table, listed in tables.items():
            seen = Register()
            for n, one in enumerate(listed):
                seen.add(f"{table}[{n}].id", one.id, str(n))
                Register().add(f"{table}[{n}].name", say(one.name), one.id)
        self.cards = Register.of(card.id for card in scenario.card)
        options = (option for incident in scenario.event for option in incident.options)
        holders: list[Card | Incident | Option] = [*scenario.card, *scenario.event, *options]
        self.flags = Register.of(effect.flag for one in holders for effect in one.effects if effect.flag)

    def _name_region(self, key: str, name: str, id: RegionId) -> None:
        if _TAKEN.fullmatch(folded(name)):
            raise ScenarioError(key, _("“{name}” has a meaning of its own.", name=name))
        if len(name) > _LONGEST or len(name.split()) > 6 or any(sign in name for sign in '"#\n'):
            raise ScenarioError(
                key, _('A name has at most {most} characters and 6 words, and no " or #.', most=_LONGEST)
            )
        self.regions.add(key, name, id)

    def is_sea(self, terrain: str) -> bool:
        return self._terrains[terrain].sea

    def _is_afloat(self, region: RegionId) -> bool:
        return self.is_sea(self.terrains.find("", self._scenario.region[int(region[1:]) - 1].terrain))

    def berth(self, key: str, name: str, type: str) -> RegionId:
        """A region where a unit of that type can be."""
        id, domain = self.regions.find(key, name), self._types[type].domain
        region = self._scenario.region[int(id[1:]) - 1]
        if domain == "land" and self._is_afloat(id):
            raise ScenarioError(key, _("{region} is a sea, and this is a land unit.", region=say(region.name)))
        if domain == "air" and "airfield" not in region.structures:
            raise ScenarioError(key, _("{region} has no airfield.", region=say(region.name)))
        if domain == "sea" and "port" not in region.structures and not self._is_afloat(id):
            raise ScenarioError(key, _("{region} is neither a sea nor a port.", region=say(region.name)))
        return id

    def link(self, key: str, between: Sequence[str], kind: str) -> tuple[tuple[RegionId, RegionId], str]:
        ends = [self.regions.find(f"{key}.between[{n}]", name) for n, name in enumerate(between)]
        if len(ends) != 2 or ends[0] == ends[1]:
            raise ScenarioError(f"{key}.between", _("A link joins two different regions."))
        seas = sum(map(self._is_afloat, ends))
        kind = self.link_kinds.find(f"{key}.kind", kind) if kind else "sea" if seas else "plain"
        carries = self._link_kinds[kind].carries
        if carries == "land" and seas:
            raise ScenarioError(f"{key}.kind", _("This kind of link cannot end in a sea."))
        if (carries == "ships" and not seas) or (carries == "landings" and seas != 1):
            raise ScenarioError(f"{key}.kind", _("A sea link needs a sea at one end, and a beach land at the other."))
        return (ends[0], ends[1]), kind

    def card(self, key: str, card: Card) -> Card:
        target = "region" if card.phase == "battle" else card.target
        if card.phase == "battle" and card.target == "unit":
            raise ScenarioError(f"{key}.target", _("A battle card’s target is the battle’s region."))
        scope = {"has_side": True, "has_target": target != "none"}
        return replace(
            card,
            target=target,
            when=self.conditions(f"{key}.when", card.when, **scope),
            effects=self.effects(f"{key}.effects", card.effects, **scope),
        )

    def incident(self, key: str, incident: Incident) -> Incident:
        if not incident.side and (incident.private or incident.options):
            raise ScenarioError(f"{key}.side", _("An event that is private or has options needs a side."))
        scope = {"has_side": bool(incident.side), "has_target": False}
        options = [
            replace(one, effects=self.effects(f"{key}.options[{n}].effects", one.effects, True, one.target != "none"))
            for n, one in enumerate(incident.options)
        ]
        if options and options[0].target != "none":
            raise ScenarioError(f"{key}.options[0].target", _("Silence takes the first option, so it has no target."))
        return replace(
            incident,
            side=incident.side and self.sides.find(f"{key}.side", incident.side),
            before=incident.before and self.sides.find(f"{key}.before", incident.before),
            when=self.conditions(f"{key}.when", incident.when, **scope),
            effects=self.effects(f"{key}.effects", incident.effects, **scope),
            options=tuple(options),
        )

    def _side(self, key: str, name: str, has_side: bool) -> str:
        if name.lower() in (OWN, ENEMY) and not has_side:
            raise ScenarioError(key, _("The event has no side, so name one here."))
        return name.lower() if name.lower() in ("", OWN, ENEMY, BOTH) else self.sides.find(key, name)

    def _place(self, key: str, name: str, has_target: bool) -> str:
        if name.lower() == TARGET and not has_target:
            raise ScenarioError(key, _("There is no target here."))
        return TARGET if name.lower() == TARGET else self.regions.find(key, name)

    def conditions(
        self, key: str, given: Sequence[Condition], has_side: bool, has_target: bool
    ) -> tuple[Condition, ...]:
        return tuple(self._condition(f"{key}[{n}]", one, has_side, has_target) for n, one in enumerate(given))

    def _condition(self, key: str, condition: Condition, has_side: bool, has_target: bool) -> Condition:
        turns = condition.turn if isinstance(condition.turn, tuple) else (condition.turn, condition.turn)
        if turns[0] is not None and turns[1] is not None and not 1 <= turns[0] <= turns[1]:
            raise ScenarioError(f"{key}.turn", _("Give a turn from 1 on, or the first and the last, such as [5, 6]."))
        if replace(condition, side=OWN, negated=False) == Condition():
            raise ScenarioError(key, _("This condition tests nothing."))
        if condition.terrain:
            self._place(f"{key}.terrain", TARGET, has_target)
        needs_side = bool(condition.owns or condition.has_trait or condition.vp is not None)
        return replace(
            condition,
            side=self._side(f"{key}.side", condition.side, has_side or not needs_side),
            owns=tuple(self._place(f"{key}.owns[{n}]", name, has_target) for n, name in enumerate(condition.owns)),
            terrain=tuple(self.terrains.find(f"{key}.terrain", name) for name in condition.terrain),
            flag=condition.flag and self.flags.find(f"{key}.flag", condition.flag),
        )

    def effects(self, key: str, given: Sequence[Effect], has_side: bool, has_target: bool) -> tuple[Effect, ...]:
        return tuple(self._effect(f"{key}[{n}]", one, has_side, has_target) for n, one in enumerate(given))

    def _effect(self, key: str, effect: Effect, has_side: bool, has_target: bool) -> Effect:
        for do, needed in _NEEDS.items():
            if (effect.do == do) != bool(getattr(effect, needed)):
                raise ScenarioError(f"{key}.{needed}", _('“{key}” and do = "{do}" go together.', key=needed, do=do))
        if effect.n < 1 and effect.do in ("damage", "reinforce", "draw"):
            raise ScenarioError(f"{key}.n", _("Use 1 or more."))
        found = replace(
            effect,
            side=self._side(f"{key}.side", effect.side, has_side),
            nation=effect.nation and self.nations.find(f"{key}.nation", effect.nation),
            region=effect.region and self._place(f"{key}.region", effect.region, has_target),
            flag=effect.flag and self.flags.find(f"{key}.flag", effect.flag),
        )
        if effect.do == "end_game" and found.side == BOTH:
            raise ScenarioError(f"{key}.side", _("Name one winner, or none for the points to decide."))
        if effect.do == "set_link":
            between, kind = self.link(key, effect.between, effect.kind)
            return replace(found, between=between, kind=kind)
        if effect.do == "reinforce":
            type = self.types.find(f"{key}.type", effect.type)
            names = effect.entries or ([] if found.region in ("", TARGET) else [effect.region])
            if not names and not has_target:
                raise ScenarioError(f"{key}.entries", _("Say where the units arrive."))
            return replace(found, type=type, entries=tuple(self.berth(f"{key}.entries", one, type) for one in names))
        return found
