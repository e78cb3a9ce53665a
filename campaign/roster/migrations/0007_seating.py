import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("roster", "0006_console"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="first_turn",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="handed_over_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="handed_over_in",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Latecomer",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=40)),
                ("site", models.CharField(blank=True, max_length=40)),
                ("author", models.UUIDField()),
                ("reason", models.TextField()),
                ("sequence", models.PositiveBigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="latecomers", to="roster.campaign"
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="roster.person"
                    ),
                ),
            ],
            options={
                "ordering": ["sequence"],
            },
        ),
    ]
