"""Taking in what a seat wrote, by whatever way it came."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines, verbs
from campaign.turns.absences import welcome_back
from campaign.turns.acts import act
from campaign.turns.answering import answer, blank_receipt, dated, look_back
from campaign.turns.extensions import NotExtended, extend
from campaign.turns.kept import keep
from campaign.turns.locks import changes_the_turn, without_orders
from campaign.turns.models import Opening, Sheet
from campaign.turns.reading import Reading, read_lines
from campaign.turns.receipts import Extension, Receipt, Via
from campaign.turns.refusals import TooLong, TurnClosed, check_length
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sending import send
from campaign.turns.sheets import record_sheets, sheets_of, submission_of
from campaign.turns.signals import announce_work
from rules.kernel.game import Game
from rules.kernel.seats import SeatId
from rules.kernel.sheets import Problem, TooManyLines


@transaction.atomic
def submit(
    *,
    seat: Seat,
    opening: Opening,
    lines: Sequence[str],
    received_at: datetime,
    confirmed: bool = False,
    via: Via = "mail",
) -> Receipt:
    """Amends the seat's sheet, sends its messages and keeps the receipt. Raises a kind of Refused.

    Once the campaign is over, it only answers HELP and REPORT.
    `confirmed` sends an unclosed long SAY as it stands: pass it only for the lines of `Receipt.waiting`.
    """
    campaign = lock_campaign(seat.campaign_id)
    opening = campaign.openings.get(id=opening.id)
    sheets = sheets_of(opening)
    sheet = sheets[seat.code]
    with speaking(sheet.seat.language):
        if campaign.state == Campaign.State.FINISHED:
            opening = current_opening(campaign)
            receipt = look_back(opening, sheet.seat, lines)
        elif opening.is_open and opening.review_ends_at:
            receipt = _hear_in_review(opening, sheet, read(opening, sheets, sheet, lines, confirmed=confirmed))
        else:
            admit(opening, sheets, sheet, received_at)
            reading = read(opening, sheets, sheet, lines, confirmed=confirmed)
            if seat.code in opening.locked:
                reading = without_orders(reading, sheet, opening.turn)
            is_ready = False if via == "mail" and _holds_back_ready(opening, sheet, reading) else None
            receipt = take(opening, sheets, sheet, reading, received_at, is_ready)
    return keep(replace(receipt, via=via), seat, opening, received_at)


def _holds_back_ready(opening: Opening, sheet: Sheet, reading: Reading) -> bool:
    """A side that plays alone would have its turn played before it had read of its slip. Adds a warning if so."""
    is_alone = opening.awaits == [sheet.seat.code] and reading.game.ruleset.takes_turns
    closes = is_alone and opening.campaign.early_close and not sheet.is_ready and reading.readiness(before=False)
    if not (closes and any(problem.severity == "error" or problem.meant for problem in reading.problems)):
        return False
    cause = _("Your turn has not been played yet, so that you can correct the lines that were not accepted.")
    fix = _("Send READY again, with your corrections or alone. Otherwise your sheet is played at the deadline.")
    reading.problems.append(Problem(str(verbs.READY.word), "warning", cause, fix))
    return True


def read(
    opening: Opening,
    sheets: dict[SeatId, Sheet],
    sheet: Sheet,
    lines: Sequence[str],
    *,
    confirmed: bool = False,
    is_whole: bool = False,
) -> Reading:
    check_length(lines)
    game, seats = game_now(opening.campaign), [other.seat for other in sheets.values()]
    try:
        return read_lines(game, sheet, seats, lines, confirmed=confirmed, is_whole=is_whole)
    except TooManyLines as error:
        raise TooLong(str(error)) from None


def admit(opening: Opening, sheets: dict[SeatId, Sheet], sheet: Sheet, received_at: datetime) -> None:
    campaign = opening.campaign
    if opening.is_open and opening.review_ends_at is None:
        is_waiting = campaign.state != Campaign.State.OPEN or opening.kind == Opening.Kind.BOTS
        if is_waiting or received_at <= deadlines.closing_time(opening, sheet):
            return
        # Mail is read before turns are looked at. What arrives just after an outage must not find its turn shut.
        if opening.due_at <= received_at and deadlines.keep_open(opening, sheets):
            return
    raise _closed(opening)


def _closed(opening: Opening) -> TurnClosed:
    return TurnClosed(_("Turn %(turn)s had closed when these orders arrived.") % {"turn": opening.turn})


def _hear_in_review(opening: Opening, sheet: Sheet, reading: Reading) -> Receipt:
    """Only messages and questions. Even a caretaker stays, or the turn would not be the one that was reviewed."""
    if changes_the_turn(reading, sheet) or reading.written.waiting:
        raise _closed(opening)
    seat, seats = sheet.seat, list(opening.campaign.seats.all())
    messages = tuple(send(opening, seat, seats, reading.written.messages, reading.problems))
    receipt = reading.written_on(blank_receipt(opening, seat, reading.game))
    receipt = replace(receipt, revision=sheet.revision, messages=messages, is_in_review=True)
    announce_work()
    return dated(answer(receipt, seat, reading.desk, reading.amendment.requests), opening, seat)


def take(
    opening: Opening,
    sheets: dict[SeatId, Sheet],
    sheet: Sheet,
    reading: Reading,
    received_at: datetime,
    is_ready: bool | None = None,
) -> Receipt:
    """The caller holds the lock, and has had the lines admitted."""
    seat, seats = sheet.seat, [other.seat for other in sheets.values()]
    game, amendment, problems, extension = reading.game, reading.amendment, reading.problems, None
    if reading.petitions.extension:
        extension = _extend(opening, seat, *reading.petitions.extension, received_at, problems)
        opening.refresh_from_db(fields=["deadline"])
        sheets = sheets_of(opening)
        sheet = sheets[seat.code]

    welcome_back(opening, sheet.seat)
    is_ready = reading.readiness(sheet.is_ready) if is_ready is None else is_ready
    if not sheet.revision or (amendment.lines, is_ready) != (sheet.lines, sheet.is_ready):
        record_sheets(opening, sheets, [submission_of(sheet, amendment.lines, received_at, is_ready=is_ready)])
    if amendment.accepted and seat.code not in opening.awaits:
        problems.append(Problem("", "note", _("This turn does not wait for orders from you.")))
    messages = tuple(send(opening, seat, seats, reading.written.messages, problems))

    receipt = replace(
        reading.written_on(blank_receipt(opening, seat, game)),
        is_ready=is_ready,
        revision=sheet.revision,
        messages=messages,
        extension=extension,
    )
    # The desk's view is good only until an event is applied, so the acts come last.
    receipt = answer(receipt, seat, reading.desk, amendment.requests)
    if opening.kind == Opening.Kind.PLAYED:
        deadlines.reschedule(opening, sheets, received_at)
    if reading.acts:
        receipt = _act(receipt, opening, game, sheets, sheet, reading.acts, received_at)
    elif opening.is_window:
        receipt = replace(receipt, notice=game.notice(seat.code))
    announce_work()
    return dated(receipt, opening, seat)


def _extend(
    opening: Opening, seat: Seat, line: str, length: timedelta, received_at: datetime, problems: list[Problem]
) -> Extension | None:
    try:
        return extend(seat=seat, opening=opening, length=length, received_at=received_at)
    except NotExtended as error:
        problems.append(Problem(line, "error", str(error)))
        return None


def _act(
    receipt: Receipt,
    opening: Opening,
    game: Game,
    sheets: dict[SeatId, Sheet],
    sheet: Sheet,
    lines: Sequence[str],
    received_at: datetime,
) -> Receipt:
    def advice() -> list[Problem]:
        return game.desk(sheet.seat.code).amend(sheet.lines, []).problems

    stale = set(advice())  # what was said of the sheet may no longer be true after the acts
    reaction = act(opening, game, sheet, lines)
    reaction.settle(sheets, received_at)
    stale |= set(reaction.problems)
    problems = [problem for problem in receipt.problems if problem not in stale]
    return replace(
        receipt,
        acts=tuple(reaction.done),
        notice=game.notice(sheet.seat.code, reaction.events),
        is_closing=reaction.ended_turn or deadlines.waits_for_nothing(opening, sheets),
        problems=(*problems, *reaction.problems, *(() if reaction.ended_turn else advice())),
        ignored=(*receipt.ignored, *reaction.ignored),
    )
