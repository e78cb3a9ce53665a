import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.roster.models import Seat
from campaign.turns.events import MessageSent
from campaign.turns.messages import MAX_MESSAGES, MAX_TEXT, plain, sort_lines
from tests.playing import journalled, send, start


def sent(campaign):
    return [(message.to, message.text) for message in journalled(campaign, MessageSent)]


@pytest.mark.parametrize(
    ("heading", "to"),
    [
        ("SAY TO Blue:", ("S2",)),
        ("- say to blue :", ("S2",)),
        ("Dire à « Green Isles » :", ("S3",)),
        ("SAY Blue, green isles:", ("S2", "S3")),
        ("2. DIRE A Blue et S3:", ("S2", "S3")),
        ("SAY TO ALL:", ("S2", "S3")),
        ("dire à tout le monde :", ("S2", "S3")),
    ],
)
def test_a_message_reaches_those_it_names_with_its_text_untouched(campaign, heading, to):
    receipt = send(campaign, "Red", f"{heading} BID 5 at 20:00 # and “no” more.")

    assert sent(campaign) == [(to, "BID 5 at 20:00 # and “no” more.")]
    assert (receipt.sheet, receipt.problems) == ((), ())


@pytest.mark.parametrize("heading", ["SAY TO REFEREE", "say to the referee", "Dire à l’arbitre "])
def test_a_message_to_the_referee_goes_to_no_seat(campaign, heading):
    receipt = send(campaign, "Red", f"{heading}: help")

    [message] = journalled(campaign, MessageSent)
    assert (message.to, message.to_referee, receipt.messages[0].to) == ((), True, ("the referee",))


@pytest.mark.parametrize("heading", ["SAY TO Blue:", "SAY TO Blue"])
def test_a_long_message_runs_to_its_end_and_is_never_read_as_orders(campaign, heading):
    receipt = send(campaign, "Red", f"{heading}\nBID 9\n\n  # CLEAR\nFin.\nBID 2")

    assert sent(campaign) == [(("S2",), "BID 9\n\n  # CLEAR")]
    assert receipt.sheet == ("BID 2",)


def test_an_unclosed_message_waits_for_confirmation(campaign):
    receipt = send(campaign, "Red", "BID 1\nSAY TO Blue:\nPeace?\nBID 9")

    assert (sent(campaign), receipt.sheet) == ([], ("BID 1",))
    assert receipt.waiting == ("SAY TO Blue:", "Peace?", "BID 9")

    receipt = send(campaign, "Red", "\n".join(receipt.waiting), confirmed=True)
    assert (sent(campaign), receipt.sheet, receipt.waiting) == ([(("S2",), "Peace?\nBID 9")], ("BID 1",), ())


def test_one_messages_end_does_not_close_the_one_before(campaign):
    text = "SAY TO Blue:\nPeace?\nSAY TO Green Isles:\nWe attack Blue.\nEND"

    assert send(campaign, "Red", text).waiting
    assert sent(campaign) == []
    send(campaign, "Red", text, confirmed=True)
    assert sent(campaign) == [(("S2",), "Peace?"), (("S3",), "We attack Blue.")]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("SAY TO Bleu: hello", "Did you mean Blue?"),
        ("SAY TO Green Isles, Bleu: hello", "Did you mean Blue?"),
        ("SAY TO Bleu:\nBID 9\nEND", "Did you mean Blue?"),
        ("say to bleu\nBID 9\nEND", "Did you mean Blue?"),
        ("say bleu:\nBID 9\nEND", "Did you mean Blue?"),
        ("SAY TO Bleu:\nBID 9", "were not read as orders"),
        ("SAY TO Mauve: hello", "Red, Blue, Green Isles, ALL or REFEREE"),
        ("SYA TO Blue:\nBID 9\nEND", "Did you mean SAY TO Blue?"),
        ("SAY TO Blue we attack at dawn", "A colon must follow"),
        ("SAY: hello", "who it is for"),
        ("SAY TO Blue:\nEND", "empty"),
        ("SAY ANONYMOUSLY TO Blue: Red lies", "for all to read"),
        ("Dire anonymement à Blue :\nBID 9\nFIN", "for all to read"),
        pytest.param("SAY TO Blue: " + "a" * (MAX_TEXT + 1), "at most 20000", id="too long"),
    ],
)
def test_what_cannot_be_sent_goes_to_nobody_and_is_explained(campaign, text, advice):
    receipt = send(campaign, "Red", text)

    assert (sent(campaign), receipt.sheet, receipt.ignored) == ([], (), ())
    assert any(advice in f"{p.cause} {p.fix}" and p.severity == "error" for p in receipt.problems)


@pytest.mark.parametrize("line", ["Say hello to Blue", "Way to go: well played", "Extend my thanks", "Resign? Never"])
def test_prose_that_starts_like_a_verb_is_prose(campaign, line):
    receipt = send(campaign, "Red", f"{line}\nBID 1")

    assert (receipt.ignored, receipt.problems, receipt.sheet) == ((line,), (), ("BID 1",))


def test_one_mail_cannot_flood_the_other_players(campaign):
    receipt = send(campaign, "Red", "SAY TO ALL: hello\n" * (MAX_MESSAGES + 1))

    assert (len(sent(campaign)), len(receipt.problems)) == (MAX_MESSAGES, 1)


def test_control_characters_are_dropped_from_a_message(campaign):
    send(campaign, "Red", "SAY TO Blue: a\0b\x1b\ud800c")

    assert sent(campaign) == [(("S2",), "abc")]


def test_whoever_writes_to_a_bot_is_told_so(clock):
    campaign = start("Red", bots=1)

    assert "played by a bot" in send(campaign, "Red", "SAY TO Aldmark: peace?").problems[0].cause


PIECES = st.sampled_from(
    ["SAY", "dire", "SYA", "TO", "à", "Blue", "Bleu", "ALL", ":", ",", "#", '"', "1", "BID", "..."]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.lists(PIECES | st.text(max_size=2), max_size=6).map(" ".join), max_size=6))
def test_whatever_an_unclosed_message_holds_nothing_is_sent_or_ordered(body):
    lines = ["SAY TO Blue:", "Peace?", *body]

    found = sort_lines(lines, [Seat(code="S2", name="Blue")], confirmed=False)

    assert (found.orders, found.messages, found.waiting) == ([], [], lines)


def test_colour_codes_copied_from_a_terminal_leave_no_trace_in_a_message():
    assert plain("\x1b[31mthe heron\x1b[0m flies") == "the heron flies"
