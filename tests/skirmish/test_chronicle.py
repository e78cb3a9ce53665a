"""The audit log's sentences."""

from msgspec.structs import replace

from rules.kernel.events import Rolled
from rules.kernel.game import Game
from rules.kernel.languages import speaking
from rules.skirmish import SKIRMISH
from tests.skirmish.staging import RED, played_out, shipped, staged, started
from tests.skirmish.test_overrides import field, override

CHRONICLE = SKIRMISH.chronicle


def tellings(snapshot, events):
    narrator = CHRONICLE.narrator(Game.restore(SKIRMISH, b"", snapshot).state, events)
    return [None if isinstance(event, Rolled) else narrator(at) for at, event in enumerate(events)]


def test_each_move_and_each_death_has_its_cause():
    game = staged("HMG 50,30; JEEP 10,10", "SNIPER 50,55; RIFLES 90,90")  # an HMG cannot miss in the open
    before = game.snapshot()

    told = tellings(before, game.resolve({RED: ["MOVE U2 10,20", "MOVE U2 20,20", "FIRE U1 ANY"]}))

    first, second, lost = (each for each in told if each and each.moved)
    assert (second.item.title, second.item.text) == ("Red · U2 Jeep", "Moved: 10,20 → 20,20.")
    assert [told[each.cause].item.order for each in (first, second)] == ["MOVE U2 10,20", "MOVE U2 20,20"]
    assert (lost.moved, lost.item.title, lost.item.text) == ("S2U1", "Blue · U1 Sniper", "Was wiped out at 50,55.")
    assert [piece.id for piece in told[lost.cause].pieces] == ["S1U1", "S2U1"]
    assert {piece.id: piece.place for piece in CHRONICLE.pieces(game.state) if piece.id.endswith("U1")} == {
        "S1U1": "50,30",
        "S2U1": "",
    }


def test_every_override_is_told():
    game = field(mode="campaign")
    before = game.snapshot()
    lines = (
        "MOVE Blue U2 70,70; MOVE Red U1 Red U2; KILL Red U2; REVIVE Red U2 1 30,10; CREATE Red MG 50,10; REMOVE Red U4"
    )
    lines += "; POINTS Red ADD 5; WEATHER FOG; OBJECTIVE 9,9; ERASE 9,9; AREA WALL 1,9 9,9 9,8"
    lines += "; ERASE 10,35; ROUNDS 3; BATTLES 3"

    told = tellings(before, override(game, *lines.split("; ")))

    assert (told[0].item.text, told[0].moved) == ("The referee moved Blue U2 Tank from 60,80 to 70,70.", "S2U2")
    assert all(each.item.text for each in told)


def test_every_event_of_a_campaign_has_words():
    game = started(replace(shipped("skirmish-campaign"), battles=3, rounds=2, budget=150))
    events = game.opening + played_out(game)

    with speaking("fr"):
        told = tellings(Game(SKIRMISH, b"").snapshot(), events)

    silent = {
        type(event)
        for event, each in zip(events, told, strict=True)
        if not (each and (each.item.text or each.item.title))
    }
    assert silent == {Rolled}
