"""Finds what a player wrote inside a quote, by holding it against the mail that we sent.

Programs rewrap, change case, add marks and turn HTML into text, so only letters and figures are compared.
A line is ours if it stands beside the same words as in our mail. Being somewhere in it is not enough:
a player who fills in "MOVE F1 ..." may well write what the examples further down say.
"""

import re
from collections.abc import Sequence
from itertools import accumulate

from campaign.mail.inbound import verbs
from campaign.mail.inbound.bodies import tidy
from campaign.mail.inbound.leads import lead_at
from campaign.mail.inbound.markup import html_lines
from campaign.mail.inbound.quotes import Parted, is_masthead

_ADDED = re.compile(r"<(?:https?|mailto|tel):[^<>]*>|\[(?:image|cid|https?):[^\[\]]*\]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_GAPS = ("...", "…")
_SPILLS_FROM = 55  # characters: no program wraps a shorter line
_SAMPLE = 300  # lines that are enough to know a mail by


def _letters(line: str) -> str:
    return _NOT_LETTERS.sub("", _ADDED.sub("", line)).casefold()


class _Version:
    """The text or the HTML of our mail."""

    def __init__(self, sent: str) -> None:
        is_html = sent.lstrip().startswith("<")
        pieces = [_letters(line) for line in tidy(html_lines(sent) if is_html else sent.splitlines())]
        self.letters = "".join(pieces)
        self._breaks = set(accumulate(map(len, pieces)))

    def has(self, above: str, line: str, below: str) -> bool:
        if below and line + below in self.letters:
            return True
        # It must end where ours did, or an order whose end was deleted would pass for untouched.
        return any(end in self._breaks for end in self._ends(above + line)) and bool(above or len(line) > 40)

    def goes_on(self, above: str, line: str) -> bool:
        return any(end - len(line) not in self._breaks for end in self._ends(above + line))

    def _ends(self, letters: str) -> list[int]:
        ends, at = list[int](), self.letters.find(letters)
        while at >= 0 and len(ends) < _SAMPLE:
            ends.append(at + len(letters))
            at = self.letters.find(letters, at + 1)
        return ends


class Sent:
    def __init__(self, versions: Sequence[str]) -> None:
        self._versions = [_Version(version) for version in versions if version.strip()]

    def is_spilt(self, above: str, line: str) -> bool:
        if not self._versions or len(above) < _SPILLS_FROM or not (letters := _letters(line)):
            return False
        return any(version.goes_on(_letters(above), letters) for version in self._versions)

    def edits(self, parted: Parted) -> list[str]:
        """Runs of lines that are not ours and start like an order, with an empty line between runs."""
        if not self._versions:
            return []
        mails = _mails(parted.quoted)
        answered = max(mails, key=self._likeness)
        found = self._foreign(answered)
        if parted.ends_unmarked and mails[-1] is not answered and any(map(is_masthead, mails[-1])):
            found += ["", *self._foreign(_last_paragraph(mails[-1]))]
        return found

    def _likeness(self, lines: list[str]) -> int:
        sample = {_letters(line) for line in lines[:_SAMPLE]}
        return sum(len(line) for line in sample if any(line in version.letters for version in self._versions))

    def _foreign(self, lines: list[str]) -> list[str]:
        written = [(at, letters) for at, line in enumerate(lines) if (letters := _letters(line))]
        around = ["", *(letters for _at, letters in written), ""]
        found: list[str] = []
        last, is_in_letter = -2, False
        for number, (at, letters) in enumerate(written):
            line = lines[at]
            if not (is_in_letter or at == last + 1 or verbs.starts_like_an_order(line)):
                continue
            if self._is_ours(line, around[number], letters, around[number + 2]):
                is_in_letter = False
                continue
            found += [line] if at == last + 1 else ["", line]
            last = at
            is_in_letter = not verbs.closes_long_message(line) if is_in_letter else verbs.opens_long_message(line)
        return found

    def _is_ours(self, line: str, above: str, letters: str, below: str) -> bool:
        needs_no_neighbour = line.endswith(_GAPS) or line.startswith("#")
        return any(
            letters in version.letters and (needs_no_neighbour or version.has(above, letters, below))
            for version in self._versions
        )


def _mails(quoted: list[str]) -> list[list[str]]:
    """A quote may hold a whole conversation, with the player's earlier orders and our earlier reports."""
    mails: list[list[str]] = [[]]
    at, has_masthead = 0, False
    while at < len(quoted):
        lead = lead_at(quoted, at)
        if lead and lead.is_sure:
            mails.append([])
            at, has_masthead = at + lead.length, False
            continue
        if is_masthead(quoted[at]):
            if has_masthead:
                mails.append([])
            has_masthead = True
        mails[-1].append(quoted[at])
        at += 1
    return mails


def _last_paragraph(lines: list[str]) -> list[str]:
    return "\n".join(lines).strip().rpartition("\n\n")[2].split("\n")
