from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.mail.inbound.bodies import Unreadable, body_lines
from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.quotes import read_reply


def typed(body, content_type="text/plain; charset=utf-8"):
    body = body if isinstance(body, bytes) else body.encode()
    raw = f"From: red@example.org\r\nContent-Type: {content_type}\r\n\r\n".encode() + body
    return [line for line in read_reply(body_lines(raw)).lines if line]


@pytest.mark.parametrize(
    "quote",
    [
        "On Mon, 9 Mar 2026 at 18:00, Vedette <orders@vedette.example> wrote:\n> HALT F2",
        "On Mon, 9 Mar 2026 at 18:00, Vedette <\norders@vedette.example> wrote:\n\n> HALT F2",
        "Le lun. 9 mars 2026 à 18:00, Vedette a écrit\u00a0:\n>> HALT F2",
        "-----Original Message-----\nHALT F2",
        "De : Vedette\nEnvoyé : lundi\nÀ : Red\n\nHALT F2",
        "VEDETTE · trial · Red\n=====\nHALT F2",
        "-- \nHALT F2 Ltd, since 1805",
    ],
)
def test_what_the_mail_program_adds_is_dropped(quote):
    assert typed(f"HALT F1\n\n{quote}") == ["HALT F1"]


def test_text_between_and_below_marked_quotes_is_the_players():
    assert typed("> one\nHALT F1\n> two\nSAY TO Blue:\n> three\nHALT F2") == ["HALT F1", "SAY TO Blue:", "HALT F2"]


def test_a_lone_from_line_does_not_cut_the_orders_off():
    assert typed("From: the front\nHALT F1") == ["From: the front", "HALT F1"]


@pytest.mark.parametrize(
    ("encoding", "label"),
    [("utf-8", "iso-8859-1"), ("cp1252", "utf-8"), ("cp1252", "klingon"), ("utf-16", "us-ascii"), ("utf-8-sig", "")],
)
def test_accents_survive_a_wrong_charset_label(encoding, label):
    assert typed("ÉCLAIRER F1 N".encode(encoding), f"text/plain; charset={label}") == ["ÉCLAIRER F1 N"]


def test_nuls_are_dropped():
    assert typed(b"HALT\0 F1") == ["HALT F1"]


def test_flowed_lines_are_joined_but_never_to_a_quote():
    body = "MOVE F1 0405 \n0406\nHALT F2 \n> HALT \n> F3"
    assert typed(body, "text/plain; format=flowed") == ["MOVE F1 0405 0406", "HALT F2"]


def test_html_is_read_as_it_was_shown():
    html = """<style>p {color: red}</style><div>MOVE&nbsp;<b>F1</b>
        0405<br>HALT F2</div><blockquote><p>HALT F3</p></blockquote><ul><li>HALT F4<li>HALT F5</ul>"""
    assert typed(html, "text/html") == ["MOVE F1 0405", "HALT F2", "HALT F4", "HALT F5"]


def test_of_two_alternatives_only_one_is_read_and_attached_mail_is_not():
    mail, forwarded = EmailMessage(), EmailMessage()
    forwarded.set_content("HALT F9")
    mail.set_content("HALT F1 HALT F2")
    mail.add_alternative("<p>HALT F1</p><p>HALT F2</p>", subtype="html")
    mail.add_attachment(forwarded)
    assert body_lines(mail.as_bytes()) == ["HALT F1", "HALT F2"]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"Content-Type: multipart/encrypted; boundary=x\n\n--x--", "encrypted"),
        (b"Content-Type: image/png\n\nPNG", "no text"),
        (b"".join(b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(50)), "parts"),
        (b"Content-Type: message/rfc822\n\n" * 5000, "parts"),
        (b"Content-Type: text/html\n\n" + b"<b>" * 200_000, "too long"),
    ],
    ids=["encrypted", "picture", "nested", "very nested", "endless"],
)
def test_an_unreadable_mail_says_why(raw, cause):
    with pytest.raises(Unreadable, match=cause):
        body_lines(raw)


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Subject: Re: turn 1", "message"),
        ("Auto-Submitted: no", "message"),
        ("Auto-Submitted: auto-replied", "auto-reply"),
        ("X-Vedette-Kind: report", "auto-reply"),
        ("Subject: Réponse automatique : turn 1", "auto-reply"),
        ("Content-Type: multipart/report; report-type=disposition-notification", "auto-reply"),
        ("Content-Type: multipart/report; report-type=delivery-status", "bounce"),
    ],
)
def test_mail_that_no_person_wrote_is_known(header, kind):
    assert Headers(f"From: red@example.org\n{header}\n\nHALT F1".encode()).kind == kind


@pytest.mark.parametrize(
    ("results", "verdict"),
    [
        (["mx.example; spf=pass; dmarc=pass (p=reject) header.from=example.org"], "pass"),
        (["elsewhere.example; dmarc=pass"], "none"),
        (["mx.example; dmarc=fail", "mx.example; dmarc=pass"], "fail"),
        (["mx.example; spf=none (; dmarc=pass)"], "none"),
    ],
)
def test_only_our_own_servers_dmarc_verdict_is_believed(results, verdict):
    headers = Headers("".join(f"Authentication-Results: {result}\n" for result in results).encode())
    assert (headers.dmarc("mx.example"), headers.dmarc("")) == (verdict, "none")


def test_a_mail_with_two_senders_has_none():
    assert Headers(b"From: red@example.org\nFrom: spy@example.net\n\n").sender == ""


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.sampled_from(["text/plain", "text/html", "text/plain; format=flowed"]), st.binary(), st.binary())
def test_any_bytes_give_text_that_a_database_can_store(content_type, header, body):
    raw = f"Content-Type: {content_type}\nFrom: ".encode() + header + b"\n\n" + body
    texts = [Headers(raw).sender, *read_reply(body_lines(raw)).lines]
    assert b"\0" not in "".join(texts).encode()
