from django.db import models

from campaign.roster.models import Campaign, Person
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
