"""The operator's page: how the site is doing, and who may create campaigns."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.roster.access import hosts
from campaign.roster.models import Person
from campaign.roster.services import Contact, enrol, person_at, set_rights
from campaign.web.access import get_or_post, signed_in
from campaign.web.account.forms import HostForm
from campaign.web.setup.state import state_of_site


@get_or_post
@signed_in
def choose_hosts(request: HttpRequest, person: Person) -> HttpResponse:
    if not person.is_operator:
        raise Http404
    form = HostForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "hosts": hosts(), "is_open": settings.VEDETTE_HOSTS == "anyone"}
        context |= {} if "vedette.demo" in request.META else {"shows_state": True, **state_of_site()}
        return render(request, "account/operator.html", context, status=400 if form.is_bound else 200)
    email = form.cleaned_data["email"]
    if "withdraw" in request.POST:
        if host := person_at(email):
            set_rights(host, may_host=False)
        done = _("%(address)s is off the list of hosts. Their campaigns go on.")
    else:
        set_rights(enrol(Contact(email)), may_host=True)
        done = _("%(address)s may now create campaigns.")
    messages.success(request, done % {"address": email})
    return redirect("operator")
