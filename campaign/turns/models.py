import uuid
from datetime import timedelta
from functools import cached_property

import msgspec
from django.db import models

from campaign.roster.models import Campaign, Seat
from campaign.turns.receipts import Receipt
from campaign.turns.storing import from_json
from rules.kernel.engagements import Engagement, Result


class Opening(models.Model):
    """One opening of a turn. An annulled turn opens again, so keys and tokens name this, never the turn's number."""

    class Kind(models.TextChoices):
        PLAYED = "played"  # awaits people: everyone gets a report
        BOTS = "bots"  # awaits only bots: it resolves at once, and the next report tells of it
        FINAL = "final"  # the game is over: it has a report, but is never open

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="openings")
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    sequence = models.PositiveBigIntegerField()  # of the event that opened it
    step_kind = models.CharField(max_length=100, blank=True)  # the ruleset's, which decides the open verbs
    first_awaits = models.JSONField(default=list)  # seat codes, when it opened
    awaits = models.JSONField(default=list)  # the same, as acts have left them
    needs_referee = models.BooleanField(default=False)
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField()  # the same as `opened_at` unless people are awaited
    # When it will resolve as things stand: before the deadline once all are ready, after it during grace.
    due_at = models.DateTimeField()
    is_open = models.BooleanField(default=True)
    review_ends_at = models.DateTimeField(null=True)  # it takes no more orders, and resolves then unless released

    step_name = models.CharField(max_length=200, blank=True)  # the ruleset's, the same whenever this step is played
    annulled_at = models.PositiveBigIntegerField(null=True)  # the sequence from which it no longer stands
    first_sequence = models.PositiveBigIntegerField(null=True)  # for a turn that has opened again, its first opening's
    locked = models.JSONField(default=list)  # the seats that may not change their sheet
    replaces = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # its report corrects that one's

    # Only a window has these. The first is the time that a seat is owed to answer an act or a reminder.
    answer_time = models.DurationField(null=True)
    remind_at = models.DateTimeField(null=True)
    reminded = models.JSONField(default=list)  # seat codes
    given_time = models.JSONField(default=list)  # the seats for whose sake the deadline has moved
    caught_late = models.JSONField(default=list)  # those that a later act again left too little time

    class Meta:
        get_latest_by = "sequence"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "sequence"], name="one_opening_per_sequence"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(is_open=True), name="one_open_turn"),
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(is_open=True), name="open_turns_by_due_time"),
            models.Index(fields=["campaign"], condition=models.Q(annulled_at__isnull=False), name="annulled_turns"),
        ]

    def __str__(self) -> str:
        return f"turn {self.turn}"

    @property
    def is_reopened(self) -> bool:
        return self.first_sequence is not None

    @property
    def began(self) -> int:
        """The sequence that its report is made from. What was done at once since then stands if it opens again."""
        return self.first_sequence or self.sequence

    @property
    def is_window(self) -> bool:
        return self.answer_time is not None

    @property
    def grace(self) -> timedelta:
        return timedelta() if self.is_window else self.campaign.grace


class Resolution(models.Model):
    """Its primary key makes a second resolution impossible, even if the lock were to fail."""

    opening = models.OneToOneField(Opening, models.PROTECT, primary_key=True, related_name="resolution")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"resolution of {self.opening_id}"


class Link(models.Model):
    """An index of the journals: one engagement of a window, and the child campaign that plays it.

    It changes only under the locks of both campaigns, so either lock is enough to read it.
    """

    class State(models.TextChoices):
        OPEN = "open"  # its child may have finished a moment ago
        SETTLED = "settled"
        VOID = "void"

    opening = models.ForeignKey(Opening, models.PROTECT, related_name="links", db_index=False)  # the parent's
    name = models.CharField(max_length=100)  # the engagement's id
    terms = models.JSONField()
    child = models.OneToOneField(Campaign, models.PROTECT, null=True, related_name="link")  # none if the host failed
    length = models.FloatField(default=0)  # of the child's game, in shares
    closes_at = models.DateTimeField()  # the window's deadline, as the child's deadlines have allowed for it
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    outcome = models.JSONField(null=True)
    cause = models.CharField(max_length=10, blank=True)  # why it is void: see `events.VoidCause`

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["opening", "name"], name="one_link_per_engagement")]
        indexes = [models.Index(fields=["opening"], condition=models.Q(state="open"), name="open_links")]

    def __str__(self) -> str:
        return f"battle {self.name}"

    @property
    def engagement(self) -> Engagement:
        return msgspec.convert(self.terms, Engagement)

    @property
    def result(self) -> Result | None:
        return msgspec.convert(self.outcome, Result) if self.outcome else None

    @property
    def sides(self) -> dict[str, str]:
        """The child's seat codes, by the parent's. The attacker comes first."""
        return {side.seat: f"S{number}" for number, side in enumerate(self.engagement.sides, 1)}


class Sheet(models.Model):
    """A cache of a seat's SheetSubmitted events. Read it through `sheets.sheets_of`, which survives its loss."""

    opening = models.ForeignKey(Opening, models.CASCADE, related_name="sheets", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    lines = models.JSONField(default=list)  # canonical
    is_ready = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # 0 until the seat is heard from
    ordered_at = models.DateTimeField(null=True)  # when it first held an order, or was declared ready

    class Meta:
        constraints = [models.UniqueConstraint(fields=["opening", "seat"], name="one_sheet_per_seat")]

    def __str__(self) -> str:
        return f"sheet of seat {self.seat_id}"


class KeptReceipt(models.Model):
    """A record, never rebuilt: the journal holds only the lines that were accepted."""

    number = models.BigAutoField(primary_key=True)  # only to sort by: its gaps would count the other seats' receipts
    id = models.UUIDField(default=uuid.uuid4, unique=True)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    opening = models.ForeignKey(Opening, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    via = models.CharField(max_length=4)
    text = models.TextField()
    key = models.CharField(max_length=64, blank=True)  # a hash of the sender's key against repeats
    digest = models.CharField(max_length=64, blank=True)  # of what came with that key

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "key"], condition=~models.Q(key=""), name="one_receipt_per_key")
        ]

    def __str__(self) -> str:
        return f"receipt {self.id}"

    @cached_property
    def receipt(self) -> Receipt:
        return from_json(self.text)


class Uptime(models.Model):
    """A stretch of time during which a part of the service ran without a break. The latest ends at its last beat."""

    class Part(models.TextChoices):
        HEARTBEAT = "heartbeat"
        LISTENER = "listener"  # only under Celery, where it can stop while the heartbeat goes on

    part = models.CharField(max_length=10, choices=Part, default=Part.HEARTBEAT)
    first_beat = models.DateTimeField()
    last_beat = models.DateTimeField()

    def __str__(self) -> str:
        return f"up from {self.first_beat} to {self.last_beat}"
