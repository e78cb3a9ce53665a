"""What must hold after every turn, however it was played."""

import random
from collections import Counter
from itertools import combinations

from rules.empires.events.calendar import CrownsChanged
from rules.empires.lands import INDEPENDENT
from rules.kernel.game import Game
from tests.conformance.checks import random_turn, started


def units_of(realm):
    """Wherever they are."""
    kept = [unit for force in realm.forces.values() for unit in force.units.values()]
    return [
        *kept,
        *realm.recruits.values(),
        *realm.absent.values(),
        *realm.booty,
        *(p.unit for p in realm.prisoners.values()),
    ]


def nothing_is_negative(state):
    assert all(0 <= land.stock <= 6 for land in state.lands.values())
    for realm in state.realms.values():
        assert min(realm.crowns, realm.provisions, realm.hero_points) >= 0
        assert all(0 <= force.provisions <= 6 for force in realm.forces.values())
        assert all(unit.models > 0 and unit.points >= unit.items >= 0 and unit.level <= 4 for unit in units_of(realm))
        assert all(fleet.ships > 0 for fleet in realm.fleets.values())


def everything_is_in_one_place(state):
    places = Counter()
    for realm in state.realms.values():
        assert [id for id, count in Counter(unit.id for unit in units_of(realm)).items() if count > 1] == []
        for force in realm.forces.values():
            assert force.units
            assert force.hex == realm.fleets[force.aboard].hex if force.aboard else state.world.is_land(force.hex)
        places.update((piece.hex, realm.id, id) for id, piece in (realm.forces | realm.fleets).items())
    assert places == Counter((hex, *piece) for hex, pieces in state.occupants.items() for piece in pieces)


def enemies_only_meet_in_battle_or_siege(state):
    if state.now.stage == "battles":
        battles = {battle.hex for battle in state.war.battles}
    else:
        battles = set()
        assert not state.war.battles
    for hex in set(state.occupants) & set(state.lands) - battles:
        forces = state.forces_at(hex)
        for a, b in combinations(forces, 2):
            assert state.treaties.stance(a.realm, b.realm) != "war" or (hex in state.sieges and a.inside != b.inside), (
                hex
            )
        assert hex in state.sieges or not any(force.inside for force in forces), hex
    for hex, siege in state.sieges.items():
        if hex not in battles and state.now.stage != "battles":
            forces = state.forces_at(hex)
            assert any(force.realm == siege.besieger and not force.inside for force in forces), hex
            assert state.lands[hex].owner == INDEPENDENT or any(force.inside for force in forces), hex


def report_results(game, rng):
    """Random lines seldom make a whole result, so the window gets some that do."""
    events = []
    for battle in game.state.war.battles:
        for n in rng.sample([0, 1], rng.randint(0, 2)):
            own, foe = battle.sides[n], battle.sides[1 - n]
            if own.speaker:
                desk = game.desk(own.speaker)
                verdict = rng.choice(
                    ["DRAW", *(f"WINNER {p.speaker} {s}" for p in battle.sides for s in ("MINOR", "MASSACRE"))]
                )
                heroes = [h.id for b in desk.view.war.battles if b.hex == battle.hex for p in b.sides for h in p.heroes]
                fallen = f" FALLEN {' '.join(rng.sample(heroes, rng.randint(1, len(heroes))))}" if heroes else ""
                lost, killed = (
                    rng.choice([party.troop_points, rng.randint(0, party.troop_points)]) for party in (own, foe)
                )
                line = rng.choice([f"{verdict} LOST {lost} KILLED {killed}{fallen}"] * 3 + ["AGREE", "CONCEDE", "AUTO"])
                for act in desk.amend([], [f"RESULT {battle.hex} {line}"]).acts:
                    events += game.react(own.speaker, act)
    return events


def play_and_check(loaded, seed, at_random, after_turn=lambda game, events: None):
    game, _seats, events = started(loaded, seed)
    shadow, rng, crowns = Game(loaded.ruleset, b""), random.Random(seed), Counter()
    while True:
        # The rules may change nothing behind the journal's back.
        shadow.replay(events)
        assert shadow.snapshot() == game.snapshot()
        for event in events:
            if isinstance(event, CrownsChanged):
                crowns[event.realm] += event.change
                assert crowns[event.realm] >= 0
        assert all(
            realm.crowns == crowns[realm.id]
            for realm in game.state.realms.values()
            if not game.state.banners[realm.id].is_out
        )
        nothing_is_negative(game.state)
        everything_is_in_one_place(game.state)
        enemies_only_meet_in_battle_or_siege(game.state)
        after_turn(game, events)
        if game.step.is_over:
            return game
        events = report_results(game, rng)
        events += (
            random_turn(game, rng)[1] if at_random else game.resolve({s: game.bot_sheet(s) for s in game.step.awaits})
        )
