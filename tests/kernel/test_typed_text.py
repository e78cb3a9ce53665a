import pytest

from rules.kernel.tomlfiles import parse_toml
from tests.kernel.language import desk


@pytest.mark.parametrize(
    "text", ['title = "Le gue\u0301"', 'title\u00a0= "Le\u00a0gué"', '```toml\ntitle = "Le gué"\n```\n']
)
def test_a_file_that_looks_the_same_reads_the_same(text):
    assert parse_toml(text) == {"title": "Le gué"}


def test_an_order_copied_from_a_terminal_loses_its_colours():
    assert desk().amend([], ["\x1b[1;31mHALT U1\x1b[0m"]).lines == ["HALT U1"]
