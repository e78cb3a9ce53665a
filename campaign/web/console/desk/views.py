"""The console's first page, and the campaign as one seat sees it."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from campaign.referee import looks
from campaign.referee.desk import desk_of
from campaign.reports.loading import MOST_SEATS_WITH_ARROWS, scene_without_fog, turn_as_known
from campaign.roster.access import is_blind
from campaign.roster.models import Campaign, Person
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of, sheets_of
from campaign.web.access import for_referee
from campaign.web.battles import battles_from
from campaign.web.console.acting import ActForm, PlainActForm, look_url, shows_secrets
from rules.kernel.game import Game
from rules.kernel.scene import Scene
from rules.kernel.seats import PUBLIC


class BlindForm(ActForm):
    blind = forms.ChoiceField(
        label=gettext_lazy("Who referees blind?"),
        widget=forms.RadioSelect,
        choices=[
            (Campaign.Blind.PLAYING, gettext_lazy("Any referee who holds a seat")),
            (Campaign.Blind.ALL, gettext_lazy("Every referee")),
            (Campaign.Blind.NONE, gettext_lazy("Nobody")),
        ],
        help_text=gettext_lazy("Every player is told of a change. One that lets a blind referee see counts as a look."),
    )

    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data, initial={"blind": opening.campaign.blind}, auto_id="blind-%s")
        self.fields["reason"].required = False


@for_referee
@require_safe
def desk(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    return _desk(request, person, opening, BlindForm(opening))


@for_referee
@require_POST
def blind(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    form = BlindForm(opening, request.POST)
    if not form.carry_out(person, lambda warrant: looks.set_blind(warrant, form.cleaned_data["blind"])):
        return _desk(request, person, opening, form)
    if form.cleaned_data["blind"] != campaign.blind:
        messages.success(request, _("Blind mode is changed. The players are being told."))
    return redirect("desk", campaign.slug)


@for_referee
@require_POST
def spectators(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    form, is_open = PlainActForm(current_opening(campaign), request.POST), "open" in request.POST
    if not form.carry_out(person, lambda warrant: looks.set_spectators(warrant, is_open)):
        return refused(request, form)
    messages.success(request, _("The spectators' page is open.") if is_open else _("The spectators' page is closed."))
    return redirect("desk", campaign.slug)


def refused(request: HttpRequest, form: ActForm) -> HttpResponse:
    """The answer to a button that has no field to put right."""
    context = {"campaign": form.shown.campaign, "tab": "scales", "causes": form.non_field_errors()}
    return render(request, "console/desk/refused.html", context, status=form.status)


def _desk(request: HttpRequest, person: Person, opening: Opening, blind_form: BlindForm) -> HttpResponse:
    campaign = opening.campaign
    desk, game = desk_of(person, opening), game_now(campaign)
    sheets = {} if desk.is_veiled else {code: sheet.lines for code, sheet in sheets_of(opening).items() if sheet.lines}
    battles = battles_from(opening.links.all()) if opening.is_window else []
    context = {
        "campaign": campaign,
        "opening": opening,
        "tab": "scales",
        "desk": desk,
        "label": game.step.label,
        "battles": battles,
        "stopped": [battle for battle in battles if battle.wants_referee],
        "scene": _scene(campaign, game, sheets, desk.is_veiled),
        "lacks_arrows": len(sheets) > MOST_SEATS_WITH_ARROWS,
        "has_looked": not desk.is_veiled and is_blind(person, campaign),
        "look_url": look_url(campaign, request.path if request.method == "GET" else ""),
        "watch_link": settings.VEDETTE_URL + reverse("watch", args=[campaign.slug]),
        "blind_form": blind_form,
        "act": PlainActForm(opening, auto_id=False),
    }
    return render(request, "console/desk/desk.html", context, status=blind_form.status)


def _scene(campaign: Campaign, game: Game, sheets: dict[str, list[str]], is_veiled: bool) -> Scene | None:
    if not is_veiled:
        return scene_without_fog(game, sheets)
    # What both sides of a battle know is still a secret of its campaign.
    return None if campaign.parent_id else game.ruleset.scene(game.view(PUBLIC), [])


@shows_secrets
@require_safe
def as_seat(request: HttpRequest, person: Person, campaign: Campaign, code: str) -> HttpResponse:
    seat, opening, game = get_object_or_404(campaign.seats, code=code), current_opening(campaign), game_now(campaign)
    sheet, known = sheet_of(opening, seat), turn_as_known(seat, opening)
    context = {
        "campaign": campaign,
        "opening": opening,
        "tab": "scales",
        "shown": seat,
        "seats": campaign.seats.all(),
        "report": known.news,
        "notice": game.notice(code) if opening.is_open else None,
        "orders": list(map(game.desk(code).spell, sheet.lines)),
        "is_ready": sheet.is_ready,
        "scene": game.ruleset.scene(game.view(code), game.orders(sheet.lines)),
    }
    return render(request, "console/desk/seat.html", context)
