from django.db import models

from campaign.roster.models import Campaign, Seat


class Cabinet(models.Model):
    """A campaign's threads. It is a cache: deleted, it is filled again from the journal, with everything unread."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    filed_until = models.PositiveBigIntegerField(default=0)  # a sequence of the journal

    def __str__(self) -> str:
        return f"cabinet of campaign {self.campaign_id}"


class Thread(models.Model):
    """What passed between one seat and one set of correspondents."""

    cabinet = models.ForeignKey(Cabinet, models.CASCADE, related_name="threads")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    name = models.TextField()  # the correspondents, joined by hyphens
    # Sequences of the journal.
    last = models.PositiveBigIntegerField(default=0)
    last_received = models.PositiveBigIntegerField(default=0)
    read_until = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "name"], name="one_thread_per_correspondents")]

    def __str__(self) -> str:
        return self.name


class OwnCopies(models.Manager["Copy"]):
    """Messages pass between people: whoever takes a seat over gets none from before."""

    def get_queryset(self) -> models.QuerySet["Copy"]:
        return super().get_queryset().filter(sequence__gt=models.F("seat__handed_over_in"))


class Copy(models.Model):
    """A message that a seat sent or received. Its text stays in the journal."""

    id = models.CharField(primary_key=True, max_length=24)  # tells nothing, and differs from seat to seat
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="copies", db_index=False)
    sequence = models.PositiveBigIntegerField()
    turn = models.PositiveIntegerField()
    key = models.CharField(max_length=64, blank=True)  # a hash of the sender's idempotency key

    objects = OwnCopies()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "sequence"], name="one_copy_per_seat"),
            models.UniqueConstraint(fields=["seat", "key"], condition=~models.Q(key=""), name="one_message_per_key"),
        ]
        indexes = [models.Index(fields=["thread", "sequence"], name="copies_by_thread")]

    def __str__(self) -> str:
        return self.id
