"""The mail that a plan sends. None of it is game mail."""

from collections.abc import Callable, Sequence

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.lobby.models import INVITATION_LIFE, Guest, Plan
from campaign.lobby.previews import loaded_of
from campaign.lobby.scenarios import card_of
from campaign.mail.outbound import plain
from campaign.reports.parts import letter
from campaign.reports.reminders import button
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.turns.schedules import read_schedule
from campaign.turns.words import schedule_in_words
from rules.kernel.languages import all_of
from rules.kernel.report import Block, Item, Items, Paragraph, Report


def send_invitation(guest: Guest, token: str) -> None:
    reader = Person.objects.filter(addresses__key=guest.key).first() or guest.plan.host
    with speaking(reader.language):
        plain.post(to=guest.email, report=_invitation(guest.plan, token))


def tell(person: Person, news: Callable[[], Report]) -> None:
    with speaking(person.language):
        plain.post(to=person.address, report=news())


def _invitation(plan: Plan, token: str) -> Report:
    card = card_of(loaded_of(plan))
    host = f"{plan.host.name} ({plan.host.address})" if plan.host.name else plan.host.address
    headline = _("%(host)s invites you to play a wargame by mail.") % {"host": host}
    terms = (_("%(count)s seats") % {"count": plan.seats}, schedule_in_words(read_schedule(plan.schedule)))
    how = _("Each turn you get a report and a map, and answer with your orders, by mail or on the site.")
    alone = _(
        "The link signs you in when you accept, so do not forward it. It is good for %(days)s days. "
        "If you do nothing, no game mail will come."
    )
    return letter(
        _("Invitation: %(title)s") % {"title": plan.title},
        headline,
        Items((Item(card.summary, title=card.title, details=(" · ".join(terms),)),)),
        Paragraph(how),
        button(_("See the map and answer"), settings.VEDETTE_URL + reverse("invitation", args=[token])),
        Paragraph(alone % {"days": INVITATION_LIFE.days}, "quiet"),
    )


def all_seats_taken(plan: Plan) -> Report:
    title = _("%(title)s is ready to start") % {"title": plan.title}
    return letter(title, _("Every seat is taken. Your players are waiting for you to start."), _to_plan(plan))


def seat_given_up(plan: Plan, seat_name: str) -> Report:
    title = _("%(title)s has a free seat again") % {"title": plan.title}
    return letter(title, _("%(name)s has withdrawn.") % {"name": seat_name}, _to_plan(plan))


def set_up_changed(plan: Plan, terms: Sequence[str]) -> Report:
    names = {
        **dict.fromkeys(("schedule", "grace", "early_close", "reminder"), _("the deadlines")),
        "title": _("the title"),
        "options": _("the options"),
        "seats": _("the number of seats"),
        "has_spectators": _("who can watch"),
        "draw": _("the map"),
    }
    facts = {"host": plan.host.address, "things": all_of(dict.fromkeys(names[term] for term in terms))}
    return letter(
        _("The set-up of %(title)s has changed") % {"title": plan.title},
        _("Its host, %(host)s, has changed %(things)s.") % facts,
        Paragraph(_("You keep your seat. If it no longer suits you, you can withdraw until the campaign starts.")),
        _to_plan(plan),
    )


def seat_taken_back(plan: Plan) -> Report:
    title = _("You are no longer in %(title)s") % {"title": plan.title}
    return letter(title, _("Its host, %(host)s, has taken back your seat.") % {"host": plan.host.address})


def called_off(plan: Plan) -> Report:
    title = _("%(title)s is called off") % {"title": plan.title}
    return letter(title, _("Its host, %(host)s, will not start this campaign.") % {"host": plan.host.address})


def _to_plan(plan: Plan) -> Block:
    return button(_("Open the campaign"), settings.VEDETTE_URL + plan.get_absolute_url())
