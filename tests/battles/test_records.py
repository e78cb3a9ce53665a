"""Linked battles in archives, backups, the audit log, `verify` and `rebuild`."""

import json

import pytest
from django.urls import reverse

from campaign.archive.format.manifest import ArchiveError
from campaign.archive.rebuild import rebuild_campaign
from campaign.archive.restoring import stop_play
from campaign.archive.verify import verify_campaign
from campaign.referee import timing
from campaign.turns.battles.selectors import links_of
from campaign.turns.models import Link
from tests.archive.moving import contents, elsewhere, exported, forging, imported, save
from tests.battles.fighting import (
    BLUE_WINS,
    DAY,
    about,
    child,
    feud,
    fought,
    link,
    move,
    play_out,
    skip_mail,
    tend,
)
from tests.mail.post import answer, sheet, words, work
from tests.playing import start
from tests.refereeing import warrant
from tests.visiting import client_of

FOUR = "Red", "Blue", "Green", "Gold"


def one_battle_settled():
    war = feud(*FOUR)
    play_out(child(war))
    tend()
    skip_mail()
    move(child(war, "hill"))
    return war


def table(war):
    fields = "opening", "name", "terms", "child__slug", "length", "closes_at", "state", "outcome", "cause"
    return list(links_of(war).values_list(*fields))


@pytest.fixture
def archive(clock, tmp_path):
    with elsewhere():
        return exported(one_battle_settled(), tmp_path)


def test_a_campaign_that_moves_in_mid_battle_plays_on(clock, tmp_path):
    with elsewhere():
        war = one_battle_settled()
        report = [mail for mail in about(work(), child(war, "hill")) if mail["To"] == "gold@example.org"][-1]
        path, before = exported(war, tmp_path), table(war)
    clock.run(30 * DAY)

    war = imported(path)
    assert (table(war), child(war, "hill").state) == (before, "paused")
    timing.resume(warrant(war))
    answer(report, "BID 1")
    assert sheet(child(war, "hill"), "Gold") == ["BID 1"]
    play_out(child(war, "hill"))
    tend()

    assert fought(war) == {"ford": BLUE_WINS, "hill": BLUE_WINS}
    assert verify_campaign(war.id).faults == []


def test_a_battle_whose_name_is_taken_gets_another(archive):
    start(slug="war-2-ford")

    assert child(imported(archive, name="feud")).slug == "feud-2-ford"


def test_a_battle_is_not_exported_alone(war, tmp_path):
    with pytest.raises(ArchiveError, match="travels only with it"):
        exported(child(war), tmp_path)


@pytest.mark.parametrize(("kept", "cause"), [(1, "The game of battle ford of war is missing"), (2, "a battle without")])
def test_an_archive_that_lacks_one_end_of_a_link_is_refused(archive, kept, cause):
    def only_kept(members):
        ours = {
            name: each for name, each in members.items() if not name.startswith("campaigns/") or f"/{kept}/" in name
        }
        return {name.replace(f"/{kept}/", "/1/"): each for name, each in ours.items()}

    members = only_kept(contents(archive))
    manifest = json.loads(members["manifest.json"])
    manifest.update(campaigns=manifest["campaigns"][kept - 1 : kept], members=only_kept(manifest["members"]))
    save(archive, members | {"manifest.json": json.dumps(manifest)})

    with pytest.raises(ArchiveError, match=cause):
        imported(archive)


def test_a_result_that_the_child_did_not_send_is_found(archive):
    with forging(archive) as events:
        for event in events:
            event["text"] = event["text"].replace('"losses":[18,2]', '"losses":[2,18]')

    with pytest.raises(ArchiveError, match="not the one that war-2-ford sent"):
        imported(archive)


def test_verify_finds_a_wrong_table_of_links_and_rebuild_mends_it(clock):
    war = one_battle_settled()
    before = table(war)
    Link.objects.filter(name="ford").update(state="open", outcome=None)
    Link.objects.filter(name="hill").delete()
    assert len(verify_campaign(war.id).faults) == 2

    for each in war, *war.children.all():
        rebuild_campaign(each.id)

    assert (table(war), verify_campaign(war.id).faults) == (before, [])


def test_verify_checks_the_battles_too(war):
    war.children.update(secret_hex="00" * 32)
    child(war).seats.update(holder=None)

    assert verify_campaign(war.id).faults == [
        "war-2-ford: The dice secret is not the one that the campaign committed to.",
        "Turn 2, battle ford: war-2-ford is not played by the players of its sides.",
    ]


def test_after_a_restore_the_referee_resumes_the_campaign_alone(war, clock):
    skip_mail()

    assert stop_play(clock.now) == [war]
    assert about(work(), child(war)) == []
    clock.run(3 * DAY)
    timing.resume(warrant(war))

    assert (child(war).state, link(war).state) == ("open", "open")
    assert "5 March" in words(about(work(), child(war))[0])


def test_the_audit_log_tells_of_battles(clock):
    war = one_battle_settled()

    ours, theirs = (client_of("referee").get(reverse("audit", args=[each.slug])).text for each in (war, child(war)))

    assert "Battle at Hill: a game was opened for Green and Gold." in ours
    assert all("the attacker wins a minor victory" in page for page in (ours, theirs))
