from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.turns.editing import SheetChanged, amend_sheet, check_sheet, save_sheet
from campaign.turns.events import MessageSent
from campaign.turns.kept import receipts_of
from campaign.turns.keys import KeyReused
from campaign.turns.refusals import TurnClosed
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheet_of
from campaign.turns.storing import as_json, from_json
from rules.kernel.events import Throw
from rules.kernel.report import Grid, Item, Items, Lines, MapHere, NamedThrow, Paragraph, Report, Section
from tests.playing import journalled, resolve, send, start

pytestmark = pytest.mark.usefixtures("clock")


class Editor:
    def __init__(self, **options):
        self.campaign = start(**options)
        self.where = {"seat": self.campaign.seats.get(name="Red"), "opening": current_opening(self.campaign)}

    @property
    def sheet(self):
        return sheet_of(self.where["opening"], self.where["seat"])

    def check(self, text):
        return check_sheet(**self.where, lines=text.splitlines())

    def save(self, text, **options):
        options = {"revision": self.sheet.revision, **options}
        return save_sheet(**self.where, lines=text.splitlines(), received_at=timezone.now(), **options)

    def amend(self, text, **options):
        return amend_sheet(**self.where, lines=text.splitlines(), received_at=timezone.now(), **options)


@pytest.fixture
def red():
    return Editor()


def test_a_save_replaces_the_whole_sheet_in_the_order_typed(red):
    red.save("BID 3\nSPY Blue")

    receipt = red.save("spy red\nbid 4")

    assert red.sheet.lines == ["SPY S1", "BID 4"]
    assert (receipt.replaced, receipt.cancelled, receipt.draft) == (("BID 3",), ("SPY Blue",), ("SPY Red", "BID 4"))


@pytest.mark.parametrize("slip", ["BDI 4", "BID 400", "BID four", "wager four", "SAY TO Blue:\nBID 4"])
def test_a_slip_in_an_edited_line_keeps_the_order_and_the_text(red, slip):
    red.save("BID 3")

    receipt = red.save(f"SPY Blue\n{slip}")

    assert red.sheet.lines == ["BID 3", "SPY S2"]
    assert any(problem.line == "BID 3" and "stays" in problem.cause for problem in receipt.problems)
    assert set(slip.splitlines()) <= set(receipt.draft)


def test_a_check_numbers_its_problems_and_changes_nothing(red):
    receipt = red.check("\nbid 2\nBDI 4\nbid 5")

    assert [(each.number, each.severity, each.meant) for each in receipt.problems] == [
        (3, "error", "BID 4"),
        (2, "warning", ""),
    ]
    assert receipt.lines == ("BID 5",)
    assert red.check("BEG\nSAY TO Blue: hello").acts == ("BEG",)
    assert (red.sheet.revision, game_now(red.campaign).view("S1").purse) == (0, 20)
    assert not journalled(red.campaign, MessageSent)
    assert not receipts_of(red.where["seat"])


def test_what_is_done_at_once_is_done_once_however_the_text_is_mended(red):
    faulty = red.save("BEG\nSAY TO Blue: hello\nREADY\nBDI 3")
    assert (faulty.acts, faulty.messages, red.sheet.is_ready) == ((), (), False)

    mended = red.save("\n".join(faulty.draft).replace("BDI", "BID"))
    red.save("\n".join(mended.draft))

    assert len(journalled(red.campaign, MessageSent)) == 1
    assert game_now(red.campaign).view("S1").purse == 21
    assert (red.sheet.lines, red.sheet.is_ready) == (["BID 3"], True)


def test_a_letter_that_the_gazette_refuses_stays_in_the_text_and_one_that_went_does_not(red):
    letter = ["SAY ANONYMOUSLY:", "Friends,", "x" * 3000, "END"]

    receipt = red.save("\n".join(["SAY TO Blue: hello", *letter, "bid 1"]))

    assert receipt.draft == ("BID 1", *letter)


def test_neither_mail_nor_site_overwrites_the_other_unseen(red):
    seen = red.save("BID 3").revision

    assert send(red.campaign, "Red", "BID 5").replaced == ("BID 3",)
    for edit in red.save, red.amend:
        with pytest.raises(SheetChanged) as changed:
            edit("BID 4", revision=seen)
        assert (changed.value.lines, changed.value.revision) == (["BID 5"], seen + 1)
    assert red.sheet.lines == ["BID 5"]


def test_a_repeated_key_gives_the_first_receipt_even_after_the_turn(red):
    first = red.amend("BEG", key="once")
    resolve(red.campaign, force=True)

    assert red.amend("BEG", key="once") == first
    assert game_now(red.campaign).view("S1").purse == 21
    with pytest.raises(KeyReused):
        red.amend("BID 1", key="once")
    with pytest.raises(TurnClosed):
        red.amend("BID 1", key="another")


def test_every_receipt_is_kept_for_its_own_seat():
    red = Editor(extra_time=timedelta(days=2))
    mailed = send(red.campaign, "Red", "BID 2\nEXTEND 1d\nHELP BID\nSAY TO Blue: hi\nSAY TO Blue:\n\x00\ud800")
    saved = red.save("BDI 3", via="api")
    send(red.campaign, "Blue", "BID 9")

    assert [(row.via, row.receipt) for row in receipts_of(red.where["seat"])] == [("api", saved), ("mail", mailed)]


def test_a_kept_notice_reads_back_whole_and_outlives_changes_of_shape(red):
    rolls = Throw("toy.luck", 6, (3,)), NamedThrow("toy.luck", 6, (2,), "Luck")
    blocks = Paragraph("a", "bad"), Items((Item("b", rolls=rolls),)), Grid(("c",), ((1,),)), Lines(("d",)), MapHere()
    receipt = replace(red.save("BID 1"), notice=Report("Duel", (Section("Claims", blocks),), "Who won?"))

    assert from_json(as_json(receipt)) == receipt
    assert from_json(as_json(receipt).replace('"resigns"', '"since_removed"')) == receipt
