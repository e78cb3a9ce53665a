"""Fetches what a seat's report and map are made from. Call these in the seat's language."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from campaign.reports.corrections import correction, offer
from campaign.reports.gazette import gazette_report
from campaign.reports.reminders import to_war_room
from campaign.reports.turns import Frame, turn_report
from campaign.roster.models import Seat
from campaign.turns.annulled import orders_to_offer
from campaign.turns.models import Opening
from campaign.turns.selectors import (
    commitment_at,
    events_leading_to,
    game_at,
    game_now,
    letters_leading_to,
    played_before,
    seal_of,
    secret_revealed_at,
)
from campaign.turns.sheets import sheet_of, sheets_of
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.report import Report
from rules.kernel.scene import Scene
from rules.kernel.seats import PUBLIC, REFEREE, SeatId

MOST_SEATS_WITH_ARROWS = 8  # on one map: each costs a scene


@dataclass(frozen=True)
class PastTurn:
    """A turn as it stood when it opened, with the orders that were then given."""

    news: Report
    scene: Scene
    orders: dict[SeatId, list[str]]  # as a player reads them


def report_and_scene(seat: Seat, opening: Opening) -> tuple[Report, Scene]:
    """As they stood when the turn opened."""
    game = game_at(opening)
    desk = game.desk(seat.code)
    report = turn_report(desk, told(events_leading_to(opening), seat.code), _frame(seat, opening, game, is_mail=True))
    return report, desk.ruleset.scene(desk.view, [])


def turn_as_known(seat: Seat, opening: Opening) -> PastTurn:
    """For a page: the report says nothing of replying."""
    game, lines = game_at(opening), sheet_of(opening, seat).lines
    desk = game.desk(seat.code)
    report = turn_report(desk, told(events_leading_to(opening), seat.code), _frame(seat, opening, game, is_mail=False))
    scene = game.ruleset.scene(desk.view, game.orders(lines))
    return PastTurn(report, scene, {seat.code: [desk.spell(line) for line in lines]})


def turn_without_fog(opening: Opening) -> PastTurn:
    """Every seat's pieces and orders, with the gazette for news. It is for no player until the campaign is over."""
    game = game_at(opening)
    sheets = {code: sheet.lines for code, sheet in sheets_of(opening).items() if sheet.lines}
    desks = {code: game.desk(code) for code in sheets}
    gazette = _gazette(game, opening)
    title = _("Turn %(turn)s: %(title)s") % {"turn": opening.turn, "title": game.step.label}
    orders = {code: [desks[code].spell(line) for line in lines] for code, lines in sheets.items()}
    return PastTurn(Report(title, gazette.sections if gazette else ()), scene_without_fog(game, sheets), orders)


def scene_without_fog(game: Game, sheets: dict[SeatId, list[str]]) -> Scene:
    """Everyone's pieces, with the arrows that each seat's own map gives its orders."""
    scene = game.ruleset.scene(game.view(REFEREE), [])
    if not 0 < len(sheets) <= MOST_SEATS_WITH_ARROWS:
        return scene
    planned = (game.ruleset.scene(game.view(code), game.orders(lines)) for code, lines in sheets.items())
    theirs = [arrow for each in planned for arrow in each.arrows]
    return replace(scene, arrows=(*(arrow for arrow in scene.arrows if arrow.owner not in sheets), *theirs))


def _frame(seat: Seat, opening: Opening, game: Game, *, is_mail: bool) -> Frame:
    campaign, is_final = opening.campaign, opening.kind == Opening.Kind.FINAL
    earlier = played_before(opening).filter(turn__gte=seat.first_turn)
    offered = orders_to_offer(opening, seat) if is_mail else []
    is_first = not earlier.exists()
    alike = earlier.filter(step_kind=opening.step_kind).values_list("first_awaits", flat=True)
    return Frame(
        turn=opening.turn,
        deadline=None if is_final else opening.deadline,
        zone=seat.holder.zone if seat.holder else "UTC",
        is_awaited=seat.code in (*opening.first_awaits, *opening.awaits),
        is_window=opening.is_window,
        lists_verbs=not any(seat.code in awaited for awaited in alike),
        letters=tuple(letters_leading_to(opening)),
        is_past=not opening.is_open,
        seal=seal_of(opening),
        commitment=commitment_at(opening) if is_first and not is_final else "",
        secret=secret_revealed_at(opening) if is_final else "",
        is_seeded=campaign.is_seeded,
        links=to_war_room(opening, seat),
        is_locked=seat.code in opening.locked,
        correction=correction(seat, opening, game),
        offer=offer(list(map(game.desk(seat.code).spell, offered))) if offered else None,
        is_mail=is_mail,
    )


def public_gazette(opening: Opening) -> Report | None:
    """None if it is empty."""
    return _gazette(game_at(opening), opening)


def _gazette(game: Game, opening: Opening) -> Report | None:
    news = game.ruleset.report(game.view(PUBLIC), told(events_leading_to(opening), PUBLIC))
    return gazette_report(opening.turn, news, letters_leading_to(opening))


def scene_with_orders(seat: Seat, opening: Opening) -> Scene:
    """The seat's map as things now stand, with the orders on its sheet for that opening."""
    game = game_now(opening.campaign)
    return game.ruleset.scene(game.view(seat.code), game.orders(sheet_of(opening, seat).lines))
