"""A Report as plain text, 72 columns wide. Order lines are never wrapped: a player may copy them."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache

from django.utils.translation import gettext as _

from campaign.reports.small_print import small_print
from rules.kernel.report import Block, Grid, Item, Items, Lines, Paragraph, Report, Section

WIDTH = 72


def as_text(report: Report, *, masthead: str = "") -> str:
    head = [*_wrapped(masthead), "=" * WIDTH] if masthead else []
    parts = [[*head, *_wrapped(report.title), "=" * WIDTH]]
    for number, section in enumerate(section for section in report.sections if section.blocks):
        parts += _section(section, is_first=number == 0)
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _section(section: Section, *, is_first: bool) -> Iterator[list[str]]:
    if section.title:
        title = _wrapped(section.title.upper())
        yield ["", *title, "-" * max(map(len, title))]
    elif not is_first:
        yield ["", "-" * WIDTH]
    yield from map(_block, section.blocks)


def _block(block: Block) -> list[str]:
    match block:
        case Paragraph():
            return _wrapped(block.text)
        case Items():
            items = [_item(item, small_print(item)) for item in block.items]
            gap = [""] if any(len(item) > 2 for item in items) else []
            return [line for item in items for line in (*gap, *item)][len(gap) :]
        case Grid():
            return _grid(block)
        case Lines():
            return [f"    {line}".rstrip() for line in block.lines]
        case _:
            return _wrapped(_("Your map is the picture that comes with this mail."))


@lru_cache(maxsize=1024)  # the gazette's are in every seat's report
def _item(item: Item, note: str) -> tuple[str, ...]:
    lead = " ".join(filter(None, ["*", item.badge and f"[{item.badge}]"]))
    if item.order or item.title:
        lines = _wrapped(f"{lead} {item.title}", rest="  ") if item.title else []
        if item.order:
            lines.append(f"{' ' if lines else lead} {item.order}")
        lines += _wrapped(item.text, "  ")
    else:
        lines = _wrapped(f"{lead} {item.text}", rest="  ")
    for detail in item.details:
        lines += _wrapped(detail, "  ")
    if item.suggestion:
        lines.append(f"      {item.suggestion}")
    if note:
        lines += _wrapped(f"({note})", "  ", "   ")
    return tuple(lines)


def _grid(grid: Grid) -> list[str]:
    rows = [[str(cell) for cell in row] for row in (grid.headings, *grid.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    rows.insert(1, ["-" * width for width in widths])
    aligns = [str.rjust if figures else str.ljust for figures in columns_of_figures(grid)]
    lines = []
    for row in rows:
        cells = [_cell(text, width) for text, width in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            pieces = (cell[depth] if depth < len(cell) else "" for cell in cells)
            aligned = (align(piece, width) for align, piece, width in zip(aligns, pieces, widths, strict=True))
            lines.append("  ".join(aligned).rstrip())
    return lines


def _cell(text: str, width: int) -> list[str]:
    return [text] if len(text) <= width and text.isalnum() else textwrap.wrap(text, max(width, 1))


def columns_of_figures(grid: Grid) -> list[bool]:
    return [any(isinstance(row[column], int) for row in grid.rows) for column in range(len(grid.headings))]


def _wrapped(text: str, first: str = "", rest: str | None = None) -> list[str]:
    """Words are never split, so that a hash or an address can be copied."""
    rest = first if rest is None else rest
    lines, indent = [], first
    for line in text.splitlines():
        line = line.expandtabs().rstrip(" ")
        # textwrap would do the same, and take as long as all the rest of a report.
        while len(indent) + len(line) > WIDTH:
            cut = line.rfind(" ", 0, WIDTH - len(indent) + 1)
            if cut < 0 and (cut := line.find(" ")) < 0:
                break
            if head := line[:cut].rstrip(" "):
                lines.append(indent + head)
                indent = rest
            line = line[cut:].lstrip(" ")
        lines.append(indent + line if line else "")
        indent = rest
    return lines
