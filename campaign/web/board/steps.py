"""One step of the map's card, over HTTP. Any page that has a Pad can answer its board with `respond`."""

import re
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaign.reports.maps.markup import UNIT
from campaign.web.board import cards
from campaign.web.board.drafts import Draft
from campaign.web.board.pad import Pad, Refused, Tap
from rules.kernel.verbs import Order


def respond(request: HttpRequest, pad: Pad, sheet: Sequence[Order] = ()) -> HttpResponse:
    posted = request.POST
    if not posted.get("verb"):
        return _menus(request, pad, sheet)
    subject, answers = posted.get("subject", ""), posted.getlist("answers")
    verb = next((verb for verb in pad.verbs if verb.name == posted["verb"]), None)
    drafts = pad.begin(verb, subject) if verb else []
    if not drafts:
        return _out_of_date(request)
    try:
        for answer in answers:
            drafts = pad.answer(drafts, answer)
    except Refused:
        return _out_of_date(request)

    error = ""
    typed = dict(zip(posted.getlist("sort"), posted.getlist("typed"), strict=False))
    try:
        drafts, answers = _advanced(pad, drafts, answers, typed, posted)
    except Refused as refusal:
        error = str(refusal)
    asked = cards.question(pad, drafts)
    for field in filter(None, [*asked.fields.values(), asked.place]) if error else ():
        field.typed = typed.get(field.sort, "")
    is_final = "done" in posted or not asked.has_more or (asked.may_be_amended and "amending" not in posted)
    context = {
        "asked": asked,
        "state": {"subject": subject, "verb": asked.verb.name, "answers": answers},
        "is_given": bool(asked.line) and is_final and not error,
        "error": error,
    }
    return render(request, "board/step.html", context, status=400 if error else 200)


def _menus(request: HttpRequest, pad: Pad, sheet: Sequence[Order]) -> HttpResponse:
    if "list" in request.POST:
        return render(
            request, "board/list.html", {"pad": pad, "pieces": cards.pieces(pad), "menu": cards.menu(pad, "")}
        )
    tap = _tap(request.POST)
    others = [cards.Chip(id, pad.name_of(id)) for id in cards.pieces_at(pad, tap)[1:]]
    context = {"pad": pad, "menus": cards.menus(pad, tap, sheet), "pieces": others}
    if pad.scene.ruler and (point := pad.place_of(tap)):
        context |= {"point": point, "terrain": pad.terrain_at(tap)}
    return render(request, "board/menus.html", context)


def _advanced(
    pad: Pad, drafts: list[Draft], answers: list[str], typed: dict[str, str], posted: QueryDict
) -> tuple[list[Draft], list[str]]:
    """Whatever stands in the fields counts first, so that pressing a chip or the map loses none of it."""
    new = [f"{sort}:{text}" for sort, text in typed.items() if text.strip()] + posted.getlist("answer")
    for answer in new:
        drafts = pad.answer(drafts, answer)
    if "point" in posted:
        new.append(pad.answer_for(drafts, _tap(posted)))
        drafts = pad.answer(drafts, new[-1])
    return drafts, answers + new


def _tap(posted: QueryDict) -> Tap:
    at = re.fullmatch(r"(-?[0-9]{1,9}) (-?[0-9]{1,9})", posted.get("point", ""))
    return Tap(posted.get("token", ""), posted.get("area", ""), (int(at[1]) / UNIT, int(at[2]) / UNIT) if at else None)


def _out_of_date(request: HttpRequest) -> HttpResponse:
    error = _("This order can no longer be given. Reload the page to see how things stand.")
    return render(request, "board/menus.html", {"error": error}, status=409)
