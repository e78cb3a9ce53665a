"""What every form of the console shares."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRedirect

from campaign.referee import looks
from campaign.referee.acts import MAX_REASON, AlreadyDone, Impossible, Warrant
from campaign.roster.models import Campaign, Person
from campaign.turns.keys import digest_of
from campaign.turns.models import Opening
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening
from campaign.web.access import View, for_referee, get_or_post


class ActForm(forms.Form):
    """It names the turn that its page showed, and has a key so that a double click acts once. The reason comes last."""

    opening = forms.UUIDField(widget=forms.HiddenInput)
    key = forms.CharField(widget=forms.HiddenInput, max_length=64)
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REASON)

    def __init__(self, opening: Opening, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.initial = {"opening": opening.id, "key": secrets.token_hex(12), **self.initial}
        self.fields["reason"] = self.fields.pop("reason")
        self.shown, self.is_refused = opening, False

    @property
    def status(self) -> int:
        return 409 if self.is_refused else 400 if self.errors else 200

    def warrant(self, person: Person) -> Warrant:
        """What was typed is part of the key: a form that is changed and sent again is a new act."""
        given = self.cleaned_data
        key = digest_of([type(self).__name__, repr(sorted(given.items()))])
        return Warrant(person, self.shown.campaign, given["opening"], given["reason"], key)

    def carry_out(self, person: Person, act: Callable[[Warrant], object]) -> bool:
        """True if it is done, now or by the click before. If not, the form holds the cause."""
        if not self.is_valid():
            return False
        try:
            act(self.warrant(person))
        except AlreadyDone:
            pass
        except Refused as refusal:
            field = refusal.field if isinstance(refusal, Impossible) else None
            self.is_refused = field not in self.fields
            self.add_error(None if self.is_refused else field, str(refusal))
            # The page that shows this error shows the present turn, so the form may now be sent for that one.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix("opening")] = str(self.shown.id)
            return False
        return True


class PlainActForm(ActForm):
    """For an act that needs no reason."""

    reason = forms.CharField(required=False, widget=forms.HiddenInput)


def shows_secrets(view: View) -> View:
    """In place of `for_referee`, for a page that a blind referee reaches only after taking a look."""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person, campaign: Campaign, **arguments: Any) -> HttpResponseBase:
        if looks.sees_secrets(person, campaign):
            return view(request, person, campaign, **arguments)
        url = look_url(campaign, request.get_full_path() if request.method == "GET" else "")
        return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else HttpResponseRedirect(url)

    return for_referee(guarded)


def look_url(campaign: Campaign, then: str) -> str:
    return f"{reverse('look', args=[campaign.slug])}?{urlencode({'next': then})}"


@for_referee
@get_or_post
def look(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    console, then = f"/c/{campaign.slug}/referee/", request.GET.get("next", "")
    then = then if then.startswith(console) and then.isprintable() and len(then) < 2000 else console
    if looks.sees_secrets(person, campaign):
        return HttpResponseRedirect(then)
    form = ActForm(current_opening(campaign), request.POST or None)
    if form.carry_out(person, looks.look):
        messages.success(request, _("The players are being told. You can see everything until this turn ends."))
        return HttpResponseRedirect(then)
    return render(request, "console/look.html", {"campaign": campaign, "form": form}, status=form.status)
