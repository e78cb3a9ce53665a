import uuid
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models

from campaign.journal.models import Stream
from rules.kernel.dice import commitment

SHORT_NAME = 32  # characters


class Person(models.Model):
    """The journal knows people only by this id, so that one can be erased without breaking a chain."""

    class Messages(models.TextChoices):
        AT_ONCE = "at once"
        DAILY = "daily"
        WITH_REPORT = "with report"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=80, blank=True)  # only an operator is asked for it
    language = models.CharField(max_length=8)
    zone = models.CharField(max_length=64)
    takes_html = models.BooleanField(default=True)
    messages = models.CharField(max_length=12, choices=Messages, default=Messages.AT_ONCE)
    takes_reminders = models.BooleanField(default=True)
    takes_digest = models.BooleanField(default=False)  # one mail a day of what is due, in place of reminders
    is_operator = models.BooleanField(default=False)  # runs the installation, and says who may host
    may_host = models.BooleanField(default=False)
    calendar_resets = models.PositiveIntegerField(default=0)  # their calendar's link is signed over this

    def __str__(self) -> str:
        return str(self.id)

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def address(self) -> str:
        """Where their mail goes: the main address, unless it has bounced and another has not."""
        return min(self.listed_addresses(), key=lambda address: address.bounced_at is not None).email

    def listed_addresses(self) -> list["Address"]:
        """The main one comes first. Until they choose one, it is the first that they registered."""
        # Sorted here, so that those of all a campaign's players can be prefetched.
        return sorted(self.addresses.all(), key=lambda address: (not address.is_main, address.id))

    def has_address(self, email: str) -> bool:
        return self.addresses.filter(key=Address.key_of(email)).exists()


class Address(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="addresses")
    email = models.CharField(max_length=254)
    key = models.CharField(max_length=254, unique=True)
    is_main = models.BooleanField(default=False)
    bounced_at = models.DateTimeField(null=True)  # mail to it last came back then, and none has come from it since
    bounce_cause = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.email

    @staticmethod
    def key_of(email: str) -> str:
        return email.strip().lower()


class AddressRequest(models.Model):
    """An address that a person says is theirs. It becomes so only when it answers."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    person = models.ForeignKey(Person, models.CASCADE, related_name="address_requests")
    email = models.CharField(max_length=254)
    key = models.CharField(max_length=254, db_index=True)
    asked_at = models.DateTimeField()
    is_mailed = models.BooleanField()  # not if the address has been asked too often
    is_spent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"address request {self.id}"


class SignInLink(models.Model):
    KEPT = timedelta(days=7)  # after it expires, so that its page can offer a new one to the same address

    digest = models.CharField(max_length=64, primary_key=True)  # of the token, which only the mail holds
    email = models.CharField(max_length=254)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="sign_in_links")  # none for a newcomer
    leads_to = models.CharField(max_length=500)
    expires_at = models.DateTimeField(db_index=True)  # using it brings this forward

    def __str__(self) -> str:
        return "sign-in link"


class Session(AbstractBaseSession):
    """Django's session, with the column by which a person is signed out everywhere."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="sessions")


class Tally(models.Model):
    """The attempts counted towards one rate limit."""

    digest = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} attempts"


class Campaign(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        HELD = "held"
        PAUSED = "paused"
        FINISHED = "finished"

    class Hold(models.TextChoices):
        SILENCE = "silence"  # two or more people were awaited, and none was heard from
        OUTAGE = "outage"  # the service was down over the deadline
        MAIL = "mail"  # a mail from before the deadline could not be read
        MAILBOX = "mailbox"  # the IMAP mailbox could not be read
        RULES = "rules"  # the rules raised
        REFEREE = "referee"  # the game needs a ruling
        LATE = "late"  # a second late act in a window left a seat no time to answer
        ANNULLED = "annulled"  # the turn has opened again, and waits for the referee to run it

    class Blind(models.TextChoices):
        """Which referees see no seat's secrets without taking a look, which every player is told of."""

        PLAYING = "playing"  # those who hold a seat
        ALL = "all"
        NONE = "none"

    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=80, blank=True)
    has_spectators = models.BooleanField(default=False)  # anyone may see its public knowledge
    ruleset = models.CharField(max_length=50)
    referee = models.ForeignKey(Person, models.PROTECT, related_name="refereed")
    co_referees = models.ManyToManyField(Person, related_name="co_refereed")
    blind = models.CharField(max_length=10, choices=Blind, default=Blind.PLAYING)
    stream = models.OneToOneField(Stream, models.PROTECT, related_name="campaign")
    secret_hex = models.CharField(max_length=64)
    is_seeded = models.BooleanField(default=False)  # the secret comes from --seed, so the dice can be foreseen
    schedule = models.CharField(max_length=200)
    grace = models.DurationField(default=timedelta)
    early_close = models.BooleanField(default=False)
    # How long before a deadline those who owe orders are reminded. With none, a quarter of the turn, a day at most.
    reminder = models.DurationField(null=True)
    extra_time = models.DurationField(default=timedelta)  # that each seat may spend on EXTEND, in the whole campaign
    review_time = models.DurationField(null=True)  # for which a closed turn waits for the referee; none for no review
    most_missed = models.PositiveSmallIntegerField(null=True)  # turns in a row, after which a caretaker minds a seat
    holidays = models.JSONField(default=list)  # [first day, last day] pairs in which no deadline falls
    paused_at = models.DateTimeField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    hold_cause = models.CharField(max_length=10, choices=Hold, blank=True)
    # In an imported campaign: the ids that its journal gave people elsewhere, each with their id here.
    former_ids = models.JSONField(default=dict)
    # For a linked battle, the campaign that it belongs to. That one is locked first, and never second.
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")

    def __str__(self) -> str:
        return self.slug

    @property
    def name(self) -> str:
        return self.title or self.slug

    @property
    def short_name(self) -> str:
        """For the head of a mail. A phone shows few letters of a subject, and the news must still fit."""
        name = self.name.replace("[", "(").replace("]", ")")
        return name if len(name) <= SHORT_NAME or not self.title else f"{name[: SHORT_NAME - 3].rstrip(' ·')}..."

    @property
    def tag(self) -> str:
        """It starts the subject of every mail."""
        return f"[{self.short_name}]"

    @property
    def root(self) -> "Campaign":
        """The one that says who referees, how blind they are and when the holidays fall."""
        return self.parent or self

    @property
    def referees(self) -> list[Person]:
        return [self.referee, *self.co_referees.order_by("id")]

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.secret_hex)

    @property
    def commitment(self) -> str:
        """The hash of the dice secret, which the first report carries."""
        return commitment(self.secret)

    def person_named(self, id: uuid.UUID) -> uuid.UUID:
        """Whom an event means by that id."""
        return uuid.UUID(self.former_ids[str(id)]) if str(id) in self.former_ids else id


class Seat(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="seats")
    code = models.CharField(max_length=4)  # the kernel's id: S1, S2...
    name = models.CharField(max_length=40)
    holder = models.ForeignKey(Person, models.PROTECT, null=True, related_name="seats")  # none for a bot
    # Its holder resigned, or has long been silent. A caretaker only defends: a dropout must not hand a bot the war.
    has_caretaker = models.BooleanField(default=False)
    missed_turns = models.PositiveIntegerField(default=0)  # in a row
    first_turn = models.PositiveIntegerField(default=1)  # later for a seat that joined in mid-campaign
    # When it last changed hands, by the journal and by the clock. Earlier messages and receipts are not its holder's.
    handed_over_in = models.PositiveBigIntegerField(default=0)
    handed_over_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "code"], name="one_seat_per_code")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        return self.holder_id is None

    @property
    def language(self) -> str:
        return self.holder.language if self.holder else "en"


class Latecomer(models.Model):
    """A seat that is promised, and waits for a turn at which the rules let it in."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="latecomers")
    name = models.CharField(max_length=40)
    holder = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")  # none for a bot
    site = models.CharField(max_length=40, blank=True)  # empty for the one that the rules then propose
    author = models.UUIDField()  # the referee who promised it
    reason = models.TextField()
    sequence = models.PositiveBigIntegerField()  # of the promise

    class Meta:
        ordering = ["sequence"]

    def __str__(self) -> str:
        return self.name
