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
    try:
        if answer := _new_answer(posted, pad, drafts):
            drafts, answers = pad.answer(drafts, answer), [*answers, answer]
    except Refused as refusal:
        error = str(refusal)
    asked = cards.question(pad, drafts)
    is_amending = bool(posted.get("amending"))
    is_final = not asked.has_more or (asked.may_be_amended and not is_amending)
    context = {
        "asked": asked,
        "state": {"subject": subject, "verb": asked.verb.name, "answers": answers},
        "is_given": bool(asked.line) and is_final and not error,
        "error": error,
        "posted": posted if error else {},
    }
    return render(request, "board/step.html", context, status=400 if error else 200)


def _menus(request: HttpRequest, pad: Pad, sheet: Sequence[Order]) -> HttpResponse:
    if "list" in request.POST:
        return render(request, "board/list.html", {"pieces": cards.pieces(pad), "menu": cards.menu(pad, "")})
    tap = _tap(request.POST)
    others = [cards.Chip(id, pad.name_of(id)) for id in cards.pieces_at(pad, tap)[1:]]
    return render(request, "board/menus.html", {"menus": cards.menus(pad, tap, sheet), "pieces": others})


def _new_answer(posted: QueryDict, pad: Pad, drafts: Sequence[Draft]) -> str:
    if "sort" in posted:
        return f"{posted['sort']}:{posted.get('typed', '')}"
    return pad.answer_for(drafts, _tap(posted)) if "point" in posted else posted.get("answer", "")


def _tap(posted: QueryDict) -> Tap:
    at = re.fullmatch(r"(-?[0-9]{1,9}) (-?[0-9]{1,9})", posted.get("point", ""))
    return Tap(posted.get("token", ""), posted.get("area", ""), (int(at[1]) / UNIT, int(at[2]) / UNIT) if at else None)


def _out_of_date(request: HttpRequest) -> HttpResponse:
    error = _("This order can no longer be given. Reload the page to see how things stand.")
    return render(request, "board/menus.html", {"error": error}, status=409)
