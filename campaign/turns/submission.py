"""Taking in what a seat wrote, by whatever way it came."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines, verbs
from campaign.turns.acts import act, split_acts
from campaign.turns.extensions import Extension, NotExtended, extend
from campaign.turns.messages import sort_lines
from campaign.turns.models import Opening, Sheet
from campaign.turns.petitions import sort_petitions
from campaign.turns.receipts import Receipt
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sending import send
from campaign.turns.sheets import record_sheets, sheets_of, submission_of
from campaign.turns.signals import announce_work
from rules.kernel.game import Game
from rules.kernel.parser import Parser
from rules.kernel.seats import SeatId
from rules.kernel.sheets import MAX_LINES, Desk, Problem, TooManyLines
from rules.kernel.verbs import Order


class Refused(Exception):
    """Nothing of the submission was applied. The text says why, in the holder's language."""


class TurnClosed(Refused):
    pass


class CampaignOver(Refused):
    pass


class TooLong(Refused):
    pass


@transaction.atomic
def submit(
    *, seat: Seat, opening: Opening, lines: Sequence[str], received_at: datetime, confirmed: bool = False
) -> Receipt:
    """Amends the seat's sheet and sends its messages. Raises a kind of Refused.

    Once the campaign is over, it only answers HELP and REPORT.
    `confirmed` sends an unclosed long SAY as it stands: pass it only for the lines of `Receipt.waiting`.
    """
    campaign = lock_campaign(seat.campaign_id)
    opening = campaign.openings.get(id=opening.id)
    sheets = sheets_of(opening)
    sheet = sheets[seat.code]
    with speaking(sheet.seat.language):
        check_length(lines)
        lines = _without_long_gaps(lines)
        if campaign.state == Campaign.State.FINISHED:
            return _look_back(current_opening(campaign), sheet.seat, lines)
        _admit(opening, sheets, sheet, received_at)
        try:
            return _take(opening, sheets, sheet, lines, received_at, confirmed)
        except TooManyLines as error:
            raise TooLong(str(error)) from None


def check_length(lines: Sequence[str]) -> None:
    if sum(1 for line in lines if line.strip()) > MAX_LINES:
        raise TooLong(_("A mail may hold at most %(most)s lines. None of these was read.") % {"most": MAX_LINES})


def _without_long_gaps(lines: Sequence[str]) -> list[str]:
    """Blank lines do not count towards the limit, so millions of them must not cost anything either."""
    runs = groupby(lines, lambda line: not line.strip())
    return [line for is_blank, run in runs for line in ([""] if is_blank else run)]


def _admit(opening: Opening, sheets: dict[SeatId, Sheet], sheet: Sheet, received_at: datetime) -> None:
    campaign = opening.campaign
    if opening.is_open:
        is_waiting = campaign.state != Campaign.State.OPEN or opening.kind == Opening.Kind.BOTS
        if is_waiting or received_at <= deadlines.closing_time(opening, sheet):
            return
        # Mail is read before turns are looked at. What arrives just after an outage must find its turn held, not shut.
        if opening.due_at <= received_at and (cause := deadlines.cause_to_hold(opening, sheets, received_at)):
            deadlines.hold(opening, cause)
            return
    raise TurnClosed(_("Turn %(turn)s had closed when these orders arrived.") % {"turn": opening.turn})


def _take(
    opening: Opening,
    sheets: dict[SeatId, Sheet],
    sheet: Sheet,
    lines: Sequence[str],
    received_at: datetime,
    confirmed: bool,
) -> Receipt:
    campaign, seat, seats = opening.campaign, sheet.seat, [other.seat for other in sheets.values()]
    game = game_now(campaign)
    desk = game.desk(seat.code, verbs.service_verbs(game.ruleset))
    written = sort_lines(lines, seats, confirmed=confirmed)
    petitions, extension = sort_petitions(written.orders), None
    if petitions.extension:
        extension = _extend(opening, seat, *petitions.extension, received_at, petitions.problems)
        opening.refresh_from_db(fields=["deadline"])
        sheets = sheets_of(opening)
        sheet = sheets[seat.code]
    acts, orders = split_acts(game.ruleset, petitions.orders)
    amendment = desk.amend(sheet.lines, orders)
    acts += [order.line for order in amendment.acts]
    problems = [*written.problems, *petitions.problems, *amendment.problems]

    is_ready = sheet.is_ready
    for request in _asked(amendment.requests, verbs.READY.name):
        is_ready = request["answer"] != "NO"
    if not sheet.revision or (amendment.lines, is_ready) != (sheet.lines, sheet.is_ready):
        record_sheets(opening, sheets, [submission_of(sheet, amendment.lines, received_at, is_ready=is_ready)])
    if amendment.accepted and seat.code not in opening.awaits:
        problems.append(Problem("", "note", _("This turn does not wait for orders from you.")))
    messages = tuple(send(opening, seat, seats, written.messages, problems))

    receipt = replace(
        _blank_receipt(opening, seat, game),
        is_ready=is_ready,
        early_close=campaign.early_close,
        revision=sheet.revision,
        sheet=tuple(map(desk.spell, amendment.sheet)),
        accepted=tuple(map(desk.spell, amendment.accepted)),
        replaced=tuple(map(desk.spell, amendment.replaced)),
        cancelled=tuple(map(desk.spell, amendment.cancelled)),
        problems=tuple(problems),
        ignored=tuple(amendment.ignored),
        messages=messages,
        waiting=tuple(written.waiting),
        extension=extension,
        resigns=petitions.resigns,
    )
    # The desk's view is good only until an event is applied, so the acts come last.
    receipt = _answer(receipt, campaign, desk, amendment.requests)
    if opening.kind == Opening.Kind.PLAYED:
        deadlines.reschedule(opening, sheets, received_at)
    if acts:
        receipt = _act(receipt, opening, game, sheets, sheet, acts, received_at)
    elif opening.is_window:
        receipt = replace(receipt, notice=game.notice(seat.code))
    announce_work()
    return replace(
        receipt,
        deadline=opening.deadline,
        is_held=campaign.state in (Campaign.State.HELD, Campaign.State.PAUSED),
        is_window=opening.is_window,
        is_awaited=seat.code in opening.awaits,
    )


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
    problems = [problem for problem in receipt.problems if problem not in stale]
    return replace(
        receipt,
        acts=tuple(reaction.done),
        notice=game.notice(sheet.seat.code, reaction.events),
        is_closing=reaction.ended_turn or deadlines.waits_for_nothing(opening, sheets),
        problems=(*problems, *reaction.problems, *(() if reaction.ended_turn else advice())),
        ignored=(*receipt.ignored, *reaction.ignored),
    )


def _look_back(final: Opening, seat: Seat, lines: Sequence[str]) -> Receipt:
    """Nothing is journalled: the last report's seal stays that of the whole history."""
    campaign, game = final.campaign, game_now(final.campaign)
    service_verbs = verbs.service_verbs(game.ruleset)
    parser = Parser(service_verbs)
    written = sort_lines(lines, list(campaign.seats.all()), confirmed=False)
    orders = [order for line in written.orders if isinstance(read := parser.read(line), list) for order in read]
    requests = [order for order in orders if order.verb in (verbs.HELP.en, verbs.REPORT.name)]
    over = _("This campaign is over, so it takes no more orders or messages. You can still send REPORT or HELP.")
    if not requests:
        raise CampaignOver(over)
    has_more = len(requests) < sum(1 for line in lines if line.strip())
    problems = (Problem("", "note", over),) if has_more else ()
    receipt = replace(_blank_receipt(final, seat, game), is_over=True, problems=problems)
    return _answer(receipt, campaign, game.desk(seat.code, service_verbs), requests)


def _blank_receipt(opening: Opening, seat: Seat, game: Game) -> Receipt:
    return Receipt(
        campaign=opening.campaign.slug,
        seat=seat.name,
        language=seat.language,
        zone=seat.holder.zone if seat.holder else "UTC",
        turn=opening.turn,
        label=game.step.label,
        deadline=opening.deadline,
    )


def _asked(requests: Sequence[Order], verb: str) -> list[Order]:
    return [request for request in requests if request.verb == verb]


def _answer(receipt: Receipt, campaign: Campaign, desk: Desk, requests: Sequence[Order]) -> Receipt:
    topics = [request["verb"] for request in _asked(requests, verbs.HELP.en)]
    lasting = [verbs.REPORT.name, verbs.HELP.en, *(verb.name for verb in verbs.PERSONAL)]
    explained = topics if all(topics) else lasting if receipt.is_over else []
    reports, problems = [], list(receipt.problems)
    if asked := _asked(requests, verbs.REPORT.name):
        turns = set(campaign.openings.exclude(kind=Opening.Kind.BOTS).values_list("turn", flat=True))
        for request in asked:
            turn = max(turns, default=0) if request.number("turn") is None else request.number("turn")
            if turn in turns:
                reports.append(turn)
            else:
                cause = _("There is no report for turn %(turn)s.") % {"turn": turn}
                problems.append(Problem(desk.spell(request), "error", cause, _("Send REPORT alone for the latest.")))
    return replace(
        receipt,
        problems=tuple(problems),
        asks_status=bool(_asked(requests, verbs.STATUS.name)),
        help=verbs.help_entries(desk, explained) if topics else (),
        reports=tuple(dict.fromkeys(reports)),
        confirms=bool(_asked(requests, verbs.CONFIRM.name)),
    )
