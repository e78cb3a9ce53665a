"""The audit log's sentences."""

from rules.kernel.events import Rolled
from rules.kernel.game import Game
from rules.kernel.languages import speaking
from rules.kernel.simulation import bot_seats, bots_play
from rules.operations import OPERATIONS
from tests.operations.positions import position
from tests.operations.test_estuary import ESTUARY
from tests.operations.test_overrides import field, override

CHRONICLE = OPERATIONS.chronicle


def tellings(snapshot, events):
    narrator = CHRONICLE.narrator(Game.restore(OPERATIONS, b"", snapshot).state, events)
    return [None if isinstance(event, Rolled) else narrator(at) for at, event in enumerate(events)]


def test_a_fight_reads_as_sentences_and_each_move_has_its_cause():
    game = position("Ash red source, Bay blue, Cove blue", red="tank Ash", blue="picket Bay, foot Cove")
    before = game.snapshot()
    game.turn("MOVE Ash Bay", fire=[0, 9])

    told = tellings(before, game.events)

    moved, lost = (each for each in told if each and each.moved)
    assert (moved.item.title, moved.item.text) == ("Red · U1 Tank", "Marched: Ash → Bay.")
    assert told[moved.cause].item.order == "MOVE Ash Bay"
    assert (lost.moved, lost.item.text) == ("S2U1", "Was eliminated at Bay: enemy fire.")
    assert [piece.id for piece in told[lost.cause].pieces] == ["S2U1"]
    assert "Bay" in told[lost.cause].item.title
    assert {piece.id: piece.place for piece in CHRONICLE.pieces(game.state)} == {
        "S1U1": "Bay",
        "S2U1": "",
        "S2U2": "Cove",
    }


def test_an_override_is_told_with_the_side_of_its_unit():
    game = field()
    before = game.snapshot()
    override(game, "MOVE Blue U1 Gate")

    (told,) = (each for each in tellings(before, game.events) if not each.is_routine)

    assert (told.item.text, told.moved) == ("The referee moved Blue U1 Foot from Fort to Gate.", "S2U1")


def test_every_event_of_a_game_has_words_and_no_turn_leaves_a_fault():
    game = Game(OPERATIONS, b"test")
    before, events = game.snapshot(), game.start(ESTUARY.scenario, bot_seats(ESTUARY))
    for turn in bots_play(game):
        events += turn
        assert list(OPERATIONS.faults(game.state)) == []

    with speaking("fr"):
        told = tellings(before, events)

    assert {type(event) for event, each in zip(events, told, strict=True) if not (each and each.item.text)} == {Rolled}
