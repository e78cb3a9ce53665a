"""What the conformance suite does to a ruleset. None of it knows any game."""

import random
from datetime import UTC, datetime
from itertools import chain, islice

import msgspec

from campaign.reports.html import as_html
from campaign.reports.maps import as_svg
from campaign.reports.text import as_text
from campaign.reports.turns import Frame, turn_report
from campaign.roster.languages import speaking
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.parser import Misread, Parser
from rules.kernel.seats import REFEREE
from rules.kernel.simulation import bot_seats
from rules.kernel.verbs import Choice, Name, Number

FRAME = Frame(turn=1, deadline=datetime(2030, 1, 1, tzinfo=UTC))


def started(loaded, seed=1):
    game = Game(loaded.ruleset, secret_from_seed(seed))
    seats = [
        msgspec.structs.replace(seat, is_bot=False) for seat in bot_seats(loaded)
    ]  # some steps are only for people
    return game, [seat.id for seat in seats], game.start(loaded.scenario, seats)


def random_line(verb, things, rng):
    """It fits one of the verb's forms and names things that exist, with no thought behind it."""

    def word(kind):
        if isinstance(kind, Choice):
            return rng.choice(kind.words).en
        if isinstance(kind, Number):
            return str(min(kind.most, kind.least + rng.choice([0, 1, 2, 3, 5, 10, 100, 900])))
        if isinstance(kind, Name):
            return rng.choice(['"<b>Wolves</b>"', '"L\'Épée {0}"', '"100% & co"'])
        return rng.choice(list(things.get(kind.kind) or ["nothing"]))

    words = [verb.name]
    for param in rng.choice(verb.forms):
        if not param.optional or rng.random() < 0.3:
            words += [param.label.en] if param.label else []
            words += [word(rng.choice(param.kinds)) for _ in range(rng.randint(1, 3) if param.many else 1)]
    return " ".join(words)


def random_text(desk, rng, lines=30):
    return [random_line(rng.choice(desk.open_verbs), desk.things, rng) for _ in range(lines)] if desk.open_verbs else []


def random_override(game, rng, verbs=None, narrow=lambda things: things):
    """As the service would carry it out. Returns its events: none if it was refused."""
    ruleset, view = game.ruleset, game.view(REFEREE)
    verbs = [verb for verb in verbs or ruleset.overrides if verb.is_open(game.step.kind)]
    if not verbs or game.step.is_over:
        return []
    things = ruleset.things(view)
    read = Parser(verbs, things).read(random_line(rng.choice(verbs), narrow(things), rng))
    if not read or isinstance(read, Misread) or any(r.severity == "error" for r in ruleset.check(view, read[:1])):
        return []
    return game.react(REFEREE, read[0])


def random_turn(game, rng):
    """Each seat sends random lines, on top of its bot's or of nothing. Returns the sheets and all the events."""
    sheets, events = {}, []
    for seat in game.step.awaits:
        desk = game.desk(seat)
        amendment = desk.amend(
            game.bot_sheet(seat) if rng.random() < 0.7 else [], random_text(desk, rng, rng.choice([5, 30]))
        )
        sheets[seat] = amendment.lines
        for act in amendment.acts[:1]:
            events += game.react(seat, act)
    return sheets, events + ([] if game.step.is_over else game.resolve(sheets))


def all_that_reaches(game, seat, events, language="en", draw=as_svg):
    with speaking(language):
        desk = game.desk(seat)
        receipt = desk.amend([], [*game.bot_text(seat).splitlines(), *random_text(desk, random.Random(0), 60)])
        report = turn_report(desk, told(events, seat), FRAME)
        return {
            "view": msgspec.json.encode(desk.view),
            "step": game.step,
            "text": as_text(report),
            "html": as_html(report, masthead=""),
            "map": draw(game.ruleset.scene(desk.view, receipt.sheet)),
            "receipt": (receipt.lines, receipt.problems, receipt.ignored),
            "affairs": list(game.ruleset.affairs(desk.view)),
            "figures": list(game.ruleset.figures(desk.view)),
        }


def played_by_bots(loaded):
    """Each turn's receipts by seat, and all the events."""
    game, _seats, events = started(loaded)
    turns = []
    while not game.step.is_over:
        receipts = {seat: game.desk(seat).amend([], game.bot_text(seat).splitlines()) for seat in game.step.awaits}
        turns.append(receipts)
        events += game.resolve(_sheets(receipts))
    return turns, events


def _sheets(receipts):
    return {seat: receipt.lines for seat, receipt in receipts.items()}


def leaks(loaded, turns, every=3):
    """Which of a seat's papers change when only what it cannot see is changed, as the bots' turns are replayed."""
    game, seats, opening = started(loaded)
    found, played = set(), (game.resolve(_sheets(receipts)) for receipts in turns)
    for n, events in enumerate(islice(chain([opening], played), 0, None, every)):
        if game.step.is_over:
            break  # the end may lift the fog
        seat = seats[n % len(seats)]
        disguised = Game.restore(loaded.ruleset, secret_from_seed(1), game.snapshot())
        loaded.ruleset.disguise(disguised.state, seat, random.Random(n))
        assert disguised.snapshot() != game.snapshot(), "the disguise changed nothing"
        # Equal scenes are drawn alike, and drawing is dear.
        true, false = (all_that_reaches(each, seat, events, draw=lambda scene: scene) for each in (game, disguised))
        found |= {paper for paper in true if true[paper] != false[paper]}
    return found
