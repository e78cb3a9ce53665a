import textwrap

from hypothesis import given
from hypothesis import strategies as st

from campaign.reports.text import WIDTH, as_text
from rules.kernel.report import Item, Items, Report, Section

WORDS = st.one_of(st.text("aé-", min_size=1, max_size=12), st.sampled_from(["a\u00a0b", "x" * 70, "x" * 71, "x" * 90]))


@given(st.lists(st.tuples(WORDS, st.sampled_from([" ", "   ", "\t"])), min_size=1, max_size=30))
def test_lines_break_where_the_standard_library_would_break_them(words):
    text = "".join(word + gap for word, gap in words)

    written = as_text(Report("Title", (Section("", (Items((Item(text),)),)),)))

    expected = textwrap.wrap(f"* {text}", WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    assert written.splitlines()[3:] == expected
