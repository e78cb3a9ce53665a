"""Tables for a spreadsheet, in which no text of a user's can become a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

MAX_CELL = 32_000  # characters: Excel spills the rest of a longer cell into rows of its own
_SIGNS = ("=", "+", "-", "@", "−")
# A program that splits on another separator than ours begins a cell after any of these.
_INNER_FORMULA = re.compile(r"([;,\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def safe_cell(value: object) -> str:
    """Text that would be computed gets an apostrophe before it. Numbers stay numbers."""
    if isinstance(value, int | float):
        return str(value)
    text = str(value).replace("\0", "")[:MAX_CELL]
    seen = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c)[0] not in "CZ")
    is_formula = next(seen, "") in _SIGNS or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if is_formula else text


def as_csv(rows: Iterable[Sequence[object]], *, separator: str = ",") -> Iterator[bytes]:
    """Row by row, after the mark by which Excel knows UTF-8."""
    yield "\ufeff".encode()
    for row in rows:
        line = io.StringIO()
        cells = (_INNER_FORMULA.sub(r"\1'", safe_cell(cell))[:MAX_CELL] for cell in row)
        csv.writer(line, delimiter=separator).writerow(cells)
        yield line.getvalue().encode()
