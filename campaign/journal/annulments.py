"""Stretches of a journal whose game events no longer count. They stay in it, and in its chain."""

from django.db.models import Exists, OuterRef, QuerySet

from campaign.journal.models import Annulment, Entry, FigureTally, Snapshot
from campaign.journal.reading import entries


def void(stream_id: int, *, back_to: int, sequence: int) -> None:
    """`back_to` must itself count, so that two stretches are either apart or one within the other."""
    Annulment.objects.create(stream_id=stream_id, back_to=back_to, sequence=sequence)
    for cache in Snapshot, FigureTally:
        cache.objects.filter(stream_id=stream_id, sequence__gt=back_to).delete()


def standing_entries(stream_id: int, *, after: int = 0, until: int | None = None) -> QuerySet[Entry]:
    """Those that counted at `until`. A later annulment makes no difference, so what was annulled can still be read."""
    voiding = Annulment.objects.filter(
        stream_id=stream_id, back_to__lt=OuterRef("sequence"), sequence__gt=OuterRef("sequence")
    )
    made_by_then = voiding if until is None else voiding.filter(sequence__lte=until)
    return entries(stream_id, after=after, until=until).filter(~Exists(made_by_then))
