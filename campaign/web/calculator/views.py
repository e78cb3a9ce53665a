import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from campaign.web.calculator.answers import shown
from campaign.web.calculator.forms import EXAMPLE, ROLLS, BattleForm
from campaign.web.pace import paced
from rules.warmachine.battle import DIE


@require_safe
@paced
def calculator(request: HttpRequest) -> HttpResponse:
    typed = {key: request.GET.get(key, "") for key in request.GET}
    # A link that a mail program has tagged still opens on the example.
    is_example = not any(key.startswith(("a-", "b-")) for key in typed)
    typed = EXAMPLE | typed if is_example else typed
    is_rolling, is_live = "roll" in typed, "HX-Request" in request.headers
    if is_rolling:
        typed |= {key: str(secrets.randbelow(DIE) + 1) for key in ROLLS}
    form = BattleForm(typed)
    question, link = form.question(), f"{request.path}?{form.query()}"
    if is_rolling and not is_live:
        # The address must hold the dice, or whoever is sent it would roll again.
        return redirect(f"{link}#fight")
    context = {
        "form": form,
        "answer": question and shown(question),
        "link": request.build_absolute_uri(link),
        "is_example": is_example,
        "is_live": is_live,
        "is_rolling": is_rolling,
    }
    template = "calculator/live.html" if is_live else "calculator/page.html"
    response = render(request, template, context, status=200 if question else 400)
    if is_live:
        response["HX-Replace-Url"] = link
    patch_vary_headers(response, ["HX-Request"])
    return response
