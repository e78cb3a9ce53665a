"""CSV as spreadsheets save it, and numbers as people write them in it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.kernel.languages import _, lazy
from rules.kernel.tomlfiles import MAX_BYTES, BadKey, decode
from rules.kernel.words import clean, key

MAX_CHARACTERS = 200_000
MAX_ROWS = 500
MAX_COLUMNS = 100
SEPARATORS = "\t;,"

_TOO_LARGE = lazy("This file is too large to be an army list.")
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx, .ods and .numbers; .xls
_NUMBER = re.compile(
    r"""[x×]?\ ?
    (?P<whole>[1-9][0-9]{0,2}(?P<group>[ ,.'’])[0-9]{3}(?:(?P=group)[0-9]{3})?|[0-9]{1,9})
    (?:[.,](?P<decimals>[0-9]{1,15}))?
    \ ?(?:x|×|pts?|points?|models?|figs?|figurines?)?\.?""",
    re.IGNORECASE | re.VERBOSE,
)


class BadFile(ValueError):
    """Nothing of it can be read."""


@dataclass(frozen=True)
class Record:
    line: int  # of the text, where it starts
    cells: tuple[str, ...]


def text_of(raw: bytes) -> str:
    if raw.startswith(_WORKBOOKS):
        raise BadFile(
            _(
                "This is a spreadsheet's own file. In the spreadsheet, choose “Save as” or “Download”, then CSV. "
                "Or copy its cells and paste them here."
            )
        )
    try:
        text = decode(raw[: MAX_BYTES + 1], _TOO_LARGE)
    except BadKey as error:
        raise BadFile(error.cause) from None
    if "\0" in text or text.startswith("%PDF"):
        raise BadFile(_("This file is not text. Save your list as CSV."))
    if len(text) > MAX_CHARACTERS:
        raise BadFile(_TOO_LARGE())
    return text


def read_csv(text: str, headings: Collection[str]) -> tuple[str, list[Record]]:
    """The separator, and the rows that hold something. `headings` are keys, which help to tell the separator."""
    if len(text) > MAX_CHARACTERS:
        raise BadFile(_TOO_LARGE())
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if declared := re.match(r'\s*"?sep=([^\w\n"])"?.*', text, re.IGNORECASE):
        separator, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text, each, headings))
    records = list(_records(text, separator))
    if len(records) > MAX_ROWS:
        raise BadFile(_("A list has at most {most} rows.", most=MAX_ROWS))
    return separator, records


def _fit(text: str, separator: str, headings: Collection[str]) -> tuple[int, int]:
    """The headings that it brings out, then the lines that it divides."""
    rows = [line.split(separator, MAX_COLUMNS) for line in text.split("\n") if line.strip()][:MAX_ROWS]
    named = (len({heading_key(cell) for cell in row} & set(headings)) for row in rows[:30] if len(row) > 1)
    return max(named, default=0), sum(len(row) > 1 for row in rows)


def _records(text: str, separator: str) -> Iterator[Record]:
    # The mark after the text ends up in a cell only if a quote was left open, which would swallow the rows below.
    reader = csv.reader(io.StringIO(text + "\n\uffff"), delimiter=separator, skipinitialspace=separator != " ")
    line = 1
    try:
        for row in reader:
            if row == ["\uffff"]:
                return
            if row and row[-1].endswith("\n\uffff"):
                raise BadFile(_("Line {n}: a quote is opened and never closed.", n=line))
            # An apostrophe keeps a spreadsheet from computing a cell, and is no part of it.
            cells = tuple(re.sub(r"(^|[;,])'(?= ?[=+\-@−])", r"\1", clean(cell)) for cell in row[:MAX_COLUMNS])
            if any(cells):
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile(_("Line {n}: this cell is too long.", n=line)) from None


def heading_key(cell: str) -> str:
    """“Cost (pts)” is the heading “Cost”."""
    return key(re.sub(r"(?i)(?<=\w) ?\((?:en |in )?(?:pts?|points?)\.?\)", "", cell[:80]))


def read_number(text: str) -> Fraction | None:
    """A mark before exactly three digits groups thousands: no army counts in thousandths."""
    if not (found := _NUMBER.fullmatch(text)):
        return None
    return Fraction(f"{re.sub('[^0-9]', '', found['whole'])}.{found['decimals'] or 0}")
