"""A trial's rolls, and the page on which one is fixed."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.referee import reviewing
from campaign.referee.acts import Warrant
from campaign.referee.trials import DICE_NAME, Trial, try_turn
from campaign.reports.rolls import RollNames
from campaign.roster.models import Campaign, Person
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from campaign.web.access import get_or_post
from campaign.web.console.acting import ActForm, PlainActForm, shows_secrets
from rules.kernel.events import Rolled


@dataclass(frozen=True)
class Listed:
    rule: str
    title: str
    subject: str
    nth: int
    roll: Rolled | None  # none for a fixed roll that this trial does not make
    chosen: tuple[int, ...]
    query: str


class WhichRoll(forms.Form):
    rule = forms.CharField(max_length=200)
    subject = forms.CharField(max_length=200, required=False)
    nth = forms.IntegerField(min_value=1)
    dice = forms.RegexField(DICE_NAME, required=False)


class FacesForm(ActForm):
    def __init__(self, opening: Opening, roll: Rolled | None, data: Any = None) -> None:
        super().__init__(opening, data)
        self.faces = [f"face{n}" for n, _face in enumerate(roll.faces if roll else (), 1)]
        for n, name in enumerate(self.faces):
            assert roll
            label = _("Die %(number)s, from 1 to %(sides)s") if len(self.faces) > 1 else _("Face, from 1 to %(sides)s")
            label %= {"number": n + 1, "sides": roll.sides}
            self.fields[name] = forms.IntegerField(
                label=label, min_value=1, max_value=roll.sides, initial=roll.faces[n]
            )
        self.order_fields(self.faces)


def roll_lists(trial: Trial) -> dict[str, object]:
    """Those that are fixed, and all of them by rule."""
    names, rolls = RollNames(trial.before), {(roll.rule, roll.subject, roll.nth): roll for roll in trial.rolls}
    by_title = defaultdict(list)
    for key, roll in rolls.items():
        listed = _listed(trial, names, key, roll)
        by_title[listed.title].append(listed)
    return {
        "fixed": [_listed(trial, names, key, rolls.get(key)) for key in trial.fixed],
        "roll_groups": list(by_title.items()),
    }


def _listed(trial: Trial, names: RollNames, key: tuple[str, str, int], roll: Rolled | None) -> Listed:
    rule, subject, nth = key
    query = urlencode({"rule": rule, "subject": subject, "nth": nth, "dice": trial.dice})
    return Listed(rule, names.rule(rule), names.subject(subject), nth, roll, trial.fixed.get(key, ()), query)


@shows_secrets
@get_or_post
def fix_roll(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening, which = current_opening(campaign), WhichRoll(request.GET)
    if not (which.is_valid() and opening.is_open):
        raise Http404
    rule, subject, nth, dice = (which.cleaned_data[name] for name in which.fields)
    trial, is_unfixing = try_turn(opening, dice), "unfix" in request.POST
    listed = _listed(trial, RollNames(trial.before), (rule, subject, nth), trial.roll(rule, subject, nth))
    form = FacesForm(opening, listed.roll, None if is_unfixing else request.POST or None)
    unfix = PlainActForm(opening, request.POST if is_unfixing else None, auto_id=False)
    act = partial(reviewing.fix_roll, rule=rule, subject=subject, nth=nth, dice=trial.dice)
    back = f"{reverse('trial', args=[campaign.slug])}?{urlencode({'dice': trial.dice})}"

    def fix(warrant: Warrant) -> None:
        # A roll that is no longer made has no faces to fill in, and none at all would unfix it.
        act(warrant, faces=[form.cleaned_data[name] for name in form.faces] or [0])

    if unfix.carry_out(person, partial(act, faces=())):
        messages.success(request, _("That roll is left to the dice again."))
    elif form.carry_out(person, fix):
        messages.success(request, _("The roll is fixed. Here is the turn with it."))
    else:
        context = {
            "campaign": campaign,
            "tab": "pen",
            "listed": listed,
            "form": form,
            "unfix": unfix,
            "back": back,
            "is_announced": reviewing.announces_fixed_rolls(campaign),
        }
        return render(request, "console/reviewing/roll.html", context, status=max(form.status, unfix.status))
    return HttpResponseRedirect(back)
