"""What the referee is told by mail. A referee may also play, so none of this shows the game."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import deadline, section, when
from campaign.reports.reminders import to_page
from campaign.roster.models import Address, Campaign, Seat
from campaign.turns.events import HoldCause
from campaign.turns.models import Opening
from rules.kernel.languages import all_of
from rules.kernel.report import Grid, Item, Items, Lines, Paragraph, Report


def started_report(campaign: Campaign, first: Opening) -> Report:
    headline = _("You are the referee of %(campaign)s.") % {"campaign": campaign.name}
    routine = _("Players get their reports by mail, and turns resolve by themselves. You will be told if one is held.")
    seats = tuple((seat.name, seat.holder.address if seat.holder else _("a bot")) for seat in campaign.seats.all())
    due = [deadline(first.deadline, campaign.referee.zone)] if first.kind == Opening.Kind.PLAYED else []
    page = to_page(_("Open the campaign"), "campaign", campaign.slug)
    sections = (
        section("", Paragraph(f"{headline} {routine}"), *due),
        section(_("Seats"), Grid((_("Seat"), _("Played by")), seats)),
        section("", Paragraph(_("To see where the campaign stands:")), *(page or [command_line("status", campaign)])),
    )
    return Report(_("The campaign has started"), sections, headline)


def held_report(campaign: Campaign, turn: int, cause: HoldCause) -> Report:
    why, advice = {
        "silence": (
            _("No player was heard from before the deadline."),
            _("Mail may not be getting through. Ask a player whether their report came and their reply was answered."),
        ),
        "outage": (
            _("Vedette was not running at the deadline."),
            _("Orders may still be on their way. Give the players' mail servers a few hours to try again."),
        ),
        "mail": (
            _("A mail from before the deadline could not be read."),
            _("An earlier notice says whose it was. Ask that player to send their orders again."),
        ),
        "mailbox": (
            _("The mailbox could not be read after the deadline."),
            _(
                "Orders may be waiting in it. Run “vedette mail doctor” to find out why: "
                "once it can be read, those that came in time count."
            ),
        ),
        "late": (
            _("A player changed a claim at the last moment, and the other side has not answered it."),
            _("Ask the player whom the campaign's status shows as awaited. If you resolve the turn, the claim stands."),
        ),
        "rules": (
            _("The rules failed while resolving the turn, and nothing was changed."),
            _("This is a fault in Vedette. Its log has the details, and the turn will fail again until it is mended."),
        ),
    }[cause]
    go_on = _("Orders are still accepted meanwhile. To resolve the turn with those that have come:")
    blocks = (Paragraph(why, "warning"), Paragraph(advice), Paragraph(go_on), command_line("resolve", campaign))
    return Report(_("Turn %(turn)s is held") % {"turn": turn}, (section("", *blocks),), why)


def finished_report(campaign: Campaign, winners: Sequence[str]) -> Report:
    headline = _("Victory goes to %(names)s.") % {"names": all_of(winners)} if winners else _("Nobody has won.")
    check = _("Each player gets a final report, which reveals the dice secret. To check the history and every roll:")
    blocks = (Paragraph(headline, "good"), Paragraph(check), command_line("verify", campaign))
    return Report(_("The campaign is over"), (section("", *blocks),), headline)


def set_aside_report(seat: Seat, received_at: datetime) -> Report:
    campaign = seat.campaign
    headline = _("A mail for %(seat)s, received on %(when)s, could not be read through a fault in Vedette.") % {
        "seat": seat.name,
        "when": when(received_at, campaign.referee.zone),
    }
    advice = _(
        "It is kept, and the log has the details. The turn will be held at its deadline. "
        "Ask the player to send their orders again, or enter them from a file:"
    )
    command = command_line("orders", campaign, f'--seat "{seat.name}" orders.txt')
    return Report(_("A mail was set aside"), (section("", Paragraph(headline, "bad"), Paragraph(advice), command),))


def bounce_report(seat: Seat | None, address: Address, instead: str) -> Report:
    """`instead` is the address that takes over, if there is one."""
    names = {"seat": seat.name if seat else "", "address": address.email, "instead": instead}
    title = _("Mail is not reaching %(seat)s") if seat else _("Mail is not reaching one of your addresses")
    headline = _("A mail to %(address)s could not be delivered.") % names
    cause = [Items((Item(address.bounce_cause, title=_("The cause given")),))] if address.bounce_cause else []
    if instead:
        advice = _("It has been sent again to %(instead)s, where mail now goes. There is nothing to do.")
    else:
        advice = _(
            "No other address is known to work, so please reach the player some other way. Their orders still count. "
            "As soon as they answer any mail of the campaign, the report and messages that they missed are sent again."
        )
    return Report(
        title % names, (section("", Paragraph(headline, "warning"), *cause, Paragraph(advice % names)),), headline
    )


def resigned_report(seat: Seat, *, pauses: bool) -> Report:
    what = _("The seat stays in the game, but gives no more orders. The campaign goes on.")
    if pauses:
        what = _("No player is left, so the campaign is paused.")
    blocks = (Paragraph(what), Paragraph(_("To see where the campaign stands:")), command_line("status", seat.campaign))
    return Report(_("%(seat)s has resigned") % {"seat": seat.name}, (section("", *blocks),), what)


def how_to_answer_a_player(seat: Seat) -> list[Paragraph]:
    if seat.holder is None:
        return []
    how = _("A reply to this mail is not passed on. To answer, write to %(address)s.")
    return [Paragraph(how % {"address": seat.holder.address})]


def command_line(action: str, campaign: Campaign, *more: str) -> Lines:
    return Lines((" ".join(["vedette campaign", action, campaign.slug, *more]),))
