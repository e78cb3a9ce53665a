"""Fetches what a seat's report and map are made from. Call these in the seat's language."""

from campaign.reports.gazette import gazette_report
from campaign.reports.turns import Frame, turn_report
from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import events_leading_to, game_at, game_now, letters_leading_to, seal_of
from campaign.turns.sheets import sheet_of
from rules.kernel.events import told
from rules.kernel.report import Report
from rules.kernel.scene import Scene
from rules.kernel.seats import PUBLIC


def report_and_scene(seat: Seat, opening: Opening) -> tuple[Report, Scene]:
    """As they stood when the turn opened."""
    campaign, is_final = opening.campaign, opening.kind == Opening.Kind.FINAL
    earlier = campaign.openings.filter(kind=Opening.Kind.PLAYED, sequence__lt=opening.sequence)
    is_first = not earlier.exists()
    alike = earlier.filter(step_kind=opening.step_kind).values_list("first_awaits", flat=True)
    frame = Frame(
        turn=opening.turn,
        deadline=None if is_final else opening.deadline,
        zone=seat.holder.zone if seat.holder else "UTC",
        is_awaited=seat.code in (*opening.first_awaits, *opening.awaits),
        is_window=opening.is_window,
        lists_verbs=not any(seat.code in awaited for awaited in alike),
        letters=tuple(letters_leading_to(opening)),
        is_past=not opening.is_open,
        seal=seal_of(opening),
        commitment=campaign.commitment if is_first and not is_final else "",
        secret=campaign.secret_hex if is_final else "",
        is_seeded=campaign.is_seeded,
    )
    desk = game_at(opening).desk(seat.code)
    return turn_report(desk, told(events_leading_to(opening), seat.code), frame), desk.ruleset.scene(desk.view, [])


def public_gazette(opening: Opening) -> Report | None:
    """None if it is empty."""
    game = game_at(opening)
    news = game.ruleset.report(game.view(PUBLIC), told(events_leading_to(opening), PUBLIC))
    return gazette_report(opening.turn, news, letters_leading_to(opening))


def scene_with_orders(seat: Seat, opening: Opening) -> Scene:
    """The seat's map as things now stand, with the orders on its sheet for that opening."""
    game = game_now(opening.campaign)
    return game.ruleset.scene(game.view(seat.code), game.orders(sheet_of(opening, seat).lines))
