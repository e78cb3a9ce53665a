from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.api import tokens
from campaign.roster.models import Person
from campaign.web.access import signed_in
from campaign.web.tokens.forms import TokenForm

DOUBLE_CLICK = timedelta(seconds=30)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def tokens_page(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method != "POST":
        return _page(request, person, TokenForm(person))
    return _revoke(request, person) if "revoke" in request.POST else _make(request, person)


def _make(request: HttpRequest, person: Person) -> HttpResponse:
    form = TokenForm(person, request.POST)
    if not form.is_valid():
        return _page(request, person, form, status=400)
    given = dict(form.cleaned_data)
    # The second click of a double click must show the token that the first made, which is stored nowhere.
    seed = f"{request.session.session_key} {given.pop('nonce')} {given['name']}"
    secret = tokens.PREFIX + salted_hmac("vedette.token", seed, algorithm="sha256").hexdigest()
    try:
        token = tokens.make_token(person=person, secret=secret, **given)
    except tokens.TokenError as error:
        form.add_error("name", str(error))
        return _page(request, person, form, status=400)
    if token.revoked_at or timezone.now() - token.made_at > DOUBLE_CLICK:
        messages.warning(request, _("A token is shown only once. If you have lost it, revoke it and make another."))
        return redirect("tokens")
    return _page(request, person, TokenForm(person), made=token, secret=secret)


def _revoke(request: HttpRequest, person: Person) -> HttpResponse:
    for token in tokens.tokens_of(person):
        if str(token.id) == request.POST["revoke"]:
            tokens.revoke_token(token)
            messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token.name})
    return redirect("tokens")


def _page(request: HttpRequest, person: Person, form: TokenForm, status: int = 200, **more: object) -> HttpResponse:
    context = {"form": form, "tokens": list(tokens.tokens_of(person)), **more}
    return render(request, "tokens/page.html", context, status=status)
