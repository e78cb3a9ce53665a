"""Short ways to answer an offer."""

import re

from django.test import Client

from tests.mail.post import only, words, work

NEW = "new@example.org"
ANSWER = {"language": "en", "zone": "Europe/Paris"}


def link_in(mail):
    return re.search(r"/offer/[\w-]+/", words(mail))[0]


def accept(address=NEW, **answer):
    """Follows the link that has just been mailed, and returns the browser that did."""
    client = Client()
    assert client.post(link_in(only(work(), address)), ANSWER | answer).status_code == 302
    return client


def sent_to(mails, address):
    return [mail for mail in mails if mail["To"] == address]


def all_words(mails, address):
    return " ".join(map(words, sent_to(mails, address)))
