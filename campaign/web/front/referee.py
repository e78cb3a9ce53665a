"""What the referee can do from a campaign's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.lobby.spectators import set_spectators
from campaign.mail.forcing import resolve_now
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import current_opening
from campaign.web.access import for_referee


def hold_in_words(campaign: Campaign) -> str:
    """For the referee alone: a cause can tell who has ordered."""
    return {
        "silence": _("No player was heard from before the deadline."),
        "outage": _("Vedette was not running at the deadline."),
        "mail": _("A mail from before the deadline could not be read."),
        "mailbox": _("The mailbox could not be read after the deadline."),
        "late": _("A player changed a claim at the last moment, and the other side has not answered it."),
        "rules": _("The rules failed while resolving the turn, and nothing was changed."),
        "referee": _("The turn needs your ruling. A mail tells you how to give it."),
    }.get(campaign.hold_cause, "")


@for_referee
@require_POST
def spectators(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    is_open = "open" in request.POST
    set_spectators(campaign, is_open=is_open)
    messages.success(request, _("The spectators' page is open.") if is_open else _("The spectators' page is closed."))
    return redirect("campaign", campaign.slug)


@for_referee
@require_POST
def resolve(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    # A hold that came after the page was drawn is news to the referee, who must see it before going past it.
    is_as_shown = request.POST.get("opening") == str(opening.id)
    has_new_hold = campaign.hold_cause not in ("", request.POST.get("hold"))
    outcome = "not due" if not is_as_shown else "held" if has_new_hold else resolve_now(opening)
    if outcome == "resolved":
        messages.success(request, _("Turn %(turn)s is resolved.") % {"turn": opening.turn})
    elif outcome == "not due":
        messages.warning(request, _("That turn was resolved already. Nothing more was done."))
    elif outcome == "mail waiting":
        messages.warning(request, _("Mail is still being read, so the turn has not resolved. Try again in a moment."))
    else:
        messages.error(request, _("The turn is held, and has not resolved. The referee's card says why."))
    return redirect("campaign", campaign.slug)
