"""Scenarios in the making. They are kept as typed, mistakes included."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.lobby.models import Sketch
from campaign.lobby.plans import Refused
from campaign.roster.models import Person

MOST_SKETCHES = 30

Typed = dict[str, list[str]]


@transaction.atomic
def open_sketch(*, host: Person, source: str, typed: Typed) -> Sketch:
    """One that is just the same is taken up again, so a double click makes one. Raises Refused."""
    Person.objects.select_for_update().get(id=host.id)
    if same := next((each for each in host.sketches.filter(source=source) if each.typed == typed), None):
        return same
    if host.sketches.count() >= MOST_SKETCHES:
        raise Refused(_("Your workshop holds %(most)s scenarios. Delete one first.") % {"most": MOST_SKETCHES})
    return host.sketches.create(source=source, typed=typed)


@transaction.atomic
def save_sketch(sketch: Sketch, *, typed: Typed, window: str, revision: int) -> Sketch:
    """If another window has saved since this one last did, both are kept: a copy is returned. Raises Refused."""
    stored = Sketch.objects.select_for_update().filter(id=sketch.id).first()
    if stored and stored.typed == typed:
        return stored
    if not stored or (stored.revision != revision and stored.window != window):
        stored = open_sketch(host=sketch.host, source=sketch.source, typed=typed)
    stored.typed, stored.window, stored.changed_at = typed, window, timezone.now()
    stored.revision += 1
    stored.save()
    return stored


def delete_sketch(sketch: Sketch) -> None:
    sketch.delete()
