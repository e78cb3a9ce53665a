"""From the front door to the history of a campaign, with nothing but the site and the mail that it sends."""

import re

import pytest
from playwright.sync_api import expect

from campaign.roster.models import Campaign, Person
from campaign.tasks import heartbeat
from campaign.turns.selectors import game_now
from tests.browser.hands import Keyboard, Pointer
from tests.visiting import person

pytestmark = pytest.mark.browser


def link_mailed_to(address, mailoutbox):
    heartbeat()
    [mail] = [mail for mail in mailoutbox if mail.to[0].lower() == address]
    return re.search(r"http\S+", mail.body)[0]


def force_that_can_march_north(campaign):
    desk = game_now(campaign).desk("S1")
    for force in desk.view.realm.forces.values():
        north = desk.view.world.board.towards(force.hex, "N")
        is_alone = sum(other.hex == force.hex for other in desk.view.realm.forces.values()) == 1
        if is_alone and desk.amend([], [f"MOVE {force.id} {north}"]).accepted:
            return force.id, north
    raise AssertionError("No force can march north.")


@pytest.mark.parametrize("way", ["phone", "desktop", "keyboard"])
def test_a_host_signs_in_starts_a_campaign_plays_a_turn_and_looks_back(way, open_tab, audit, mailoutbox, monkeypatch):
    monkeypatch.setattr("campaign.lobby.plans.secret_of", lambda plan: bytes(32))  # the same world at every run
    Person.objects.filter(id=person("host").id).update(may_host=True)
    page, guest = open_tab(phone=way == "phone"), open_tab(phone=way == "phone")
    hand, guests_hand = (
        Keyboard(tab) if way == "keyboard" else Pointer(tab, is_finger=way == "phone") for tab in (page, guest)
    )

    def check(tab):
        if way != "keyboard":  # whose pages are the desktop's
            audit(tab)

    def go_on(role, name):
        check(page)
        with page.expect_navigation():
            hand.press(page.get_by_role(role, name=name).first)

    page.goto("/")
    hand.write(page.get_by_label("Your email address"), "Host@example.org")
    go_on("button", "Send me a sign-in link")
    link = link_mailed_to("host@example.org", mailoutbox)
    assert guest.request.get(link).ok  # as a mail scanner would
    page.goto(link)
    go_on("button", "Sign in")

    go_on("link", "New campaign")
    go_on("button", "Choose Empires")
    hand.write(page.get_by_label("Name of your side"), "Bretonnia")
    go_on("button", "Next: invite the players")
    hand.write(page.get_by_label("Their addresses"), "Ann <ann@example.org>")
    go_on("button", "Send the invitations")

    guest.goto(link_mailed_to("ann@example.org", mailoutbox))
    check(guest)
    guests_hand.write(guest.get_by_label("Name of your side"), "Kislev")
    with guest.expect_navigation():
        guests_hand.press(guest.get_by_role("button", name="Take my seat"))

    page.reload()
    hand.press(page.get_by_text("Start, with bots in the free seats"))
    go_on("button", re.compile(r"Start with \d bots"))
    go_on("link", "War room")
    force, north = force_that_can_march_north(Campaign.objects.get())
    hand.march_north(force, north)
    expect(page.locator(f'.arrows [data-order="{force}"]')).to_contain_text(f"marches on {north}")
    expect(page.locator(".map-card")).to_contain_text("Order given.")

    go_on("link", "Campaign")
    go_on("link", "Referee's desk")
    hand.press(page.get_by_text("Resolve now"))
    go_on("button", "Resolve turn 1")
    go_on("link", "Campaign")
    go_on("link", "Report")
    expect(page.locator("main")).to_contain_text("Turn 2")
    expect(page.locator(".item", has_text=f"MOVE {force} {north}").first).to_be_visible()

    go_on("link", "History")
    hand.rewind(page.get_by_role("slider"))
    expect(page.locator("[data-words]")).to_contain_text("Turn 1:")
    expect(page.locator(f'.arrows [data-order="{force}"]')).to_be_attached()
    check(page)
