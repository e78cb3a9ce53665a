"""The page from which a referee downloads the whole campaign."""

from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render

from campaign.archive.download import take_archive
from campaign.referee.looks import sees_secrets
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import current_opening
from campaign.web.access import for_referee, get_or_post
from campaign.web.console.acting import ActForm, look_url
from campaign.web.console.audit.log import frame


@for_referee
@get_or_post
def download(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponseBase:
    """A blind referee may read what an archive is. `take_archive` refuses them one until they have looked."""
    opening = current_opening(campaign)
    form = ActForm(opening, request.POST or None)
    taken: list[IO[bytes]] = []
    if form.carry_out(person, lambda warrant: taken.append(take_archive(warrant))):
        name = f"{campaign.slug}-turn-{opening.turn}.zip"
        return FileResponse(taken[0], as_attachment=True, filename=name, headers={"Cache-Control": "no-store"})
    context = frame(campaign, "archive") | {
        "form": form,
        "is_running": opening.is_open,
        "look_url": "" if sees_secrets(person, campaign) else look_url(campaign, request.path),
    }
    return render(request, "console/audit/archive.html", context, status=form.status)
