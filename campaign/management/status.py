"""A campaign's standing, for the referee."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from campaign.referee.desk import Orders, orders_of
from campaign.reports.rulings import override_command
from campaign.reports.text import as_text
from campaign.roster.models import Campaign
from campaign.turns.battles.selectors import links_of
from campaign.turns.extensions import extra_time_left
from campaign.turns.models import Link, Opening, Sheet
from campaign.turns.schedules import spell_duration
from campaign.turns.selectors import current_opening, game_now, winners_at
from campaign.turns.sheets import sheets_of
from campaign.turns.uptime import is_running
from rules.kernel.game import Game
from rules.kernel.seats import REFEREE

HOLDS = {
    "silence": "none of the players was heard from",
    "outage": "outages have put it off twice, and there has been another",
    "mail": "a mail from before the deadline could not be read",
    "mailbox": "the IMAP mailbox could not be read",
    "rules": "the rules failed, and the log says how",
    "referee": "it needs the referee's ruling",
    "late": "a claim was changed too late for the other side to answer",
    "annulled": "it has opened again after an annulment",
}


@dataclass(frozen=True)
class SeatStatus:
    id: str
    name: str
    address: str | None  # none for a bot
    orders: Orders
    extra_time: str  # left
    bounced: list[str]  # those of the holder's addresses that mail has come back from


@dataclass(frozen=True)
class BattleStatus:
    id: str  # the engagement's
    turn: int
    game: str | None  # the name of the campaign that plays it; none if that could not be set up
    state: str
    void_for: str | None
    result: dict[str, object] | None

    @classmethod
    def of(cls, link: Link) -> "BattleStatus":
        game = link.child.slug if link.child else None
        return cls(link.name, link.opening.turn, game, link.state, link.cause or None, link.outcome)


@dataclass(frozen=True)
class Status:
    name: str
    ruleset: str
    turn: int
    label: str
    state: str
    held_for: str | None
    deadline: datetime | None
    review_ends_at: datetime | None  # set once the turn has closed for the referee's review
    window: bool
    needs_referee: bool
    ruling_wanted: str | None  # in the ruleset's words, with the command that gives it
    schedule: str
    grace: str
    early_close: bool
    extra_time: str
    remind: str | None  # none for the default
    seeded: bool
    commitment: str
    heartbeat: bool  # whether anything is running to resolve turns and send mail
    seats: list[SeatStatus]
    winners: list[str] | None
    battle_of: str | None  # for a linked battle, its campaign
    battles: list[BattleStatus]  # its own, the oldest first


def status_of(campaign: Campaign) -> Status:
    opening, game = current_opening(campaign), game_now(campaign)
    step, left = game.step, extra_time_left(campaign)
    sheets = sorted(sheets_of(opening).values(), key=lambda sheet: sheet.seat_id)
    winners = winners_at(opening)
    return Status(
        name=campaign.slug,
        ruleset=campaign.ruleset,
        turn=opening.turn,
        label=step.label,
        state=campaign.state,
        held_for=campaign.hold_cause or None,
        deadline=opening.deadline if opening.is_open else None,
        review_ends_at=opening.review_ends_at,
        window=opening.is_window,
        needs_referee=opening.needs_referee,
        ruling_wanted=_ruling_wanted(opening, game) if opening.needs_referee else None,
        schedule=campaign.schedule,
        grace=spell_duration(campaign.grace),
        early_close=campaign.early_close,
        extra_time=spell_duration(campaign.extra_time),
        remind=None if campaign.reminder is None else spell_duration(campaign.reminder),
        seeded=campaign.is_seeded,
        commitment=campaign.commitment,
        heartbeat=is_running(),
        seats=[_seat_status(opening, sheet, left[sheet.seat.code]) for sheet in sheets],
        winners=None if winners is None else [s.seat.name for s in sheets if s.seat.code in winners],
        battle_of=campaign.parent.slug if campaign.parent else None,
        battles=list(map(BattleStatus.of, links_of(campaign))),
    )


def _ruling_wanted(opening: Opening, game: Game) -> str:
    wanted = game.notice(REFEREE)
    return f"{as_text(wanted) if wanted else ''}\nTo rule: {override_command(opening, wanted).lines[0]}".strip()


def _seat_status(opening: Opening, sheet: Sheet, left: timedelta) -> SeatStatus:
    seat = sheet.seat
    address = seat.holder.address if seat.holder else None
    bounced = [each.email for each in seat.holder.listed_addresses() if each.bounced_at] if seat.holder else []
    return SeatStatus(seat.code, seat.name, address, orders_of(opening, sheet), spell_duration(left), bounced)


def describe(status: Status, zone: tzinfo) -> Iterator[str]:
    if status.battle_of:
        yield f"{status.name} is a linked battle of {status.battle_of}."
    if status.deadline is None:
        yield f"{status.name} ({status.ruleset}) is finished. Won by: {', '.join(status.winners or ['nobody'])}."
        return
    yield f"{status.name} ({status.ruleset}): turn {status.turn}, {status.label}, is {status.state}."
    if status.held_for:
        yield f"It is held because {HOLDS[status.held_for]}."
        go_on = "To go on without a ruling" if status.needs_referee else "To go on"
        is_shut = status.review_ends_at or status.held_for == Campaign.Hold.ANNULLED
        yield f"{'' if is_shut else 'It still takes orders. '}{go_on}: vedette campaign resolve {status.name}"
    elif status.review_ends_at:
        ends = spell_time(status.review_ends_at, zone)
        yield f"It has closed, and is in review until {ends}. To release it: vedette campaign resolve {status.name}"
    if status.state == Campaign.State.PAUSED and not any(seat.address for seat in status.seats):
        yield f"Every player has resigned. To let the bots play one turn: vedette campaign resolve {status.name}"
    options = [f"every {status.schedule}"]
    options += [f"{status.grace} of grace"] * (status.grace != "0s") + ["closes early"] * status.early_close
    if status.window:
        options = ["a window: it closes as soon as every answer is in"]
    yield f"Deadline: {spell_time(status.deadline, zone)} ({'; '.join(options)})"
    yield ""
    rows = [(s.name, s.address or "-", s.orders, s.extra_time if s.address else "-") for s in status.seats]
    yield from table([("Seat", "Player", "Orders", "Extra time left"), *rows])
    for seat in status.seats:
        if seat.orders == "caretaker" and seat.address:
            yield f"{seat.name} has missed turns, and a caretaker minds the seat until the player is back."
        elif seat.orders == "caretaker":
            yield f"{seat.name} has resigned. Its caretaker only defends, and no turn waits for it."
        for address in seat.bounced:
            yield f"Mail to {seat.name} at {address} has bounced. See: vedette person show {shlex.quote(address)}"
    for battle in (each for each in status.battles if each.turn == status.turn):
        state = f"is void ({battle.void_for})" if battle.void_for else f"is {battle.state}"
        yield f"Battle {battle.id} {state}" + (f". See: vedette campaign status {battle.game}" if battle.game else ".")
    if status.ruling_wanted:
        yield from ("", "The turn needs the referee's ruling.", "", *status.ruling_wanted.splitlines())
    if not status.heartbeat:
        yield ""
        yield "No mail goes out and no turn resolves until `vedette serve` (or Celery) is running."


def spell_time(moment: datetime, zone: tzinfo) -> str:
    return f"{moment.astimezone(zone):%a %d %b %Y, %H:%M:%S %Z}"


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
