"""Every installed ruleset is held to these, on every scenario shipped for it."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import msgspec
import pytest

from campaign.lobby.shipped import scenario_files
from campaign.turns.verbs import SAY, service_verbs
from rules.empires.ruleset import Empires
from rules.kernel.dice import is_genuine, secret_from_seed
from rules.kernel.events import Codec, Rolled, Verdict, encode, tag_of, told
from rules.kernel.game import Game
from rules.kernel.parser import Parser
from rules.kernel.scenarios import Loaded, read_scenario, ruleset_names
from rules.kernel.seats import PUBLIC, REFEREE
from rules.kernel.sheets import CLEAR, cancel_verb
from rules.kernel.simulation import bots_play, simulate
from tests.conformance.checks import all_that_reaches, leaks, played_by_bots, random_override, random_turn, started

ROOT = Path(__file__).parents[2]
SCENARIOS = [*scenario_files().values(), *sorted(ROOT.glob("tests/scenarios/*.toml"))]
SECRET = secret_from_seed(1)
# For the dearest checks, `make test` plays each ruleset's own scenario, and leaves its others to CI.
OWN_FIRST = [
    pytest.param(path, id=path.stem, marks=() if path.stem in ruleset_names() else pytest.mark.slow)
    for path in SCENARIOS
]


@pytest.fixture(params=SCENARIOS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def loaded(path):
    return read_scenario(path)


def test_every_ruleset_ships_a_scenario_under_its_own_name():
    assert set(ruleset_names()) <= {path.stem for path in SCENARIOS}


@cache
def bots_game(path):
    return played_by_bots(read_scenario(path))


def test_bots_play_to_the_end_without_a_refused_line_or_a_repeated_roll(path):
    turns, events = bots_game(path)
    for receipt in (receipt for receipts in turns for receipt in receipts.values()):
        assert ([p for p in receipt.problems if p.severity == "error"], receipt.ignored) == ([], [])

    rolls = [event for event in events if isinstance(event, Rolled)]
    assert all(is_genuine(SECRET, roll) for roll in rolls)
    assert len({(roll.step, roll.rule, roll.subject, roll.nth) for roll in rolls}) == len(rolls) > 0


@pytest.mark.parametrize("path", OWN_FIRST)
def test_a_seed_gives_the_same_events_in_another_process(path, loaded):
    command = [sys.executable, ROOT / "manage.py", "simulate", path, "--seed", "5", "--json"]
    there = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "271"}, capture_output=True, check=True)

    assert json.loads(there.stdout)["digest"] == simulate(loaded, seed=5).digest
    assert simulate(loaded, seed=5, turns=2).digest != simulate(loaded, seed=6, turns=2).digest


@cache
def played_at_random(path, seed):
    """A whole game, the snapshot before each turn, and each turn's sheets, events and stored events."""
    loaded = read_scenario(path)
    game, seats, opening = started(loaded, seed)
    rng, snapshots = random.Random(seed), [Game(loaded.ruleset, secret_from_seed(seed)).snapshot()]
    # Events are stored after the whole turn, so one that shared a part with the state would differ from its text.
    turns = [({}, opening, [encode(event) for event in opening])]
    while not game.step.is_over:
        snapshots.append(game.snapshot())
        sheets, events = random_turn(game, rng)
        turns.append((sheets, events, [encode(event) for event in events]))
        all_that_reaches(game, rng.choice(seats), events, rng.choice(["en", "fr"]))
    return game, snapshots, turns


def test_replay_from_nothing_equals_any_snapshot_plus_its_tail(path):
    game, snapshots, turns = played_at_random(path, 1)
    codec = Codec(game.ruleset.events)
    stored = [
        [codec.decode(tag_of(event), event.version, text) for event, text in zip(events, texts, strict=True)]
        for _sheets, events, texts in turns
    ]

    assert stored == [events for _sheets, events, _texts in turns]
    for n, snapshot in enumerate(snapshots):
        replayed = Game.restore(game.ruleset, SECRET, snapshot)
        replayed.replay(event for events in stored[n:] for event in events)
        assert replayed.snapshot() == game.snapshot()


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_random_sheets_never_raise_and_every_order_gets_a_verdict(path, seed):
    _game, _snapshots, turns = played_at_random(path, seed)
    owed = Counter((seat, line) for sheets, *_rest in turns for seat, lines in sheets.items() for line in lines)
    given = Counter()
    for seat in {seat for seat, _line in owed}:
        for _sheets, events, _texts in turns:
            given.update((seat, event.order) for event in told(events, seat) if isinstance(event, Verdict))

    assert owed
    assert not owed - given


@pytest.mark.parametrize("name", ruleset_names())
def test_random_overrides_leave_no_fault_are_put_in_words_and_replay(name):
    loaded = read_scenario(next(path for path in SCENARIOS if path.stem == name))
    game, seats, journal = started(loaded)
    rng, codec, changes = random.Random(3), Codec(loaded.ruleset.events), 0
    for _turn in range(4):
        for _line in range(10):
            events = random_override(game, rng)
            assert list(loaded.ruleset.faults(game.state)) == []
            for viewer in (REFEREE, *seats) if events else ():
                game.notice(viewer, events)
            journal, changes = journal + events, changes + bool(events)
        journal += [] if game.step.is_over else next(bots_play(game))
    all_that_reaches(game, seats[0], journal, "fr")

    replayed = Game(loaded.ruleset, SECRET)
    replayed.replay(codec.decode(tag_of(event), event.version, encode(event)) for event in journal)
    assert replayed.snapshot() == game.snapshot()
    assert changes or not loaded.ruleset.overrides


def test_a_game_ends_though_nobody_gives_an_order(loaded):
    game, _seats, _opening = started(loaded)
    for _turn in range(1000):
        events = game.resolve({})
        if game.step.is_over:
            break

    assert game.step.is_over
    for viewer in PUBLIC, REFEREE:
        assert loaded.ruleset.report(game.view(viewer), told(events, viewer)).sections
        assert loaded.ruleset.scene(game.view(viewer), []).title


def test_each_verb_has_its_own_words_and_examples_that_read_back(loaded):
    verbs = [*loaded.ruleset.verbs, SAY, *service_verbs(loaded.ruleset), CLEAR, cancel_verb(loaded.ruleset.verbs)]
    spellings = Counter(spelling for verb in verbs for spelling in verb.word.keys)

    assert [spelling for spelling, count in spellings.items() if count > 1] == []
    for verb in (*loaded.ruleset.verbs, *loaded.ruleset.overrides):
        parser = Parser([verb])
        assert verb.examples
        assert [parser.stored(parser.stored(line).written("fr")).line for line in verb.examples] == list(verb.examples)


def test_changing_what_a_seat_cannot_see_changes_no_byte_that_reaches_it(path, loaded):
    turns, _events = bots_game(path)

    assert leaks(loaded, turns) == set()


class Leaky(Empires):
    """Shows the stock of every settlement in sight, whoever holds it."""

    @staticmethod
    def view(state, viewer):
        honest = Empires.view(state, viewer)
        stocks = {hex: state.lands[hex].stock for hex in honest.knowledge.in_sight if hex in state.lands}
        return msgspec.structs.replace(honest, stocks=stocks)


class Peeping(Empires):
    """Keeps its view clean, and reads the state behind its back to write reports."""

    def view(self, state, viewer):
        self.state = state
        return Empires.view(state, viewer)

    def report(self, view, events):
        return Empires.report(Empires.view(self.state, next(r for r in self.state.realms if r != view.viewer)), [])


class Tattling(Empires):
    """The same, to draw maps."""

    view = Peeping.view

    def scene(self, view, sheet):
        return Empires.scene(Empires.view(self.state, REFEREE), [])


@pytest.mark.parametrize(
    ("ruleset", "papers"),
    [(Leaky(), {"view"}), (Peeping(), {"text", "html"}), (Tattling(), {"map"})],
)
def test_the_fog_test_catches_a_ruleset_that_leaks(ruleset, papers):
    path = ROOT / "fixtures/empires.toml"
    turns, _events = bots_game(path)

    assert leaks(Loaded(ruleset, read_scenario(path).scenario), turns, every=9) >= papers
