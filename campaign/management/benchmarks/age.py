"""Turn 600 of a campaign beside its turn 10. Its players hold their ground, so its state keeps near its size."""

from pathlib import Path
from typing import Any

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from campaign.journal.models import Entry, Snapshot
from campaign.mail.models import OutgoingMail
from campaign.management.benchmarks import Figures, Show, Target, throwaway, trial, worlds
from campaign.management.benchmarks.timing import rounds_at
from campaign.roster.models import Campaign
from campaign.turns.selectors import current_opening
from rules.kernel.game import Game
from rules.kernel.seats import SeatId

TARGETS = (Target("ratio", most=1.2),)
YOUNG, OLD, LONGEST = 10, 600, 680
SEATS = 6
# With two turns of set-up and years of fourteen, both turns are plain months.
CALENDAR = {"years": 50, "months": 11, "setup": "orders"}


def run(show: Show, scale: float = 1.0) -> Figures:
    trial.set_up()
    campaign = worlds.start(worlds.empires(CALENDAR), trial.TIMED, SEATS)
    last = min(max(YOUNG + 1, round(OLD * scale)), LONGEST)
    figures: Figures = {}
    rounds: dict[str, list[dict[str, Any]]] = {"young": [], "old": []}
    with throwaway.home() as young, throwaway.home() as old:
        homes = {"young": young, "old": old}
        worlds.give_orders(campaign, hold_ground)
        for name, turn in ("young", YOUNG), ("old", last):
            while (opening := current_opening(campaign)).turn < turn or opening.step_kind != "month":
                show(opening.turn, last)
                _play_on(campaign)
            trial.keep_copy(homes[name])
            facts = {"turn": opening.turn} | trial.describe(campaign) | _stored(campaign, homes[name])
            figures |= {f"{name}_{key}": value for key, value in facts.items() if key not in ("realms", "hexes")}
        for _round in range(rounds_at(scale, 9)):
            for name, home in homes.items():  # in turns, so that a busy moment falls on both
                rounds[name].append(trial.one_round(home))
    best = {name: trial.fastest(each) for name, each in rounds.items()}
    for name, measured in best.items():
        figures |= {f"{name}_events": measured["events"], f"{name}_cpu_ms": round(measured["cpu"] * 1000, 1)}
    ratio = best["old"]["cpu"] / best["young"]["cpu"]
    # Forty winters cost a few forces, which lightens the old turn. The second figure more than makes up for that.
    per_event = ratio * best["young"]["events"] / best["old"]["events"]
    return figures | {"ratio": round(ratio, 2), "ratio_per_event": round(per_event, 2)}


def hold_ground(game: Game, seat: SeatId) -> str:
    """An order for each force, and a word to a neighbour."""
    if game.step.kind in ("muster", "deployment"):
        return game.bot_text(seat)
    halts = [f"HALT {force}" for force in worlds.pieces(game, seat)] if game.step.kind == "month" else []
    word = f"SAY TO {'S2' if seat == 'S1' else 'S1'}: All is quiet in {game.step.name}."
    return "\n".join([*halts, game.ruleset.caretaker(game.view(seat)), word])


def _play_on(campaign: Campaign) -> None:
    worlds.resolve(campaign)
    # Its mail stays on record as sent. Drawing it all would take many minutes.
    OutgoingMail.objects.filter(status=OutgoingMail.Status.OWED).update(
        status=OutgoingMail.Status.SENT, sent_at=timezone.now()
    )
    worlds.give_orders(campaign, hold_ground)


def _stored(campaign: Campaign, home: str) -> Figures:
    entries, snapshots = (kind.objects.filter(stream=campaign.stream_id) for kind in (Entry, Snapshot))
    return {
        "journal_events": entries.count(),
        "journal_kb": entries.aggregate(size=Sum(Length("text")))["size"] // 1024,
        "snapshots_kb": snapshots.aggregate(size=Sum(Length("packed")))["size"] // 1024,
        "mails": OutgoingMail.objects.filter(opening__campaign=campaign).count(),
        "database_kb": (Path(home) / trial.DATABASE).stat().st_size // 1024,
    }
