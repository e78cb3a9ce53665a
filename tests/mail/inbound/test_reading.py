import base64
import json
import struct
from email.message import EmailMessage
from pathlib import Path

import pytest

from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.reading import Unreadable, extract, read

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


def mail_of(body, content_type="text/plain; charset=utf-8"):
    body = body if isinstance(body, bytes) else body.encode()
    return f"From: red@example.org\r\nContent-Type: {content_type}\r\n\r\n".encode() + body


def typed(*arguments):
    return [line for line in read(mail_of(*arguments)).lines if line]


@pytest.mark.parametrize("name", EXPECTED)
def test_what_each_mail_program_sends_is_read(name):
    found, wanted = extract((CASES / name).read_bytes()), EXPECTED[name]

    lines = iter(found.lines)
    assert found.kind == wanted["kind"]
    assert [line for line in wanted["has"] if line not in lines] == []
    assert [text for text in wanted["lacks"] if text in "\n".join(found.lines)] == []


@pytest.mark.parametrize(
    "quote",
    [
        "On Mon, 9 Mar 2026 at 18:00, Vedette <orders@vedette.example> wrote:\n> HALT F2",
        "On Mon, 9 Mar 2026 at 18:00, Vedette <\norders@vedette.example> wrote:\n\n> HALT F2",
        "Le lun. 9 mars 2026 à 18:00, Vedette a écrit\u00a0:\n>> HALT F2",
        "-----Original Message-----\nHALT F2",
        "De : Vedette\nEnvoyé : lundi\nÀ : Red\n\nHALT F2",
        "VEDETTE · trial · Red\n=====\nHALT F2",
        "Am 09.03.26 um 18:00 schrieb Vedette:\n> HALT F2",
        "Op ma 9 mrt 2026 om 18:00 schreef Vedette <\norders@vedette.example>:\n> HALT F2",
        "El lun, 9 mar 2026 a las 18:00, Vedette (<orders@vedette.example>)\nescribió:\n\n> HALT F2",
        "Il giorno lun 9 mar 2026 alle ore 18:00 Vedette <orders@vedette.example\n> ha scritto:\n> HALT F2",
        "Em segunda-feira, 9 de março de 2026 às 18:00:00 GMT+1, Vedette escreveu:\n\nHALT F2",
        "W dniu 9.03.2026 o 18:00, Vedette pisze:\n> HALT F2",
        "пн, 9 мар. 2026 г. в 18:00, Vedette <orders@vedette.example>:\nHALT F2",
        "Vedette <orders@vedette.example> ezt írta (időpont: 2026. márc. 9., H, 18:00):\n> HALT F2",
        "Vedette kirjoitti 9.3.2026 klo 18.00:\n> HALT F2",
        "Vedette <orders@vedette.example> writes:\n\n> HALT F2",
        "---- On Mon, 09 Mar 2026 18:00:00 +0100 Vedette wrote ---\nHALT F2",
        "---- Vedette a écrit ----\n\nHALT F2",
        "-------- Messaggio originale --------\nHALT F2",
        "________\nFrån: Vedette\nSkickat: den 9 mars 2026 18:00\nTill: Red\nÄmne: Turn 1\n\nHALT F2",
        "*Van:* Vedette\n*Verzonden:* maandag\n*Aan:* Red\n*Onderwerp:* Turn 1\n\nHALT F2",
        "Nuo: Vedette <orders@vedette.example>\nIšsiųsta: 2026 m. kovo 9 d. 18:00\nKam: Red\nTema: 1\n\nHALT F2",
        "Begin forwarded message:\n\nFrom: orders@vedette.example\nSubject: Turn 1\nTo: Red\n\nHALT F2",
        "Vedette wrote:\n\nVEDETTE · trial · Red\nHALT F2",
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
    assert read(mail.as_bytes()).lines == ["HALT F1", "HALT F2"]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"Content-Type: multipart/encrypted; boundary=x\n\n--x--", "encrypted"),
        (b"Content-Type: image/png\n\nPNG", "no text"),
        (b"".join(b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(50)), "parts"),
        (b"Content-Type: message/rfc822\n\n" * 5000, "parts"),
        (b"Content-Type: text/html\n\n" + b"<b>" * 200_000, "too long"),
        (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n" * 20_000, "parts"),
        (b"Content-Type: text/plain" + b';"' * 50_000 + b"\n\nHALT F1", "damaged"),
        (b"Content-Type: multipart/mixed; boundary=b\n\nHALT F1", "damaged"),
        (b"Content-Type: text/html\n\na" + b"&#769;&#803;" * 5_000, "too long"),
        (b"Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n\n0123", "encrypted"),
        (b"\n-----BEGIN PGP MESSAGE-----\n\nhQEMA", "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_mail_says_why(raw, cause):
    with pytest.raises(Unreadable, match=cause):
        read(raw)


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Subject: Re: turn 1", "message"),
        ("Auto-Submitted: no", "message"),
        ("Auto-Submitted: auto-replied", "auto-reply"),
        ("X-Vedette-Kind: report", "auto-reply"),
        ("Subject: Automatische Antwort: [trial] Turn 1", "auto-reply"),
        ("Subject: =?iso-8859-1?q?Respuesta_autom=E1tica=3A?= [trial] Turn 1", "auto-reply"),
        ("Subject: Gelezen: [trial] Turn 1", "auto-reply"),
        ("Subject: Read: my orders", "message"),
        ("Subject: Out of office next week, so here are my orders", "message"),
        ("Subject: Undeliverable supplies", "message"),
        ("Return-Path: <>\nSubject: Unzustellbar: [trial] Turn 1", "bounce"),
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
        (["mx.example; dkim=none", "mx.example; dmarc=pass"], "pass"),
        (["mx.example; dkim=none\nReceived: from elsewhere.example", "mx.example; dmarc=pass"], "none"),
        (["mx.example; spf=none (; dmarc=pass)"], "none"),
    ],
)
def test_only_our_own_servers_dmarc_verdict_is_believed(results, verdict):
    headers = Headers("".join(f"Authentication-Results: {result}\n" for result in results).encode())
    assert (headers.dmarc("mx.example"), headers.dmarc("")) == (verdict, "none")


def test_a_mail_with_two_senders_has_none():
    assert Headers(b"From: red@example.org\nFrom: spy@example.net\n\n").sender == ""


@pytest.mark.parametrize(
    "prose",
    [
        "From: General Red\nTo: General Blue\nSubject: a truce",
        "On 3 March Blue wrote:",
        "----- what Blue wrote last week -----",
        "We meet on 12/03/2026 at 18:00, in the club room.\nMy orders:",
    ],
)
def test_a_players_own_headings_open_no_quote(prose):
    assert typed(f"{prose}\nHALT F1") == [*prose.splitlines(), "HALT F1"]


def test_lines_below_the_signature_are_kept_and_pointed_out():
    reply = read(mail_of("HALT F1\n-- \nAnn\nHALT F2"))
    assert (reply.lines, reply.signature) == (["HALT F1", "--", "Ann", "HALT F2"], ["Ann", "HALT F2"])


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("MOVE F1 <s>0405</s> 0506", ["MOVE F1 0506"]),
        ('<div style="display: none"><div>HALT F9</div>HALT F8</div>HALT F1', ["HALT F1"]),
        (
            "<table><tr><td><p>HALT</p><td><p>F1</p><tr><td>HALT F2<br>HALT F3</table>",
            ["HALT F1", "HALT F2", "HALT F3"],
        ),
        ('<div style="white-space: pre-wrap">HALT F1\nHALT F2</div>', ["HALT F1", "HALT F2"]),
        ('<a title="a > b">HALT F1</a> # 2 < 3', ["HALT F1 # 2 < 3"]),
        ('HALT F1<blockquote style="border:none;border-left:solid">HALT F2', ["HALT F1"]),
    ],
)
def test_html_gives_the_lines_that_its_writer_saw(html, lines):
    assert typed(html, "text/html") == lines


def test_a_footer_in_another_charset_spoils_nothing():
    assert typed("ÉCLAIRER F1 N\n".encode() + "Vérifié".encode("cp1252")) == ["ÉCLAIRER F1 N", "Vérifié"]


def test_text_signed_in_place_loses_its_armour():
    head, tail = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n", "-----END PGP SIGNATURE-----"
    assert typed(f"{head}\n- - HALT F1\n-----BEGIN PGP SIGNATURE-----\n\niQEz\n{tail}") == ["- HALT F1"]


def in_base64(content_type, data):
    return f"Content-Type: {content_type}\nContent-Transfer-Encoding: base64\n\n".encode() + base64.encodebytes(data)


def test_mail_signed_as_a_stream_is_put_together():
    head = bytes.fromhex("3080 06092a864886f70d010702 a080 3080 020101 3100 3080 06092a864886f70d010701 a080 2480")
    pieces = b"".join(bytes([4, len(piece)]) + piece for piece in (b"Content-Type: text/plain\n\nHAL", b"T F1"))
    assert read(in_base64("application/pkcs7-mime", head + pieces + bytes(12))).lines == ["HALT F1"]


def test_a_winmail_dat_alone_gives_its_body_and_its_text_files():
    items = [(0x800C, b"HALT F1\0"), (0x9002, b""), (0x8010, b"ORDERS.TXT\0"), (0x800F, b"HALT F2")]
    items += [(0x9002, b""), (0x8010, b"MAP.PNG\0"), (0x800F, b"HALT F3")]
    data = b"".join(struct.pack("<BHHI", 1, name, 0, len(value)) + value + bytes(2) for name, value in items)
    assert read(in_base64("application/ms-tnef", bytes.fromhex("789f3e220100") + data)).lines == [
        "HALT F1",
        "",
        "HALT F2",
    ]


FULL = "SAY TO Blue: I will keep off the northern road until turn six if you can"


def test_a_message_that_the_program_wrapped_keeps_its_tail():
    tail = "promise to leave the bridge standing, and the mill, and the ford at hex"
    assert typed(f"{FULL}\n{tail}\n0607 alone\nHALT F1") == [f"{FULL} {tail} 0607 alone", "HALT F1"]


@pytest.mark.parametrize(
    ("above", "line", "is_in_doubt"),
    [
        (FULL, "move F1 0405", True),
        (FULL, "MOVE F1 0405", True),
        (FULL, "MVOE F1 0405", True),
        (FULL, "F1 marche sur 0405", True),
        ("I have thought about it all week long, and whatever happens I will never", "move F1 0405", True),
        (f"{FULL}.", "MOVE F1 0405", False),
        (FULL, "SAY TO Green: he believes it", False),
        ("SAY TO Blue: agreed", "move F1 0405", False),
    ],
)
def test_what_may_be_an_order_is_never_joined_to_a_message_but_is_reported(above, line, is_in_doubt):
    reply = read(mail_of(f"{above}\n{line}"))
    assert (reply.lines, reply.doubts) == ([above, line], [line] * is_in_doubt)


def test_a_wrapped_order_is_joined_but_not_to_a_farewell():
    order = "MOVE F1" + " 0405" * 13
    assert typed(f"{order}\nUNDR 900\n{order}\nThanks") == [f"{order} UNDR 900", order, "Thanks"]


def test_lines_stay_apart_where_the_program_does_not_wrap():
    assert typed(f"{FULL}<br>Thanks", "text/html") == [FULL, "Thanks"]
    assert typed(f"{FULL} manage it somehow\nThanks")[-1] == "Thanks"


def test_a_long_message_keeps_its_lines():
    lines = ["SAY TO Blue:", FULL.removeprefix("SAY TO Blue: ") + " be so kind as to", "move F1 0405", "END"]
    reply = read(mail_of("\n".join(lines)))
    assert (reply.lines, reply.doubts) == (lines, [])


def test_a_signature_ends_where_a_quote_begins():
    assert read(mail_of("-- \nAnn\n> MOVE F1 ...\nHALT F1")).signature == ["Ann"]


def parts(kind, *bodies):
    return "".join(f"--b\n{body}\n" for body in bodies) + "--b--\n", f"multipart/{kind}; boundary=b"


def test_a_blank_html_part_does_not_hide_the_plain_one():
    blank = "Content-Type: text/html\n\n<style>p {}</style><p>&nbsp;<br></p>"
    assert typed(*parts("alternative", "\nHALT F1", blank)) == ["HALT F1"]


@pytest.mark.parametrize(("name", "lines"), [("ATT00001.htm", ["HALT F1", "HALT F2"]), ("report.htm", ["HALT F1"])])
def test_of_attached_pages_only_the_rest_of_the_body_is_read(name, lines):
    page = f"Content-Type: text/html\nContent-Disposition: attachment; filename={name}\n\n<p>HALT F2</p>"
    assert typed(*parts("mixed", "\nHALT F1", page)) == lines


@pytest.mark.parametrize(("name", "body"), [("BASE64 ", "SEFMVCBGMQ=="), ("quoted-printable (text)", "HALT=20F1")])
def test_an_encoding_is_known_whatever_follows_its_name(name, body):
    assert typed(body, f"text/plain\r\nContent-Transfer-Encoding: {name}") == ["HALT F1"]


def test_html_without_a_label_may_name_its_own_charset():
    assert typed('<meta charset="windows-1250">SAY Łódź'.encode("cp1250"), "text/html") == ["SAY Łódź"]


def test_markdown_is_text():
    assert typed("HALT F1", "text/markdown") == ["HALT F1"]


def test_the_heading_of_a_dispatch_starts_no_quote():
    lines = ["SAY Ney", "From: Soult", "To: Ney", "Date: 14 October 1805", "Subject: the bridge", "END", "HALT F1"]
    assert typed("\n".join(lines)) == lines


def test_a_from_that_a_server_escaped_is_not_a_quote():
    assert typed("SAY Ney\n>From the mill\nEND\n>From Ney\n>Hold") == ["SAY Ney", "From the mill", "END"]


def test_an_attribution_between_arrows_opens_a_quote_without_marks():
    assert typed("HALT F1\n>>> Vedette <orders@vedette.example> 09.03.2026 18:00 >>>\nHALT F2") == ["HALT F1"]


def test_text_below_a_div_that_is_named_a_quote_is_read():
    assert typed('<div name="quote"><div>VEDETTE · trial</div>HALT F2</div>HALT F1', "text/html") == ["HALT F1"]
