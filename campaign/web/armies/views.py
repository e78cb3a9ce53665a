"""Preview, then Confirm. Between the two, the list travels in the page."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from campaign.mail.inbound.inbox import read_mail
from campaign.reports.spreadsheets import as_csv
from campaign.roster.models import Seat
from campaign.turns.editing import SheetChanged, save_sheet
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from campaign.web.access import for_seat, get_or_post
from rules.kernel.csvfiles import BadFile, text_of
from rules.kernel.languages import spoken
from rules.kernel.musters import Muster, try_list
from rules.kernel.tomlfiles import MAX_BYTES


class ListForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("CSV file"), required=False)
    text = forms.CharField(
        label=gettext_lazy("Or paste the cells here"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "class": "orders", "wrap": "off", "spellcheck": "false"}),
    )


class Barracks:
    """A seat's sheet and army, as they stand."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.opening, self.game = seat, current_opening(seat.campaign), game_now(seat.campaign)
        if self.game.ruleset.army_lists is None:
            raise Http404
        self.lists, self.desk = self.game.ruleset.army_lists, self.game.desk(seat.code)
        self.sheet = sheet_of(self.opening, seat)
        self.is_open = self.opening.is_open and self.lists.is_open(self.desk.view)
        self.advice = self.lists.advice(self.desk.view)
        self.columns = [column for column in self.lists.columns if column.help]
        self.stamp = f"{self.opening.id} {self.sheet.revision}"

    @cached_property
    def army(self) -> list[Mapping[str, str | int]]:
        return list(self.lists.army(self.desk.view, self.game.orders(self.sheet.lines)))

    def as_file(self, rows: Iterable[Mapping[str, str | int]], name: str) -> HttpResponse:
        table: list[list[object]] = [[str(column.heading) for column in self.columns]]
        table += [[row.get(column.name, "") for column in self.columns] for row in rows]
        # A French spreadsheet splits on semicolons, and would show a file with commas as one column.
        content = b"".join(as_csv(table, separator=";" if spoken() == "fr" else ","))
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


@get_or_post
@for_seat
def army_list(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _page(request, Barracks(seat), ListForm())
    read_mail(seat.campaign_id)  # a mail that came first must not be applied after this
    barracks, form = Barracks(seat), ListForm(request.POST.copy(), request.FILES)
    if not barracks.is_open:
        return _page(
            request, barracks, form, status=409, refusal=_("This turn takes no army list, so nothing was saved.")
        )
    muster = _tried(barracks, form)
    if muster is None:
        return _page(request, barracks, form, status=400)
    if "confirm" not in request.POST:
        return _page(request, barracks, form, muster, 400 if muster.refused else 200)
    try:
        _confirm(barracks, muster, request.POST["confirm"])
    except Refused as refusal:
        return _page(request, barracks, form, muster, 409, str(refusal))
    messages.success(request, _("Your army list is on your sheet."))
    return redirect("room", seat.campaign.slug, seat.code)


def _tried(barracks: Barracks, form: ListForm) -> Muster | None:
    if not form.is_valid():
        return None
    file, text = form.cleaned_data["file"], form.cleaned_data["text"]
    try:
        text = text_of(file.read(MAX_BYTES + 1)) if file else text
        form.data = {"text": text}  # where it can be put right
        return try_list(barracks.lists, barracks.desk, barracks.sheet.lines, text)
    except BadFile as error:
        form.add_error("file" if file else "text", str(error))
        return None


def _confirm(barracks: Barracks, muster: Muster, stamp: str) -> None:
    if muster.is_unchanged:  # as at the second click of a double one
        return
    if stamp != barracks.stamp:
        raise SheetChanged(barracks.sheet)
    if not muster.accepted:
        raise Refused(_("No unit of this list can be taken, so nothing was saved."))
    save_sheet(
        seat=barracks.seat,
        opening=barracks.opening,
        lines=muster.sheet,
        revision=barracks.sheet.revision,
        received_at=timezone.now(),
        key=f"army list {stamp} {muster.sheet}",
    )


def _page(
    request: HttpRequest,
    barracks: Barracks,
    form: ListForm,
    muster: Muster | None = None,
    status: int = 200,
    refusal: str = "",
) -> HttpResponse:
    rows = [(row, [barracks.desk.spell(order) for order in row.orders]) for row in muster.rows] if muster else []
    context = {"barracks": barracks, "form": form, "muster": muster, "rows": rows, "refusal": refusal}
    return render(request, "armies/list.html", {**context, "seat": barracks.seat, "tab": "room"}, status=status)


@require_safe
@for_seat
def template(request: HttpRequest, seat: Seat) -> HttpResponse:
    barracks = Barracks(seat)
    return barracks.as_file(barracks.lists.example(barracks.desk.view), "template")


@require_safe
@for_seat
def army(request: HttpRequest, seat: Seat) -> HttpResponse:
    barracks = Barracks(seat)
    return barracks.as_file(barracks.army, f"{seat.campaign.slug}-army-{barracks.opening.turn}")
