from datetime import timedelta

import pytest

from campaign.mail.inbound.door import receive
from tests.mail.post import BLUE, RED, STRANGER, answer, only, reply, sheet, words, work
from tests.playing import TURN


def quoting(mail, typed, added=""):
    """`added` is written in the quote, below its second paragraph."""
    first, second, rest = mail.get_body(["plain"]).get_content().split("\n\n", 2)
    quote = "\n\n".join(filter(None, [first, second, added, rest]))
    return f"{typed}\n\nOn Monday 9, Vedette wrote:\n" + "".join(f"> {line}\n" for line in quote.splitlines())


def test_a_line_typed_in_the_quote_waits_while_the_others_are_applied(campaign, report):
    [receipt] = answer(report, quoting(report, "SPY Blue", "BID 7\n\nGood luck to all"))
    assert sheet(campaign) == ["SPY S2"]
    assert "1 line waits for your answer" in receipt["Subject"]
    assert "BID 7" in words(receipt)

    answer(receipt, quoting(receipt, "CONFIRM"))

    assert sheet(campaign) == ["SPY S2", "BID 7"]


@pytest.mark.parametrize("asked", ["HELP", "SETTINGS", "BDI 3", "RESIGN"])
def test_our_own_examples_and_suggestions_are_never_offered(report, asked):
    for ours in report, *answer(report, asked):
        [receipt] = answer(ours, quoting(ours, "SPY Blue"))
        assert "CONFIRM" not in words(receipt)


def test_the_examples_in_an_allys_report_are_never_offered(campaign, first_mails, report):
    allys = only(first_mails, BLUE)
    [receipt] = answer(report, quoting(allys, "SPY Blue", "BID 9"), In_Reply_To=allys["Message-ID"])
    assert "BID 9" not in words(receipt)


def test_a_near_miss_in_the_quote_is_shown_and_never_guessed_at(campaign, report):
    [receipt] = answer(report, quoting(report, "", "BID 7 8"))
    assert "1 line refused" in only(answer(receipt, "CONFIRM"), RED)["Subject"]
    assert sheet(campaign) == []


def test_the_rest_of_an_order_wrapped_in_the_quote_is_offered_with_it(campaign, report):
    [receipt] = answer(report, quoting(report, "", "SPY\nBlue"))
    assert "SPY Blue" in words(receipt)


def test_confirmed_lines_count_from_when_the_confirm_arrives(campaign, report, clock):
    [receipt] = answer(report, quoting(report, "SPY Blue", "BID 7"))
    clock.run(TURN + timedelta(seconds=1))
    assert "turn 1, which has closed" in words(only(answer(receipt, "CONFIRM"), RED, "notice"))
    assert sheet(campaign) == []


def test_held_mail_shows_what_was_typed_in_its_quote(campaign, report):
    [asking] = answer(report, quoting(report, "", "BID 7"), From=STRANGER)
    answer(asking, "CONFIRM")
    assert sheet(campaign) == ["BID 7"]


def test_orders_and_messages_below_a_signature_wait(campaign, report):
    [receipt] = answer(report, "SPY Blue\n-- \nAnn\nAddress: 3 High Street\nBID 3\nSAY TO Blue:\nPeace?\nEND")
    assert sheet(campaign) == ["SPY S2"]
    assert "High Street" not in words(receipt)

    assert "Peace?" in words(only(answer(receipt, "CONFIRM"), BLUE))
    assert sheet(campaign) == ["SPY S2", "BID 3"]


def test_a_closed_long_message_goes_whole_whatever_its_lines_look_like(campaign, report):
    mails = answer(report, "SAY TO Blue:\nBID 9\n\nRESIGN\nSET LANGUAGE fr\n-- \nAnn\nEND\nBID 3")
    assert "BID 9 RESIGN SET LANGUAGE fr -- Ann" in words(only(mails, BLUE))
    assert only(mails, RED)["Subject"].endswith("1 order accepted. 1 message sent.")
    assert sheet(campaign) == ["BID 3"]


def test_one_confirm_never_accepts_both_an_unclosed_message_and_an_edit(campaign, report):
    mails = answer(report, quoting(report, "SAY TO Blue:\nPeace?", "BID 7"))
    assert [mail["To"] for mail in answer(only(mails, RED, "notice"), "CONFIRM")] == [RED]
    assert sheet(campaign) == ["BID 7"]
    assert "BID" not in words(only(answer(only(mails, RED, "receipt"), "CONFIRM"), BLUE))


def test_unreadable_mail_with_a_token_is_explained_to_the_registered_address_alone(report):
    picture = reply(report, "", From=STRANGER)
    picture.set_content(b"PNG", "image", "png")
    receive(picture.as_bytes())
    [notice] = work()
    assert notice["To"] == RED
    assert "could not be read" in words(notice)


@pytest.mark.parametrize(
    ("text", "applied"),
    [
        *((text, ["BID 3"]) for text in ("Je confirme", "Confirmé, merci !", "Yes, I confirm.", "Confirmed")),
        *((text, []) for text in ("I do not confirm", "Je ne confirme pas", "Confirm?", "Yes")),
    ],
)
def test_a_polite_confirm_counts_and_a_doubtful_one_does_not(campaign, report, text, applied):
    [asking] = answer(report, "BID 3", From=STRANGER)
    answer(asking, text)
    assert sheet(campaign) == applied


def test_half_of_a_wrapped_message_is_never_sent(campaign, report):
    text = "SAY TO Blue: I have been thinking about our border for a while and I will\nbid 3 if you do not object"
    [receipt] = answer(report, text)
    assert (receipt["To"], sheet(campaign)) == (RED, [])
    assert "and I will bid 3 if you do not object" in words(receipt)


def test_a_yes_in_other_words_is_told_that_the_question_still_waits(campaign, report):
    [asking] = answer(report, "BID 3", From=STRANGER)
    assert "still waits for your confirmation" in words(only(answer(asking, "Go ahead"), RED))
    assert "still waits" not in words(only(answer(asking, "CONFIRM\nSee you on Sunday"), RED))
    assert sheet(campaign) == ["BID 3"]
