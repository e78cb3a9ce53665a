"""Fetches what a seat's report and map are made from. Call these in the seat's language."""

from campaign.reports.turns import Frame, turn_report
from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import events_leading_to, game_at, game_now, seal_of
from campaign.turns.sheets import sheet_of
from rules.kernel.events import told
from rules.kernel.report import Report
from rules.kernel.scene import Scene


def report_and_scene(seat: Seat, opening: Opening) -> tuple[Report, Scene]:
    """As they stood when the turn opened."""
    campaign, is_final = opening.campaign, opening.kind == Opening.Kind.FINAL
    is_first = not campaign.openings.filter(kind=Opening.Kind.PLAYED, sequence__lt=opening.sequence).exists()
    frame = Frame(
        turn=opening.turn,
        deadline=None if is_final else opening.deadline,
        zone=seat.holder.zone if seat.holder else "UTC",
        is_awaited=seat.code in opening.awaits,
        is_past=not opening.is_open,
        seal=seal_of(opening),
        commitment=campaign.commitment if is_first and not is_final else "",
        secret=campaign.secret_hex if is_final else "",
        is_seeded=campaign.is_seeded,
    )
    desk = game_at(opening).desk(seat.code)
    return turn_report(desk, told(events_leading_to(opening), seat.code), frame), desk.ruleset.scene(desk.view, [])


def scene_with_orders(seat: Seat, opening: Opening) -> Scene:
    """The seat's map as things now stand, with the orders on its sheet for that opening."""
    game = game_now(opening.campaign)
    return game.ruleset.scene(game.view(seat.code), game.orders(sheet_of(opening, seat).lines))
