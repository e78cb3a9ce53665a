"""A sketch's page. Every button posts the whole form, which is stored before anything else is done with it."""

import secrets
from hashlib import sha256
from random import Random
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.datastructures import MultiValueDict
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.lobby.models import Plan, Sketch
from campaign.lobby.plans import Refused, draft_plan
from campaign.lobby.previews import map_of
from campaign.lobby.scenarios import original, usual_seats
from campaign.lobby.sketches import Typed, delete_sketch, save_sketch
from campaign.roster.models import Person
from campaign.web.workshop.easel import grid_data, palette_data, size_name
from campaign.web.workshop.forms import MapForm, SketchForm, faults_of, layout_fields
from campaign.web.workshop.starting import for_hosts
from rules.kernel.scenarios import ScenarioError
from rules.kernel.scene import Scene
from rules.kernel.workshop import Flaw, resized

FLAWS_SHOWN = 8


class Work:
    """A sketch as one window has it."""

    def __init__(self, sketch: Sketch, typed: Typed, window: str) -> None:
        self.sketch, self.window = sketch, window
        self.mishaps: list[Flaw] = []  # of the button that was pressed
        self._take(typed)

    def _take(self, typed: Typed) -> None:
        self.typed, self.form = typed, SketchForm(self.sketch.source, typed)
        self.tools = MapForm(self.form.workshop, initial={name: "".join(values) for name, values in typed.items()})
        self.form.is_valid()

    def redraw(self, *, is_new: bool) -> None:
        workshop, layout = self.form.workshop, self.form.layout
        tools = MapForm(workshop, MultiValueDict(self.typed), needs_size=not is_new)
        if is_new:
            layout = tools.generated(Random())
        elif layout and tools.is_valid():
            layout = resized(workshop, layout, tools.size)
        self.mishaps = faults_of(tools)
        if layout and not self.mishaps:
            self._take(self.typed | layout_fields(workshop, layout))

    @property
    def flaws(self) -> list[Flaw]:
        return [*self.mishaps, *faults_of(self.form), *self.form.flaws]

    @property
    def shown_flaws(self) -> list[Flaw]:
        return self.flaws[:FLAWS_SHOWN]

    @property
    def more_flaws(self) -> int:
        return len(self.flaws[FLAWS_SHOWN:])

    @property
    def marks(self) -> dict[str, bool]:
        """Whether each cell's worst flaw is fatal."""
        return {cell: flaw.is_fatal for flaw in reversed(self.flaws) for cell in flaw.cells}

    @property
    def seats(self) -> int:
        layout = self.form.layout
        counts = (loaded := original(self.form.text)).ruleset.seat_counts(loaded.scenario)
        laid_out = layout and self.form.workshop.seats(layout)
        return max(counts[0], min(laid_out, counts[-1])) if laid_out else usual_seats(loaded)

    def tried(self) -> Scene | None:
        """The map of a game that is really set up on it, with dice that no campaign will have."""
        if any(flaw.is_fatal for flaw in self.flaws):
            return None
        text = self.form.text
        try:
            return map_of(Plan(source=text, seats=self.seats, secret_hex=sha256(text.encode()).hexdigest()))
        except ScenarioError as error:
            self.mishaps.append(Flaw(error.cause))
            return None


@for_hosts
def sketch(request: HttpRequest, person: Person, id: UUID) -> HttpResponse:
    stored = get_object_or_404(person.sketches, id=id)
    if request.method != "POST":
        return _page(request, Work(stored, stored.typed, secrets.token_hex(8)))
    posted = request.POST
    if "delete" in posted:
        delete_sketch(stored)
        return redirect("workshop")
    work = Work(stored, SketchForm(stored.source, {}).kept_of(posted), slugify(posted.get("window", "")[:100])[:32])
    if "HX-Request" in request.headers:
        return render(request, "workshop/preview.html", {"scene": work.tried(), "work": work})
    if "resize" in posted or "another" in posted:
        work.redraw(is_new="another" in posted)
    seen = posted.get("revision", "")
    try:
        revision = int(seen) if seen.isdecimal() and len(seen) < 10 else -1
        work.sketch = save_sketch(stored, typed=work.typed, window=work.window, revision=revision)
    except Refused as refusal:
        work.mishaps.append(Flaw(str(refusal)))
        return _answer(request, work, 409)
    if work.sketch.id != stored.id:
        cause = _("This scenario was changed in another window. Both are kept: you are now working on a copy.")
        work.mishaps.append(Flaw(cause, is_fatal=False))
    return _pressed(request, person, work)


def _pressed(request: HttpRequest, person: Person, work: Work) -> HttpResponse:
    posted, form = request.POST, work.form
    if "download" in posted and form.text:
        name = slugify(form.cleaned_data["title"]) or "scenario"
        headers = {"Content-Disposition": f'attachment; filename="{name}.toml"'}
        return HttpResponse(form.text, content_type="application/toml; charset=utf-8", headers=headers)
    if "start" in posted and work.tried():
        return redirect("edit-plan", draft_plan(host=person, source=form.text, seats=work.seats).id)
    if "start" in posted or "download" in posted:
        messages.error(request, _("Your work is saved, but something must be put right first."))
        return _page(request, work, 400)
    return _answer(request, work, 400 if form.errors or any(each.is_fatal for each in work.mishaps) else 200)


def _answer(request: HttpRequest, work: Work, status: int) -> HttpResponse:
    if request.headers.get("Accept") != "application/json":
        return _page(request, work, status, work.tried() if "preview" in request.POST else None)
    layout, workshop = work.form.layout, work.form.workshop
    is_known = not layout or size_name(layout.size) == request.POST.get("grid")
    answer = {
        "address": work.sketch.get_absolute_url(),
        "revision": work.sketch.revision,
        "is_saved": status != 409,
        "is_refused": status != 200,
        "flaws": render_to_string("workshop/flaws.html", {"work": work}),
        "marks": work.marks,
        "fields": layout and {name: values[0] for name, values in layout_fields(workshop, layout).items()},
        "grid": layout and not is_known and grid_data(workshop, layout.size),
    }
    return JsonResponse(answer, status=status)


def _page(request: HttpRequest, work: Work, status: int = 200, scene: Scene | None = None) -> HttpResponse:
    form = work.form
    easel = {
        "palette": palette_data(form.palette),
        "grid": form.layout and grid_data(form.workshop, form.layout.size),
        "marks": work.marks,
    }
    return render(
        request, "workshop/sketch.html", {"work": work, "form": form, "easel": easel, "scene": scene}, status=status
    )
