import tomllib

import pytest

from rules.kernel.languages import speaking
from rules.kernel.tomlfiles import BadKey, line_of, parse_toml, rewrite


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("title = « Le gué »", {"title": "Le gué"}),
        ("title = ‘L’ost’ # ours", {"title": "L’ost"}),
        ("capitals = [“0303”,\t“0803”]", {"capitals": ["0303", "0803"]}),
        ('a = “x”\nb = "the “great” war"', {"a": "x", "b": "the “great” war"}),
        ("a = “””\n~\t.\n“””", {"a": "~\t.\n"}),
        ("\ufeffa = 1", {"a": 1}),
    ],
)
def test_a_word_processors_text_reads_like_a_clean_one(text, fields):
    assert parse_toml(text) == fields


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a = 1\ntitle = War\nb = 2", 2, "without its double quotes"),
        ('title = "War\nb = 2', 1, "closing quote"),
        ('a = 1\nb = """\n~ ~\n~ ~\n', 2, "closing quote"),
        ("a = 1\n\na = 2\n", 3, "given twice"),
        ("a = 4 000", 1, "no space in a number"),
        ("a = “x”\nyears: 3", 2, "an equals sign"),
        ("a = [1 2]", 1, "A comma"),
    ],
)
def test_a_syntax_error_names_its_line_and_cause(text, line, cause):
    with pytest.raises(BadKey, match=f"line {line} .*{cause}"):
        parse_toml(text)


def test_a_syntax_error_is_in_the_readers_language():
    with speaking("fr"), pytest.raises(BadKey, match=r"ligne 1 .*guillemets"):
        parse_toml("title = War")


def test_rewriting_keeps_comments():
    text = "# Ours\nyears = 3  # long\n[map]\nrows = 9\n"
    written = rewrite(text, {"years": 2, "lord": True, "map.rows": None, "map.drawing": "~ .\n. ~\n"})
    assert tomllib.loads(written) == {"years": 2, "lord": True, "map": {"drawing": "~ .\n. ~\n"}}
    assert written.startswith("# Ours\nyears = 2  # long\n")
    assert '"""\n~ .\n. ~\n"""' in written


@pytest.mark.parametrize("text", ["map.rows = 9\na = 1\nmap.sea = 'x'", "a = 1\nmap = {rows = 9, sea = 'x'}"])
def test_a_table_is_rewritten_however_it_was_laid_out(text):
    written = rewrite(text, {"map.rows": None, "map.sea": None, "map.drawing": "~\n.\n"})
    assert tomllib.loads(written) == {"a": 1, "map": {"drawing": "~\n.\n"}}


LISTS = """\
unit = [  # of [both] sides, {all}
    { name = "a, ]", at = [1, 2] },
    { name = “b, }”, at = [
        3,
        4,
    ], hp = 2 },
]
"""


@pytest.mark.parametrize(
    ("key", "line"),
    [
        *(("unit", 1), ("unit[0].at[1]", 2), ("unit[1]", 3), ("unit[1].at[1]", 5), ("unit[1].hp", 6)),
        *(("unit[1].side", 3), ("unit[2]", 1), ("units", 0)),
    ],
)
def test_a_key_is_found_inside_a_list_of_several_lines(key, line):
    assert line_of(LISTS, key) == line
