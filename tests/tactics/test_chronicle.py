"""The audit log's sentences."""

from pathlib import Path

from rules.kernel.events import Rolled
from rules.kernel.game import Game
from rules.kernel.languages import speaking
from rules.kernel.scenarios import read_scenario
from rules.kernel.simulation import bot_seats, bots_play
from rules.tactics import TACTICS
from tests.tactics.positions import hits, position
from tests.tactics.test_overrides import field, override

CHRONICLE = TACTICS.chronicle


def tellings(snapshot, events):
    narrator = CHRONICLE.narrator(Game.restore(TACTICS, b"", snapshot).state, events)
    return [None if isinstance(event, Rolled) else narrator(at) for at, event in enumerate(events)]


def test_a_fight_reads_as_sentences_and_each_move_has_its_cause():
    game = position("", "TANK A1", "RECON D1 1, APC J10")
    before = game.snapshot()
    game.turn("MOVE U1 C1; FIRE U1 X1", hits(1, of=19))

    told = tellings(before, game.events)

    moved, lost = (each for each in told if each and each.moved)
    assert (moved.item.title, moved.item.text) == ("Red · U1 Tank", "Moved: A1 → B1 → C1.")
    assert told[moved.cause].item.order == "MOVE U1 C1"
    assert (lost.moved, lost.item.title, lost.item.text) == ("S2U1", "Blue · U1 Recon", "Was destroyed at D1.")
    assert told[lost.cause].item.text == "Fired at Blue · U1 Recon, hitting on 6 or less, and took off 1 HP."
    pieces = {piece.id: piece.place for piece in CHRONICLE.pieces(game.state)}
    assert pieces == {"S1U1": "C1 (plain)", "S2U1": "", "S2U2": "J10 (plain)"}


def test_an_override_is_told_with_the_side_of_its_unit():
    game = field()
    before = game.snapshot()
    override(game, "MOVE Blue U2 G8")

    (told,) = tellings(before, game.events)

    assert (told.item.text, told.moved) == ("The referee moved Blue U2 Copter from H9 to G8.", "S2U2")


def test_every_event_of_a_game_has_words():
    loaded = read_scenario(Path(__file__).parents[1] / "scenarios/tactics-war.toml")
    game = Game(TACTICS, b"test")
    before, events = game.snapshot(), game.start(loaded.scenario, bot_seats(loaded))
    events += [event for turn in bots_play(game) for event in turn]

    with speaking("fr"):
        told = tellings(before, events)

    assert {type(event) for event, each in zip(events, told, strict=True) if not (each and each.item.text)} == {Rolled}
