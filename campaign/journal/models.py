from django.db import models


class Stream(models.Model):
    """One campaign's journal. Its length and head show a cut tail, which the chain alone would not."""

    nonce = models.CharField(max_length=64)  # secret: the chain starts from it
    length = models.PositiveBigIntegerField(default=0)
    head = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"stream {self.id}"


class Entry(models.Model):
    """One event. Triggers refuse to change or remove it."""

    # The unique key already leads with the stream.
    stream = models.ForeignKey(Stream, models.PROTECT, related_name="entries", db_index=False)
    sequence = models.PositiveBigIntegerField()  # from 1
    at = models.DateTimeField()
    tag = models.CharField(max_length=100)
    version = models.PositiveSmallIntegerField()
    text = models.TextField()  # not JSONField: the hash covers these exact characters
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "sequence"], name="one_entry_per_sequence")]
        # For the pages that list a rare kind of event, which would otherwise go through a whole campaign.
        indexes = [models.Index(fields=["stream", "tag", "sequence"], name="entries_by_tag")]

    def __str__(self) -> str:
        return f"{self.sequence} {self.tag}"


class Annulment(models.Model):
    """An index of the journal: the entry at `sequence` annuls the game's events between `back_to` and itself."""

    stream = models.ForeignKey(Stream, models.PROTECT, related_name="annulments", db_index=False)
    sequence = models.PositiveBigIntegerField()
    back_to = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "sequence"], name="one_annulment_per_sequence")]

    def __str__(self) -> str:
        return f"annulment at {self.sequence}"


class Snapshot(models.Model):
    """A cache: the game's state once the entry at `sequence` is applied."""

    stream = models.ForeignKey(Stream, models.CASCADE, related_name="snapshots", db_index=False)
    sequence = models.PositiveBigIntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "sequence"], name="one_snapshot_per_sequence")]

    def __str__(self) -> str:
        return f"snapshot at {self.sequence}"


class FigureTally(models.Model):
    """A cache: every seat's figures at the opening that the entry at `sequence` made."""

    stream = models.ForeignKey(Stream, models.CASCADE, related_name="tallies", db_index=False)
    sequence = models.PositiveBigIntegerField()
    figures = models.JSONField()  # by seat, then by the figure's name

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "sequence"], name="one_figure_tally_per_sequence")]

    def __str__(self) -> str:
        return f"tally at {self.sequence}"
