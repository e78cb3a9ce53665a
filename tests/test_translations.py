import ast
import re

import pytest

from scripts import messages


def placeholders(texts):
    return {
        name
        for text in ([texts] if isinstance(texts, str) else texts)
        for name in re.findall(r"\{\w+\}|%\(\w+\)", text)
    }


@pytest.mark.parametrize("package", messages.packages())
def test_every_message_is_translated_with_the_same_placeholders(package):
    catalog = messages.updated(package)

    assert messages.untranslated(catalog) == []
    assert [m.id for m in catalog if m.id and placeholders(m.id) != placeholders(m.string)] == []


def test_no_message_hides_in_an_f_string():
    """Babel does not look inside one on Python 3.11, so such a message would stay English in silence."""
    hidden = [
        f"{path.relative_to(messages.ROOT)}:{call.lineno}"
        for path in [*messages.ROOT.glob("campaign/**/*.py"), *messages.ROOT.glob("rules/**/*.py")]
        if re.search(r"\{[^{}\n]*\b(_|plural|n?p?gettext)\(", source := path.read_text("utf-8"))
        for text in ast.walk(ast.parse(source))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in messages.KEYWORDS
    ]
    assert hidden == []
