from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from campaign.archive import erasing
from campaign.roster.access import seats_of
from campaign.roster.models import Campaign, Person
from campaign.web.access import get_or_post, signed_in
from campaign.web.account.forms import ErasureForm


@never_cache
@get_or_post
@signed_in
def erase_account(request: HttpRequest, person: Person) -> HttpResponse:
    form = ErasureForm(person, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with suppress(erasing.CannotErase):  # the page says why
            erasing.erase(person)
            request.session.flush()
            messages.success(request, _("Your account has been erased. Thank you for playing."))
            return redirect("home")
    context = {
        "form": form,
        "obstacles": erasing.obstacles(person),
        "seats": seats_of(person).filter(campaign__parent=None).exclude(campaign__state=Campaign.State.FINISHED),
    }
    return render(request, "account/erase.html", context, status=400 if form.is_bound else 200)
