from campaign.reports.html import as_html
from campaign.reports.text import as_text
from rules.kernel.events import Throw
from rules.kernel.report import Grid, Item, Items, Lines, MapHere, Paragraph, Report, Section

LONG_ORDER = "MOVE F1 " + " ".join(f"04{row:02}" for row in range(1, 20))


def report_of(*blocks):
    return Report("Turn 1", (Section("News", blocks),), "All quiet")


def test_prose_and_tables_fit_72_columns():
    prose = "The army marches on its stomach. " * 9
    item = Item(prose, title=prose, badge="Done", details=(prose,))
    text = as_text(report_of(Paragraph(prose), Items((item,)), Grid(("Force", "Note"), (("F1", prose),))))
    assert max(map(len, text.splitlines())) <= 72
    assert text.count("stomach") == 45


def test_order_lines_are_never_wrapped():
    text = as_text(report_of(Lines((LONG_ORDER,)), Items((Item(order=LONG_ORDER, suggestion=LONG_ORDER),))))
    assert text.count(LONG_ORDER) == 3


def test_figures_line_up_on_the_right_and_words_on_the_left():
    text = as_text(report_of(Grid(("Force", "Troops"), (("F1", 1200), ("F10", 80)))))
    assert "Force  Troops\n-----  ------\nF1       1200\nF10        80" in text


def test_a_verdict_shows_its_badge_dice_and_rule_in_both_forms():
    item = Item("Lost.", order="HALT F1", badge="Failed", rolls=(Throw("a.b", 6, (3, 4)),), rule="a.b", tone="bad")
    for shown in as_text(report_of(Items((item,)))), as_html(report_of(Items((item,)))):
        assert "Failed" in shown
        assert "2D6: 3 + 4 = 7 · Rule: a.b" in shown


def test_a_players_text_stays_text_in_html():
    tag = "<script>"
    item = Item(tag, tag, tag, tag, details=(tag,), suggestion=tag)
    blocks = (Paragraph(tag), Items((item,)), Lines((tag,)), Grid((tag,), ((tag,),)))
    assert tag not in as_html(Report(tag, (Section(tag, blocks),), tag), masthead=tag)


def test_html_needs_no_style_sheet_and_shows_the_map_inline():
    html = as_html(report_of(MapHere()))
    assert "<style" not in html
    assert 'src="cid:' in html
    assert html.index("All quiet") < html.index("<h1")
