from html import escape
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.mail.inbound.reading import extract, read
from campaign.management.benchmarks.replies import PROGRAMS, Exchange
from tests.steps import is_linear

seeded = settings(max_examples=100, deadline=None, derandomize=True, database=None)

OURS = "VEDETTE · trial\nYour orders\nMOVE F1 ...\nHALT F9\nOrders close on Friday."
OUR_HTML = "".join(f"<p>{escape(line)}</p>" for line in OURS.splitlines())
MAILS = [path.read_bytes() for path in sorted((Path(__file__).parent / "cases").glob("*.eml"))]
TYPES = st.sampled_from(["text/plain", "text/html", "text/plain; format=flowed"])
WORDS = st.sampled_from(
    ["MOVE", "F1", "0405", "SAY TO Blue:", "END", "On", "Le", "From:", "wrote", "--", "#", "<b>", "&", "été", "a" * 30]
)
PIECES = st.sampled_from(
    [
        *["\n", "\n\n", "> ", " \n", "<", "<div>", "</div>", "<tr><td>", "<blockquote>", "<!--", '<a b="', "&#", "-- "],
        *["On 9 March 2026 at 18:00, a@b.example wrote:\n", "From: a@b.example\n", "Sent: today\n", "To: Red\n"],
        *["SAY TO Blue: " + "word " * 12 + "\n", "SAY TO Blue:\n", "MOVE F1 N\n", OURS, "-----", "é"],
    ]
)
NOISE = st.binary(max_size=8) | st.sampled_from([b"\n", b"\n\n", b"=?", b"*0*=", b"*=x''%", b'"', b";", b"\xff", b"--"])


def mail_of(content_type, body):
    return f"From: red@example.org\nContent-Type: {content_type}\n\n".encode() + body


@seeded
@given(TYPES, st.binary(), st.binary() | st.lists(PIECES).map(lambda pieces: "".join(pieces).encode()))
def test_any_bytes_give_text_that_a_database_can_store(content_type, label, body):
    raw = f"From: red@example.org\nContent-Type: {content_type}; charset=".encode() + label + b"\n\n" + body
    assert b"\0" not in "".join(extract(raw).lines).encode()


@settings(seeded, max_examples=300)
@given(st.sampled_from(MAILS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), NOISE), max_size=5))
def test_a_damaged_mail_is_read_or_refused_with_a_cause(raw, damage):
    for place, length, noise in damage:
        at = int(place * len(raw))
        raw = raw[:at] + noise + raw[at + length :]
    found = extract(raw)
    assert bool(found.cause) == (found.kind == "unreadable")


@seeded
@given(st.sampled_from(PROGRAMS), st.lists(st.lists(WORDS, min_size=1, max_size=12).map(" ".join), max_size=8))
def test_no_typed_word_is_lost_and_no_quoted_one_is_gained(program, lines):
    typed = "\n".join(lines)
    reply = read(program(Exchange(OURS, OUR_HTML, typed)).as_bytes(), [OURS, OUR_HTML])
    assert (" ".join(reply.lines).split(), reply.edits) == (typed.split(), [])


@settings(seeded, max_examples=60)
@given(TYPES, st.lists(PIECES, max_size=3).map("".join), st.lists(PIECES, min_size=1, max_size=4).map("".join))
def test_work_grows_no_faster_than_the_mail(content_type, start, repeated):
    assert is_linear(lambda times: read(mail_of(content_type, (start + repeated * times).encode()), [OURS]), 15)


def test_quadratic_work_would_be_noticed():
    assert not is_linear(lambda times: [abs(a - b) for a in range(times) for b in range(times)], 15)
