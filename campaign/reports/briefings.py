"""What is written to those who are offered a place in a running campaign, who take one, or who lose one."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.reports.announcements import reason_given
from campaign.reports.parts import answer_by, deadline, letter, section, waits_for_others
from campaign.reports.reminders import button, to_page, to_war_room
from campaign.roster.models import Campaign, Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import events_leading_to, game_at, game_now, reports_of
from campaign.turns.sheets import sheet_of
from rules.kernel.events import told
from rules.kernel.report import Block, Grid, Item, Items, Lines, Paragraph, Report

TURNS_RECALLED = 5


def offer_report(campaign: Campaign, invitation: str, url: str, days: int) -> Report:
    alone = _(
        "The link signs you in when you accept, so do not forward it. It is good for %(days)s days. "
        "If you do nothing, no game mail will come."
    )
    title = _("Invitation: %(title)s") % {"title": campaign.name}
    return letter(title, invitation, button(_("See and answer"), url), Paragraph(alone % {"days": days}, "quiet"))


def declined_report(campaign: Campaign, address: str) -> Report:
    title = _("An invitation to %(campaign)s was declined") % {"campaign": campaign.name}
    return letter(title, _("%(address)s has declined your invitation.") % {"address": address}, *to_people(campaign))


def to_people(campaign: Campaign) -> tuple[Block, ...]:
    return to_page(_("See who plays"), "seating", campaign.slug)


def farewell_report(seat: Seat, reason: str) -> Report:
    after = _("Its pages are closed to you, and replies to its mails no longer count. Thank you for playing.")
    headline = _("The referee has put %(seat)s in other hands.") % {"seat": seat.name}
    title = _("You no longer play %(seat)s") % {"seat": seat.name}
    return letter(title, headline, Paragraph(after), *reason_given(reason))


def briefing_report(seat: Seat, opening: Opening, zone: str) -> Report:
    """For someone who takes a seat over. It holds only what the seat knows."""
    campaign, game = opening.campaign, game_now(opening.campaign)
    desk, names = game.desk(seat.code), {"seat": seat.name, "campaign": campaign.name, "turn": opening.turn}
    headline = _("You now play %(seat)s in %(campaign)s, at turn %(turn)s.") % names
    figures = tuple((figure.label, figure.value) for figure in game.ruleset.figures(desk.view))
    affairs = tuple(
        Item(affair.text, title=affair.title, badge=affair.state, tone=affair.tone)
        for affair in game.ruleset.affairs(desk.view)
        if affair.topic != "proposal"
    )
    lines = tuple(desk.spell(line) for line in sheet_of(opening, seat).lines)
    inherited = Paragraph(_("These orders were given before you came. They count unless you change them."))
    headlines = tuple(_headlines(seat))
    sections = (
        section("", Paragraph(f"{headline} {game.step.label}."), _due(seat, opening, zone)),
        section(seat.name, *([Grid((_("Where you stand"), _("Now")), figures)] if figures else ())),
        section(_("Pacts, offers and battles"), *([Items(affairs)] if affairs else ())),
        section(_("The last turns"), *([Items(headlines)] if headlines else ())),
        section(_("Your sheet"), *((inherited, Lines(lines)) if lines else [Paragraph(_("It holds no order yet."))])),
        section(_("How to play"), *_how_to_play(), *to_war_room(opening, seat)),
        section("", _fingerprint(campaign)),
    )
    title = _("Briefing: you now play %(seat)s") % names
    return Report(title, tuple(each for each in sections if each.blocks), headline)


def bare_briefing(seat: Seat, headline: str) -> Report:
    """For a seat with no past, or whose rules failed to write of it."""
    title = _("Briefing: you now play %(seat)s") % {"seat": seat.name}
    return letter(title, headline, *_how_to_play()[:2], _fingerprint(seat.campaign))


def _due(seat: Seat, opening: Opening, zone: str) -> Block:
    if opening.campaign.state == Campaign.State.PAUSED:
        return Paragraph(_("The campaign is paused. You will be told when it goes on."), "warning")
    if opening.kind != Opening.Kind.PLAYED:
        return Paragraph(_("This turn waits for nobody. Your first report comes with the next one."))
    if seat.code not in opening.awaits:
        return waits_for_others(opening.deadline, zone)
    return (answer_by if opening.is_window else deadline)(opening.deadline, zone)


def _headlines(seat: Seat) -> Iterator[Item]:
    recent = reports_of(seat).reverse()[:TURNS_RECALLED]
    for opening in reversed(list(recent)):
        game = game_at(opening)
        news = game.ruleset.report(game.view(seat.code), told(events_leading_to(opening), seat.code))
        if news.headline:
            yield Item(news.headline, title=_("Turn %(turn)s: %(title)s") % {"turn": opening.turn, "title": news.title})


def _how_to_play() -> tuple[Block, ...]:
    return (
        Paragraph(
            _(
                "Your report comes in a mail of its own, with your map. Reply to it with one order a line, "
                "or give your orders on the site. A receipt shows how each was read."
            )
        ),
        Paragraph(_("Send HELP to have every order explained, or STATUS to see your sheet.")),
        Paragraph(
            _(
                "The seat's past reports and orders are on the site. Messages and receipts from before you came "
                "stay private, so ask the other players what was promised."
            )
        ),
    )


def _fingerprint(campaign: Campaign) -> Block:
    meaning = _("Fingerprint of the dice secret, which the last report will reveal:")
    return Paragraph(f"{meaning}\n{campaign.commitment}", "quiet")
