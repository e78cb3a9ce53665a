import re
from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.lobby.scenarios import card_of, original, shipped
from campaign.mail.models import OutgoingMail
from campaign.reports.html import MAP_CID
from campaign.reports.loading import scene_with_orders
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.turns.deadlines import move_deadline
from campaign.turns.selectors import current_opening, game_now
from campaign.web.access import sign_in, visitor
from campaign.web.demo.play import Demo
from campaign.web.middleware import POLICY


def demo_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def as_the_player(request: HttpRequest, **arguments: object) -> HttpResponse:
        demo: Demo = request.META["vedette.demo"]
        if visitor(request) != (player := demo.player):
            sign_in(request, player)
        with speaking(player.language):
            return view(request, demo, **arguments)

    return never_cache(as_the_player)


@require_safe
@demo_view
def page(request: HttpRequest, demo: Demo) -> HttpResponse:
    demo.wait_for_mail(after=None)
    return _page(request, demo)


@require_safe
@demo_view
def picture(request: HttpRequest, demo: Demo, mail_id: int) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(demo.mailbox(), id=mail_id).picture), "image/png")


@require_POST
@demo_view
def reply(request: HttpRequest, demo: Demo) -> HttpResponse:
    orders, newest = request.POST.get("orders", ""), demo.mailbox().first()
    try:
        demo.reply(_mail(demo, request.POST.get("mail", "")), orders)
    except OSError as error:
        return _page(request, demo, _("The mail could not be sent: %(cause)s") % {"cause": error}, orders)
    return _show_next_mail(request, demo, after=newest)


@require_POST
@demo_view
def bring_deadline_forward(request: HttpRequest, demo: Demo) -> HttpResponse:
    opening, newest = current_opening(demo.seat_in_play.campaign), demo.mailbox().first()
    # A second click, or a page left open, must not end the next turn too.
    if not opening.is_open or request.POST.get("opening") != str(opening.id):
        return redirect("demo")
    move_deadline(opening.campaign_id, timezone.now())
    if request.POST.get("then") == "report" and demo.wait_for_mail(after=newest):
        seat = demo.seat_in_play
        return redirect("latest-report", seat.campaign.slug, seat.code)
    return _show_next_mail(request, demo, after=newest)


@require_safe
@demo_view
def games(request: HttpRequest, demo: Demo) -> HttpResponse:
    cards = {name: card_of(original(text)) for name, text in shipped().items()}
    return render(request, "demo/games.html", {"cards": cards})


@require_POST
@demo_view
def start_afresh(request: HttpRequest, demo: Demo) -> HttpResponse:
    if not (text := shipped().get(request.POST.get("scenario", ""))):
        return redirect("demo-games")
    demo.start_afresh(original(text))
    return redirect("demo")


@require_POST
def be_the_referee(request: HttpRequest) -> HttpResponse:
    demo: Demo = request.META["vedette.demo"]
    Person.objects.filter(id=demo.referee.id).update(language=get_language())
    sign_in(request, demo.referee)
    return redirect("desk", demo.seat.campaign.slug)


@require_POST
@demo_view
def be_the_player(request: HttpRequest, demo: Demo) -> HttpResponse:
    return redirect("demo")


def _show_next_mail(request: HttpRequest, demo: Demo, after: OutgoingMail | None) -> HttpResponse:
    if demo.wait_for_mail(after):
        return redirect("demo")
    return _page(request, demo, _("No mail has come yet. The terminal that runs the demo may say why."))


def _mail(demo: Demo, number: str) -> OutgoingMail:
    if not number.isdecimal() or len(number) > 18:
        raise Http404
    return get_object_or_404(demo.mailbox(), id=int(number))


def _page(request: HttpRequest, demo: Demo, trouble: str = "", draft: str = "") -> HttpResponse:
    seat = demo.seat_in_play
    newest = demo.mailbox().filter(seat=seat).first()
    opening, game = current_opening(seat.campaign), game_now(seat.campaign)
    mail = _mail(demo, request.GET["mail"]) if "mail" in request.GET else newest
    context = {
        "seat": seat,
        "opening": opening,
        "scene": scene_with_orders(seat, opening),
        "mails": demo.mailbox().only("subject", "seat_id"),
        "newest": newest,
        "mail": mail,
        "letter": _body_of(mail) if mail else "",
        "plain": "plain" in request.GET,
        "draft": draft or "\n".join(game.desk(seat.code).template()),
        "trouble": trouble,
    }
    response = render(request, "demo/page.html", context, status=503 if trouble else 200)
    response["Content-Security-Policy"] = f"{POLICY}; style-src-attr 'unsafe-inline'"  # a mail's styles are inlined
    return response


def _body_of(mail: OutgoingMail) -> str:
    """Our own template wrote it, with all text escaped. A frame could not take its height without a script."""
    body = mail.html.partition("<body")[2].partition(">")[2].rpartition("</body>")[0]
    body = re.sub(r'(<[^>]*?) class="[^"]*"', r"\1", body)  # its styles are inlined, and the site has the same names
    return mark_safe(body.replace(f'<img src="cid:{MAP_CID}"', f'<img src="{reverse("demo-picture", args=[mail.id])}"'))
