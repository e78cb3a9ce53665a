"""The pages of messages."""

import re
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.roster.models import Campaign, Seat
from campaign.turns import threads
from campaign.turns.messages import ANONYMOUSLY
from campaign.turns.selectors import game_now
from campaign.web.access import for_seat
from campaign.web.diplomacy.correspondents import Directory
from campaign.web.diplomacy.writing import MessageForm, NewMessageForm

_A_DAY = 24 * 3600


def frame(seat: Seat) -> dict[str, Any]:
    return {"seat": seat, "tab": "diplomacy", "is_over": seat.campaign.state == Campaign.State.FINISHED}


def inbox_context(seat: Seat, directory: Directory) -> dict[str, Any]:
    found = [each for each in threads.conversations_of(seat) if each.last.thread != ANONYMOUSLY]
    rows = [
        {"it": each, "circle": directory.circle(each.last.thread), "sender": directory.by_code[each.last.sender]}
        for each in found
    ]
    return {"conversations": rows, "newest": found[0].last.id if found else ""}


@for_seat
@require_safe
def inbox(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The list of threads alone, if it has changed."""
    context = inbox_context(seat, Directory(seat))
    if request.GET.get("newest") == context["newest"]:
        return HttpResponse(status=204)
    return render(request, "diplomacy/inbox.html", frame(seat) | context)


@for_seat
@require_http_methods(["GET", "HEAD", "POST"])
def compose(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NewMessageForm(Directory(seat), request.POST if request.method == "POST" else None)
    if form.is_valid() and (sent := form.send(seat, form.cleaned_data["to"])):
        return _to_the_end(seat, sent.message.thread)
    return render(request, "diplomacy/compose.html", frame(seat) | {"form": form}, status=400 if form.errors else 200)


@for_seat
@require_http_methods(["GET", "HEAD", "POST"])
def thread(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    directory = Directory(seat)
    circle = directory.circle(name)
    form = MessageForm(request.POST if request.method == "POST" else None)
    if form.send(seat, name.split("-")):
        _mark_read(seat, request.POST.get("seen", ""))
        return _to_the_end(seat, name)
    before = request.GET.get("before", "")
    try:
        page = threads.messages_of(seat, thread=name, before=before)
    except threads.UnknownMessage:
        raise Http404 from None
    newest = page.messages[0].id if page.messages and not before else ""
    is_poll = "newest" in request.GET and "HX-Request" in request.headers
    if is_poll and request.GET["newest"] == newest:
        return HttpResponse(status=204)
    context = {
        "circle": circle,
        "bubbles": [{"it": each, "sender": directory.by_code[each.sender]} for each in reversed(page.messages)],
        "older": page.older,
        "is_latest": not before,
        "newest": newest,
        "is_unread": threads.count_unread(seat, thread=name),
        "form": form,
    }
    template = "diplomacy/bubbles.html" if is_poll else "diplomacy/thread.html"
    return render(request, template, frame(seat) | context, status=400 if form.errors else 200)


@for_seat
@require_POST
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not _mark_read(seat, request.POST.get("seen", "")):
        raise Http404
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    return redirect("diplomacy", seat.campaign.slug, seat.code)


@for_seat
@require_safe
def colours(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The map's colours as a style sheet, since no page may hold a style of its own."""
    game = game_now(seat.campaign)
    rules = (
        f".side-{side.id} {{ --side: {side.colour}; }}\n"
        for side in game.ruleset.scene(game.view(seat.code), []).sides
        if re.fullmatch(r"S\d+ #[0-9a-fA-F]{6}", f"{side.id} {side.colour}")
    )
    response = HttpResponse("".join(rules), content_type="text/css")
    patch_cache_control(response, private=True, max_age=_A_DAY)
    return response


def _mark_read(seat: Seat, id: str) -> bool:
    try:
        threads.mark_read(seat=seat, until=id)
    except threads.UnknownMessage:
        return False
    return True


def _to_the_end(seat: Seat, name: str) -> HttpResponseRedirect:
    return HttpResponseRedirect(reverse("thread", args=[seat.campaign.slug, seat.code, name], fragment="end"))
