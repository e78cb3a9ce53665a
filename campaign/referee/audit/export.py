"""The log for a spreadsheet. Callers check that the reader may see secrets."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from campaign.referee.audit.kinds import KINDS
from campaign.referee.audit.pages import Filter, page_of
from campaign.referee.audit.scribe import Line, Scribe
from campaign.reports.spreadsheets import as_csv
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Person
from rules.kernel.report import describe

ROWS_AT_ONCE = 2_000


def log_as_csv(reader: Person, campaign: Campaign, wanted: Filter, language: str) -> Iterator[bytes]:
    # Where the comma is the decimal mark, Excel splits on semicolons.
    return as_csv(_rows(reader, campaign, wanted, language), separator=";" if language == "fr" else ",")


def _rows(reader: Person, campaign: Campaign, wanted: Filter, language: str) -> Iterator[Sequence[object]]:
    """The language is set for each batch, since the request has ended by the time that they are asked for."""
    with speaking(language):
        scribe, before = Scribe(reader, campaign), None
        rows = [_headings(reader)]
    while True:
        with speaking(language):
            page = page_of(scribe, wanted, before, ROWS_AT_ONCE)
            rows += [_row(line, scribe, reader) for line in page.lines]
        yield from rows
        if (before := page.older) is None:
            return
        rows.clear()
        scribe.spans.clear()


def _headings(reader: Person) -> Sequence[object]:
    place = _("Event"), _("Turn"), _("Time (%(zone)s)") % {"zone": reader.zone}, _("Kind"), _("Seats")
    story = _("About"), _("Order"), _("Outcome"), _("What happened"), _("Dice")
    return *place, *story, _("Author"), _("Reason"), _("Annulled")


def _row(line: Line, scribe: Scribe, reader: Person) -> Sequence[object]:
    item = line.item
    return (
        line.sequence,
        line.turn,
        f"{line.at.astimezone(reader.tzinfo):%Y-%m-%d %H:%M:%S}",
        str(KINDS[line.kind]),
        ", ".join(scribe.names.seats[seat] for seat in line.seats),
        item.title,
        item.order,
        item.badge,
        "\n".join(filter(None, [item.text, *item.details])),
        "\n".join(map(describe, item.rolls)),
        line.author,
        line.reason,
        _("Annulled") if line.is_annulled else "",
    )
