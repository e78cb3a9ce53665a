"""Fetches what a seat's report and map are made from. Call these in the seat's language."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from campaign.reports.battles import battle_sections
from campaign.reports.corrections import correction, offer
from campaign.reports.gazette import gazette_report
from campaign.reports.past import Past, past_of
from campaign.reports.reminders import to_war_room
from campaign.reports.turns import Frame, turn_report
from campaign.roster.models import Seat
from campaign.turns.annulled import orders_to_offer
from campaign.turns.models import Opening
from campaign.turns.selectors import (
    commitment_at,
    game_now,
    secret_revealed_at,
)
from campaign.turns.sheets import sheet_of, sheets_of
from rules.kernel.game import Game
from rules.kernel.report import Report
from rules.kernel.scene import Scene
from rules.kernel.seats import PUBLIC, REFEREE, SeatId
from rules.kernel.sheets import Desk

MOST_SEATS_WITH_ARROWS = 8  # on one map: each costs a scene


@dataclass(frozen=True)
class PastTurn:
    """A turn as it stood when it opened, with the orders that were then given."""

    news: Report
    scene: Scene
    orders: dict[SeatId, list[str]]  # as a player reads them


def report_of(seat: Seat, opening: Opening) -> Report:
    """For a mail, as things stood when the turn opened."""
    return _report(seat, opening, past_of(opening), is_mail=True)[0]


def report_and_scene(seat: Seat, opening: Opening) -> tuple[Report, Scene]:
    report, desk = _report(seat, opening, past_of(opening), is_mail=True)
    return report, desk.ruleset.scene(desk.view, [])


def turn_as_known(seat: Seat, opening: Opening) -> PastTurn:
    """For a page: the report says nothing of replying."""
    # Not `past_of`, or people leafing through their history would push out the turn whose mail is going out.
    past, lines = Past(opening), sheet_of(opening, seat).lines
    report, desk = _report(seat, opening, past, is_mail=False)
    scene = desk.ruleset.scene(desk.view, past.game.orders(lines))
    return PastTurn(report, scene, {seat.code: [desk.spell(line) for line in lines]})


def _report(seat: Seat, opening: Opening, past: Past, *, is_mail: bool) -> tuple[Report, Desk]:
    desk = past.game.desk(seat.code)
    return turn_report(desk, past.told_to(seat.code), _frame(seat, opening, past, is_mail=is_mail)), desk


def turn_without_fog(opening: Opening) -> PastTurn:
    """Every seat's pieces and orders, with the gazette for news. It is for no player until the campaign is over."""
    past = Past(opening)
    game = past.game
    sheets = {code: sheet.lines for code, sheet in sheets_of(opening).items() if sheet.lines}
    desks = {code: game.desk(code) for code in sheets}
    gazette = _gazette(past, opening)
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


def _frame(seat: Seat, opening: Opening, past: Past, *, is_mail: bool) -> Frame:
    campaign, is_final = opening.campaign, opening.kind == Opening.Kind.FINAL
    offered = orders_to_offer(opening, seat) if is_mail else []
    zone, is_first = seat.holder.zone if seat.holder else "UTC", past.is_first_for(seat)
    battles = battle_sections(seat, opening, zone, is_first=is_first or opening.sequence < seat.handed_over_in)
    return Frame(
        turn=opening.turn,
        deadline=None if is_final else opening.deadline,
        zone=zone,
        is_awaited=seat.code in (*opening.first_awaits, *opening.awaits),
        is_window=opening.is_window,
        closes_early=campaign.early_close,
        is_sole_mover=opening.first_awaits == [seat.code],
        lists_verbs=not past.was_ever_asked_of(seat),
        letters=past.letters,
        is_past=not opening.is_open,
        seal=past.seal,
        commitment=commitment_at(opening) if is_first and not is_final else "",
        secret=secret_revealed_at(opening) if is_final else "",
        is_seeded=campaign.is_seeded,
        links=() if battles and not campaign.parent_id else to_war_room(opening, seat),  # those have their own
        is_locked=seat.code in opening.locked,
        correction=correction(seat, opening, past.game),
        offer=offer(list(map(past.game.desk(seat.code).spell, offered))) if offered else None,
        battles=battles,
        is_battle=campaign.parent_id is not None,
        is_mail=is_mail,
    )


def public_gazette(opening: Opening) -> Report | None:
    """None if it is empty."""
    return _gazette(past_of(opening), opening)


def _gazette(past: Past, opening: Opening) -> Report | None:
    news = past.game.ruleset.report(past.game.view(PUBLIC), past.told_to(PUBLIC))
    return gazette_report(opening.turn, news, past.letters)


def scene_with_orders(seat: Seat, opening: Opening) -> Scene:
    """The seat's map as things now stand, with the orders on its sheet for that opening."""
    game = game_now(opening.campaign)
    return game.ruleset.scene(game.view(seat.code), game.orders(sheet_of(opening, seat).lines))
