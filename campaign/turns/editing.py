"""The sheet as the site and the API edit it. Mail edits the same one, so each save names the revision that it saw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.roster.access import check_still_held
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns import answering, submission, verbs
from campaign.turns.kept import keep, receipts_of
from campaign.turns.keys import KeyReused, digest_of
from campaign.turns.locks import changes_the_turn, why_locked
from campaign.turns.messages import plain
from campaign.turns.models import Opening, Sheet
from campaign.turns.reading import Reading
from campaign.turns.receipts import Receipt, Via
from campaign.turns.refusals import CampaignOver, Refused, SheetLocked, TurnClosed
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheets_of
from rules.kernel.sheets import Problem
from rules.kernel.words import clean

_START = 200  # enough of a line to know it by


class SheetChanged(Refused):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(_("Your sheet has changed since you last saw it. Nothing was saved."))
        self.lines: list[str] = list(sheet.lines)  # canonical
        self.revision = sheet.revision


def check_sheet(*, seat: Seat, opening: Opening, lines: Sequence[str]) -> Receipt:
    """What `save_sheet` would answer. Its `acts` are only those that would be carried out. Raises a kind of Refused."""
    sheets = sheets_of(opening)
    sheet = sheets[seat.code]
    with speaking(seat.language):
        _refuse_if_over(opening)
        if not opening.is_open:
            raise TurnClosed(_("Turn %(turn)s has closed.") % {"turn": opening.turn})
        reading = submission.read(opening, sheets, sheet, lines, is_whole=True)
        _refuse_if_locked(opening, sheet, reading)
        _refuse_what_needs_confirming(reading)
        _withhold_if_faulty(reading)
        for said in reading.written.messages:
            reading.problems.append(Problem(said.line, "note", _("This message goes as soon as you save.")))
        for order in reading.amendment.acts:
            cause = _("This is carried out as soon as you save, and cannot be taken back.")
            reading.problems.append(Problem(reading.amendment.typed[order], "note", cause))
        receipt = replace(
            reading.written_on(answering.blank_receipt(opening, seat, reading.game)),
            via="site",
            is_trial=True,
            is_ready=reading.readiness(sheet.is_ready),
            revision=sheet.revision,
            acts=tuple(map(reading.desk.spell, reading.amendment.acts)),
            notice=reading.game.notice(seat.code) if opening.is_window else None,
        )
        receipt = answering.answer(receipt, seat, reading.desk, reading.amendment.requests)
        return _numbered(answering.dated(receipt, opening, seat), lines, _as_typed(reading))


def save_sheet(
    *,
    seat: Seat,
    opening: Opening,
    lines: Sequence[str],
    revision: int,
    received_at: datetime,
    is_ready: bool | None = None,
    key: str = "",
    via: Via = "site",
) -> Receipt:
    """Replaces the whole sheet. Raises a kind of Refused.

    If a line is refused, the good orders are saved and no earlier one is taken off. Messages, acts and the service's
    other verbs then wait, so that the text can be put right and saved again without doing anything twice.
    """
    return _edit(seat, opening, lines, revision, received_at, key, via, is_whole=True, is_ready=is_ready)


def amend_sheet(
    *,
    seat: Seat,
    opening: Opening,
    lines: Sequence[str],
    received_at: datetime,
    revision: int | None = None,
    key: str = "",
    via: Via = "site",
) -> Receipt:
    """As a mail does. Raises a kind of Refused."""
    return _edit(seat, opening, lines, revision, received_at, key, via, is_whole=False, is_ready=None)


@transaction.atomic
def _edit(
    seat: Seat,
    opening: Opening,
    lines: Sequence[str],
    revision: int | None,
    at: datetime,
    key: str,
    via: Via,
    *,
    is_whole: bool,
    is_ready: bool | None,
) -> Receipt:
    campaign = lock_campaign(seat.campaign_id)
    check_still_held(seat)
    opening = campaign.openings.get(id=opening.id)
    sheets = sheets_of(opening)
    sheet = sheets[seat.code]
    # The opening is no part of it: a retry that comes after the turn has resolved is still the same request.
    key, digest = (digest_of(key), digest_of([is_whole, list(lines), revision, is_ready])) if key else ("", "")
    with speaking(sheet.seat.language):
        if key and (first := receipts_of(seat).filter(key=key).first()):
            if first.digest != digest:
                raise KeyReused(_("This key has already been used for other orders. Nothing was saved."))
            return first.receipt
        if campaign.state == Campaign.State.FINISHED and not is_whole:
            opening = current_opening(campaign)
            return keep(replace(answering.look_back(opening, seat, lines), via=via), seat, opening, at, key, digest)
        _refuse_if_over(opening)
        submission.admit(opening, sheets, sheet, at)
        if revision not in (None, sheet.revision):
            raise SheetChanged(sheet)
        reading = submission.read(opening, sheets, sheet, lines, is_whole=is_whole)
        _refuse_if_locked(opening, sheet, reading, is_ready)
        _refuse_what_needs_confirming(reading)
        is_faulty, typed = is_whole and _withhold_if_faulty(reading), _as_typed(reading)
        receipt = _numbered(submission.take(opening, sheets, sheet, reading, at, is_ready), lines, typed)
    if is_whole:
        draft = lines if is_faulty else [*receipt.sheet, *_left_over(receipt, reading, lines)]
        receipt = replace(receipt, draft=tuple(draft))
    return keep(replace(receipt, via=via), seat, opening, at, key, digest)


def _refuse_if_over(opening: Opening) -> None:
    if opening.campaign.state == Campaign.State.FINISHED:
        if opening.campaign.parent_id:
            raise CampaignOver(_("This battle is over, so it takes no more orders."))
        raise CampaignOver(_("This campaign is over, so it takes no more orders."))


def _refuse_if_locked(opening: Opening, sheet: Sheet, reading: Reading, is_ready: bool | None = None) -> None:
    if sheet.seat.code in opening.locked and (
        changes_the_turn(reading, sheet) or is_ready not in (None, sheet.is_ready)
    ):
        raise SheetLocked(why_locked(opening.turn))


def _refuse_what_needs_confirming(reading: Reading) -> None:
    """Here no CONFIRM can follow."""
    written = reading.written
    if written.waiting:
        cause = _("This message has no END. It was not sent, and no line of it was read as an order.")
        fix = _("Close it with END on a line of its own.")
        reading.problems.append(Problem(clean(written.waiting[0][:_START]), "error", cause, fix))
        written.waiting = []
    if reading.petitions.resigns:
        cause, fix = _("Your seat has not changed."), _("To give it up, choose “Resign” in the war room.")
        reading.problems.append(Problem(str(verbs.RESIGN.word), "warning", cause, fix))
        reading.petitions.resigns = False


def _withhold_if_faulty(reading: Reading) -> bool:
    if not any(problem.severity == "error" for problem in reading.problems):
        return False
    amendment, extension = reading.amendment, reading.petitions.extension
    waiting = [
        *(said.line for said in reading.written.messages),
        *(amendment.typed[order] for order in amendment.acts),
        *(reading.desk.spell(request) for request in amendment.requests if request.verb == verbs.READY.name),
        *(extension[:1] if extension else ()),
    ]
    cause = _("This is not done while another line is refused.")
    reading.problems += [Problem(line, "warning", cause) for line in dict.fromkeys(waiting)]
    reading.written.messages, reading.petitions.extension, reading.acts, amendment.acts = [], None, [], []
    amendment.requests = [request for request in amendment.requests if request.verb != verbs.READY.name]
    return True


def _as_typed(reading: Reading) -> dict[str, str]:
    return {reading.desk.spell(order): line for order, line in reading.amendment.typed.items()}


def _numbered(receipt: Receipt, lines: Sequence[str], typed: dict[str, str]) -> Receipt:
    numbers: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            numbers.setdefault(clean(line[:_START]), number)
            numbers.setdefault(clean(line), number)

    def number_of(problem: Problem) -> int:
        line = problem.line if problem.severity == "error" else typed.get(problem.line, problem.line)
        return numbers.get(line, 0)

    return replace(receipt, problems=tuple(replace(problem, number=number_of(problem)) for problem in receipt.problems))


def _left_over(receipt: Receipt, reading: Reading, lines: Sequence[str]) -> Iterator[str]:
    """Prose, and the acts and messages that were refused only when their time came."""
    texts = {said.line: said.text for said in reading.written.messages}
    for line, number in {each.line: each.number for each in receipt.problems if each.severity == "error"}.items():
        yield (whole := lines[number - 1] if number else line)
        if line in texts and not plain(whole).endswith(texts[line]):
            yield from (*texts[line].splitlines(), _("END"))
    yield from (*reading.amendment.doubtful, *receipt.ignored)
