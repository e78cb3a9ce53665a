import re

from campaign.reports.charts import Bar, Series, bar_chart, line_chart
from campaign.roster.languages import speaking


def test_a_line_runs_from_the_floor_to_the_top_and_skips_a_missing_figure():
    chart = line_chart("Army", [1, 2, 3], [Series("Red", [0, None, 3000])])

    assert 'points="3.00,148.0 97.00,18.0"' in chart
    assert re.findall(r'<td class="figure">(.*?)<', chart) == ["0", "", "3,000"]


def test_one_turn_of_nothing_can_be_drawn():
    assert 'points="50.00,148.0"' in line_chart("Army", [1], [Series("Red", [0])])


def test_a_long_table_is_thinned_but_keeps_both_ends():
    turns = range(1, 601)
    rows = re.findall(r'scope="row">(\d+)<', line_chart("Army", turns, [Series("Red", turns)]))

    assert (rows[0], rows[-1], len(rows)) == ("1", "600", 41)


def test_bars_are_in_proportion_in_any_language_and_labels_stay_text():
    with speaking("fr"):
        chart = bar_chart("Odds", [Bar("<b>Rout", 0.5), Bar("Draw", 4)], ("Outcome", "Chance"))

    assert re.findall(r'"chart-bar" y="21" width="(.*?)"', chart) == ["12.50%", "100.00%"]
    assert ">0,5<" in chart
    assert "<b>Rout" not in chart
