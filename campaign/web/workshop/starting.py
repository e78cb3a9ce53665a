"""The workshop's door: the scenarios in the making, and the ways to begin another."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from random import Random
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.lobby.plans import Refused
from campaign.lobby.scenarios import Card, card_of, original, shipped, usual_seats, with_line
from campaign.lobby.sketches import Typed, open_sketch
from campaign.roster.access import may_host
from campaign.roster.models import Person
from campaign.web.access import get_or_post, signed_in
from campaign.web.workshop.forms import MAX_TEXT, MapForm, first_fields, workshop_of
from rules.kernel.scenarios import TOO_LARGE, ScenarioError
from rules.kernel.tomlfiles import MAX_BYTES, decode
from rules.kernel.workshop import Layout, resized

View = Callable[..., HttpResponseBase]


def for_hosts(view: View) -> View:
    """view(request, person, ...). Anyone else is sent to the page that says how to become one."""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person, **arguments: Any) -> HttpResponseBase:
        return view(request, person, **arguments) if may_host(person) else redirect("new-campaign")

    return get_or_post(signed_in(guarded))


def fields_of(source: str, rng: Random) -> Typed:
    """Raises ScenarioError."""
    loaded = original(source)
    return first_fields(loaded, workshop_of(loaded).read(loaded.scenario, usual_seats(loaded), rng))


class FileForm(forms.Form):
    """Capitals that are ill placed are let in: the workshop is where they are put right."""

    file = forms.FileField(label=gettext_lazy("Scenario file (TOML)"))

    def clean_file(self) -> tuple[str, Typed]:
        text = ""
        try:
            text = decode(self.cleaned_data["file"].read(MAX_BYTES + 1), TOO_LARGE)
            if len(text) > MAX_TEXT:
                raise forms.ValidationError(
                    _("The workshop takes files of %(most)s kB at most.") % {"most": MAX_TEXT // 1000}
                )
            return text, fields_of(text, Random(text))
        except ScenarioError as error:
            raise forms.ValidationError(str(with_line(error, text))[:500]) from None


@dataclass(frozen=True)
class Bench:
    """Where a new map is begun for one game, on the plainest of its scenarios."""

    name: str
    card: Card
    form: MapForm


def _benches(texts: dict[str, str], posted: QueryDict) -> list[Bench]:
    benches: dict[str, Bench] = {}
    for name, text in texts.items():
        loaded = original(text)
        data = posted if name in (posted.get("generate"), posted.get("blank")) else None
        form = MapForm(workshop_of(loaded), data, initial={"seats": usual_seats(loaded)}, auto_id=f"{name}-%s")
        benches.setdefault(loaded.ruleset.name, Bench(name, card_of(loaded), form))
    return list(benches.values())


def _chosen(posted: QueryDict, texts: dict[str, str], benches: list[Bench]) -> tuple[str, Typed] | None:
    rng = Random(posted.get("seed", ""))  # the page's own, so that a double click makes the same map
    if source := texts.get(posted.get("scenario", "")):
        return source, fields_of(source, rng)
    for bench in benches:
        source, form = texts[bench.name], bench.form
        if form.is_valid():
            layout = resized(form.workshop, Layout(()), form.size) if "blank" in posted else form.generated(rng)
            return (source, first_fields(original(source), layout, form.cleaned_data["style"])) if layout else None
    return None


@for_hosts
def workshop(request: HttpRequest, person: Person) -> HttpResponse:
    texts = {name: text for name, text in shipped().items() if original(text).ruleset.workshop}
    benches, upload, refusal = _benches(texts, request.POST), FileForm(), ""
    if request.method == "POST":
        chosen = _chosen(request.POST, texts, benches)
        if not chosen and not any(bench.form.is_bound for bench in benches):
            upload = FileForm(request.POST, request.FILES)
            chosen = upload.cleaned_data["file"] if upload.is_valid() else None
        if chosen:
            try:
                return redirect(open_sketch(host=person, source=chosen[0], typed=chosen[1]))
            except Refused as refused:
                refusal = str(refused)
    context = {
        "sketches": person.sketches.defer("source"),
        "benches": benches,
        "cards": {name: card_of(original(text)) for name, text in texts.items()},
        "upload": upload,
        "refusal": refusal,
        "seed": secrets.token_hex(8),
    }
    status = 409 if refusal else 400 if request.method == "POST" else 200
    return render(request, "workshop/start.html", context, status=status)
