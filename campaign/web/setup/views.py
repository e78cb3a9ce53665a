from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.archive import nightly
from campaign.changeable import save_settings
from campaign.environment import BadSetting, is_in_environment, load_environment
from campaign.lobby.shipped import scenario_files
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.roster.services import Contact
from campaign.turns.uptime import is_running
from campaign.web import access
from campaign.web.setup import checking, findings
from campaign.web.setup.accounts import save_mailbox
from campaign.web.setup.door import Door
from campaign.web.setup.forms import BackupsForm, YouForm, suggested_folder
from campaign.web.setup.mailbox_form import MailboxForm, set_elsewhere
from campaign.web.setup.providers import PROVIDERS
from campaign.web.setup.state import state_of_site


def setting_up(view: Callable[[HttpRequest, Person], HttpResponseBase]) -> access.View:
    """For an operator, and never in the demo, which must reach no mailbox."""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person) -> HttpResponseBase:
        if not person.is_operator or "vedette.demo" in request.META:
            raise Http404
        try:
            return view(request, person)
        except BadSetting as error:
            _say_unsaved(request, error)
            return redirect("operator")

    return never_cache(access.get_or_post(access.signed_in(guarded)))


@never_cache
@access.get_or_post
def first_run(request: HttpRequest) -> HttpResponse:
    """A scanner follows links, so only POST uses it up."""
    door: Door | None = request.META.get("vedette.door")
    browser = request.META.get("CSRF_COOKIE", "") if request.method == "POST" else ""
    if not (door and door.fits(request.GET.get("token", "")) and (door.is_open() or door.has_just_let_in(browser))):
        raise Http404
    form = YouForm(_posted(request), language=get_language(), zone=settings.VEDETTE_ZONE)
    if not form.is_valid():
        return _page(request, "you", form=form, is_first=True)
    given = form.cleaned_data
    if not (operator := door.enter(Contact(given["email"], given["language"], given["zone"]), browser=browser)):
        raise Http404
    access.sign_in(request, operator)
    try:
        form.save(operator)
    except BadSetting as error:
        with speaking(operator.language):
            _say_unsaved(request, error)
    return redirect("setup-mailbox")


@setting_up
def you(request: HttpRequest, person: Person) -> HttpResponse:
    form = YouForm(_posted(request), name=person.name, language=person.language, zone=person.zone)
    del form.fields["email"]  # a new one must prove itself, in the settings
    if not form.is_valid():
        return _page(request, "you", form=form)
    form.save(person)
    return redirect("setup-mailbox")


@sensitive_post_parameters()
@setting_up
def mailbox(request: HttpRequest, person: Person) -> HttpResponse:
    form = MailboxForm(_posted(request), load_environment())
    if form.is_valid():
        try:
            save_mailbox(form.changes)
        except BadSetting as error:
            form.add_error(None, _unsaved(error))
        else:
            if form.changes:
                _say_saved(request)
            if form.changes.keys() - {"VEDETTE_URL"}:
                checking.start_check(person.language)
            return redirect("setup-test")
    return _page(request, "mailbox", form=form, providers=PROVIDERS)


@setting_up
def test(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method == "POST":
        checking.start_check(person.language)
        return redirect("setup-test")
    check = checking.last_check()
    found = check.findings if check else ()
    news = f"{check.state} {len(found)}" if check else ""
    if "HX-Request" in request.headers and request.GET.get("seen") == news:
        return HttpResponse(status=204)
    is_waiting = any(finding.topic == "sent" for finding in found)
    return _page(request, "test", check=check, news=news, found=map(findings.in_words, found), is_waiting=is_waiting)


@setting_up
def backups(request: HttpRequest, _person: Person) -> HttpResponse:
    fixed = set_elsewhere("VEDETTE_BACKUPS") if is_in_environment("VEDETTE_BACKUPS") else ""
    is_embedded = connection.vendor == "sqlite"
    data = _posted(request) if is_embedded and not fixed else None
    form = BackupsForm(data, initial={"folder": str(settings.VEDETTE_BACKUPS or suggested_folder())})
    if (is_stopping := bool(data and "stop" in data)) or form.is_valid():
        save_settings({"VEDETTE_BACKUPS": "" if is_stopping else form.cleaned_data["folder"]})
        nightly.try_again()
        _say_saved(request)
        return redirect("setup-backups")
    is_owed = bool(nightly.due()) and is_running()  # the heartbeat takes it
    facts = {"fixed": fixed, "is_embedded": is_embedded, "is_owed": is_owed, "backups": nightly.status()}
    return _page(request, "backups", form=form, **facts)


@setting_up
def done(request: HttpRequest, _person: Person) -> HttpResponse:
    return _page(request, "done", scenarios=scenario_files(), **state_of_site())


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _page(request: HttpRequest, step: str, **context: Any) -> HttpResponse:
    status = 400 if "form" in context and context["form"].errors else 200
    return render(request, f"setup/{step}.html", {"step": step, **context}, status=status)


def _say_saved(request: HttpRequest) -> None:
    if settings.CELERY_BROKER_URL:
        celery = _(
            "Saved. Now restart Celery's workers and beat, and any other process of the site: they keep the old "
            "settings until then. Each must have the same file, %(file)s."
        )
        messages.warning(request, celery % {"file": settings.VEDETTE_HOME / "settings.env"})
    elif "vedette.threads" not in request.META:
        messages.warning(
            request, _("Saved. Now restart “vedette serve” and the web server, which keep the old settings.")
        )
    else:
        messages.success(request, _("Saved, and in use from now on."))


def _unsaved(error: BadSetting) -> str:
    return _("The settings cannot be changed until this is mended: %(cause)s") % {"cause": error}


def _say_unsaved(request: HttpRequest, error: BadSetting) -> None:
    messages.error(request, _unsaved(error))
