import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("referee", "0001_console"),
        ("roster", "0007_seating"),
    ]

    operations = [
        migrations.CreateModel(
            name="Offer",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[("seat", "Seat"), ("new seat", "New Seat"), ("referee", "Referee")], max_length=10
                    ),
                ),
                ("keeps_sheet", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("site", models.CharField(blank=True, max_length=40)),
                ("reason", models.TextField()),
                ("email", models.CharField(max_length=254)),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField()),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("accepted", "Accepted"), ("declined", "Declined")],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="roster.person"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="offers", to="roster.campaign"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="roster.seat"
                    ),
                ),
            ],
            options={
                "ordering": ["made_at", "email"],
            },
        ),
    ]
