"""Stories, and the players' messages to the referee."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.referee.acts import Warrant
from campaign.referee.stories import MAX_TITLE, referee_post, tell_story
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.messages import ALL
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from campaign.web.access import for_referee, get_or_post
from campaign.web.console.acting import ActForm
from rules.kernel.languages import all_of


class StoryForm(ActForm):
    to = forms.MultipleChoiceField(label=gettext_lazy("Who reads it"), widget=forms.CheckboxSelectMultiple)
    title = forms.CharField(label=gettext_lazy("Title, if any"), required=False, max_length=MAX_TITLE)
    text = forms.CharField(label=gettext_lazy("Your words"), widget=forms.Textarea({"rows": 7}))

    def __init__(self, opening: Opening, seats: Sequence[Seat], data: Any, **options: Any) -> None:
        super().__init__(opening, data, **options)
        self.fields["reason"] = forms.CharField(required=False, widget=forms.HiddenInput)
        readers = self.fields["to"]
        assert isinstance(readers, forms.ChoiceField)
        readers.choices = [(ALL, _("Everyone")), *((seat.code, seat.name) for seat in seats if seat.holder_id)]

    def send(self, warrant: Warrant) -> None:
        given = self.cleaned_data
        tell_story(warrant, to=given["to"], title=given["title"], text=given["text"])


@for_referee
@get_or_post
def story(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening, seats = current_opening(campaign), list(campaign.seats.all())
    form = StoryForm(opening, seats, request.POST or None, initial={"to": request.GET.getlist("to")})
    if form.carry_out(person, form.send):
        messages.success(request, _("It is on its way."))
        return redirect("story", campaign.slug)
    asked = request.GET.get("page", "")
    page = int(asked) if asked.isdecimal() and len(asked) < 6 else 0
    letters, has_older = referee_post(person, campaign, page)
    by_code = {seat.code: seat for seat in seats}
    names = {ALL: _("everyone")} | {seat.code: seat.name for seat in seats}
    context = {
        "campaign": campaign,
        "opening": opening,
        "form": form,
        "letters": [(each, by_code.get(each.sender), all_of(names[to] for to in each.to or [ALL])) for each in letters],
        "older": page + 1 if has_older else None,
        "tab": "pen",
        "fix": "story",
    }
    return render(request, "console/fixing/story.html", context, status=form.status)
