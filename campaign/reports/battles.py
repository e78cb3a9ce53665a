"""What players and referees are told of linked battles."""

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import deadline, section, when
from campaign.reports.referee import to_desk
from campaign.reports.reminders import to_room
from campaign.roster.models import Seat
from campaign.turns.battles.selectors import battles_of, link_of
from campaign.turns.battles.words import battle_name, cause_in_words, losses_in_words, verdict_in_words
from campaign.turns.models import Link, Opening
from rules.kernel.hosts import host_title
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report, Section


def _names(link: Link) -> dict[str, str]:
    return dict(link.opening.campaign.seats.values_list("code", "name"))


def _sides(link: Link) -> tuple[str, ...]:
    names = _names(link)
    return tuple(names[code] for code in link.sides)


def name_of(link: Link) -> str:
    return battle_name(link.engagement, _names(link))


def battle_sections(seat: Seat, opening: Opening, zone: str, *, is_first: bool) -> tuple[Section, ...]:
    """For a report: in a child, what the game is for; in a parent, where its battles are played."""
    if (link := link_of(seat.campaign)) is None:
        found = battles_of(seat, opening) if opening.is_window else []
        return tuple(_where_to_play(link, there) for link, there in found if link.state == Link.State.OPEN)
    if opening.kind == Opening.Kind.FINAL:
        return (section(name_of(link), *_ending(link)),)
    return (_introduction(link, seat, zone),) if is_first else ()


def _where_to_play(link: Link, seat: Seat) -> Section:
    child = seat.campaign
    facts = {"game": host_title(child.ruleset), "subject": child.tag}
    where = _("You play this battle as a game of its own: %(game)s. Its mails have %(subject)s in their subject.")
    how = _("Give your orders for it in reply to those, and not to this one. Its result comes back here by itself.")
    link_there = to_room(_("Go to the battle"), child, seat)
    title = _("To play: %(battle)s") % {"battle": name_of(link)}
    return section(title, Paragraph(where % facts), Paragraph(how), *link_there)


def _introduction(link: Link, seat: Seat, zone: str) -> Section:
    parent, (attacker, defender) = link.opening.campaign, _sides(link)
    facts = {
        "campaign": parent.name,
        "turn": link.opening.turn,
        "enemy": defender if seat.code == "S1" else attacker,
        "when": when(link.opening.deadline, zone),
        "subject": parent.tag,
    }
    what = _("This game settles a battle of %(campaign)s, turn %(turn)s. Its winner and its losses count there.")
    role = _("You attack %(enemy)s.") if seat.code == "S1" else _("You defend against %(enemy)s.")
    colours = _("Whatever your colour in the campaign, here you are red and the enemy is blue.")
    if seat.code != "S1":
        colours = _("Whatever your colour in the campaign, here you are blue and the enemy is red.")
    pace = _(
        "Turns are short, and nights do not count. Time that you save goes to later turns. "
        "If the game is not over by %(when)s, it is void, and the campaign's own rules settle the battle."
    )
    ways = _("RESIGN gives up the battle, not the campaign. For more time, answer a %(subject)s mail with EXTEND 1d.")
    opening = Paragraph(f"{what % facts} {role % facts} {colours}")
    return section(name_of(link), opening, Paragraph(pace % facts), Paragraph(ways % facts, "quiet"))


def _ending(link: Link) -> tuple[Block, ...]:
    facts = {"campaign": link.opening.campaign.name}
    if result := link.result:
        verdict = Item(losses_in_words(result, _sides(link)), title=verdict_in_words(result, _sides(link)))
        sent = _("This result has gone to %(campaign)s, whose next report will tell what follows from it.")
        more = [Paragraph(_("Its rules may take more from a side that gave up."))] if result.is_conceded else []
        return Items((verdict,)), Paragraph(sent % facts), *more
    if not link.cause:
        return (Paragraph(_("The result is on its way to %(campaign)s.") % facts),)
    void = Item(cause_in_words(link.cause), title=_("This game is void."), tone="warning")
    if link.cause == "annulled":
        return Items((void,)), Paragraph(_("If the battle is fought again, a new game will open for it."))
    if link.cause in ("ended", "withdrawn"):
        return Items((void,)), Paragraph(_("Nothing in it counts for %(campaign)s.") % facts)
    return Items((void,)), Paragraph(_("The rules of %(campaign)s settle the battle instead.") % facts)


def closing_report(link: Link, secret: str) -> Report:
    """In place of the last report, for a game that is void or was given up."""
    result, facts = link.result, {"battle": name_of(link)}
    title = _("%(battle)s: the game is over") if result else _("%(battle)s: the game is void")
    label = _("The dice secret, with which every roll can now be checked:")
    proof = Paragraph(f"{label}\n{secret}", "quiet")
    headline = verdict_in_words(result, _sides(link)) if result else cause_in_words(link.cause)
    return Report(title % facts, (section("", *_ending(link)), section("", proof)), headline)


def failure_report(link: Link, *, is_for_referee: bool) -> Report:
    parent, why = link.opening.campaign, cause_in_words("failed")
    instead = _("The rules of %(campaign)s settle the battle instead.") % {"campaign": parent.name}
    blocks: list[Block] = [Paragraph(why, "warning"), Paragraph(instead)]
    if is_for_referee:
        advice = _("The game “%(game)s” may not be installed. Whoever hosts Vedette can find the cause in the log.")
        blocks += [Paragraph(advice % {"game": link.engagement.host}), *to_desk(parent, "status")]
    title = _("%(battle)s cannot be played as a game") % {"battle": name_of(link)}
    return Report(title, (section("", *blocks),), why)


def retimed_report(turn: int, moment: datetime, zone: str) -> Report:
    why = _("The campaign's clock has changed, and this battle's follows it.")
    blocks = Paragraph(why), deadline(moment, zone), Paragraph(_("Orders already given still stand."))
    return Report(_("Turn %(turn)s has a new deadline") % {"turn": turn}, (section("", *blocks),), why)


def concession_question(surrender: str) -> Report:
    headline = _("You have asked to give up this battle. You have not done so yet.")
    blocks = (
        Paragraph(headline, "warning"),
        Paragraph(surrender),
        Paragraph(_("To give it up, answer this mail with:")),
        Lines((_("CONFIRM"),)),
        Paragraph(_("To play on, do nothing."), "quiet"),
    )
    return Report(_("Do you want to give up the battle?"), (section("", *blocks),), headline)
