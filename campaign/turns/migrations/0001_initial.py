import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("roster", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Opening",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("turn", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("played", "Played"), ("bots", "Bots"), ("final", "Final")], max_length=10
                    ),
                ),
                ("sequence", models.PositiveBigIntegerField()),
                ("step_kind", models.CharField(blank=True, max_length=100)),
                ("first_awaits", models.JSONField(default=list)),
                ("awaits", models.JSONField(default=list)),
                ("needs_referee", models.BooleanField(default=False)),
                ("opened_at", models.DateTimeField()),
                ("deadline", models.DateTimeField()),
                ("due_at", models.DateTimeField()),
                ("is_open", models.BooleanField(default=True)),
                ("answer_time", models.DurationField(null=True)),
                ("remind_at", models.DateTimeField(null=True)),
                ("reminded", models.JSONField(default=list)),
                ("given_time", models.JSONField(default=list)),
                ("caught_late", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="openings", to="roster.campaign"
                    ),
                ),
            ],
            options={
                "get_latest_by": "sequence",
            },
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "part",
                    models.CharField(
                        choices=[("heartbeat", "Heartbeat"), ("listener", "Listener")],
                        default="heartbeat",
                        max_length=10,
                    ),
                ),
                ("first_beat", models.DateTimeField()),
                ("last_beat", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Resolution",
            fields=[
                (
                    "opening",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="resolution",
                        serialize=False,
                        to="turns.opening",
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lines", models.JSONField(default=list)),
                ("is_ready", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("ordered_at", models.DateTimeField(null=True)),
                (
                    "opening",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="turns.opening",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="roster.seat"),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="opening",
            index=models.Index(condition=models.Q(("is_open", True)), fields=["due_at"], name="open_turns_by_due_time"),
        ),
        migrations.AddConstraint(
            model_name="opening",
            constraint=models.UniqueConstraint(fields=("campaign", "sequence"), name="one_opening_per_sequence"),
        ),
        migrations.AddConstraint(
            model_name="opening",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)), fields=("campaign",), name="one_open_turn"
            ),
        ),
        migrations.AddConstraint(
            model_name="sheet",
            constraint=models.UniqueConstraint(fields=("opening", "seat"), name="one_sheet_per_seat"),
        ),
    ]
