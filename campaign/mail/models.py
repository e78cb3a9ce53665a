"""The inbox and the outbox. They are records, never rebuilt, and the only place for addresses, tokens and raw mail."""

from django.db import models

from campaign.mail.addresses import new_message_id, new_token
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.models import KeptReceipt, Opening


class OutgoingMail(models.Model):
    """One mail to one person. Its token names its seat, its person and its opening."""

    class Kind(models.TextChoices):
        REPORT = "report"
        RECEIPT = "receipt"
        REMINDER = "reminder"
        MESSAGE = "message"
        NOTICE = "notice"

    class Status(models.TextChoices):
        DEFERRED = "deferred"  # a message that its reader takes daily or with the report, or an answer over the limit
        MERGED = "merged"  # it was deferred, and another mail has said it
        OWED = "owed"
        LAPSED = "lapsed"  # a reminder that could not go before its turn closed
        SPARED = "spared"  # a report with no news, for a seat that its turn did not await
        SENT = "sent"
        DELIVERED = "delivered"
        BOUNCED = "bounced"
        FAILED = "failed"  # we gave up, or the provider did

    class Subscription(models.TextChoices):
        REMINDERS = "reminders"
        DIGEST = "digest"

    key = models.CharField(max_length=200, unique=True)  # why it is owed, so that it is never owed twice
    kind = models.CharField(max_length=10, choices=Kind)
    opening = models.ForeignKey(Opening, models.PROTECT, related_name="+")
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="mails")  # none for the referee
    takes_ruling = models.BooleanField(default=False)  # of the referee's mails, only these have a reply address
    person = models.ForeignKey(Person, models.CASCADE, related_name="mails")
    to = models.CharField(max_length=254)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    message_id = models.CharField(max_length=320, unique=True, default=new_message_id)
    in_reply_to = models.CharField(max_length=320, blank=True)
    created_at = models.DateTimeField()
    is_answer = models.BooleanField(default=False)  # it counts towards its address's limit
    subscription = models.CharField(max_length=10, choices=Subscription, blank=True)  # what its reader may stop
    # What another mail must repeat of a deferred one. For a report, the messages that come with it.
    gist = models.JSONField(default=list)
    repeats = models.OneToOneField("self", models.SET_NULL, null=True, related_name="repeat")  # one that came back

    # A report is drawn when it is first sent. Until then these are empty.
    subject = models.TextField(blank=True)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    picture = models.BinaryField(default=b"")

    status = models.CharField(max_length=10, choices=Status, default=Status.OWED)
    attempts = models.PositiveIntegerField(default=0)
    next_attempt_at = models.DateTimeField()
    last_error = models.TextField(blank=True)
    sent_at = models.DateTimeField(null=True)
    provider_id = models.CharField(max_length=320, blank=True, db_index=True)
    # A bounce must show this. The Message-ID would not do: every forward carries it, and some relays replace it.
    delivery_key = models.CharField(max_length=32, db_index=True, default=new_token)

    class Meta:
        indexes = [
            models.Index(fields=["next_attempt_at"], condition=models.Q(status="owed"), name="owed_mail"),
            models.Index(fields=["person"], condition=models.Q(status="deferred"), name="deferred_mail"),
            models.Index(fields=["person", "created_at"], name="mail_by_person"),
            models.Index(fields=["created_at"], condition=models.Q(status__in=["failed", "bounced"]), name="lost_mail"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class PlainMail(models.Model):
    """A mail that belongs to no turn. It is emptied or deleted once it has gone."""

    digest = models.CharField(max_length=64, unique=True)  # of its key
    is_keyed = models.BooleanField()  # by its sender, who may post it again
    to = models.CharField(max_length=254)
    message_id = models.CharField(max_length=320, default=new_message_id)
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    created_at = models.DateTimeField()
    lapses_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    next_attempt_at = models.DateTimeField(null=True, db_index=True)  # none once it is no longer owed

    def __str__(self) -> str:
        return f"plain mail {self.id}"


class IncomingMail(models.Model):
    class Route(models.TextChoices):
        TOKEN = "token"
        THREAD = "thread"  # In-Reply-To or References, which forwards carry too
        SENDER = "sender"

    class Status(models.TextChoices):
        WAITING = "waiting"
        READ = "read"
        HELD = "held"  # its seat was asked to confirm it
        SET_ASIDE = "set aside"  # reading it raised
        AUTOMATIC = "auto-reply"
        BOUNCE = "bounce"
        STRAY = "stray"  # it leads to no seat
        REJECTED = "rejected"  # by the referee, while it was held or set aside

    fingerprint = models.CharField(max_length=64, unique=True)
    raw = models.BinaryField()
    received_at = models.DateTimeField()
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="inbox")
    answers = models.ForeignKey(OutgoingMail, models.CASCADE, null=True, related_name="replies")
    route = models.CharField(max_length=10, choices=Route, blank=True)
    status = models.CharField(max_length=10, choices=Status)
    read_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "campaign", "received_at"], name="mail_by_status")]

    def __str__(self) -> str:
        return f"mail {self.id}"


class Question(models.Model):
    """Lines that wait for a CONFIRM, which must come with the token of the mail that asked."""

    asked_in = models.OneToOneField(OutgoingMail, models.CASCADE, primary_key=True, related_name="question")
    about = models.ForeignKey(IncomingMail, models.CASCADE, related_name="questions")
    lines = models.JSONField()
    is_unclosed_message = models.BooleanField(default=False)
    # The asking mail's own turn had closed, and the next had not yet opened.
    is_for_next_turn = models.BooleanField(default=False)
    confirmed_at = models.DateTimeField(null=True)  # or released or rejected by the referee

    def __str__(self) -> str:
        return f"question about mail {self.about_id}"


class MailedOrders(models.Model):
    """The mail whose lines a receipt is for, and the mail that took the receipt back."""

    receipt = models.OneToOneField(KeptReceipt, models.CASCADE, primary_key=True, related_name="mailed")
    came_in = models.ForeignKey(IncomingMail, models.CASCADE, related_name="+")
    answered_in = models.ForeignKey(OutgoingMail, models.SET_NULL, null=True, related_name="+")
    is_released = models.BooleanField(default=False)  # by the referee

    def __str__(self) -> str:
        return f"orders of mail {self.came_in_id}"


class Reminder(models.Model):
    """This deadline needs no more reminding: the seat had a reminder or a digest of it, or owed nothing."""

    opening = models.ForeignKey(Opening, models.CASCADE, related_name="+", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["opening", "seat", "deadline"], name="one_reminder")]

    def __str__(self) -> str:
        return f"reminder of {self.deadline}"


class Digest(models.Model):
    """The last day, in the person's zone, on which their digest was made or found empty."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="digest")
    day = models.DateField()

    def __str__(self) -> str:
        return f"digest of {self.day}"


class Bookmark(models.Model):
    """The last event of a campaign's journal whose mail is in the outbox."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="bookmark")
    sequence = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"bookmark at {self.sequence}"
