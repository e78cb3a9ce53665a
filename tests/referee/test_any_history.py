"""Orders, resolutions, overrides, annulments and handovers, in any order."""

import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.archive.verify import verify_campaign
from campaign.journal.models import FigureTally, Snapshot
from campaign.referee import fixing, seating, undoing
from campaign.reports.loading import report_and_scene
from campaign.reports.text import as_text
from campaign.turns.models import Opening, Sheet
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening, events_leading_to, game_now
from campaign.turns.sheets import sheets_of
from rules.kernel.game import Game
from rules.kernel.seats import REFEREE
from tests.conformance.checks import all_that_reaches, random_text
from tests.mail.post import work
from tests.playing import resolve, send
from tests.refereeing import warrant
from tests.visiting import person, start_at_the_table, start_shipped

pytestmark = pytest.mark.django_db
MOVES = {"order": 5, "resolve": 6, "override": 4, "annul": 2, "unlock": 1, "hand_over": 1}


class History:
    """Plays at random, and remembers for itself what each turn was like just before it resolved."""

    def __init__(self, scenario, seed):
        self.campaign = start_at_the_table(seed=seed) if scenario == "tabletop" else start_shipped(bots=1, seed=seed)
        self.rng, self.done, self.before_resolving = random.Random(seed), Counter(), {}

    def move(self):
        [name] = self.rng.choices(list(MOVES), list(MOVES.values()))
        try:
            getattr(self, name)()
            self.done[name] += 1
        except Refused:
            pass
        self.campaign.refresh_from_db()

    def order(self):
        seat, game = self.rng.choice(self._people()), game_now(self.campaign)
        lines = [game.bot_text(seat.code), *random_text(game.desk(seat.code), self.rng, 3)]
        send(self.campaign, seat.name, "\n".join(lines))

    def resolve(self):
        opening = current_opening(self.campaign)
        self.before_resolving[opening.turn] = game_now(self.campaign).snapshot(), self.sheets()
        if opening.is_reopened:
            undoing.rerun(warrant(self.campaign))
        else:
            assert resolve(self.campaign, force=True) == "resolved"

    def override(self):
        game = game_now(self.campaign)
        desk = game.desk(REFEREE)
        desk.open_verbs = [verb for verb in game.ruleset.overrides if verb.is_open(game.step.kind)]
        for line in random_text(desk, self.rng, 8):
            try:
                fixing.override(warrant(self.campaign), lines=[line])
                return
            except Refused:
                assert game_now(self.campaign).snapshot() == game.snapshot()
        raise Refused

    def annul(self):
        turn = current_opening(self.campaign).turn - self.rng.randint(1, 3)
        undoing.annul(warrant(self.campaign), turn=turn)
        state, sheets = self.before_resolving.get(turn, (None, None))
        if state:
            game = game_now(self.campaign)
            assert game.state == Game.restore(game.ruleset, b"", state).state
            assert self.done["hand_over"] or {seat: self.sheets()[seat] for seat in sheets} == sheets
        self.before_resolving = {earlier: was for earlier, was in self.before_resolving.items() if earlier < turn}

    def unlock(self):
        seats = [self.rng.choice(self._people()).code]
        undoing.unlock(warrant(self.campaign), seats=seats, deadline=timezone.now() + timedelta(days=1))

    def hand_over(self):
        seat, newcomer = self.rng.choice(self._people()), person(f"newcomer{self.rng.getrandbits(32)}")
        seating.hand_over(warrant(self.campaign), seat=seat, to=newcomer, keeps_sheet=self.rng.random() < 0.5)

    def sheets(self):
        return {
            code: each.lines for code, each in sheets_of(current_opening(self.campaign)).items() if each.seat.holder
        }

    def all_that_is_cached(self):
        opening = current_opening(self.campaign)
        reports = [as_text(report_and_scene(seat, opening)[0]) for seat in self._people()]
        game = game_now(self.campaign)
        return Game.restore(game.ruleset, b"", game.snapshot()).state, self.sheets(), reports

    def check_the_fog(self):
        game, opening = game_now(self.campaign), current_opening(self.campaign)
        seat, events = self.rng.choice(self._people()).code, events_leading_to(opening)
        disguised = Game.restore(game.ruleset, self.campaign.secret, game.snapshot())
        game.ruleset.disguise(disguised.state, seat, self.rng)
        assert disguised.snapshot() != game.snapshot()
        assert all_that_reaches(disguised, seat, events) == all_that_reaches(game, seat, events)

    def _people(self):
        return list(self.campaign.seats.exclude(holder=None))


@pytest.mark.parametrize(("scenario", "seed"), [("empires", 1), ("tabletop", 2)])
def test_replay_equals_the_caches_and_the_fog_holds(scenario, seed, monkeypatch):
    monkeypatch.setattr("campaign.mail.outbound.outbox.as_png", lambda scene: b"")  # pictures have tests of their own
    history = History(scenario, seed)
    for move in range(1, 49):
        history.move()
        if move % 12 == 0 and current_opening(history.campaign).kind != Opening.Kind.FINAL:
            work()
            assert verify_campaign(history.campaign.id).faults == []
            history.check_the_fog()
    assert {"order", "resolve", "override", "annul", "hand_over"} <= set(history.done)

    cached = history.all_that_is_cached()
    for cache in Snapshot, FigureTally, Sheet:
        cache.objects.all().delete()
    assert history.all_that_is_cached() == cached
