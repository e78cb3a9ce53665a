"""What must hold after every turn, however it was played."""

import random
from collections import Counter

from rules.empires.events.calendar import CrownsChanged
from rules.empires.faults import faults
from rules.kernel.game import Game
from tests.conformance.checks import random_turn, started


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
        assert list(faults(game.state)) == []
        after_turn(game, events)
        if game.step.is_over:
            return game
        events = report_results(game, rng)
        events += (
            random_turn(game, rng)[1] if at_random else game.resolve({s: game.bot_sheet(s) for s in game.step.awaits})
        )
