"""Signing in and out, and the language of the pages."""

import shlex
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.lobby.selectors import is_open_invitation_path
from campaign.mail.outbound import local, plain
from campaign.roster import limits, signing_in
from campaign.roster.languages import speaking
from campaign.roster.locales import read_zone
from campaign.roster.models import Address
from campaign.roster.preferences import LANGUAGE, set_preference
from campaign.roster.services import person_at
from campaign.roster.signing_in import MINUTES
from campaign.web import access
from campaign.web.account.forms import SignInForm
from campaign.web.account.letters import sign_in_report
from campaign.web.proxy import client_network

# Both count over the life of a link, so that whoever uses up another's allowance has sent them links that work.
MOST_FOR_AN_ADDRESS = 5
MOST_FROM_A_CLIENT = 30  # a whole club may share one connection
LONGEST_PATH = 500


@never_cache
@access.get_or_post
def ask_for_link(request: HttpRequest) -> HttpResponse:
    leads_to = _next(request)
    if request.method != "POST" and access.visitor(request):
        return HttpResponseRedirect(leads_to)
    form = SignInForm(request.POST if request.method == "POST" else None)
    is_invited = is_open_invitation_path(leads_to)
    is_open = is_invited or settings.VEDETTE_HOSTS == "anyone"
    context = {"form": form, "next": leads_to, "is_invited": is_invited, "is_open": is_open, "minutes": MINUTES}
    if not form.is_valid():
        return render(request, "account/sign_in.html", context, status=400 if form.is_bound else 200)
    if not _mail_link(request, form.cleaned_data["email"], leads_to, is_open=is_open):
        cause = _("Too many links were asked for. Use the last one that came, or try again in %(minutes)s minutes.")
        form.add_error(None, cause % {"minutes": MINUTES})
        return render(request, "account/sign_in.html", context, status=429)
    if local.is_in_use():
        context["command"] = f"vedette person {shlex.quote(form.cleaned_data['email'])} --link"
    return render(request, "account/sent.html", context)


@transaction.atomic
def _mail_link(request: HttpRequest, email: str, leads_to: str, *, is_open: bool) -> bool:
    """False if over a limit. Nothing that the visitor sees depends on whether the address is known."""
    if not (
        limits.allow(f"sign-in from {client_network(request)}", most=MOST_FROM_A_CLIENT, per=signing_in.LIFE)
        and limits.allow(f"sign-in for {Address.key_of(email)}", most=MOST_FOR_AN_ADDRESS, per=signing_in.LIFE)
    ):
        return False
    person, is_repeat = person_at(email), signing_in.was_just_issued(email, leads_to)
    with transaction.atomic(), speaking(person.language if person else get_language()):
        url = access.site_url(request) + signing_in.issue_link(email, leads_to)
        plain.post(to=email, report=sign_in_report(url), useful_for=signing_in.LIFE)
        # A mail that must not go is written and undone, or the time taken would tell who is registered.
        transaction.set_rollback(is_repeat or not (person or is_open))
    return True


@never_cache
@access.get_or_post
def open_link(request: HttpRequest) -> HttpResponse:
    """A mail scanner follows links, so only POST uses one up."""
    token = request.POST.get("token") or request.GET.get("token", "")
    link = signing_in.find_link(token)
    if link and request.method == "POST":
        if person := signing_in.use_link(link, language=get_language(), zone=_browsers_zone(request)):
            access.sign_in(request, person)
            return HttpResponseRedirect(link.leads_to)
    elif link and signing_in.is_live(link):
        return render(request, "account/link.html", {"token": token, "email": link.email})
    if link and (person := access.visitor(request)) and person.has_address(link.email):
        return HttpResponseRedirect(link.leads_to)
    form = SignInForm(initial={"email": link.email if link else ""})
    context = {"form": form, "next": link.leads_to if link else "/", "is_expired": True, "minutes": MINUTES}
    return render(request, "account/sign_in.html", context, status=400 if request.method == "POST" else 200)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if "everywhere" in request.POST and (person := access.visitor(request)):
        signing_in.sign_out_everywhere(person)
        done = _("You are signed out everywhere. Your API tokens and your calendar link still work: see Settings.")
        messages.warning(request, done)
    request.session.flush()
    return redirect("home")


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in LANGUAGE.choices:
        return render(request, "400.html", status=400)
    person = access.visitor(request)
    if person:
        set_preference(person, LANGUAGE, language)
    response = HttpResponseRedirect(_next(request))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _next(request: HttpRequest) -> str:
    """A path of this site, or else the home page."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_path = path.startswith("/") and path.isprintable() and len(path) <= LONGEST_PATH
    return path if is_path and url_has_allowed_host_and_scheme(path, None) else "/"


def _browsers_zone(request: HttpRequest) -> str:
    try:
        return read_zone(request.POST.get("zone", "")[:64])
    except ValueError:
        return ""
