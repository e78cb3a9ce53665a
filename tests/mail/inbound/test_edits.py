import re
import textwrap
from dataclasses import replace
from email.message import EmailMessage

import pytest

from campaign.mail.inbound.markup import html_lines
from campaign.mail.inbound.reading import read
from campaign.management.benchmarks.replies import PROGRAMS, first_turn, office, office_plain, terminal

HEADERS = "From: Vedette <orders@vedette.example>\nSent: Monday, 9 March 2026 18:00\nTo: Red\nSubject: Turn 1\n\n"


@pytest.fixture(scope="module", params=["en", "fr"])
def ours(request):
    return replace(first_turn(request.param, "empires"), typed="HALT F4")


@pytest.fixture(scope="module")
def english():
    return replace(first_turn("en", "empires"), typed="")


def reading(ours, mail):
    if isinstance(mail, str):
        text, mail = mail, EmailMessage()
        mail.set_content(text)
    return read(mail.as_bytes(), [ours.text, ours.html])


def changed(ours, old, new):
    assert old in ours.text
    assert old in ours.html
    return replace(ours, text=ours.text.replace(old, new), html=ours.html.replace(old, new))


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_untouched_quote_has_no_edits(ours, program):
    reply = reading(ours, program(ours))
    assert (reply.lines, reply.edits) == (["HALT F4"], [])


@pytest.mark.parametrize("width", [20, 33, 45, 64, 76, 500])
def test_nor_has_our_html_once_it_is_turned_into_text_and_rewrapped(ours, width):
    lines = [piece for line in html_lines(ours.html) for piece in textwrap.wrap(f"*{line}*", width)]
    footer = "\n\nCONFIDENTIAL: for its addressee only.\nSent from my phone <https://example.org/phone>"
    assert reading(ours, HEADERS + "\n".join(lines) + footer).edits == []


def test_the_tail_of_a_quoted_line_that_lost_its_mark_is_not_the_players(ours):
    lines = [
        piece for line in ours.text.splitlines() for piece in textwrap.wrap(f"> {line}", 70, break_long_words=False)
    ]
    lines = [line for line in lines if re.search(r"[^\W_]", line)]
    assert any(not line.startswith(">") for line in lines)
    assert reading(ours, "\n".join(lines)).lines == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_template_line_filled_in_inside_the_quote_is_found(english, program):
    reply = reading(english, program(changed(english, "MOVE F2 ...", "MOVE F2 0405")))
    assert (reply.lines, reply.edits) == ([], ["MOVE F2 0405"])


def test_it_is_found_even_if_our_mail_suggests_the_same_words_elsewhere(english):
    suggestion = re.search(r"MOVE F2 \w.*", english.text)[0]
    assert reading(english, terminal(changed(english, "MOVE F2 ...", suggestion))).edits == [suggestion]


def test_a_suggestion_whose_end_was_deleted_is_found(english):
    suggestion = re.search(r"(MOVE F2 \w.*) UNDER \d+", english.text)
    assert reading(english, terminal(changed(english, suggestion[0], suggestion[1]))).edits == [suggestion[1]]


def test_orders_and_a_long_message_below_an_unmarked_quote_are_found(english):
    below = "MOVE F1 0405\nUNDER 900\n\nSAY TO Blue:\nDear Blue,\n\nYou hold\nEND"
    assert reading(english, f"{HEADERS}{english.text}\n{below}\n\nSent from my phone").edits == below.split("\n")
    html = english.html.replace("</body>", "<div>HALT F1</div></body>")
    assert reading(english, office(replace(english, html=html))).edits == ["HALT F1"]


def test_earlier_mails_in_the_quote_are_not_edits(english):
    own = HEADERS.replace("Vedette <orders@vedette", "Red <red@club") + "MOVE F1 0909\n\n"
    older = HEADERS + english.text.replace("MOVE F2", "MOVE F7") + "\nSeal of the history: 47dfe3aa\n"
    thread = f"{own}{HEADERS}{english.text}\n{own}{older}"
    assert reading(english, thread).edits == []
    assert reading(english, f"{thread}\nHALT F1").edits == ["HALT F1"]


def test_without_our_mail_nothing_is_an_edit(english):
    assert read(office_plain(changed(english, "MOVE F2 ...", "MOVE F2 N")).as_bytes()).edits == []
