"""Reading a journal back as event objects, beside the `eventsourcing` library on the same database."""

import gc
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter, process_time
from uuid import uuid4

import msgspec
from django.core.management.base import CommandError
from django.db import connection

from campaign.journal.chain import append, open_stream
from campaign.management.benchmarks import Figures, Show, Target, throwaway, worlds
from campaign.management.benchmarks.timing import rounds_at
from campaign.management.rig import Postgres, RigError, workspace
from campaign.roster.models import Campaign
from campaign.turns.selectors import codec_of, game_events
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import Event, encode
from rules.kernel.game import Game
from rules.kernel.simulation import bot_seats, bots_play

TARGETS = Target("sqlite_times_faster", least=4), Target("postgresql_times_faster", least=4)
EVENTS = 100_000
SEATS = 40  # with few, the bots may end the game before it has that many
_SECRET = secret_from_seed(1)


def run(show: Show, scale: float = 1.0) -> Figures:
    if not find_spec("eventsourcing"):
        raise CommandError("It needs the eventsourcing package: install Vedette with its `dev` extra.")
    with throwaway.home() as home:
        played = Path(home) / "events"
        played.write_text("\n".join(map(encode, _play(show, scale))), "utf-8")
        figures: Figures = {"library": f"eventsourcing {version('eventsourcing')}"}
        figures |= compare(show, scale, str(played))
        if not find_spec("psycopg_pool"):
            return figures | {"postgresql": "Not measured. It needs the `dev` and `postgres` extras."}
        try:
            with workspace() as folder, Postgres(folder) as server:
                figures |= throwaway.apart(
                    compare, show, home=home, database_url=server.url, scale=scale, played=str(played)
                )
        except RigError as error:
            figures["postgresql"] = f"Not measured. {error}"
    return figures


def _play(show: Show, scale: float) -> list[Event]:
    """One game of bots, from its set-up."""
    count, loaded = max(1, round(EVENTS * scale)), worlds.empires({"realms_max": SEATS, "years": 50})
    game = Game(loaded.ruleset, _SECRET)
    events = game.start(loaded.scenario, bot_seats(loaded, min(max(2, round(SEATS * scale)), SEATS)))
    for turn in bots_play(game):
        events += turn
        show(min(len(events), count), count)
        if len(events) >= count:
            break
    return events[:count]


def compare(show: Show, scale: float, played: str) -> Figures:
    from campaign.management.benchmarks import library

    throwaway.prepare()
    ruleset = worlds.empires({}).ruleset
    campaign = Campaign(ruleset=ruleset.name, stream=open_stream())  # reading needs no more of it
    kinds = codec_of(campaign).types
    texts = Path(played).read_text("utf-8").split("\n")
    events = [msgspec.json.decode(text, type=kinds[msgspec.json.decode(text)["event"]]) for text in texts]
    append(campaign.stream_id, events)

    def apply() -> None:
        Game(ruleset, _SECRET).replay(game_events(campaign, 0, None))

    with library.event_store() as store:
        library.record(store, stream := uuid4(), events)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("VACUUM ANALYZE")  # or it would start by itself, in the middle of a round
        for ours, theirs, event in zip(game_events(campaign, 0, None), store.get(stream), events, strict=True):
            fields = {key: value for key, value in vars(theirs).items() if not key.startswith("originator_")}
            if library.fields_of(ours) != fields or library.fields_of(event) != fields:
                raise CommandError(f"An event was not read back as it was written: {event}")
        count = len(events)
        del events, texts  # or the garbage collector would look through them at the library's cost
        jobs: dict[str, Callable[[], object]] = {
            "read": lambda: list(game_events(campaign, 0, None)),
            "read_and_apply": apply,
            "library_read": lambda: list(store.get(stream)),
            "library_rows_alone": lambda: store.recorder.select_events(stream),
        }
        rounds = []
        for done in range(rounds_at(scale)):
            show(done, rounds_at(scale))
            rounds.append({name: _seconds(job) for name, job in jobs.items()})
    best = {name: min(each[name] for each in rounds) for name in jobs}
    return {
        "events": count,
        **{f"{connection.vendor}_{name}_ms": round(seconds * 1000, 1) for name, seconds in best.items()},
        f"{connection.vendor}_times_faster": round(best["library_read"] / best["read"], 2),
    }


def _seconds(job: Callable[[], object]) -> float:
    """Of processor time, unless that would leave out a server's share."""
    clock = process_time if connection.vendor == "sqlite" else perf_counter
    gc.collect()
    start = clock()
    _kept = job()  # freeing it is no part of reading
    return clock() - start
