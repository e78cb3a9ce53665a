import django.db.models.deletion
from django.db import migrations, models

import campaign.mail.addresses


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0001_initial"),
        ("roster", "0002_preferences"),
        ("turns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="digest",
                        serialize=False,
                        to="roster.person",
                    ),
                ),
                ("day", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deadline", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="delivery_key",
            field=models.CharField(db_index=True, default=campaign.mail.addresses.new_token, max_length=32),
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="gist",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="is_answer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="provider_id",
            field=models.CharField(blank=True, db_index=True, max_length=320),
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="repeats",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="repeat", to="mail.outgoingmail"
            ),
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="subscription",
            field=models.CharField(
                blank=True, choices=[("reminders", "Reminders"), ("digest", "Digest")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="outgoingmail",
            name="status",
            field=models.CharField(
                choices=[
                    ("deferred", "Deferred"),
                    ("merged", "Merged"),
                    ("owed", "Owed"),
                    ("lapsed", "Lapsed"),
                    ("sent", "Sent"),
                    ("delivered", "Delivered"),
                    ("bounced", "Bounced"),
                    ("failed", "Failed"),
                ],
                default="owed",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="outgoingmail",
            index=models.Index(condition=models.Q(("status", "deferred")), fields=["person"], name="deferred_mail"),
        ),
        migrations.AddIndex(
            model_name="outgoingmail",
            index=models.Index(fields=["person", "created_at"], name="mail_by_person"),
        ),
        migrations.AddField(
            model_name="reminder",
            name="opening",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="turns.opening"
            ),
        ),
        migrations.AddField(
            model_name="reminder",
            name="seat",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="roster.seat"),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(fields=("opening", "seat", "deadline"), name="one_reminder"),
        ),
    ]
