import uuid
from datetime import datetime

from django.db import models
from django.utils import timezone

from campaign.lobby.models import INVITATION_LIFE
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.models import Opening


class DoneAct(models.Model):
    """The key of an act that was carried out, so that a double click or a retry acts once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_act_per_key")]

    def __str__(self) -> str:
        return f"act {self.key}"


class Look(models.Model):
    """A blind referee has looked, and the players were told. It lasts for that opening."""

    opening = models.ForeignKey(Opening, models.CASCADE, related_name="+", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["opening", "person"], name="one_look_per_opening")]

    def __str__(self) -> str:
        return f"look at {self.opening_id}"


class Offer(models.Model):
    """A place in a running campaign, offered by mail. Nothing changes until it is accepted."""

    class Role(models.TextChoices):
        SEAT = "seat"
        NEW_SEAT = "new seat"
        REFEREE = "referee"

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="offers")
    role = models.CharField(max_length=10, choices=Role)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    keeps_sheet = models.BooleanField(default=False)
    name = models.CharField(max_length=40, blank=True)  # of the seat, old or new
    site = models.CharField(max_length=40, blank=True)
    author = models.ForeignKey(Person, models.CASCADE, related_name="+")
    reason = models.TextField()
    email = models.CharField(max_length=254)
    token_hash = models.CharField(max_length=64, unique=True)  # of the link in its mail
    made_at = models.DateTimeField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["made_at", "email"]

    def __str__(self) -> str:
        return f"offer {self.id}"

    @property
    def expires_at(self) -> datetime:
        return self.made_at + INVITATION_LIFE

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN and timezone.now() <= self.expires_at
