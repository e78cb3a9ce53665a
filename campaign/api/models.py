import uuid

from django.db import models

from campaign.roster.models import Person, Seat


class Token(models.Model):
    """Lets a program act as a person. A revoked one is kept, so that its secret can never be made good again."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    person = models.ForeignKey(Person, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # with none, all that is theirs
    is_read_only = models.BooleanField(default=False)
    made_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["person", "name"], condition=models.Q(revoked_at=None), name="one_live_token_per_name"
            )
        ]

    def __str__(self) -> str:
        return self.name
