import pytest

from campaign.turns.events import LetterPosted
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import journalled, resolve, send, start


def next_mails(campaign):
    resolve(campaign, force=True)
    return work()


@pytest.mark.parametrize(
    "text",
    ["SAY ANONYMOUSLY: Blue <lies>", "Dire anonymement :\nBlue <lies>\nFIN", "say to all anonymously: Blue <lies>"],
)
def test_an_anonymous_letter_is_printed_once_in_the_next_gazette_before_the_map(campaign, report, text):
    [receipt] = answer(report, text)
    assert "To the next gazette, unsigned" in words(receipt)
    assert [letter.sender for letter in journalled(campaign, LetterPosted)] == ["S1"]

    mails = next_mails(campaign)
    assert "GAZETTE ------- * An unsigned letter Blue <lies> MAP" in words(only(mails, BLUE))
    assert "Blue &lt;lies&gt;" in only(mails, BLUE).get_body(["html"]).get_content()
    assert "Blue <lies>" in words(only(mails, REFEREE))
    assert "Red" not in words(only(mails, REFEREE))

    later = next_mails(campaign)
    assert [mail["To"] for mail in later] == [RED, BLUE]
    assert "GAZETTE" not in words(only(later, BLUE))


def test_neither_who_wrote_the_letters_nor_when_changes_a_report(clock):
    def read_by_green(slug, *letters):
        campaign = start("Red", "Blue", "Green", slug=slug)
        work()
        for name, text in letters:
            send(campaign, name, f"SAY ANONYMOUSLY: {text}")
        return words(only(next_mails(campaign), "green@example.org")).replace(slug, "").partition("Seal of")[0]

    first = read_by_green("aaa", ("Red", "War!"), ("Blue", "Peace!"))
    assert "War!" in first
    assert first == read_by_green("bbb", ("Red", "Peace!"), ("Blue", "War!"), ("Blue", "War!"))


def test_one_seat_cannot_flood_the_gazette(campaign):
    receipt = send(campaign, "Red", "\n".join(f"SAY ANONYMOUSLY: {text}" for text in ["x" * 3001, *"abcdef"]))

    assert [message.text for message in receipt.messages] == list("abcde")
    assert [problem.severity for problem in receipt.problems] == ["error", "error"]
    assert send(campaign, "Blue", "SAY ANONYMOUSLY: g").messages
