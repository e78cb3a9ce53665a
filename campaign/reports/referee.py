"""What the referee is told by mail. A referee may also play, so none of this shows the game."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import deadline, section, when
from campaign.reports.reminders import to_page
from campaign.reports.seat_news import fate_of_resigned
from campaign.roster.access import is_blind
from campaign.roster.models import Address, Campaign, Person, Seat
from campaign.turns.events import HoldCause
from campaign.turns.models import Opening
from rules.kernel.languages import all_of
from rules.kernel.report import Block, Grid, Item, Items, Lines, Paragraph, Report


def started_report(campaign: Campaign, first: Opening) -> Report:
    headline = _("You are the referee of %(campaign)s.") % {"campaign": campaign.name}
    routine = _("Players get their reports by mail, and turns resolve by themselves. You will be told if one is held.")
    seats = tuple((seat.name, seat.holder.address if seat.holder else _("a bot")) for seat in campaign.seats.all())
    due = [deadline(first.deadline, campaign.referee.zone)] if first.kind == Opening.Kind.PLAYED else []
    sections = (
        section("", Paragraph(f"{headline} {routine}"), *due),
        section(_("Seats"), Grid((_("Seat"), _("Played by")), seats)),
        section("", Paragraph(_("To see where the campaign stands:")), *to_desk(campaign, "status")),
    )
    return Report(_("The campaign has started"), sections, headline)


def has_blind_referee(campaign: Campaign) -> bool:
    """Referees forward mail to each other, so a mail tells none of them what one of them may not know."""
    return any(is_blind(person, campaign) for person in campaign.referees)


def hold_in_words(cause: str, *, is_blind: bool) -> tuple[str, str]:
    """Why, and what to do. Three causes tell who has written, so a blind referee hears them as one."""
    if is_blind and cause in ("silence", "mail", "late"):
        return (
            _("Some orders or answers may be missing."),
            _("You referee blind, so you are not told more. Give the players more time, or take a look to learn why."),
        )
    return {
        "silence": (
            _("No player was heard from before the deadline."),
            _("Mail may not be getting through. Ask a player whether their report came and their reply was answered."),
        ),
        "outage": (
            _("Outages have put this turn off twice, and there has been another."),
            _("Ask whoever hosts Vedette what is wrong. Once mail flows again, give the players a new deadline."),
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
            _("Ask the player who is still awaited. If you resolve the turn, the claim stands."),
        ),
        "rules": (
            _("The rules failed while resolving the turn, and nothing was changed."),
            _("This is a fault in Vedette. Its log has the details, and the turn will fail again until it is mended."),
        ),
    }[cause]


def held_report(campaign: Campaign, turn: int, cause: HoldCause) -> Report | None:
    if cause == "annulled":
        return None  # the referee has just done it
    why, advice = hold_in_words(cause, is_blind=has_blind_referee(campaign))
    go_on = _("Orders are still accepted meanwhile. To resolve the turn with those that have come:")
    if campaign.openings.latest().review_ends_at:
        go_on = _("The turn has closed, and takes no more orders. To try it again:")
    blocks = (Paragraph(why, "warning"), Paragraph(advice), Paragraph(go_on), *to_desk(campaign, "resolve"))
    return Report(_("Turn %(turn)s is held") % {"turn": turn}, (section("", *blocks),), why)


def review_report(opening: Opening, ends_at: datetime, reader: Person) -> Report:
    campaign = opening.campaign
    headline = _("If you do nothing, it resolves on %(when)s.") % {"when": when(ends_at, reader.zone)}
    what = _("The turn has closed. You can see how it will end, with the real dice, fix what is wrong, and release it.")
    blocks: list[Block] = [Paragraph(what), Paragraph(headline, "warning")]
    if is_blind(reader, campaign):
        blocks.append(Paragraph(_("Seeing it takes a look, which every player is told of. Releasing it does not.")))
    title = _("Turn %(turn)s waits for your review") % {"turn": opening.turn}
    return Report(title, (section("", *blocks, *to_desk(campaign, "resolve")),), headline)


def finished_report(campaign: Campaign, winners: Sequence[str]) -> Report:
    headline = _("Victory goes to %(names)s.") % {"names": all_of(winners)} if winners else _("Nobody has won.")
    check = _("Each player gets a final report, which reveals the dice secret. To check the history and every roll:")
    page = to_page(_("Check the dice"), "dice", campaign.slug) or [command_line("verify", campaign)]
    blocks = (Paragraph(headline, "good"), Paragraph(check), *page)
    return Report(_("The campaign is over"), (section("", *blocks),), headline)


def set_aside_report(seat: Seat, received_at: datetime, zone: str) -> Report:
    campaign, title = seat.campaign, _("A mail was set aside")
    page = to_page(_("See the held mail"), "held-mail", campaign.slug)
    if has_blind_referee(campaign):
        headline = _("A player's mail could not be read through a fault in Vedette.")
        advice = _("It is kept, and the turn will be held at its deadline. Learning whose it was takes a look.")
        return Report(title, (section("", Paragraph(headline, "bad"), Paragraph(advice), *page),))
    headline = _("A mail for %(seat)s, received on %(when)s, could not be read through a fault in Vedette.") % {
        "seat": seat.name,
        "when": when(received_at, zone),
    }
    advice = _(
        "It is kept, and the log has the details. The turn will be held at its deadline. "
        "Ask the player to send their orders again, or enter them yourself:"
    )
    command = command_line("orders", campaign, f'--seat "{seat.name}" orders.txt')
    return Report(title, (section("", Paragraph(headline, "bad"), Paragraph(advice), *(page or [command])),))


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


def resigned_report(seat: Seat, *, pauses: bool, surrenders: bool) -> Report:
    what = _("No player is left, so the campaign is paused.") if pauses else fate_of_resigned(surrenders=surrenders)
    blocks = (Paragraph(what), Paragraph(_("To see where the campaign stands:")), *to_desk(seat.campaign, "status"))
    return Report(_("%(seat)s has resigned") % {"seat": seat.name}, (section("", *blocks),), what)


def how_to_answer_a_player(seat: Seat) -> list[Paragraph]:
    if seat.holder is None:
        return []
    how = _("A reply to this mail is not passed on. To answer, write to %(address)s.")
    return [Paragraph(how % {"address": seat.holder.address})]


def to_desk(campaign: Campaign, action: str) -> Sequence[Block]:
    """While the site has no address, the command that does the same."""
    return to_page(_("Open your desk"), "desk", campaign.slug) or [command_line(action, campaign)]


def command_line(action: str, campaign: Campaign, *more: str) -> Lines:
    return Lines((" ".join(["vedette campaign", action, campaign.slug, *more]),))
