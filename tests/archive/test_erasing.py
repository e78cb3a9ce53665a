import io
import subprocess
from datetime import timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from campaign.archive.erasing import CannotErase, erase
from campaign.archive.redaction import Redactor
from campaign.archive.verify import verify_campaign
from campaign.journal.models import Entry
from campaign.lobby import invitations, plans, sketches
from campaign.mail.inbound.door import receive
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.mail.outbound import local
from campaign.mail.outbound.bounces import note_loss
from campaign.management.commands import person as command
from campaign.referee import colleagues, latecomers, offers, seating
from campaign.referee.acts import acting
from campaign.roster import addresses, limits, signing_in
from campaign.roster.models import Person, Session
from campaign.roster.services import add_address, person_at, set_rights
from campaign.turns.events import SeatResigned
from campaign.turns.models import KeptReceipt
from campaign.turns.selectors import current_opening
from campaign.web.sessions import SessionStore
from tests.mail.post import BLUE, RED, REFEREE, answer, only, reply, sheet, words, work
from tests.playing import Clock, journalled, resolve, start
from tests.refereeing import warrant
from tests.visiting import client_of, person, start_shipped
from tests.web.walking import caller, every_page

SIGNED = f"Zénobie Quillfeather <{RED}>"
SECOND, FORMER = "zq@work.example", "zq@school.example"
PERSONAL = [RED, SECOND, FORMER, "quillfeather", "i am in hospital", "pacific/fiji"]  # any list of zones has the last
MINUTE = timedelta(minutes=1)


@pytest.fixture
def clock(db, toy, monkeypatch, settings, tmp_path):
    settings.VEDETTE_HOME = tmp_path
    return Clock(monkeypatch)


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", "Green")


def readable(value):
    """With a mail's encodings undone."""
    if not isinstance(value, bytes | memoryview):
        return str(value).lower()
    parts = message_from_bytes(bytes(value), policy=policy.default).walk()
    decoded = [f"{list(map(str, part.values()))} {part.get_payload(decode=True)}" for part in parts]
    return f"{bytes(value)} {decoded}".lower()


def traces(secrets=PERSONAL):
    """Every place that holds one: any column of any table, a session, or the local mailbox."""
    places = [("mailbox", file.read_bytes()) for file in local.mailbox_path().glob("*/*")]
    places += [("session", SessionStore().decode(session.session_data)) for session in Session.objects.all()]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            places += [(table, value) for row in cursor.fetchall() for value in row]
    texts = [(place, readable(value)) for place, value in places]
    return {place for place, text in texts if any(secret in text for secret in secrets)}


def live_a_full_life(campaign, clock, settings, order="BID 4"):
    red, mails = person("Red"), work()
    report, blues = only(mails, RED, "report"), only(mails, BLUE, "report")
    settings.EMAIL_BACKEND = "campaign.mail.outbound.local.Backend"
    signature = f"\n\n-- \n{SIGNED}"
    answer(report, f"I am in hospital.\n{order}\nSAY TO REFEREE: sorry{signature}", From=SIGNED)
    answer(report, f"ADDRESS ADD {SECOND}\nSET ZONE Pacific/Fiji\nSAY TO Blue:\nPeace?\nEND{signature}", From=SIGNED)
    add_address(red, SECOND), add_address(red, FORMER), addresses.make_main(red, FORMER)
    answer(report, "STATUS")
    addresses.remove_address(red, FORMER)
    answer(blues, f"{order}\n\nOn Monday, {SIGNED} wrote:\n> Peace?", Cc=SIGNED)
    answer(blues, order, From=SIGNED)  # with a token that was forwarded
    answer(report, order, From="stranger@example.net")  # held
    answer(
        report,
        "I am in hospital.",
        From=SIGNED,
        To=settings.VEDETTE_ADDRESS,
        In_Reply_To="",
        Auto_Submitted="auto-replied",
    )
    note_loss(red.mails.get(kind="report"), "bounced", f"550 <{RED}> is full")
    source = (settings.VEDETTE_FIXTURES / "empires.toml").read_text()
    for host, guest in (red, BLUE), (person("referee"), RED):
        plan = plans.draft_plan(host=host, source=source)
        plans.save_plan(plan, host_seat="")
        invitations.invite(plan, [guest, SECOND][: 1 + (guest == RED)])
        terms = {"language": "en", "zone": person(guest).zone, "terms": plans.fingerprint_of(plan)}
        invitations.join_plan(plan, person=person(guest), seat_name="Azure", **terms)
    sketches.open_sketch(host=red, source="", typed={"title": ["Quillfeather's war"]})
    offers.offer_refereeing(warrant(campaign), address=RED)
    signing_in.issue_link(RED)
    limits.allow(f"sign-in for {RED}", most=1, per=60 * MINUTE)
    caller("Red")
    session = client_of("referee").session
    session["_messages"] = f"An invitation is on its way to {RED}."
    session.save()
    receive(reply(report, "I am in hospital still.", From=SIGNED).as_bytes())  # unread
    clock.run(MINUTE)
    return red


def test_nothing_personal_is_left_in_any_table_and_play_goes_on(campaign, clock, settings):
    red = live_a_full_life(campaign, clock, settings)
    held = "lobby_guest lobby_sketch mail_incomingmail mail_outgoingmail mail_plainmail mailbox referee_offer session "
    held += "roster_address roster_addressrequest roster_person roster_signinlink turns_keptreceipt"
    assert traces() == set(held.split())  # and so never the journal
    history = list(Entry.objects.order_by("id").values_list("hash"))

    assert erase(red) == []
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    mails = work()

    assert traces() == set()
    assert traces([red.id.hex, str(red.id)]) == {"journal_entry"}
    assert limits.allow(f"sign-in for {RED}", most=1, per=MINUTE)
    assert list(Entry.objects.order_by("id").values_list("hash"))[: len(history)] == history
    assert [(event.seat, event.person) for event in journalled(campaign, SeatResigned)] == [("S1", red.id)]
    told = [(mail["To"], words(mail)) for mail in mails]
    assert {to for to, text in told if "Red has resigned" in text} == {REFEREE, BLUE, "green@example.org"}
    assert [to for to, text in told if "will not start this campaign" in text] == [BLUE]
    assert [to for to, text in told if "Azure has withdrawn" in text] == [REFEREE]
    assert sheet(campaign, "Blue") == ["BID 4"]
    assert "on monday, [erased] <[erased]> wrote" in readable(IncomingMail.objects.get(answers__to=BLUE).raw)

    resolve(campaign, force=True)
    answer(only(work(), BLUE, "report"), "BID 2")
    assert (current_opening(campaign).turn, sheet(campaign, "Blue")) == (2, ["BID 2"])
    assert verify_campaign(campaign.id).faults == []


def every_page_is_clean(*names):
    for name in names:
        for address, (response, text) in every_page(caller(name)).items():
            assert response.status_code < 500 or address == "/healthz", address
            assert not [secret for secret in PERSONAL[:-1] if secret in text.lower()], address


@pytest.mark.slow
def test_every_page_still_opens_without_them(clock, settings):
    campaign = start_shipped("empires", "Red", "Blue", "Green")
    red = live_a_full_life(campaign, clock, settings, 'NAME F1 "Vanguard"')
    resolve(campaign, force=True)
    work()
    erase(red)
    work()
    every_page_is_clean("referee", "Blue")
    seating.hand_over(warrant(campaign), seat="S1", to=person("Heir"), keeps_sheet=False)
    work()
    every_page_is_clean("Heir")
    assert (traces(), verify_campaign(campaign.id).faults) == (set(), [])


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_databases_own_files_keep_no_trace(campaign, clock, settings):
    def in_the_files():
        name = Path(connection.settings_dict["NAME"])
        # By another process: closing a file here would drop SQLite's locks on it.
        files = subprocess.run(["cat", *name.parent.glob(f"{name.name}*")], capture_output=True, check=True).stdout
        return {secret for secret in PERSONAL if secret.encode() in files.lower()}

    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA secure_delete=OFF")  # as most builds of SQLite have it
    red = live_a_full_life(campaign, clock, settings)
    assert connection.vendor != "sqlite" or in_the_files() == set(PERSONAL)
    assert erase(red) == []
    assert traces() == set()
    assert connection.vendor != "sqlite" or in_the_files() == set()


def test_a_former_holders_receipts_go_and_their_heirs_stay(campaign, clock):
    answer(only(work(), RED, "report"), "I am in hospital.\nBID 4")
    clock.run(MINUTE)
    seating.hand_over(warrant(campaign), seat="S1", to=person("Heir"), keeps_sheet=True)
    clock.run(MINUTE)
    answer(only(work(), "heir@example.org", "report"), "BID 5")

    erase(person("Red"))

    assert traces() == set()
    assert [list(kept.receipt.lines) for kept in KeptReceipt.objects.all()] == [["BID 5"]]
    assert campaign.seats.get(code="S1").holder == person("Heir")


def test_the_last_referee_is_refused_until_there_is_another(campaign):
    work()
    with pytest.raises(CannotErase, match=r"only referee of trial. First invite another"):
        erase(person("referee"))
    assert OutgoingMail.objects.filter(to=REFEREE).exists()

    with acting(warrant(campaign)) as act:
        colleagues.join(act, person("Deputy"))
    erase(person("referee"))

    campaign.refresh_from_db()
    assert campaign.referees == [person("Deputy")]
    assert any("A referee has stepped down" in words(mail) for mail in work() if mail["To"] == "deputy@example.org")
    assert "a former referee" in client_of("Deputy").get(reverse("audit", args=["trial"])).text
    assert (traces([REFEREE]), verify_campaign(campaign.id).faults) == (set(), [])


def test_the_last_operator_is_refused(clock):
    for name in "Ann", "Bob":
        set_rights(person(name), is_operator=True)
    erase(person("Ann"))
    with pytest.raises(CannotErase, match=r"only operator.*--operator"):
        erase(person("Bob"))


@pytest.mark.slow
def test_a_promised_seat_is_withdrawn(clock):
    campaign = start_shipped("empires", "Blue", "Green")
    with acting(warrant(campaign)) as act:
        latecomers.promise(act, "Crimson", person("Red"), "")
    erase(person("Red"))
    assert not campaign.latecomers.exists()
    assert [mail["To"] for mail in work() if "Crimson will not join" in words(mail)] == [REFEREE]
    assert verify_campaign(campaign.id).faults == []


def test_a_finished_campaign_keeps_its_result_and_a_blank_person(clock):
    campaign = start(rounds=1)
    answer(only(work(), RED, "report"), "BID 4\nSET ZONE Pacific/Fiji", From=SIGNED)
    resolve(campaign, force=True)
    work()
    red, length = client_of("Red"), campaign.stream.entries.count()

    for name in "Red", "referee":
        erase(person(name))

    assert (traces([*PERSONAL, REFEREE]), work(), campaign.stream.entries.count()) == (set(), [], length)
    assert campaign.seats.get(code="S1").holder.address.endswith("@erased.invalid")
    assert red.get("/c/trial/").status_code == 302
    assert client_of("Blue").get("/c/trial/").status_code == 200
    assert verify_campaign(campaign.id).faults == []


def test_an_address_that_they_only_asked_for_is_not_theirs_to_erase(campaign):
    answer(only(work(), RED, "report"), f"ADDRESS ADD {BLUE}", From=f"Blue <{RED}>")
    erase(person("Red"))
    started = OutgoingMail.objects.filter(to=REFEREE).earliest("id")
    assert (BLUE in started.text, "Blue" in started.text) == (True, True)
    assert OutgoingMail.objects.filter(to=BLUE, kind="report").exists()


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Write to ANN@example.org.", "Write to [erased]."),
        ("jo.ann@example.org joann@example.org ann@example.org.uk", None),
        ('"Ann Lee" <ann@example.org> and Ann Lee', '"[erased]" <[erased]> and Ann Lee'),
        ("> On Monday, Ann\n> Lee <\n> ann@example.org> wrote", "> On Monday, [erased] <\n> [erased]> wrote"),
        ('Ann Lee &lt;<a href="mailto:ann@example.org">', '[erased] &lt;<a href="mailto:[erased]">'),
        ("/?to=ann%40example.org", "/?to=[erased]"),
    ],
)
def test_only_their_address_and_the_name_before_it_are_struck_out(text, left):
    assert Redactor(["ann@example.org"], ["Ann Lee"]).text(text) == (left or text)


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_an_address_is_found_under_any_encoding(encoding):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = BLUE, f"Réponse à {SIGNED}"
    mail.set_content(f"{'é' * 11} {RED} a écrit", cte=encoding)
    mail.add_attachment(EmailMessage(), filename="empty.eml")
    left = Redactor([RED], ["Zénobie Quillfeather"]).mail(mail.as_bytes())

    assert not [secret for secret in PERSONAL if secret in readable(left)]
    assert words(message_from_bytes(left, policy=policy.default)).endswith("[erased] a écrit")
    assert Redactor([SECOND]).mail(mail.as_bytes()) == mail.as_bytes()


def test_the_site_erases_only_once_the_address_is_typed(campaign):
    client = client_of("Red")
    assert "/settings/erase/" in client.get("/settings/").text
    assert "<b>Red</b> · trial" in client.get("/settings/erase/").text
    for typed in {}, {"email": BLUE}:
        assert client.post("/settings/erase/", typed).status_code == 400
    assert person_at(RED)

    page = client.post("/settings/erase/", {"email": RED.upper()}, follow=True)

    assert "Your account has been erased." in page.text
    assert (traces(), client.get("/settings/").status_code) == (set(), 302)
    refused = client_of("referee").post("/settings/erase/", {"email": REFEREE})
    assert (refused.status_code, "only referee of trial" in refused.text) == (400, True)


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(command, "prepare_database", lambda: None)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        call_command("person", *arguments, stdout=io.StringIO(), stderr=io.StringIO())

    return run


def test_the_command_asks_first(campaign, run):
    for typed in "", "no\n":
        with pytest.raises(CommandError, match=r"Nothing was changed.*--yes"):
            run(RED, "--erase", typed=typed)
    assert person_at(RED)
    run(RED, "--erase", typed="yes\n")
    run(BLUE, "--erase", "--yes")
    assert traces([RED, BLUE]) == set()


def test_someone_who_was_only_invited_can_be_erased(campaign, run):
    offers.offer_refereeing(warrant(campaign), address=SECOND)
    people = Person.objects.count()
    with pytest.raises(CommandError, match="Nobody is registered"):
        run(FORMER, "--erase", "--yes")
    run(SECOND, "--erase", "--yes")
    assert (traces([SECOND]), Person.objects.count()) == (set(), people)
