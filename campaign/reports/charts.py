"""Small charts for pages, each with its figures in a table. A page that shows one links history/charts.css.

Places across a chart are percentages and heights are pixels, so lettering keeps its size at any width.
"""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from babel.numbers import format_decimal
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.kernel.languages import spoken
from rules.kernel.report import Tone

TOP, PLOT, FOOT = 18, 130, 24  # pixels
BAR_ROW = 38
MOST_TICKS = 5
MOST_ROWS = 40  # of a line chart's table: a longer one shows turns at even intervals
DASHES = ("", "9 5", "2 5")  # so that colour is not all that tells lines apart


@dataclass(frozen=True)
class Series:
    label: str
    values: Sequence[int | None]  # one a turn; None where there is no figure
    colour: str = ""  # "#rrggbb"; with none, the page's accent


@dataclass(frozen=True)
class Bar:
    label: str  # up to about 35 letters
    value: float  # not below 0
    text: str = ""  # the value in words, such as "12%"
    tone: Tone = "plain"
    mark: float | None = None  # a value to compare it with, such as the one expected


def line_chart(title: str, turns: Sequence[int], series: Sequence[Series]) -> SafeString:
    """`turns` rise, and there is at least one."""
    known = [0, *(value for each in series for value in each.values if value is not None)]
    step = _round_step(max(known) - min(known), 3)
    low = math.floor(min(known) / step) * step
    high = max(math.ceil(max(known) / step) * step, low + step)
    first, span = turns[0], turns[-1] - turns[0]

    def x(turn: int) -> str:
        return f"{3 + 94 * (turn - first) / span if span else 50:.2f}"

    def y(value: int) -> str:
        return f"{TOP + PLOT * (high - value) / (high - low):.1f}"

    lines = []
    for each, dashes in zip(series, itertools.cycle(DASHES)):
        points = [(x(turn), y(value)) for turn, value in zip(turns, each.values, strict=True) if value is not None]
        lines.append(
            {
                "it": each,
                "dashes": dashes,
                "points": " ".join(map(",".join, points)),
                "end": points[-1] if points else None,
                "last": figure(each.values[-1]),
            }
        )
    every = _round_step(span, MOST_TICKS)
    ticks = [turn for turn in range(first, turns[-1] + 1) if turn % every == 0]
    listed = sorted({*range(0, len(turns), math.ceil(len(turns) / MOST_ROWS)), len(turns) - 1})
    context = {
        "height": TOP + PLOT + FOOT,
        "lines": lines,
        "levels": [(y(level), figure(level)) for level in range(low, high + 1, step)],
        "ticks": [(x(turn), str(turn)) for turn in ticks],
    }
    rows = ([str(turns[row]), *(figure(each.values[row]) for each in series)] for row in listed)
    return _drawn("lines", title, [_("Turn"), *(each.label for each in series)], rows, context)


def bar_chart(title: str, bars: Sequence[Bar], headings: tuple[str, str], most: float = 0) -> SafeString:
    """`headings` name the labels and the values in the table. A full bar stands for `most`, or for the greatest."""
    most = max([most, *(max(bar.value, bar.mark or 0) for bar in bars)]) or 1
    texts = [bar.text or figure(bar.value) for bar in bars]
    drawn = [
        {
            "it": bar,
            "text": text,
            "y": row * BAR_ROW,
            "width": f"{100 * bar.value / most:.2f}",
            "mark": "" if bar.mark is None else f"{100 * bar.mark / most:.2f}",
        }
        for row, (bar, text) in enumerate(zip(bars, texts, strict=True))
    ]
    rows = ([bar.label, text] for bar, text in zip(bars, texts, strict=True))
    return _drawn("bars", title, headings, rows, {"height": len(bars) * BAR_ROW, "bars": drawn})


def figure(value: float | None) -> str:
    return "" if value is None else format_decimal(value, locale=spoken())


def _round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    steps: Iterable[int] = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _drawn(
    kind: str, title: str, headings: Sequence[str], rows: Iterable[list[str]], context: dict[str, object]
) -> SafeString:
    table = {"title": title, "headings": headings, "rows": list(rows)}
    return render_to_string(f"history/chart_{kind}.html", table | context)
