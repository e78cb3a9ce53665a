"""A campaign in which the referee gives overrides at random."""

import random

import msgspec

from rules.empires.faults import faults
from rules.empires.overrides.verbs import DISSOLVE, OVERRIDES
from rules.kernel.events import Verdict, told
from rules.kernel.game import Game
from rules.kernel.seats import REFEREE
from tests.conformance.checks import all_that_reaches, random_override, started
from tests.empires.invariants import report_results


def knowledge_of(game, seats):
    return {seat: msgspec.json.encode(game.view(seat)) for seat in seats}


def meddle(game, seats, rng):
    """One override, aimed half the time where pieces stand. A seat must hear exactly if what it knows has changed."""

    def narrow(things):
        return {**things, "hex": game.state.occupants} if rng.random() < 0.5 else things

    verbs = [verb for verb in OVERRIDES if verb is not DISSOLVE or rng.random() < 0.1]
    before = knowledge_of(game, seats)
    events = random_override(game, rng, verbs, narrow)
    after = knowledge_of(game, seats)
    for seat in seats:
        assert before[seat] == after[seat] or told(events, seat), (seat, events)
        # To be shown something again is news: it says that it is still so.
        is_shown = any("Shown" in type(event).__name__ or "Learnt" in type(event).__name__ for event in events)
        assert before[seat] != after[seat] or is_shown or not told(events, seat), (seat, events)
        assert not told(events, seat) or game.notice(seat, events), (seat, events)
    assert not events or game.notice(REFEREE, events), events
    assert list(faults(game.state)) == [], events
    return events


def check_fog(game, seat, events, rng):
    disguised = Game.restore(game.ruleset, game._secret, game.snapshot())
    game.ruleset.disguise(disguised.state, seat, rng)
    language = rng.choice(["en", "fr"])
    assert all_that_reaches(game, seat, events, language) == all_that_reaches(disguised, seat, events, language)
    assert game.notice(seat, events) == disguised.notice(seat, events)


def play_with_meddling(loaded, seed, turns, each_turn):
    """Sheets are written before the overrides, so some name what is no longer there. Returns all the events."""
    game, seats, journal = started(loaded, seed)
    rng, shadow, owed = random.Random(seed), Game(loaded.ruleset, b""), []
    for turn in range(turns):
        if game.step.is_over:
            break
        sheets = {seat: game.bot_sheet(seat) for seat in game.step.awaits}
        events = [event for _line in range(each_turn) for event in meddle(game, seats, rng)]
        if turn % 3 == 0:
            check_fog(game, rng.choice(seats), events, rng)
        events += report_results(game, rng) + game.resolve(sheets)
        assert list(faults(game.state)) == []
        for viewer in (REFEREE, *seats):
            game.ruleset.report(game.view(viewer), told(events, viewer))
        journal += events
        owed += [((seat,), line) for seat, lines in sheets.items() for line in lines]
        if not game.state.war.battles:
            assert set(owed) <= {(event.audience, event.order) for event in journal if isinstance(event, Verdict)}
    shadow.replay(journal)
    assert shadow.snapshot() == game.snapshot()
    return journal
