"""Filling in a receipt: its dates, and the answers to HELP, STATUS and REPORT."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.roster.models import Campaign, Seat
from campaign.turns import verbs
from campaign.turns.messages import sort_lines
from campaign.turns.models import Opening
from campaign.turns.reading import without_long_gaps
from campaign.turns.receipts import Receipt
from campaign.turns.refusals import CampaignOver, check_length
from campaign.turns.selectors import game_now, reports_of
from rules.kernel.game import Game
from rules.kernel.parser import Parser
from rules.kernel.sheets import Desk, Problem
from rules.kernel.verbs import Order


def dated(receipt: Receipt, opening: Opening, seat: Seat) -> Receipt:
    campaign = opening.campaign
    return replace(
        receipt,
        deadline=opening.deadline,
        is_held=campaign.state in (Campaign.State.HELD, Campaign.State.PAUSED),
        is_locked=seat.code in opening.locked,
        early_close=campaign.early_close,
        is_window=opening.is_window,
        is_awaited=seat.code in opening.awaits,
    )


def look_back(final: Opening, seat: Seat, lines: Sequence[str]) -> Receipt:
    """Nothing is journalled: the last report's seal stays that of the whole history."""
    check_length(lines)
    lines = without_long_gaps(lines)
    campaign, game = final.campaign, game_now(final.campaign)
    service_verbs = verbs.service_verbs(game.ruleset)
    parser = Parser(service_verbs)
    written = sort_lines(lines, list(campaign.seats.all()), confirmed=False)
    orders = [order for line in written.orders if isinstance(read := parser.read(line), list) for order in read]
    requests = [order for order in orders if order.verb in (verbs.HELP.en, verbs.REPORT.name)]
    over = _("This campaign is over, so it takes no more orders or messages. You can still send REPORT or HELP.")
    if campaign.parent:
        over = _("This battle is over, so it takes no more orders. For the campaign, answer a %(subject)s mail.")
        over %= {"subject": campaign.parent.tag}
    if not requests:
        raise CampaignOver(over)
    has_more = len(requests) < sum(1 for line in lines if line.strip())
    problems = (Problem("", "note", over),) if has_more else ()
    receipt = replace(blank_receipt(final, seat, game), is_over=True, problems=problems)
    return answer(receipt, seat, game.desk(seat.code, service_verbs), requests)


def blank_receipt(opening: Opening, seat: Seat, game: Game) -> Receipt:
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


def answer(receipt: Receipt, seat: Seat, desk: Desk, requests: Sequence[Order]) -> Receipt:
    topics = [request["verb"] for request in _asked(requests, verbs.HELP.en)]
    lasting = [verbs.REPORT.name, verbs.HELP.en, *(verb.name for verb in verbs.PERSONAL)]
    explained = topics if all(topics) else lasting if receipt.is_over else []
    reports, problems = [], list(receipt.problems)
    if asked := _asked(requests, verbs.REPORT.name):
        turns = set(reports_of(seat).values_list("turn", flat=True))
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
