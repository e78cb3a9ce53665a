"""An army list, tried on a seat's sheet by the ruleset's own check."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.kernel.army_lists import ArmyLists, BadRow, Budget
from rules.kernel.csvfiles import BadFile, Record, heading_key, read_csv, read_number
from rules.kernel.languages import _
from rules.kernel.sheets import Desk, Problem
from rules.kernel.verbs import Order
from rules.kernel.words import key

MAX_ORDERS = 200
_TOTAL = re.compile(
    r"(?i)^(?:sub|sous|grand)?[- ]?(?:total|totals|totaux|sum|somme|budget|reste|remaining)\b|total ?:?$"
)


@dataclass
class Row:
    line: int
    text: str  # its cells, to know it by
    lines: tuple[str, ...] = ()  # what it asks for
    orders: list[Order] = field(default_factory=list)  # what was accepted
    problems: list[Problem] = field(default_factory=list)

    def remark(self, problem: Problem) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    @property
    def shown_problems(self) -> list[Problem]:
        """Each unit of a row has its own running note, and the last says it all."""
        notes = [problem for problem in self.problems if problem.severity == "note"]
        return [problem for problem in self.problems if problem not in notes] + notes[-1:]

    @property
    def is_refused(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


@dataclass(frozen=True)
class Muster:
    rows: list[Row]
    unread_columns: list[str]
    remarks: list[Problem]  # on the sheet as a whole, or on its other lines
    budget: Budget
    sheet: list[str]  # the whole of it, canonical, were the list confirmed
    replaced: int  # lines of an earlier list
    is_unchanged: bool

    @property
    def accepted(self) -> int:
        return sum(len(row.orders) for row in self.rows)

    @property
    def refused(self) -> int:
        return sum(row.is_refused for row in self.rows)


def try_list(lists: ArmyLists, desk: Desk, sheet: Sequence[str], text: str) -> Muster:
    """The list takes the place of any earlier one on the sheet. Raises BadFile."""
    table = _Table(lists, text)
    rows = list(table.rows(desk.view))
    if not rows:
        raise BadFile(_("There is no unit in this list."))
    # The comment tells apart the rows that ask for the same thing.
    asked = {f"{line} # {row.line}": row for row in rows for line in row.lines}
    message = [f"{line} # {row.line}" for row in rows for line in row.lines]
    if len(message) > MAX_ORDERS:
        raise BadFile(_("A list has at most {most} units.", most=MAX_ORDERS))
    before = desk.amend(sheet, []).sheet
    kept = [order.line for order in before if not lists.owns(order)]
    amendment = desk.amend(kept, message)
    for problem in amendment.problems:
        if problem.line in asked:
            asked[problem.line].remark(Problem("", problem.severity, problem.cause, problem.fix))
    for order in amendment.accepted:
        asked[amendment.typed[order]].orders.append(order)
    remarks = []
    for remark in desk.ruleset.check(desk.view, amendment.sheet):
        if remark.order and remark.order in amendment.typed:
            asked[amendment.typed[remark.order]].remark(Problem("", remark.severity, remark.cause, remark.fix))
        elif not remark.order or remark.severity != "note":
            remarks.append(
                Problem(desk.spell(remark.order) if remark.order else "", remark.severity, remark.cause, remark.fix)
            )
    is_unchanged = list(lists.army(desk.view, before)) == list(lists.army(desk.view, amendment.sheet))
    budget = lists.budget(desk.view, amendment.sheet)
    return Muster(rows, table.unread, remarks, budget, amendment.lines, len(before) - len(kept), is_unchanged)


class _Table:
    def __init__(self, lists: ArmyLists, text: str) -> None:
        self.lists = lists
        self.names = {spelling: column.name for column in lists.columns for spelling in column.heading.keys}
        self.separator, self.records = read_csv(text, self.names)
        self.columns: dict[str, int] = {}
        self.width = 0
        self.unread: list[str] = []

    def rows(self, view: object) -> Iterator[Row]:
        has_headings = any(map(self._is_headings, self.records))
        section: dict[str, str] = {}
        for record in self.records:
            filled = [cell for cell in record.cells if cell]
            row = Row(record.line, " · ".join(filled)[:200])
            words = [cell for cell in filled if read_number(cell) is None]
            if self._is_headings(record):
                self._take_headings(record)
            elif len(filled) == 1 and (opened := self.lists.section(filled[0])) is not None:
                section = dict(opened)
            elif not words or _is_total(words):
                row.remark(Problem("", "note", _("Skipped: this is a total.")))
                yield row
            elif self.columns and len(filled) == 1:
                row.remark(Problem("", "warning", _("Skipped as a remark. If it is a unit, give its points.")))
                yield row
            elif (has_headings and not self.columns) or len(filled) == 1:
                row.remark(Problem("", "note", _("Skipped: this is a title or a remark.")))
                yield row
            else:
                try:
                    entry = self.lists.entry(view, section | self._cells(record))
                except BadRow as why:
                    row.remark(Problem("", "error", str(why)))
                else:
                    row.lines = entry.lines
                    row.problems += [Problem("", "warning" if entry.lines else "note", entry.note)] * bool(entry.note)
                yield row

    def _is_headings(self, record: Record) -> bool:
        found = {self.names.get(heading_key(cell)) for cell in record.cells} - {None}
        return len(found) >= 2 and all(read_number(cell) is None for cell in record.cells)

    def _take_headings(self, record: Record) -> None:
        """Of two headings for one column, the plainer wins: “Name” over “Unit”."""
        spellings = list(self.names)
        keys = [heading_key(cell) for cell in record.cells]
        known = sorted((n for n, each in enumerate(keys) if each in self.names), key=lambda n: spellings.index(keys[n]))
        self.columns, self.width = {self.names[keys[n]]: n for n in reversed(known)}, len(keys)
        unread = (cell[:40] for n, cell in enumerate(record.cells) if cell and n not in self.columns.values())
        self.unread = list(dict.fromkeys([*self.unread, *unread]))

    def _cells(self, record: Record) -> dict[str, str]:
        if self.separator == "," and (not self.columns or len(record.cells) > self.width):
            for left, right in pairwise(record.cells):
                is_split = re.fullmatch(r"[0-9]{1,2}", left) and re.match(r"[0-9]{3}\b", right)
                if is_split and (self.columns or right.startswith("0")):
                    raise BadRow(
                        _("The comma in “{number}” splits the cell. Leave it out.", number=f"{left},{right[:3]}")
                    )
        if not self.columns:
            return dict(self.lists.label([cell for cell in record.cells if cell]))
        cells = {name: record.cells[n] for name, n in self.columns.items() if n < len(record.cells)}
        return {name: cell for name, cell in cells.items() if key(cell) or cell.strip("-–—/ ")}


def _is_total(words: Sequence[str]) -> bool:
    """A unit may be called “Total War”, but its row has more to it."""
    return any(key(word) == "TOTAL" for word in words) or (len(words) == 1 and bool(_TOTAL.search(words[0][:80])))
