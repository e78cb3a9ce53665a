"""A wrong battle result is found a turn late, and the referee puts it right from the console."""

from io import StringIO

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, only, sheet, words, work
from tests.playing import resolve, send
from tests.visiting import start_at_the_table

pytestmark = pytest.mark.browser


def march_until_they_meet(campaign):
    for _month in range(4):
        send(campaign, "Red", "MOVE F1 S")
        send(campaign, "Blue", "MOVE F1 N")
        resolve(campaign, force=True)
        if (opening := current_opening(campaign)).is_window:
            return opening.turn
    pytest.fail("the forces never met")


def test_the_referee_annuls_two_turns_corrects_the_result_previews_and_plays_again(open_tab, audit):
    campaign = start_at_the_table(seed=1)
    battle = march_until_they_meet(campaign)
    send(campaign, "Red", "RESULT WINNER Red MAJOR LOST 100 KILLED 400")
    send(campaign, "Blue", "AGREE")
    work()
    send(campaign, "Red", 'NAME F2 "Victors"')
    resolve(campaign, force=True)
    work()
    assert current_opening(campaign).turn == battle + 2

    page = open_tab("referee", phone=True)

    def go_on(role, name):
        audit(page)
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.tap()

    page.goto("/c/trial/referee/")
    go_on("link", "Fix")
    go_on("link", "Annul")
    page.get_by_label("The turn in which it went wrong").select_option(str(battle))
    go_on("button", "See what would be undone")
    expect(page.locator("main")).to_contain_text(f"All that came of turns {battle} to {battle + 1}.")
    expect(page.locator("main")).to_contain_text(f"{battle + 1}, {battle + 2}.")  # the reports that they have seen
    page.get_by_label("Reason").fill("The winner was entered the wrong way round.")
    go_on("button", "Annul, and tell the players")
    notices = work()
    assert all("the wrong way round" in words(only(notices, player)) for player in (RED, BLUE))

    go_on("link", "Correct a result")
    page.get_by_role("radio", name="Blue").check()
    page.get_by_role("radio", name="Major victory").check()
    page.get_by_label("Points lost by Red").fill("400")
    page.get_by_label("Points lost by Blue").fill("100")
    page.get_by_label("Reason").fill("Blue won.")
    go_on("button", "Preview")
    expect(page.locator("main")).to_contain_text("Red gets this mail")
    assert work() == []
    go_on("button", "Commit")
    assert "on its way" not in words(only(work(), RED))

    go_on("link", "Trial")
    expect(page.locator("main")).to_contain_text("A major victory for Blue, over Red.")
    assert current_opening(campaign).turn == battle
    go_on("link", "Annul")
    go_on("button", f"Play turn {battle} now")

    mails = work()
    red, blue = only(mails, RED, "report"), only(mails, BLUE, "report")
    assert all(f"Correction · Turn {battle + 1}" in mail["Subject"] for mail in (red, blue))
    assert "You suffered a major defeat. 400 points fell on your side, and 100 on theirs." in words(red)
    assert "You won a major victory. 100 points fell on your side, and 400 on theirs." in words(blue)
    assert "Plains · Blue Was: 0305" in words(blue).partition("WHAT HAPPENED")[0]
    # Red's order for the annulled month is offered back to Red alone, and is not applied.
    assert ("Victors" in words(red), "Victors" in words(blue), sheet(campaign)) == (True, False, [])
    call_command("campaign", "verify", "trial", stdout=StringIO())
