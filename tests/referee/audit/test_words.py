"""No event is left to the plain rendering."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import msgspec
import pytest
from django.conf import settings
from msgspec import inspect

from campaign.referee.audit.service import Clerk
from campaign.referee.audit.trails import pieces_of, trail_of
from campaign.turns.events import SERVICE_EVENTS
from campaign.turns.overrides import override
from campaign.turns.referee_events.base import Names
from campaign.turns.selectors import current_opening, game_now
from rules.empires.chronicle import CHRONICLE
from rules.empires.events.armies import ForceMoved, ForceRemoved, PieceNamed
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import Rolled
from rules.kernel.game import Game
from rules.kernel.scenarios import read_scenario
from rules.kernel.simulation import bot_seats, bots_play
from tests.api.calling import TRIAL, Caller
from tests.playing import resolve, send
from tests.toy import TOY
from tests.visiting import client_of, person, start_shipped

NAMED = {"ruleset": "empires", "schedule": "3d", "blind": "all"}


def sample(kind):
    match kind:
        case inspect.StructType():
            return {each.name: NAMED.get(each.name) or sample(each.type) for each in kind.fields if each.required}
        case inspect.UnionType():
            return sample(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.VarTupleType() | inspect.ListType():
            return [sample(kind.item_type)]
        case inspect.TupleType():
            return list(map(sample, kind.item_types))
    now = datetime.now(UTC)
    return {
        inspect.StrType: "S1",
        inspect.FloatType: 1.5,
        inspect.IntType: 60,
        inspect.BoolType: True,
        inspect.UUIDType: uuid4(),
        inspect.DateTimeType: now,
        inspect.DateType: now.date(),
        inspect.TimeDeltaType: timedelta(days=1),
        inspect.DictType: {},
    }[type(kind)]


@pytest.mark.parametrize("kind", SERVICE_EVENTS, ids=lambda kind: kind.__name__)
def test_every_event_of_the_service_has_a_sentence(kind):
    event = msgspec.convert(sample(inspect.type_info(kind)), kind)

    assert Clerk(TOY, Names({"S1": "Red"}, str), ()).tell(event).text


def begun():
    loaded = read_scenario(settings.VEDETTE_FIXTURES / "empires.toml")
    game = Game(loaded.ruleset, secret_from_seed(3))
    return game, game.start(loaded.scenario, bot_seats(loaded))


def test_every_event_of_a_bot_game_has_words_and_every_march_or_retreat_its_cause():
    game, set_up = begun()
    state, causes = game.ruleset.blank(), set()
    for events in [set_up, *bots_play(game)]:
        tell = CHRONICLE.narrator(state, events)
        for at, event in enumerate(events):
            if isinstance(event, Rolled):
                continue
            told = tell(at)
            assert told, event
            assert told.item.text or told.item.order
            if isinstance(event, ForceMoved) and event.cause in ("march", "retreat"):
                causes.add((event.cause, type(events[told.cause]).__name__))
                assert event.cause == "retreat" or events[told.cause].order.startswith(f"MOVE {event.force} ")

    assert causes == {("march", "Verdict"), ("retreat", "BattleFought")}


def test_a_force_keeps_its_name_in_the_turn_of_its_death():
    game, _set_up = begun()
    hex = game.state.force("S1", "F1").hex
    named = PieceNamed(audience=("S1",), realm="S1", piece="F1", name="Vanguard")
    killed = ForceRemoved(audience=("S1",), realm="S1", force="F1", hex=hex, cause="cornered")

    told = CHRONICLE.narrator(game.state, [named, killed])(1)

    assert told.item.title.endswith("F1 Vanguard")
    assert "destroyed" in told.item.text
    assert [piece.place for piece in CHRONICLE.pieces(game.state) if piece.id == told.moved] == [""]


def test_an_override_is_the_cause_of_the_move_that_it_makes(db):
    campaign = start_shipped()
    state = game_now(campaign).state
    hex = next(hex for hex in state.holdings()["S1"] if hex != state.force("S1", "F1").hex)
    override(
        opening=current_opening(campaign), lines=[f"MOVE Red F1 {hex}"], reason="Misread.", author=person("referee")
    )

    latest = trail_of(person("referee"), campaign, pieces_of(game_now(campaign))[0]).strides[0]

    assert hex in latest.line.item.text
    assert (latest.cause.item.order, latest.cause.reason) == (f"MOVE Red F1 {hex}", "Misread.")


def test_a_trail_leads_from_the_last_march_back_to_the_raising(db):
    campaign = start_shipped()
    before = {id: force.hex for id, force in game_now(campaign).state.realms["S1"].forces.items()}
    send(campaign, "Red", game_now(campaign).bot_text("S1"))
    resolve(campaign, force=True)
    game = game_now(campaign)
    force = next(force for force in game.state.realms["S1"].forces.values() if force.hex != before[force.id])
    [piece] = [piece for piece in pieces_of(game) if piece.id == f"S1{force.id}"]

    march, raising = trail_of(person("referee"), campaign, piece).strides

    assert force.hex in march.line.item.text
    assert march.cause.item.order.startswith(f"MOVE {force.id} {force.hex}")
    assert (raising.line.turn, raising.cause) == (0, None)
    page = client_of("referee").get(f"/c/trial/referee/log/trail/?piece={piece.id}").text
    assert march.cause.item.order in page
    assert f'data-token="{piece.id}"' in page
    assert len(Caller("referee").read(f"{TRIAL}referee/trails/{piece.id}/")["results"]) == 2
