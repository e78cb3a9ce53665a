from datetime import timedelta

from django.contrib import messages
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.mail.outbound import bounces, plain
from campaign.roster import addresses, limits
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.web.access import get_or_post, signed_in, site_url
from campaign.web.account.calendar import calendar_url
from campaign.web.account.forms import NewAddressForm, PreferencesForm
from campaign.web.account.letters import new_address_report
from rules.kernel.words import clean

MOST_RETRIES_A_DAY = 3  # mail that keeps bouncing harms the site's standing with its provider


@get_or_post
@signed_in
def preferences(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method != "POST":
        return _page(request, person)
    form = PreferencesForm(person, request.POST)
    if not form.is_valid():
        return _page(request, person, status=400, form=form)
    form.save()
    with speaking(person.language):
        messages.success(request, _("Your settings were changed."))
    return redirect("settings")


@require_POST
@signed_in
def add_address(request: HttpRequest, person: Person) -> HttpResponse:
    form = NewAddressForm(request.POST)
    if form.is_valid():
        email = form.cleaned_data["email"]
        try:
            _ask_address(request, person, email)
        except addresses.AddressError as error:
            form.add_error("email", str(error))
        else:
            messages.success(request, _("Open the link that we are sending to %(address)s.") % {"address": email})
            return redirect("settings")
    return _page(request, person, status=400, address_form=form)


@transaction.atomic
def _ask_address(request: HttpRequest, person: Person, email: str) -> None:
    asked = addresses.request_address(person, email)
    if asked.is_mailed:
        url = f"{site_url(request)}{reverse('confirm-address')}?code={_signer().sign(asked.id.hex)}"
        plain.post(to=email, report=new_address_report(person.address, email, url))


@never_cache
@get_or_post
@signed_in
def confirm_address(request: HttpRequest, person: Person) -> HttpResponse:
    """Only for whoever asked: one careless click must not hand an address, and its invitations, to a stranger."""
    try:
        asked = get_object_or_404(person.address_requests, id=_signer().unsign(request.GET.get("code", "")))
    except BadSignature:
        raise Http404 from None
    if not person.has_address(asked.email):
        if request.method != "POST":
            return render(request, "account/confirm_address.html", {"email": asked.email})
        try:
            addresses.confirm_address(asked)
        except addresses.AddressError as error:
            return render(request, "account/confirm_address.html", {"email": asked.email, "error": error}, status=409)
    added = _("%(address)s is now registered, and you can send orders from it.")
    messages.success(request, added % {"address": asked.email})
    return redirect("settings")


@require_POST
@signed_in
def change_address(request: HttpRequest, person: Person) -> HttpResponse:
    try:
        if "main" in request.POST:
            addresses.make_main(person, clean(request.POST["main"]))
        elif "retry" in request.POST:
            _retry(person, clean(request.POST["retry"]))
        else:
            addresses.remove_address(person, clean(request.POST.get("remove", "")))
    except addresses.AddressError as error:
        messages.error(request, str(error))
        return _page(request, person, status=409)
    messages.success(request, _("Your addresses were changed."))
    return redirect("settings")


def _retry(person: Person, email: str) -> None:
    address = addresses.own_address(person, email)
    if not limits.allow(f"retry {address.key}", most=MOST_RETRIES_A_DAY, per=timedelta(days=1)):
        raise addresses.AddressError(_("This address was tried too often today. Add another, or try tomorrow."))
    bounces.heard_from(address.email)


def _page(request: HttpRequest, person: Person, *, status: int = 200, **refused: object) -> HttpResponse:
    url = calendar_url(request, person)
    context = {
        "form": PreferencesForm(person),
        "address_form": NewAddressForm(),
        "addresses": person.listed_addresses(),
        "mail_goes_to": person.address,
        "unconfirmed": addresses.unconfirmed(person),
        "calendar_url": url,
        "subscribe_url": f"webcal:{url.partition(':')[2]}",
    }
    return render(request, "account/settings.html", context | refused, status=status)


def _signer() -> Signer:
    return Signer(salt="address", sep=".")
