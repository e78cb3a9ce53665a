from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.roster.models import Seat
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from campaign.web.access import for_seat
from campaign.web.orders.forms import OrderForm
from campaign.web.room.buttons import Press
from campaign.web.room.state import Outcome, Room, checked, stamp_of


@require_http_methods(["GET", "HEAD", "POST"])
@for_seat
def room(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        shown = Room(seat)
        shown.pick(request.GET.get("verb", ""))
        return _page(request, shown, Outcome(pane="form" if shown.form else ""))

    press = Press(Room(seat), request.POST, request.GET.get("sure", ""))
    by_script = "HX-Request" in request.headers
    if by_script and press.is_late:
        # A new turn has a new map, so the script posts the same thing again for a whole page.
        return JsonResponse({"is_late": True}, status=409)
    outcome = press.act()
    if press.has_resigned:
        messages.success(request, outcome.text)
        return JsonResponse({"go": "/"}) if by_script else redirect("/")
    shown = _after(press, outcome)
    if by_script:
        return _parts(request, shown, outcome)
    if _leaves_nothing_to_show(press, shown, outcome):
        if outcome.text:
            messages.success(request, outcome.text)
        return redirect("room", seat.campaign.slug, seat.code)
    return _page(request, shown, outcome)


@require_POST
@for_seat
def check(request: HttpRequest, seat: Seat) -> HttpResponse:
    lines = request.POST.get("text", "").splitlines()
    return render(request, "room/check.html", {"check": checked(seat, current_opening(seat.campaign), lines)})


@require_safe
@for_seat
def stamp(request: HttpRequest, seat: Seat) -> HttpResponse:
    opening = current_opening(seat.campaign)
    return JsonResponse({"stamp": stamp_of(seat, opening, sheet_of(opening, seat))})


def _after(press: Press, outcome: Outcome) -> Room:
    shown = press.room
    if outcome.receipt or outcome.status == 409:
        shown.seat.campaign.refresh_from_db()
        shown = Room(shown.seat)
    if press.editor.opening == str(shown.opening.id):
        shown.take_up(press.editor)
    elif not press.editor.is_saved:
        shown.editor = press.editor  # the turn has just ended: the text still belongs to that one
    form = press.form_as_typed()
    if shown is not press.room:
        shown.pick(form.key if form else "")
    if press.name == "fill" and outcome.pane == "list":
        shown.pick("")
    elif form and form.is_bound and shown.form:
        typed = {field.name: field.data for field in form}
        shown.form = form if press.name == "fill" else OrderForm(form.verb, form.things, shape=form.shape, preset=typed)
    return shown


def _leaves_nothing_to_show(press: Press, shown: Room, outcome: Outcome) -> bool:
    is_done = outcome.status == 200 and (outcome.receipt is not None or press.is_late)
    has_answers = outcome.receipt and (outcome.receipt.help or outcome.receipt.reports)
    return is_done and shown.editor.is_saved and not (has_answers or outcome.problems or shown.changes)


def _context(shown: Room, outcome: Outcome) -> dict[str, object]:
    return {"room": shown, "seat": shown.seat, "opening": shown.opening, "outcome": outcome, "tab": "room"}


def _page(request: HttpRequest, shown: Room, outcome: Outcome) -> HttpResponse:
    scene = shown.game.ruleset.scene(shown.desk.view, shown.game.orders(shown.sheet.lines))
    return render(request, "room/room.html", {**_context(shown, outcome), "scene": scene}, status=outcome.status)


def _parts(request: HttpRequest, shown: Room, outcome: Outcome) -> HttpResponse:
    problems = [asdict(problem) for problem in outcome.problems]
    if outcome.question:
        problems = [{"severity": "note", "cause": outcome.question.text, "fix": _("Confirm it on your sheet.")}]
    elif outcome.status != 200 and not problems:
        problems = [{"severity": "error", "cause": outcome.text, "fix": ""}]
    answer = {
        "html": render_to_string("room/sheet.html", _context(shown, outcome), request),
        "pane": outcome.pane,
        "accepted": bool(outcome.receipt and (outcome.receipt.accepted or outcome.receipt.acts)),
        "problems": problems,
    }
    return JsonResponse(answer, status=outcome.status)
