"""Journals what a seat says: to others at once, or unsigned in the next gazette."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from campaign.journal.chain import append
from campaign.roster.limits import allow
from campaign.roster.models import Seat
from campaign.turns.events import LetterPosted, MessageSent
from campaign.turns.messages import ALL, ANONYMOUSLY, REFEREE, Said
from campaign.turns.models import Opening
from campaign.turns.post.filing import file_messages
from campaign.turns.receipts import Message
from campaign.turns.selectors import letters_after
from rules.kernel.sheets import Problem

# Every report prints every letter, so one player must not be able to bury the others' news.
MAX_LETTERS = 5  # of one seat in one turn
MAX_LETTER = 3_000  # characters
# Each message is a mail in someone's inbox.
MAX_AN_HOUR = 60
MAX_A_DAY = 200


class NotSent(Exception):
    """The message went to nobody. The text says why."""


def send(
    opening: Opening, sender: Seat, seats: Sequence[Seat], messages: Sequence[Said], problems: list[Problem]
) -> Iterator[Message]:
    for said in messages:
        try:
            yield send_one(opening, sender, seats, said, problems)
        except NotSent as error:
            problems.append(Problem(said.line, "error", str(error)))


def send_one(opening: Opening, sender: Seat, seats: Sequence[Seat], said: Said, notes: list[Problem]) -> Message:
    """Callers hold the campaign lock."""
    if ANONYMOUSLY not in said.to:
        _check_pace(sender)
        message = _pass_on(opening, sender, seats, said, notes)
    elif cause := cause_not_to_print(opening, sender, said.text):
        raise NotSent(cause)
    else:
        append(opening.campaign.stream_id, [LetterPosted(opening=opening.id, sender=sender.code, text=said.text)])
        message = Message((), said.text)
    file_messages(opening.campaign)
    return message


def _check_pace(sender: Seat) -> None:
    if not allow(f"messages an hour {sender.id}", most=MAX_AN_HOUR, per=timedelta(hours=1)):
        cause = _("You may send %(most)s messages an hour, so this one went to nobody. Send it again later.")
        raise NotSent(cause % {"most": MAX_AN_HOUR})
    if not allow(f"messages a day {sender.id}", most=MAX_A_DAY, per=timedelta(days=1)):
        cause = _("You may send %(most)s messages a day, so this one went to nobody. Send it again tomorrow.")
        raise NotSent(cause % {"most": MAX_A_DAY})


def cause_not_to_print(opening: Opening, sender: Seat, text: str) -> str | None:
    if len(text) > MAX_LETTER:
        return _("The gazette prints no letter of more than %(most)s characters.") % {"most": MAX_LETTER}
    own = {letter.text for letter in letters_after(opening.campaign, opening.sequence) if letter.sender == sender.code}
    if len(own | {text}) > MAX_LETTERS:
        return _("The gazette prints at most %(most)s of your letters each turn.") % {"most": MAX_LETTERS}
    return None


def _pass_on(opening: Opening, sender: Seat, seats: Sequence[Seat], said: Said, problems: list[Problem]) -> Message:
    named = [seat for seat in seats if seat.code in said.to]
    to = [seat for seat in seats if seat != sender] if ALL in said.to else named
    sent = MessageSent(
        opening=opening.id,
        sender=sender.code,
        to=tuple(seat.code for seat in to),
        to_all=ALL in said.to,
        to_referee=REFEREE in said.to,
        text=said.text,
    )
    append(opening.campaign.stream_id, [sent])
    for seat in named:
        if seat.is_bot and seat.has_caretaker:
            cause = _("%(name)s has resigned, and the caretaker reads no messages.") % {"name": seat.name}
            problems.append(Problem(said.line, "note", cause))
        elif seat.is_bot:
            cause = _("%(name)s is played by a bot, which reads no messages.") % {"name": seat.name}
            problems.append(Problem(said.line, "note", cause))
    names = [_("everyone")] if sent.to_all else [seat.name for seat in named]
    return Message((*names, _("the referee")) if sent.to_referee else tuple(names), said.text)
