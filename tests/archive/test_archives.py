"""A campaign that was exported and imported goes on as the original does."""

import stat
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.archive import exporting
from campaign.archive.erasing import erase
from campaign.archive.exporting import export_campaigns
from campaign.archive.format import records
from campaign.archive.format.manifest import ArchiveError
from campaign.archive.importing import import_archive
from campaign.archive.verify import verify_campaign
from campaign.journal.reading import entries
from campaign.mail.inbound.door import receive
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.referee import offers, reviewing, timing, undoing
from campaign.referee.models import Offer
from campaign.roster.models import Address, AddressRequest, Campaign, Person
from campaign.roster.services import Contact, add_address, enrol, person_at, set_rights
from campaign.turns.annulled import orders_to_offer
from campaign.turns.selectors import current_opening, seal_of
from campaign.turns.standing import standing_of
from campaign.turns.threads import count_unread
from tests.archive.moving import contents, editing, elsewhere, eventful, exported, imported, records_in
from tests.mail.post import BLUE, RED, REFEREE, answer, only, reply, sheet, words, work
from tests.playing import TURN, Clock, resolve, send, start
from tests.referee.test_any_history import History
from tests.refereeing import warrant
from tests.visiting import client_of, person, start_shipped

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]


def game_events(campaign):
    return list(entries(campaign.stream_id).exclude(tag__startswith="service.").values_list("tag", "text"))


def running(clock):
    campaign = start(bots=1)
    send(campaign, "Red", "BID 2")
    resolve(campaign, force=True)
    send(campaign, "Blue", "BID 1")
    return campaign


def held(clock):
    campaign = start()
    clock.run(TURN + timedelta(minutes=1))
    assert resolve(campaign) == "held"
    return campaign


def in_review(clock):
    campaign = running(clock)
    reviewing.set_review(warrant(campaign), 12)
    clock.run(TURN + timedelta(minutes=1))
    assert resolve(campaign) == "in review"
    return campaign


def annulled(clock):
    campaign = running(clock)
    undoing.annul(warrant(campaign))
    return campaign


def finished(clock):
    campaign = start(rounds=1)
    resolve(campaign, force=True)
    return campaign


def empires(clock):
    campaign = start_shipped(bots=1)
    resolve(campaign, force=True)
    return campaign


def play_on(campaign):
    for _turn in range(2):
        resolve(campaign, force=True)
    return game_events(campaign)


@pytest.mark.parametrize(
    ("situation", "state"),
    [
        (running, "paused"),
        (held, "paused"),
        (in_review, "paused"),
        (annulled, "held"),
        (finished, "finished"),
        pytest.param(empires, "paused", marks=pytest.mark.slow),
    ],
)
def test_it_waits_sends_nothing_and_plays_on_to_the_same_events(situation, state, tmp_path, monkeypatch):
    clock = Clock(monkeypatch)
    with elsewhere():
        original = situation(clock)
        path, seal, past = exported(original, tmp_path), seal_of(current_opening(original)), game_events(original)
        expected = play_on(original)
    clock.run(30 * TURN)

    campaign = imported(path)
    assert work() == []
    campaign.refresh_from_db()
    assert (campaign.state, seal_of(current_opening(campaign)), game_events(campaign)) == (state, seal, past)
    if state == "paused":
        timing.resume(warrant(campaign))
        assert resolve(campaign) == ("in review" if situation is in_review else "not due")
    assert play_on(campaign) == expected
    assert (expected == past) == (state == "finished")
    assert verify_campaign(campaign.id).faults == []


def test_resuming_gives_back_the_time_that_was_left_at_the_export(tmp_path, monkeypatch):
    clock = Clock(monkeypatch)
    with elsewhere():
        original = start()
        clock.run(timedelta(days=1))
        path = exported(original, tmp_path)
    clock.run(timedelta(days=40))
    timing.resume(warrant(campaign := imported(path)))
    assert current_opening(campaign).deadline == clock.now + timedelta(days=2)


@pytest.mark.slow
def test_mail_goes_on_where_it_was(tmp_path):
    with elsewhere():
        original, old = eventful()
        unread = [count_unread(seat) for seat in original.seats.all()]
        path = exported(original, tmp_path)
    start("Ann", "Bob", slug="first")  # whose mail takes the ids and keys that ours had
    work()
    campaign = imported(path)
    assert [count_unread(seat) for seat in campaign.seats.all()] == unread

    assert [(mail["To"], mail["X-Vedette-Kind"]) for mail in work()] == [(RED, "receipt")]
    assert sheet(campaign, "Red") == ["BID 1"]
    answer(old["question"], "CONFIRM")
    assert sheet(campaign, "Blue") == ["BID 3"]
    answer(old[RED], "BID 0")
    assert sheet(campaign, "Red") == ["BID 0"]
    timing.resume(warrant(campaign))
    resolve(campaign, force=True)
    assert only(work(), RED, "report")["X-Vedette-Turn"] == "4"


def test_mail_that_was_about_to_go_is_counted_and_not_sent(tmp_path):
    with elsewhere():
        original = start()
        work()
        OutgoingMail.objects.filter(kind="report").update(status="owed")
        path = exported(original, tmp_path)
    assert import_archive(path).unsent_mail == 2
    assert work() == []


@pytest.mark.slow
def test_a_known_person_keeps_their_id_addresses_settings_and_rights(tmp_path):
    with elsewhere():
        original, _old = eventful()
        add_address(person("Red"), "thief@example.net")
        set_rights(person("Blue"), is_operator=True, may_host=True)
        there, path = person("referee").id, exported(original, tmp_path)
    red, referee = enrol(Contact("RED@example.org", "fr")), person("referee")
    set_rights(referee, may_host=True)
    before = list(Person.objects.order_by("id").values())

    campaign = imported(path)
    assert list(Person.objects.filter(id__in=[red.id, referee.id]).order_by("id").values()) == before
    assert (campaign.seats.first().holder, campaign.referee) == (red, referee)
    assert [address.email for address in red.listed_addresses()] == ["RED@example.org"]
    assert (person("Blue").is_operator, person("Blue").may_host) == (False, False)
    assert campaign.person_named(there) == referee.id != there
    assert standing_of(referee, current_opening(campaign)).sees
    log = client_of("referee").get("/c/trial/referee/log/").text
    assert REFEREE in log
    assert "a former referee" not in log


def test_ids_are_followed_through_several_moves(tmp_path):
    with elsewhere():
        original = running(None)
        resolve(original, force=True)
        path = exported(original, tmp_path)
    with elsewhere():
        person("Blue")
        campaign = imported(path)
        undoing.annul(warrant(campaign), turn=1)
        path = exported(campaign, tmp_path)
    blue = person("Blue")
    undoing.rerun(warrant(campaign := imported(path)))
    assert orders_to_offer(current_opening(campaign), campaign.seats.get(holder=blue)) == ["BID 1"]


def test_an_id_that_is_someone_elses_here_does_not_come_to_mean_them(tmp_path):
    with elsewhere():
        original = running(None)
        send(original, "Red", "READY")
        original.co_referees.add(person("Gone"))
        timing.pause(warrant(original, by="Gone"))
        red, gone = person("Red").id, person("Gone").id
        Person.objects.filter(id=gone).delete()
        path = exported(original, tmp_path)
    for id in red, gone:
        add_address(Person.objects.create(id=id, language="en", zone="UTC"), f"bystander{id.hex}@example.net")
    campaign = imported(path)
    assert campaign.seats.first().holder == person_at(RED)
    assert campaign.person_named(red) == person_at(RED).id != red
    assert "bystander" not in client_of("referee").get("/c/trial/referee/log/").text


@pytest.mark.slow
@pytest.mark.parametrize("situation", [running, finished])
def test_an_erased_person_moves_and_stays_erased(situation, tmp_path, settings):
    settings.VEDETTE_HOME = tmp_path
    with elsewhere():
        original = situation(None)
        work()
        erase(person("Red"))
        path = exported(original, tmp_path)
    assert RED.encode() not in b"".join(contents(path).values())
    campaign = imported(path)
    assert (person_at(RED), campaign.seats.first().is_bot) == (None, situation is running)
    assert client_of("referee").get("/c/trial/referee/log/").status_code == 200


def test_two_people_there_may_be_one_here(tmp_path):
    with elsewhere():
        original = start()
        original.co_referees.add(person("Helper"))
        path = exported(original, tmp_path)
    add_address(person("referee"), "helper@example.org")
    assert imported(path).referees == [person("referee")]


def test_an_archives_tokens_and_unread_mail_cannot_change_an_address(tmp_path):
    with elsewhere():
        original = start()
        report = only(work(), RED)
        receive(reply(report, "ADDRESS ADD thief@example.net\nBID 2").as_bytes())
        path = exported(original, tmp_path)
    add_address(person("Red"), "second@example.org")
    campaign = imported(path)
    [receipt] = work()
    assert (receipt["To"], sheet(campaign)) == (RED, ["BID 2"])
    assert "before the campaign was moved" in words(receipt)
    answer(report, "ADDRESS REMOVE second@example.org")
    assert (AddressRequest.objects.count(), person("Red").addresses.count()) == (0, 2)
    answer(receipt, "ADDRESS REMOVE second@example.org")
    assert person("Red").addresses.count() == 1


def test_no_link_or_token_of_the_site_travels(tmp_path):
    campaign = start()
    answer(only(work(), RED), "ADDRESS ADD new@example.org")
    offers.offer_refereeing(warrant(campaign), address="guest@example.org")
    OutgoingMail.objects.filter(to=BLUE).update(subscription="digest", text="Due in another-war.")
    everything = b"".join(contents(exported(campaign, tmp_path)).values()).decode()
    asking = OutgoingMail.objects.get(to="new@example.org")
    assert OutgoingMail.objects.get(to=RED, kind="report").token in everything
    for secret in Offer.objects.get().token_hash, asking.token, asking.delivery_key, "another-war":
        assert secret not in everything


@pytest.mark.slow
def test_an_archive_holds_only_its_own_campaigns_and_may_hold_several(tmp_path):
    with elsewhere():
        ids = [start(slug="war").id, start("Blue", "Green", slug="battle").id]
        start("Ann", "Bob", slug="private")
        work()
        export_campaigns(ids, path := tmp_path / "both.zip")
    assert b"ann@" not in b"".join(contents(path).values())
    war, battle = import_archive(path, name="great-war").campaigns
    assert (war.slug, battle.slug, Address.objects.count()) == ("great-war", "battle", 4)
    assert war.seats.get(name="Blue").holder == battle.seats.get(name="Blue").holder


def test_an_older_version_is_upcast(tmp_path, monkeypatch):
    with elsewhere():
        path = exported(start(title="Old"), tmp_path)
    with editing(path, "campaigns/1/campaign.jsonl") as [record]:
        record["heading"] = record.pop("title")

    def rename(member, fields):
        return {"title": fields.pop("heading"), **fields} if member == "campaign" else fields

    monkeypatch.setitem(records.UPCASTS, records.VERSION, rename)
    monkeypatch.setattr(records, "VERSION", records.VERSION + 1)
    assert imported(path).title == "Old"


def test_every_earlier_version_has_its_upcast():
    assert set(records.UPCASTS) == set(range(1, records.VERSION))


def test_the_file_is_private_and_whole_or_absent(tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    path = exported(campaign := start(), folder)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    before = path.read_bytes()

    def disk_full(_ids):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(exporting, "pack_people", disk_full)
    with pytest.raises(ArchiveError, match="No space left"):
        exported(campaign, folder)
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], before)


def test_a_file_that_is_no_archive_is_not_overwritten(tmp_path):
    (path := tmp_path / "trial.zip").write_text("My novel.")
    with pytest.raises(ArchiveError, match="not an archive"):
        exported(start(), tmp_path)
    assert path.read_text() == "My novel."


@pytest.mark.slow
def test_large_empty_mails_do_not_make_an_archive_look_like_a_bomb(tmp_path):
    with elsewhere():
        original = start()
        for number in "123":
            fields = {"raw": bytes(9_000_000), "received_at": timezone.now(), "status": "auto-reply"}
            original.inbox.create(fingerprint=number, **fields)
        path = exported(original, tmp_path)
    imported(path)
    assert (IncomingMail.objects.count(), Campaign.objects.count()) == (3, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "seed"), [("empires", 3), ("tabletop", 4)])
def test_any_history_moves(scenario, seed, tmp_path):
    with elsewhere():
        history = History(scenario, seed)
        for _move in range(36):
            history.move()
        path = exported(history.campaign, tmp_path)
        journal, expected = records_in(path, "campaigns/1/journal.jsonl"), play_on(history.campaign)
    campaign = imported(path)
    assert records_in(exported(campaign, tmp_path), "campaigns/1/journal.jsonl") == journal
    if campaign.state == "paused":
        timing.resume(warrant(campaign))
    assert play_on(campaign) == expected
