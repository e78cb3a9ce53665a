import secrets
import uuid
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.roster.models import Campaign, Person

INVITATION_LIFE = timedelta(days=7)
ADDRESS_KEPT = timedelta(days=30)  # of someone who has not accepted


def new_secret() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Plan(models.Model):
    """A campaign that is gathering its players. Nothing of it is in a journal until it starts."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    host = models.ForeignKey(Person, models.CASCADE, related_name="plans")
    made_at = models.DateTimeField(default=timezone.now)
    is_draft = models.BooleanField(
        default=True
    )  # a scenario was picked, but its form was not saved, or it was called off
    source = models.TextField()  # the scenario's TOML, which never changes
    options = models.JSONField(default=dict)  # the keys that the host set otherwise
    title = models.CharField(max_length=80)
    seats = models.PositiveSmallIntegerField()
    schedule = models.CharField(max_length=200, default="3d")
    grace = models.DurationField(default=timedelta)
    early_close = models.BooleanField(default=False)
    reminder = models.DurationField(null=True)
    has_spectators = models.BooleanField(default=False)
    secret_hex = models.CharField(max_length=64, default=new_secret)
    draw = models.PositiveIntegerField(default=0)  # which of the secret's maps the host settled on
    link_token = models.CharField(max_length=32, unique=True, default=new_token)
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="+")  # once it has started

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("plan", args=[self.id])

    @property
    def name(self) -> str:
        return self.title


class Guest(models.Model):
    """Someone invited by address, or who came by the shared link. A host who plays is one too."""

    class State(models.TextChoices):
        INVITED = "invited"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="guests")
    email = models.CharField(max_length=254)
    key = models.CharField(max_length=254, db_index=True)
    state = models.CharField(max_length=10, choices=State, default=State.INVITED)
    since = models.DateTimeField()  # when they were last mailed, or answered
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)  # of the link in their latest mail
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")  # only while they hold a seat
    seat_name = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["since", "key"]
        constraints = [
            models.UniqueConstraint(fields=["plan", "key"], name="one_guest_per_address"),
            models.UniqueConstraint(fields=["plan", "person"], name="one_place_per_person"),
        ]

    def __str__(self) -> str:
        return f"guest {self.id}"

    @property
    def has_lapsed(self) -> bool:
        return self.state == self.State.INVITED and timezone.now() - self.since > INVITATION_LIFE


class Sketch(models.Model):
    """A scenario in the workshop."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    host = models.ForeignKey(Person, models.CASCADE, related_name="sketches")
    source = models.TextField()  # the TOML that it began from
    typed = models.JSONField()  # the workshop's form, as it was last sent
    revision = models.PositiveIntegerField(default=0)
    window = models.CharField(max_length=32, blank=True)  # the browser tab that sent it
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return "".join(self.typed.get("title", ()))

    def get_absolute_url(self) -> str:
        return reverse("sketch", args=[self.id])
