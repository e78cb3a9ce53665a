"""A Report as an HTML mail. Its styles are inlined, since many mail programs drop a style sheet."""

import css_inline
from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaign.reports.small_print import small_print
from campaign.reports.text import columns_of_figures
from rules.kernel.report import Block, Grid, Items, Lines, Report

MAP_CID = "map@vedette.invalid"

_inliner = css_inline.CSSInliner(keep_at_rules=True, load_remote_stylesheets=False, minify_css=True)


def as_html(report: Report, *, masthead: str = "") -> str:
    sections = [
        {"title": section.title, "blocks": [block_context(block) for block in section.blocks]}
        for section in report.sections
        if section.blocks
    ]
    context = {"report": report, "sections": sections, "masthead": masthead, "language": get_language(), "cid": MAP_CID}
    page = render_to_string("mail/report.html", context)
    # Gmail cuts a mail short at about 100 KB, so the template's indentation is not sent.
    return _inliner.inline("\n".join(filter(None, map(str.strip, page.splitlines()))))


def block_context(block: Block) -> dict[str, object]:
    context: dict[str, object] = {"kind": type(block).__name__, "it": block}
    if isinstance(block, Items):
        context["items"] = [(item, small_print(item)) for item in block.items]
    elif isinstance(block, Lines):
        context["lines"] = [(line, line.startswith("#")) for line in block.lines]
    elif isinstance(block, Grid):
        figures = columns_of_figures(block)
        context["headings"] = list(zip(block.headings, figures, strict=True))
        context["rows"] = [list(zip(map(str, row), figures, strict=True)) for row in block.rows]
    return context
